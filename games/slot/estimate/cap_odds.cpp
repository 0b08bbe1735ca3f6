#include "games/slot/estimate/cap_odds.hpp"

#include <algorithm>

#include "games/slot/estimate/round_parts.hpp"

namespace longrun::slot {

std::optional<Metric> chance_of_cap(const SlotGame& game, const RunPlan& plan, double confidence) {
  // A growing jackpot comes on top of the cap, so it has no bearing on these odds.
  Machine machine = game.machine();
  std::ranges::for_each(machine.jackpots, [](Jackpot& jackpot) { jackpot.must_hit_by.reset(); });
  const std::size_t bet = game.machine().place_of(game.bet());
  if (!machine.is_capped() || game.bet().bought || !RoundParts::suits(machine, bet)) {
    return std::nullopt;
  }
  try {
    // The pilot has a seed of its own, so that its luck does not decide how long it is itself played on.
    PartSampler pilot(plan.seed + 1, plan.stop, false);
    PartSampler sampler(plan.seed, plan.stop, false);
    const RoundParts parts(machine, bet, pilot);
    PartRounds rounds(static_cast<double>(plan.rounds) / 4);
    const auto estimate = [&](PartSampler& by) {
      return parts.estimate(machine, RoundParts::Figure::max_win_probability,
                            {.sampler = by, .rounds = rounds, .confidence = confidence, .threads = plan.threads});
    };
    rounds.share(estimate(pilot).sources, 2 * static_cast<double>(plan.rounds));
    return estimate(sampler).metric;
  } catch (const BlockAbandoned&) {
    return std::nullopt;
  }
}

}  // namespace longrun::slot
