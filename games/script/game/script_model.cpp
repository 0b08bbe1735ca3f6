#include "games/script/game/script_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "analysis/exact/markov_chain.hpp"
#include "analysis/exact/sparse_chain.hpp"
#include "analysis/stats/measures.hpp"
#include "analysis/stats/tally_reader.hpp"
#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::script {
namespace {

constexpr std::uint64_t max_fraction_work = 500'000'000;

MarkovChain chain_of_rounds(const RecordedGame& game) {
  MarkovChain chain{.end_count = game.outcome_count()};
  for (std::uint32_t state = 0; state < game.graph().roots.size(); ++state) {
    std::vector<MarkovChain::Move>& moves = chain.moves.emplace_back();
    for (auto& [leaf, chance] : game.graph().moves(state)) {
      const bool ends = leaf.next == PathGraph::none;
      moves.push_back({.target = ends ? leaf.result : leaf.next, .ends = ends, .probability = std::move(chance)});
    }
  }
  return chain;
}

std::optional<ChainFigures> numeric_figures(const MarkovChain& chain) {
  std::vector<ChainLink> links;
  return solve_sparse_chain(static_cast<std::uint32_t>(chain.moves.size()), [&](std::uint32_t state) {
    links.clear();
    for (const auto& [target, ends, chance] : chain.moves[state]) {
      links.push_back({.target = static_cast<std::uint32_t>(target), .ends = ends, .probability = to_double(chance)});
    }
    return std::span<const ChainLink>(links);
  });
}

Measure winning_measure(const std::vector<Outcome>& outcomes, std::size_t first_winner, std::size_t end_of_winners) {
  Measure wins{.name = "win_probability", .label = "Win probability", .style = Style::percent, .is_event = true};
  for (std::size_t place = 0; place < outcomes.size(); ++place) {
    wins.by_outcome.emplace_back(place >= first_winner && place < end_of_winners ? 1 : 0);
  }
  return wins;
}

Model model_with_chances(const RecordedGame& game, const std::vector<Fraction>& chances) {
  std::map<std::string, std::size_t> uses;
  std::ranges::for_each(game.ends(), [&](const RoundEnd& end) { ++uses[end.name]; });
  std::vector<Outcome> outcomes;
  std::string scheme = "script";
  std::size_t winners = 0;
  for (const auto& [pay, name] : game.ends()) {
    std::string unique_name = name.empty() ? pay_in_words(pay) : name;
    if (!name.empty() && uses[name] > 1) {
      unique_name += fmt::format(" ({})", lower_case(pay_in_words(pay)));
    }
    scheme += '\n' + unique_name;
    winners += pay.numerator > pay.denominator ? 1 : 0;
    outcomes.push_back({.name = unique_name,
                        .pay = pay.fraction(),
                        .probability = chances[outcomes.size()],
                        .hit = pay.numerator > 0});
  }
  Model model = make_model(outcomes);
  model.outcome_scheme = scheme;
  model.measures.push_back(solve_measure(winning_measure(outcomes, 0, winners), outcomes));
  return model;
}

// The errors of all the outcomes' chances add up to at most `error`.
void mark_as_numeric(Model& model, double error) {
  const auto widen = [](std::optional<Exact>& figure, double bound) {
    figure = Exact::numeric(figure.value_or(Exact()).value, bound);
  };
  std::ranges::for_each(model.outcomes, [&](Outcome& outcome) { widen(outcome.probability, error); });
  for (Measure& measure : model.measures) {
    const double largest = to_double(std::ranges::max(measure.by_outcome));
    widen(measure.mean, error * largest);
    widen(measure.variance, 3 * error * largest * largest);
  }
  model.notes.emplace_back("The fractions of this game are too long, so its exact figures are decimals.");
}

class ScriptReader final : public TallyReader {
 public:
  [[nodiscard]] Sample sample(const Measure& measure, const Tally& tally) const override {
    if (measure.is_event) {
      return sample_of(measure, tally);
    }
    const auto paying_rounds = static_cast<double>(tally.rounds - tally.counts.front());
    return win_sample(
        measure, tally,
        assumed_ceiling(paying_rounds, static_cast<double>(tally.largest.win), InterpretedGame::units_in_bet));
  }

  void complete(Report& /*report*/, const Model& /*expected*/, const Tally& /*tally*/, double /*level*/,
                double /*confidence*/) const override {}
};

}  // namespace

std::string pay_in_words(const Pay& pay) {
  if (decimal_parts % pay.denominator != 0) {
    return fmt::format("Pays {}/{}", pay.numerator, pay.denominator);
  }
  return "Pays " + with_commas(pay.numerator / pay.denominator) + decimals_of(pay.numerator, pay.denominator);
}

std::optional<SolvedScript> solve_recorded(const RecordedGame& game) {
  const MarkovChain chain = chain_of_rounds(game);
  if (const std::optional<std::vector<Fraction>> visits = mean_visits(chain, max_fraction_work)) {
    const auto add = [](double sum, const Fraction& mean) { return sum + mean.get_d(); };
    return SolvedScript{.model = model_with_chances(game, end_chances(chain, *visits)),
                        .mean_calls = std::accumulate(visits->begin(), visits->end(), 0.0, add)};
  }
  const std::optional<ChainFigures> figures = numeric_figures(chain);
  if (!figures) {
    return std::nullopt;
  }
  std::vector<Fraction> chances(figures->end_probabilities.begin(), figures->end_probabilities.end());
  const Fraction total = std::accumulate(chances.begin(), chances.end(), Fraction());
  std::ranges::for_each(chances, [&](Fraction& chance) { chance /= total; });
  SolvedScript solved{.model = model_with_chances(game, chances), .mean_calls = figures->steps.mean.value};
  mark_as_numeric(solved.model, figures->error_bound + std::abs(to_double(total - 1)));
  return solved;
}

Model unsolved_model(const std::string& obstacle) {
  Model model{.outcomes = {{.name = "Pays 0"}, {.name = "Pays under 1"}, {.name = "Pays 1"}},
              .outcome_scheme = "script ranges",
              .win_unit = ratio(1, InterpretedGame::units_in_bet),
              .notes = {fmt::format("This game is not solved, since {}. Its figures are estimated by {}.", obstacle,
                                    command_words("run"))},
              .reader = std::make_shared<ScriptReader>()};
  std::uint64_t start = 1;
  for (const std::uint64_t end : InterpretedGame::range_ends) {
    model.outcomes.push_back({.name = fmt::format("Pays over {}, up to {}", with_commas(start), with_commas(end))});
    start = end;
  }
  model.outcomes.push_back({.name = "Pays over " + with_commas(start)});
  std::ranges::for_each(std::span(model.outcomes).subspan(1), [](Outcome& outcome) { outcome.hit = true; });
  Measure hits = winning_measure(model.outcomes, 1, model.outcomes.size());
  hits.name = "hit_frequency";
  hits.label = "Hit frequency";
  model.measures = {{.name = "rtp",
                     .label = "Return",
                     .style = Style::percent,
                     .sum = win_sum,
                     .square_sum = win_square_sum,
                     .unit = ratio(1, InterpretedGame::units_in_bet)},
                    hits,
                    winning_measure(model.outcomes, InterpretedGame::first_winning_outcome, model.outcomes.size())};
  return model;
}

}  // namespace longrun::script
