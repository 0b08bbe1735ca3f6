#include "games/script/game/script_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "analysis/exact/markov_chain.hpp"
#include "analysis/exact/sparse_chain.hpp"
#include "analysis/stats/measures.hpp"
#include "analysis/stats/tally_reader.hpp"
#include "analysis/tables/numbers.hpp"
#include "engine/support/lists.hpp"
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

// A name that several outcomes share gets their pays, and their stakes if those differ too.
std::vector<std::string> unique_names(const std::vector<RoundEnd>& ends) {
  std::map<std::string, std::size_t> uses;
  std::ranges::for_each(ends, [&](const RoundEnd& end) { ++uses[end.name]; });
  std::vector<std::string> names;
  for (const RoundEnd& end : ends) {
    const std::string pay = pay_in_words(end.pay) + (end.raised > 0 ? " for " + stake_in_words(end.raised) : "");
    const std::string own = uses[end.name] > 1 ? fmt::format("{} ({})", end.name, lower_case(pay)) : end.name;
    names.push_back(end.name.empty() ? pay : own);
  }
  return names;
}

// The errors of all the outcomes' chances add up to at most `error`.
void mark_as_numeric(Model& model, double error) {
  const auto widen = [](std::optional<Exact>& figure, double bound) {
    figure = Exact::numeric(figure.value_or(Exact()).value, bound);
  };
  std::ranges::for_each(model.outcomes, [&](Outcome& outcome) { widen(outcome.probability, error); });
  for (Measure& measure : model.measures) {
    const double largest =
        std::max(to_double(std::ranges::max(measure.by_outcome)), -to_double(std::ranges::min(measure.by_outcome)));
    widen(measure.mean, error * largest);
    widen(measure.variance, 3 * error * largest * largest);
  }
  model.notes.emplace_back("The fractions of this game are too long, so its exact figures are decimals.");
}

class ScriptReader final : public TallyReader {
 public:
  explicit ScriptReader(std::optional<std::uint64_t> max_stake) : max_stake_(max_stake) {}

  [[nodiscard]] Sample sample(const Measure& measure, const Tally& tally) const override {
    if (measure.is_event) {
      return sample_of(measure, tally);
    }
    const auto paying_rounds = static_cast<double>(tally.rounds - tally.counts.front());
    const Ceiling ceiling = assumed_ceiling(paying_rounds, static_cast<double>(tally.largest.win), units_in_bet);
    return measure.sum == win_sum && !measure.less_sum ? win_sample(measure, tally, ceiling)
                                                       : sample_with_stakes(measure, tally, ceiling);
  }

  // The script's own names take the place of the ranges of the pay.
  void complete(Report& report, const Model& /*expected*/, const Tally& tally, double /*level*/,
                double /*confidence*/) const override {
    if (tally.named.empty()) {
      return;
    }
    Table ranges{
        .key = "pay_ranges", .title = "Pays", .columns = {{"name", "Range"}, {"count", "Count", Style::count}}};
    for (const OutcomeRow& row : std::exchange(report.outcomes, {})) {
      ranges.rows.push_back({row.name, static_cast<std::int64_t>(row.count.value_or(0))});
    }
    report.tables.push_back(std::move(ranges));
    std::uint64_t others = tally.rounds;
    for (const auto& [name, count] : tally.named) {
      report.outcomes.push_back({.name = name, .count = count});
      others -= std::min(others, count);
    }
    if (others > 0) {
      report.outcomes.push_back({.name = "(other)", .count = others});
    }
  }

 private:
  // A round's return can fall below 0 by its extra stakes. Unless the script limits those, they are taken to be at most
  // twice the most that was seen.
  [[nodiscard]] Sample sample_with_stakes(const Measure& measure, const Tally& tally, const Ceiling& of_wins) const {
    std::uint64_t seen = units_in_bet;
    for (std::size_t width = 0; width + 2 < InterpretedGame::raised_widths; ++width) {
      seen = tally.counts[InterpretedGame::range_count + width] > 0 ? std::max(seen, std::uint64_t{1} << width) : seen;
    }
    const std::uint64_t raised = max_stake_ ? *max_stake_ - units_in_bet : 2 * seen;
    const auto in_bets = [](auto units) { return static_cast<double>(units) / units_in_bet; };
    Sample sample = sample_of(measure, tally);
    SampleTail tail{.ceiling = {.value = in_bets(raised), .is_assumed = !max_stake_}, .floor = 1};
    double largest = in_bets(std::min(raised, seen));
    if (measure.less_sum) {
      tail = {.ceiling = {.value = in_bets(of_wins.value) + in_bets(raised), .is_assumed = true},
              .floor = -ratio(raised, units_in_bet)};
      largest = in_bets(tally.largest.win + raised);
    }
    const Fraction squares =
        sample.square_sum.value_or(0) + (tail.floor * ((tail.floor * to_integer(sample.rounds)) - (2 * sample.sum)));
    if (largest > 0) {
      tail.sizes = {{.size = largest, .count = to_double(squares) / (largest * largest)}};
    }
    sample.tail = tail;
    return sample;
  }

  std::optional<std::uint64_t> max_stake_;
};

}  // namespace

std::string pay_in_words(const Pay& pay) {
  if (decimal_parts % pay.denominator != 0) {
    return fmt::format("Pays {}/{}", pay.numerator, pay.denominator);
  }
  return "Pays " + with_commas(pay.numerator / pay.denominator) + decimals_of(pay.numerator, pay.denominator);
}

std::string stake_in_words(std::uint64_t raised) {
  const Fraction stake = RoundEnd{.raised = raised}.stake();
  return pay_in_words({.numerator = stake.get_num().get_ui(), .denominator = stake.get_den().get_ui()})
      .substr(std::size("Pays"));
}

Model model_with_chances(const std::vector<RoundEnd>& ends, const std::vector<Fraction>& chances,
                         std::optional<double> error) {
  std::vector<Outcome> outcomes;
  std::string scheme = "script";
  for (const std::string& name : unique_names(ends)) {
    const RoundEnd& end = ends[outcomes.size()];
    scheme += '\n' + name;
    outcomes.push_back({.name = name,
                        .pay = end.pay.fraction(),
                        .probability = chances[outcomes.size()],
                        .hit = end.pay.numerator > 0,
                        .stake = end.stake()});
  }
  Model model = make_model(outcomes);
  model.outcome_scheme = scheme;
  model.measures.push_back(solve_measure(win_measure(outcomes), outcomes));
  if (error) {
    mark_as_numeric(model, *error);
  }
  return model;
}

std::optional<std::vector<Fraction>> chances_of_ends(const RecordedGame& game) {
  const MarkovChain chain = chain_of_rounds(game);
  const std::optional<std::vector<Fraction>> visits = mean_visits(chain, max_fraction_work / 1000);
  return visits ? std::optional(end_chances(chain, *visits)) : std::nullopt;
}

std::optional<SolvedScript> solve_recorded(const RecordedGame& game) {
  const MarkovChain chain = chain_of_rounds(game);
  if (const std::optional<std::vector<Fraction>> visits = mean_visits(chain, max_fraction_work)) {
    return SolvedScript{.model = model_with_chances(game.ends(), end_chances(chain, *visits)),
                        .mean_calls = summed(*visits, [](const Fraction& mean) { return mean.get_d(); })};
  }
  const std::optional<ChainFigures> figures = solve_sparse_chain(chain.state_count(), links_in(chain));
  if (!figures) {
    return std::nullopt;
  }
  std::vector<Fraction> chances(figures->end_probabilities.begin(), figures->end_probabilities.end());
  const Fraction total = std::accumulate(chances.begin(), chances.end(), Fraction());
  std::ranges::for_each(chances, [&](Fraction& chance) { chance /= total; });
  return SolvedScript{
      .model = model_with_chances(game.ends(), chances, figures->error_bound + std::abs(to_double(total - 1))),
      .mean_calls = figures->steps.mean.value};
}

Model unsolved_model(const ScriptBet& bet, const std::string& obstacle) {
  Model model{.outcomes = {{.name = "Pays 0"}, {.name = "Pays under 1"}, {.name = "Pays 1"}},
              .outcome_scheme = "script ranges",
              .win_unit = ratio(1, units_in_bet),
              .notes = {fmt::format("This game is not solved, since {}. Its figures are estimated by {}.", obstacle,
                                    command_words("run"))},
              .reader = std::make_shared<ScriptReader>(bet.max_stake)};
  std::uint64_t start = 1;
  for (const std::uint64_t end : InterpretedGame::range_ends) {
    model.outcomes.push_back({.name = fmt::format("Pays over {}, up to {}", with_commas(start), with_commas(end))});
    start = end;
  }
  model.outcomes.push_back({.name = "Pays over " + with_commas(start)});
  std::ranges::for_each(std::span(model.outcomes).subspan(1), [](Outcome& outcome) { outcome.hit = true; });
  Measure wins = win_measure(model.outcomes);
  std::fill(wins.by_outcome.begin() + InterpretedGame::first_winning_outcome, wins.by_outcome.end(), 1);
  model.measures = {return_measure(ratio(1, units_in_bet)), hit_measure(model.outcomes), wins};
  if (bet.file->stakes) {
    Measure& rtp = model.measures.front();
    rtp.less_sum = InterpretedGame::raised_sum;
    rtp.square_sum = InterpretedGame::net_square_sum;
    model.measures.back().by_outcome.clear();
    model.measures.back().sum = InterpretedGame::won_sum;
    model.measures.insert(model.measures.end() - 1, stake_measure(InterpretedGame::stake_sum, ratio(1, units_in_bet)));
    model.max_stake = bet.max_stake ? std::optional(ratio(*bet.max_stake, units_in_bet)) : std::nullopt;
  }
  return model;
}

}  // namespace longrun::script
