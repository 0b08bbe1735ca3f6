#include "games/slot/slot_rules.hpp"

#include "games/slot/exact/hits.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {
namespace {

class SlotRules final : public Ruleset {
 public:
  explicit SlotRules(Machine machine) : game_(std::make_shared<SlotGame>(std::move(machine))) {}

 protected:
  [[nodiscard]] Experiment solve(const std::string& bet) const override {
    if (!bet.empty()) {
      throw InputError("a slot has no choice of bets; leave out --bet");
    }
    const Machine& machine = game_->machine();
    std::vector<Outcome> outcomes;
    for (const auto& [combination, hits] : line_hits(machine, machine.base, *game_->automaton(machine.base))) {
      outcomes.push_back({.name = name_of(combination, machine, machine.base),
                          .pay = ratio(combination.pay, machine.bet),
                          .probability = ratio(hits, cycle_of(machine.base)),
                          .hit = combination.pay > 0});
    }
    return {.game = game_, .model = make_model(outcomes)};
  }

 private:
  std::shared_ptr<const SlotGame> game_;
};

}  // namespace

std::unique_ptr<Ruleset> make_ruleset(Machine machine) { return std::make_unique<SlotRules>(std::move(machine)); }

}  // namespace longrun::slot
