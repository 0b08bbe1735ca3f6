#include "games/audit/stake_audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "analysis/audit/count_checks.hpp"
#include "analysis/audit/logs/log_readers.hpp"
#include "analysis/audit/outcome_order.hpp"
#include "analysis/audit/pay_sample.hpp"
#include "analysis/audit/staked_return.hpp"
#include "analysis/audit/unpayable_wins.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/measures.hpp"
#include "analysis/stats/tilted_tail.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

// Adds a histogram of the wins to the tally of a game that has none.
class GameWithWinSizes final : public Game {
 public:
  explicit GameWithWinSizes(const Game& game) : game_(game), sizes_(game.outcome_count(), bits, false) {}

  [[nodiscard]] const Histogram& sizes() const { return sizes_; }

  [[nodiscard]] std::size_t outcome_count() const override { return game_.outcome_count(); }
  [[nodiscard]] std::uint64_t block_rounds() const override { return game_.block_rounds(); }
  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override { return game_.block_draws(block); }
  Round play(Draws& draws) const override { return game_.play(draws); }

  [[nodiscard]] TallyShape tally_shape() const override {
    TallyShape shape = Game::tally_shape();
    shape.add_counts("win_sizes", sizes_.end() - sizes_.first());
    return shape;
  }

  void tally_round(Draws& draws, std::uint64_t /*round*/, Tally& tally) const override {
    const Round round = play(draws);
    add_rounds(tally, round);
    ++tally.counts[sizes_.place_of_size(round.win)];
  }

 private:
  static constexpr unsigned bits = 6;

  const Game& game_;
  Histogram sizes_;
};

// Plays the rounds that `simulate` would for this plan. Throws InputError if it is stopped.
SimulatedPays simulate_pays(const StakedGame& bet, const RunPlan& plan) {
  const GameWithWinSizes with_sizes(*bet.game);
  const Histogram sizes = bet.win_sizes.value_or(with_sizes.sizes());
  const RunResult result = run(bet.win_sizes ? *bet.game : with_sizes, plan);
  if (!result.complete) {
    throw InputError("the audit was stopped while it simulated the game");
  }
  const Tally& tally = result.total;
  const Fraction& unit = bet.rtp.unit;
  SimulatedPays pays;
  pays.rounds = static_cast<double>(tally.rounds);
  pays.sum = to_double(to_integer(tally.sums.at(win_sum)) * unit);
  pays.square_sum = to_double(to_integer(tally.sums.at(win_square_sum)) * unit * unit);
  for (std::size_t place = sizes.place_of(1); place < sizes.end(); ++place) {
    if (const std::uint64_t count = tally.counts.at(place); count > 0) {
      const auto [least, most] = sizes.bin_at(place);
      pays.wins[place] = {
          .least = least * to_double(unit), .most = most * to_double(unit), .count = static_cast<double>(count)};
    }
  }
  pays.cap = bet.cap;
  pays.outcome_counts = tally.counts;
  pays.outcome_counts.resize(bet.outcomes.size());
  return pays;
}

constexpr std::size_t max_masses_for_many_groups = 5000;
constexpr std::uint64_t min_simulated_rounds = 250'000;
constexpr std::uint64_t ample_simulated_rounds = 4'000'000;
constexpr std::uint64_t max_rounds_doubled = 100'000;

// What all the groups of a log are held to.
struct StakeStandard {
  explicit StakeStandard(const std::shared_ptr<const StakedGame>& staked) : game(staked), coarse_rtp(staked->rtp) {
    if (std::vector<PointMass>& masses = coarse_rtp.distribution.point_masses;
        masses.size() > max_masses_for_many_groups) {
      std::ranges::sort(masses, {}, &PointMass::value);
      masses = coarsened(masses);
    }
  }

  std::shared_ptr<const StakedGame> game;
  // Each of many groups gets this distribution, whose few values stand for the many of a game with free spins.
  Measure coarse_rtp;
  // This is filled in once the log has shown how long it must be.
  std::optional<SimulatedPays> simulation;
};

class LoggedStakes final : public LoggedGroup, public StakeSink {
 public:
  LoggedStakes(const std::shared_ptr<StakeStandard>& standard, std::optional<LoggedAmount> max_stake)
      : standard_(standard),
        game_(*standard->game),
        is_simulated_(game_.rtp.distribution.point_masses.empty()),
        return_(max_stake),
        counts_(game_.outcomes.size()) {}

  void add(const StakeRow& row) override {
    return_.add(row);
    if (row.rounds > 1) {
      return;
    }
    // Most rounds win nothing, and need none of the wide divisions.
    const StakedGame::Paid paid = row.win == 0 && game_.can_lose ? StakedGame::Paid() : game_.read(row);
    ++counts_[paid.outcome];
    order_.add(static_cast<std::uint8_t>(paid.outcome % OutcomeOrder::gap));
    if (!paid.is_payable) {
      unpayable_.add(row.line);
    }
    // A machine that pays half could not have paid this. In a long log the return shows as much.
    if (game_.knows_pays && !rules_out_half_ && row.win > 0 && rounds() <= max_rounds_doubled) {
      rules_out_half_ = !game_.read({.stake = row.stake, .win = 2 * row.win}).is_payable;
    }
    if (is_simulated_ && row.win > 0) {
      pays_.add_win(static_cast<double>(row.win) / static_cast<double>(row.stake));
    }
  }

  // A longer simulation narrows the tolerance: 32 rounds for each of the log's widen it by 3%, and 4 by a quarter.
  [[nodiscard]] std::uint64_t rounds_to_simulate() const {
    if (!is_simulated_ || !return_.has_known_stakes()) {
      return 0;
    }
    return std::max(
        std::clamp(32 * std::min(rounds(), ample_simulated_rounds), min_simulated_rounds, ample_simulated_rounds),
        return_.has_totals() ? 0 : 4 * rounds());
  }

  [[nodiscard]] std::uint64_t fingerprint() const { return std::bit_cast<std::uint64_t>(return_.won()) + rounds(); }

  [[nodiscard]] std::uint64_t rounds() const override { return return_.rounds(); }
  [[nodiscard]] std::size_t check_count() const override {
    return return_.has_totals() ? 1 : 4 + static_cast<std::size_t>(game_.hit_frequency.has_value());
  }

  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    Findings findings;
    if (const std::optional<SimulatedPays>& simulation = standard_->simulation) {
      PaySample pays = pays_;
      pays.rounds = static_cast<double>(rounds());
      return_.assess_by_simulation(game_.rtp, *simulation, pays, terms, findings);
    } else {
      return_.assess(terms.is_one_of_many ? standard_->coarse_rtp : game_.rtp, rules_out_half_, terms, findings);
    }
    if (return_.has_totals()) {
      findings.notes.push_back(findings.checks.front().p_value
                                   ? "Totals do not show single wins, so only the return is checked."
                                   : "Nothing is checked: " + findings.checks.front().detail + ".");
      return findings;
    }
    if (game_.hit_frequency) {
      const Sample hits{.rounds = rounds(), .sum = to_integer(rounds() - counts_.front())};
      findings.metrics.push_back(estimate_mean(*game_.hit_frequency, hits, terms.confidence));
      findings.checks.push_back(check_mean(*game_.hit_frequency, hits, terms.level));
    }
    add_outcomes(findings, terms);
    findings.checks.push_back(order_.check(terms.level));
    findings.checks.push_back(
        game_.knows_pays || unpayable_.any()
            ? unpayable_.check()
            : Check{.name = "pays", .method = "none", .detail = "the game's exact distribution is not known"});
    return findings;
  }

 private:
  // Chances from a simulation have an error of their own. Pooling it with the log can only make a fit look better,
  // and leaving the log out can only make it look worse, so each check gets the chances that favour a correct game.
  void add_outcomes(Findings& findings, const CheckTerms& terms) const {
    findings.outcomes = game_.outcomes;
    const bool is_exact = game_.outcomes.front().probability.has_value();
    const std::optional<SimulatedPays>& simulation = standard_->simulation;
    std::vector<FitCell> pooled;
    std::vector<FitCell> apart;
    for (std::size_t place = 0; place < counts_.size(); ++place) {
      OutcomeRow& row = findings.outcomes[place];
      row.count = counts_[place];
      const auto cell_with = [&](double chance) {
        return FitCell{.name = row.name, .count = counts_[place], .probability = chance};
      };
      if (row.probability) {
        pooled.push_back(apart.emplace_back(cell_with(row.probability->value + row.probability->error_bound)));
      } else if (simulation) {
        const auto count = static_cast<double>(simulation->outcome_counts[place]);
        pooled.push_back(cell_with((count + static_cast<double>(counts_[place])) /
                                   (simulation->rounds + static_cast<double>(rounds()))));
        apart.push_back(cell_with(count / simulation->rounds));
      }
    }
    for (Check check : {check_fit("outcomes", pool_rare_cells(pooled), terms.level, game_.outcome_noun,
                                  terms.is_one_of_many ? 20 : 100),
                        check_evenness("evenness", apart, terms.level)}) {
      check.method += is_exact || !check.p_value ? "" : ", against a simulation";
      findings.checks.push_back(check);
    }
  }

  std::shared_ptr<const StakeStandard> standard_;
  const StakedGame& game_;
  bool is_simulated_;
  bool rules_out_half_ = false;
  StakedReturn return_;
  std::vector<std::uint64_t> counts_;
  OutcomeOrder order_;
  UnpayableWins unpayable_;
  PaySample pays_;
};

// The log chooses the seed. It always gets the same report, and no one unlucky simulation judges every log of a game.
RunPlan plan_for(const ReadLog& log, const std::stop_token& stop) {
  RunPlan plan{.stop = stop};
  for (const auto& [name, group] : log.groups) {
    const auto& stakes = dynamic_cast<const LoggedStakes&>(*group);
    plan.rounds = std::max(plan.rounds, stakes.rounds_to_simulate());
    plan.seed = (plan.seed + stakes.fingerprint()) * 0x9e3779b97f4a7c15;
  }
  return plan;
}

}  // namespace

ReadLog read_stakes_of(const std::shared_ptr<const StakedGame>& game, LogRows& rows, const AuditRequest& request) {
  const auto standard = std::make_shared<StakeStandard>(game);
  ReadLog log;
  log.summary = read_stake_log(rows, expecting(request.log, game->rtp),
                               log.sinks<StakeSink, LoggedStakes>(standard, request.max_stake));
  if (const RunPlan plan = plan_for(log, request.log.stop); plan.rounds > 0) {
    const double rtp = standard->simulation.emplace(simulate_pays(*game, plan)).mean();
    log.summary.fields.insert(log.summary.fields.end(), {{"simulated_rounds", static_cast<std::int64_t>(plan.rounds)},
                                                         {"simulation_seed", std::to_string(plan.seed)},
                                                         {"simulated_rtp", rtp}});
    log.summary.notes.push_back(fmt::format(
        "This game has no exact distribution, so the log is held to {} simulated rounds (seed {}), which returned {}.",
        with_commas(plan.rounds), plan.seed, show_percent(rtp)));
  }
  return log;
}

}  // namespace longrun
