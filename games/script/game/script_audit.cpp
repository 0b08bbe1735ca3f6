#include "games/script/game/script_audit.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/audit/logs/stake_log.hpp"
#include "analysis/audit/staked_return.hpp"
#include "analysis/audit/unpayable_wins.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/goodness_of_fit.hpp"

namespace longrun::script {
namespace {

// A log shows what was paid and not why, so outcomes that pay alike are one.
struct PayFacts {
  explicit PayFacts(const Model& model) : rtp(model.measures.front()) {
    std::map<Fraction, double> chances;
    for (const Outcome& outcome : model.outcomes) {
      if (outcome.pay && outcome.probability) {
        chances[*outcome.pay] += outcome.probability->value;
      }
    }
    for (const auto& [pay, chance] : chances) {
      pays.push_back(to_double(pay));
      cells.push_back({.name = "Pays " + show_number(pays.back()), .probability = chance});
    }
  }

  Measure rtp;
  /// Both are in rising order of pay, and empty if the game is not solved.
  std::vector<double> pays;
  std::vector<FitCell> cells;
};

class LoggedBets final : public LoggedGroup, public StakeSink {
 public:
  LoggedBets(std::shared_ptr<const PayFacts> facts, std::optional<LoggedAmount> max_stake)
      : facts_(std::move(facts)), return_(max_stake), counts_(facts_->pays.size()) {}

  void add(const StakeRow& row) override {
    return_.add(row);
    const std::vector<double>& pays = facts_->pays;
    if (row.rounds > 1 || pays.empty()) {
      return;
    }
    const auto stake = static_cast<double>(row.stake);
    const double pay = static_cast<double>(row.win) / stake;
    auto nearest = std::lower_bound(pays.begin(), pays.end() - 1, pay);
    if (nearest != pays.begin() && pay - *(nearest - 1) < *nearest - pay) {
      --nearest;
    }
    ++counts_[static_cast<std::size_t>(nearest - pays.begin())];
    // The win may have been rounded to a cent.
    if (std::abs(*nearest - pay) * stake >= 0.999 * static_cast<double>(logged_cent)) {
      unpayable_.add(row.line);
    }
  }

  [[nodiscard]] std::uint64_t rounds() const override { return return_.rounds(); }
  [[nodiscard]] std::size_t check_count() const override { return return_.has_totals() ? 1 : 2; }

  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    Findings findings;
    return_.assess_game(facts_->rtp, terms, findings);
    if (return_.has_totals() || facts_->pays.empty()) {
      return findings;
    }
    std::vector<FitCell> cells = facts_->cells;
    for (std::size_t place = 0; place < cells.size(); ++place) {
      cells[place].count = counts_[place];
      findings.outcomes.push_back({.name = cells[place].name,
                                   .count = counts_[place],
                                   .probability = Exact::numeric(cells[place].probability)});
    }
    findings.checks.push_back(
        check_fit("outcomes", pool_rare_cells(cells), terms.level, "pay", terms.is_one_of_many ? 20 : 100));
    findings.checks.push_back(unpayable_.check());
    return findings;
  }

 private:
  std::shared_ptr<const PayFacts> facts_;
  StakedReturn return_;
  std::vector<std::uint64_t> counts_;
  UnpayableWins unpayable_;
};

class ScriptAuditor final : public Auditor {
 public:
  explicit ScriptAuditor(const Ruleset& rules) : rules_(rules) {}

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    const auto facts = std::make_shared<const PayFacts>(rules_.experiment(request.bet).model);
    ReadLog log;
    log.summary =
        read_stake_log(expecting(request.log, facts->rtp), log.sinks<StakeSink, LoggedBets>(facts, request.max_stake));
    return log;
  }

 private:
  const Ruleset& rules_;
};

}  // namespace

std::shared_ptr<const Auditor> make_auditor(const Ruleset& rules) { return std::make_shared<ScriptAuditor>(rules); }

}  // namespace longrun::script
