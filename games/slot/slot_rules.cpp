#include "games/slot/slot_rules.hpp"

#include <algorithm>

#include "analysis/stats/volatility.hpp"
#include "games/slot/idle_rules.hpp"
#include "games/slot/par_sheet.hpp"
#include "games/slot/slot_audit.hpp"
#include "games/slot/slot_model.hpp"
#include "games/slot/slot_narrator.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {
namespace {

void refuse_bet(const std::string& bet) {
  if (!bet.empty()) {
    throw InputError("a slot has no choice of bets; leave out --bet");
  }
}

class SlotRules final : public Ruleset {
 public:
  explicit SlotRules(Machine machine) : game_(std::make_shared<SlotGame>(std::move(machine))) {}

  [[nodiscard]] Report exact(const ExactRequest& request) const override {
    refuse_bet(request.bet);
    const Solution solution(*game_);
    Experiment experiment = with_source(experiment_of(solution), request.claims);
    const Measure& rtp = experiment.model.measures.front();
    experiment.model.figures.insert(experiment.model.figures.begin(), volatility_index(rtp, request.confidence));
    Report report = exact_report(experiment);
    report.run.emplace_back("confidence", request.confidence);
    std::ranges::move(par_sheet_tables(solution), std::back_inserter(report.tables));
    report.outcomes_repeat_tables = true;
    if (rtp.variance) {
      report.tables.push_back(return_ranges(rtp, request.confidence));
    }
    return report;
  }

  [[nodiscard]] std::shared_ptr<const Game> game_for(const std::string& bet) const override {
    refuse_bet(bet);
    return game_;
  }

  [[nodiscard]] std::unique_ptr<Narrator> narrator(const std::string& bet) const override {
    refuse_bet(bet);
    return make_narrator(game_);
  }

  [[nodiscard]] const std::shared_ptr<const SlotGame>& game() const { return game_; }

  [[nodiscard]] std::shared_ptr<const Auditor> auditor() const override { return make_auditor(*game_); }

 protected:
  [[nodiscard]] Experiment solve(const std::string& bet) const override {
    refuse_bet(bet);
    return experiment_of(Solution(*game_));
  }

 private:
  [[nodiscard]] Experiment experiment_of(const Solution& solution) const {
    return {.game = game_, .model = make_slot_model(solution), .warnings = idle_rule_warnings(solution)};
  }

  std::shared_ptr<const SlotGame> game_;
};

}  // namespace

std::unique_ptr<Ruleset> make_ruleset(Machine machine) { return std::make_unique<SlotRules>(std::move(machine)); }

std::shared_ptr<const SlotGame> game_of(const Ruleset& rules) { return dynamic_cast<const SlotRules&>(rules).game(); }

}  // namespace longrun::slot
