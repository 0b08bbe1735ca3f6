#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/audit/logs/log_readers.hpp"
#include "analysis/audit/outcome_order.hpp"
#include "analysis/audit/staked_return.hpp"
#include "analysis/audit/unpayable_wins.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/assessment.hpp"
#include "engine/support/lists.hpp"
#include "games/audit/stake_audit.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

// A log shows what was staked and paid and not why, so outcomes that are alike in that are one.
Model pooled_model(const Model& model, bool by_ratio) {
  std::map<std::pair<Fraction, Fraction>, Fraction> chances;
  Fraction total;
  for (const Outcome& outcome : model.outcomes) {
    const Fraction pay = outcome.pay.value_or(0);
    const Exact exact = outcome.probability.value_or(Exact());
    const Fraction chance = exact.fraction.value_or(exact.value);
    chances[by_ratio ? std::pair(Fraction(pay / outcome.stake), Fraction(1)) : std::pair(pay, outcome.stake)] += chance;
    total += chance;
  }
  std::vector<Outcome> outcomes;
  for (const auto& [amounts, chance] : chances) {
    const auto& [pay, stake] = amounts;
    outcomes.push_back(
        {.name = fmt::format("Pays {} for {}", show_number(to_double(pay)), show_number(to_double(stake))),
         .pay = pay,
         .probability = Fraction(chance / total),
         .hit = pay > 0,
         .stake = stake});
  }
  Model pooled = make_model(outcomes);
  if (by_ratio) {
    pooled.measures.front().name = "win_over_stake";
    pooled.measures.front().label = "A round's win over its stake";
  }
  return pooled;
}

struct PooledModels {
  Model by_amounts;
  // This holds whatever the first stakes were.
  Model by_ratio;
  // They rise.
  std::vector<double> ratios;
};

class LoggedExtraStakes final : public LoggedGroup, public StakeSink {
 public:
  explicit LoggedExtraStakes(const std::shared_ptr<const PooledModels>& models)
      : models_(models), by_ratio_{.counts = std::vector<std::uint64_t>(models->ratios.size())} {}

  void add(const StakeRow& row) override {
    if (row.rounds > 1) {
      throw InputError("totals do not show this game's extra stakes; log one round a row");
    }
    const std::vector<double>& ratios = models_->ratios;
    const auto stake = static_cast<double>(row.stake);
    const std::size_t place = nearest_place(ratios, static_cast<double>(row.win) / stake);
    ++by_ratio_.counts[place];
    ++by_ratio_.rounds;
    order_.add(static_cast<std::uint8_t>(place % OutcomeOrder::gap));
    if (!is_logged_as(ratios[place] * stake, row.win)) {
      unpayable_.add(row.line);
    }
    staked_ += stake;
    won_ += static_cast<double>(row.win);
    // With one first stake there are no more kinds of row than outcomes.
    if (rows_.size() <= models_->by_amounts.outcomes.size()) {
      ++rows_[{row.stake, row.win}];
    }
  }

  [[nodiscard]] std::uint64_t rounds() const override { return by_ratio_.rounds; }
  [[nodiscard]] std::size_t check_count() const override { return 6; }

  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    const std::optional<Tally> by_amounts = tally_at_one_bet();
    const Model& model = by_amounts ? models_->by_amounts : models_->by_ratio;
    Findings findings = longrun::assess(model, model, by_amounts.value_or(by_ratio_),
                                        terms.level / check_level(model, model, 1), terms.confidence);
    findings.checks.front().is_required = true;
    findings.checks.insert(findings.checks.end(), {order_.check(terms.level), unpayable_.check()});
    constexpr auto unit = static_cast<double>(logged_unit);
    findings.metrics.push_back({.name = "total_staked", .label = "Total staked", .observed = staked_ / unit});
    findings.metrics.push_back({.name = "total_won", .label = "Total won", .observed = won_ / unit});
    if (!by_amounts) {
      findings.notes.emplace_back("The rounds do not show one first stake, so each win is held to its own stake.");
    }
    return findings;
  }

 private:
  // This is absent unless one first stake makes every row an outcome of the game.
  [[nodiscard]] std::optional<Tally> tally_at_one_bet() const {
    const std::vector<Outcome>& outcomes = models_->by_amounts.outcomes;
    if (rows_.empty() || rows_.size() > outcomes.size()) {
      return std::nullopt;
    }
    const double bet = static_cast<double>(rows_.begin()->first.first) /
                       to_double(std::ranges::min(outcomes, {}, &Outcome::stake).stake);
    Tally tally{.rounds = rounds(), .counts = std::vector<std::uint64_t>(outcomes.size())};
    for (const auto& row : rows_) {
      const auto found = std::ranges::find_if(outcomes, [&](const Outcome& outcome) {
        return is_logged_as(bet * to_double(outcome.stake), row.first.first) &&
               is_logged_as(bet * to_double(outcome.pay.value_or(0)), row.first.second);
      });
      if (found == outcomes.end()) {
        return std::nullopt;
      }
      tally.counts[static_cast<std::size_t>(found - outcomes.begin())] += row.second;
    }
    return tally;
  }

  std::shared_ptr<const PooledModels> models_;
  Tally by_ratio_;
  // How often each stake and win came.
  std::map<std::pair<LoggedAmount, LoggedAmount>, std::uint64_t> rows_;
  double staked_ = 0;
  double won_ = 0;
  OutcomeOrder order_;
  UnpayableWins unpayable_;
};

}  // namespace

ReadLog read_extra_stakes_of(const Model& model, LogRows& rows, const AuditRequest& request) {
  if (!std::ranges::all_of(model.outcomes, [](const Outcome& outcome) { return outcome.pay && outcome.probability; })) {
    throw InputError("a game with extra stakes can be audited only if the chances of its outcomes are solved");
  }
  auto models = std::make_shared<PooledModels>();
  models->by_amounts = pooled_model(model, false);
  models->by_ratio = pooled_model(model, true);
  models->ratios =
      mapped(models->by_ratio.outcomes, [](const Outcome& outcome) { return to_double(outcome.pay.value_or(0)); });
  ReadLog log;
  log.summary = read_stake_log(rows, expecting(request.log, models->by_ratio.measures.front()),
                               log.sinks<StakeSink, LoggedExtraStakes>(std::shared_ptr<const PooledModels>(models)));
  return log;
}

}  // namespace longrun
