#include <fmt/format.h>

#include <cmath>

#include "analysis/stats/tally_reader.hpp"
#include "games/blackjack/blackjack.hpp"
#include "games/rows/model_lister.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::blackjack {
namespace {

// It covers the rounding of the solver's sums.
constexpr double solver_error = 1e-12;

Exact return_of(const Worth& worth) { return Exact::numeric(1 + worth.net, solver_error); }

Metric return_figure(const char* name, const char* label, const Worth& worth) {
  return {.name = name, .label = label, .style = Style::percent, .exact = return_of(worth)};
}

Metric fresh_shoe_rtp(const Solution& solution) {
  return return_figure("fresh_shoe_rtp", "Return from a fresh shoe", solution.played_worth);
}

class ShoeReader final : public TallyReader {
 public:
  explicit ShoeReader(std::shared_ptr<const Blackjack> game) : game_(std::move(game)) {}

  [[nodiscard]] Sample sample(const Measure& measure, const Tally& tally) const override {
    return sample_of(measure, tally);
  }
  [[nodiscard]] bool trusts_assumed_ceiling() const override { return true; }

  void complete(Report& report, const Model& /*expected*/, const Tally& tally, double /*level*/,
                double confidence) const override {
    if (game_->carries() && tally.rounds > 0) {
      report.metrics.push_back(fresh_shoe_rtp(game_->solution()));
      add_shoe_findings(report, *game_, tally, confidence);
    }
  }

 private:
  std::shared_ptr<const Blackjack> game_;
};

// The return and the mean stake from a fresh shoe are exact. Their variances have only bounds, for the checks.
void add_exact_means(Model& model, const Blackjack& game, double max_stake) {
  const Worth& worth = game.solution().played_worth;
  constexpr double max_blackjack_chance = 0.05;
  // A stake lies between 1 and the most, so (stake - 1)(most - stake) is never negative.
  const double stake_squares = ((max_stake + 1) * worth.stake) - max_stake;
  Measure& rtp = model.measures.front();
  rtp.mean = return_of(worth);
  rtp.variance_bound = stake_squares + (max_blackjack_chance * (std::pow(game.rules().house.blackjack_pay(), 2) - 1));
  Measure stakes = stake_measure(game.layout().stake_sum, rtp.unit);
  stakes.mean = Exact::numeric(worth.stake, solver_error);
  stakes.variance_bound = std::max(solver_error, stake_squares - (worth.stake * worth.stake));
  model.measures.push_back(stakes);
}

Model model_of(const std::shared_ptr<const Blackjack>& game) {
  const auto& [house, player] = game->rules();
  const TallyLayout& layout = game->layout();
  Measure rtp = return_measure(ratio(1, layout.parts));
  rtp.less_sum = layout.raised_sum;
  const unsigned max_stake = std::max(2U, house.max_hands * (house.double_after_split ? 2 : 1));
  Model model{.outcome_scheme = "blackjack",
              .reader = std::make_shared<ShoeReader>(game),
              .max_stake = (max_stake + ratio(player.insurance ? 1 : 0, 2)) * std::ranges::max(player.bets)};
  for (std::size_t ending = 0; ending < game->outcome_count(); ++ending) {
    model.outcomes.push_back({.name = ending_names.at(ending), .hit = is_hit(static_cast<Ending>(ending))});
  }
  Measure hits = hit_measure(model.outcomes);
  if (game->carries()) {
    rtp.bet_sum = player.counts() ? std::optional(layout.bet_sum) : std::nullopt;
    rtp.cycles = layout.edge;
    rtp.cycle_unit = rtp.unit;
    hits.cycles = layout.hits;
    model.figures = shoe_figures(game->rules());
    model.figures.push_back(fresh_shoe_rtp(game->solution()));
  }
  model.measures = {rtp, hits};
  if (!game->carries()) {
    add_exact_means(model, *game, max_stake);
  }
  model.figures.push_back(return_figure("rtp_best", "With the best play by cards", game->solution().best_worth));
  model.figures.push_back(return_figure("rtp_basic", "With the best chart by totals", game->solution().basic_worth));
  return model;
}

// A counter's rows have the true count, and no stake in a round that is sat out.
class CounterLister final : public ModelLister {
 public:
  CounterLister(Experiment experiment, const Blackjack& game) : ModelLister(std::move(experiment)), game_(game) {}

  [[nodiscard]] std::vector<RowColumn> own_columns() const override {
    std::vector<RowColumn> columns = ModelLister::own_columns();
    columns.insert(columns.end(), {{.name = "bet"}, {.name = "true_count", .kind = RowColumn::Kind::real}});
    return columns;
  }

  Listed play(Draws& draws, RowCells own) const override {
    const auto [result, true_count, bet] = game_.deal_round(game_.ready_shoe(draws), draws.bonus());
    const double parts = game_.layout().parts;
    const double pay = static_cast<double>(result.stake + result.net) * bet / parts;
    own.real(static_cast<double>(result.stake) * bet / parts).real(pay).whole(bet).real(true_count);
    return {.pay = pay, .outcome = static_cast<std::size_t>(result.ending)};
  }

 private:
  const Blackjack& game_;
};

class BlackjackRules final : public Ruleset {
 public:
  explicit BlackjackRules(Rules rules) : game_(std::make_shared<const Blackjack>(std::move(rules))) {
    source.info.digest = digest_of(canonical_form(game_->rules()));
  }

  [[nodiscard]] std::shared_ptr<const Game> game_for(const std::string& bet) const override {
    refuse_bet(bet);
    return game_;
  }

  [[nodiscard]] std::unique_ptr<Narrator> narrator(const std::string& bet) const override {
    refuse_bet(bet);
    return make_narrator(game_);
  }

  [[nodiscard]] std::shared_ptr<const RoundLister> lister(const std::string& bet) const override {
    return game_->rules().player.counts() ? std::make_shared<CounterLister>(solve(bet, {}), *game_)
                                          : Ruleset::lister(bet);
  }

  [[nodiscard]] Report exact(const ExactRequest& request) const override {
    Report report = Ruleset::exact(request);
    if (game_->carries()) {
      report.notes.push_back(fmt::format(
          "These figures are for a flat bet and a fresh shoe in each round. For the effect of the cut card{}, use {}.",
          game_->rules().player.counts() ? " and of counting" : "", command_words("run")));
    }
    if (request.hand.empty()) {
      add_strategy_tables(report, game_->rules(), game_->solution());
    } else {
      report.tables.push_back(hand_table(game_->rules().house, game_->solution(), request.hand));
    }
    return report;
  }

 protected:
  [[nodiscard]] Experiment solve(const std::string& bet, const std::stop_token& /*stop*/) const override {
    return {.game = game_for(bet), .model = model_of(game_)};
  }

 private:
  std::shared_ptr<const Blackjack> game_;
};

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& file) { return std::make_unique<BlackjackRules>(read_rules(file)); }

}  // namespace longrun::blackjack
