#include "games/slot/exact/spin_distribution.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "games/slot/exact/hits.hpp"
#include "games/slot/exact/reel_sweep.hpp"

namespace longrun::slot {
namespace {

// Scatters past this count change neither the pay nor the award.
std::size_t max_scatters_that_matter(const ClassicMode& mode) {
  std::size_t count = mode.reel_count() * mode.rows();
  while (count > 0 && mode.award(count) == mode.award(count - 1) &&
         mode.scatter_win(count).pay == mode.scatter_win(count - 1).pay) {
    --count;
  }
  return count;
}

// The only count is that of the scatters, and the letters are the symbols.
SweptReel classic_reel(const ClassicMode& mode, const Strip& strip) {
  SweptReel reel{.class_count = mode.rows() + 1};
  for (const ReelColumn& column : columns_of(strip, mode.rows())) {
    reel.columns.push_back({.letters = {column.symbols.begin(), column.symbols.end()},
                            .count_class = static_cast<std::uint32_t>(mode.count_scatters(column.symbols)),
                            .weight = column.weight});
  }
  const std::size_t most = max_scatters_that_matter(mode);
  for (std::size_t before = 0; before <= most; ++before) {
    for (std::size_t added = 0; added < reel.class_count; ++added) {
      reel.next_counts.push_back(static_cast<std::uint32_t>(std::min(before + added, most)));
    }
  }
  return reel;
}

std::unique_ptr<ReelStepper> classic_stepper(const ClassicSpin& mode) {
  const TileLetters letters(mode.rules(), mode.symbol_count());
  if (!mode.automaton) {
    return mode.pays_ways() ? make_ways_stepper(mode.rules(), letters) : nullptr;
  }
  std::vector<Credits> pays;
  std::ranges::transform(mode.automaton->combinations, std::back_inserter(pays), &Combination::pay);
  return make_line_stepper(mode.rules(), letters, mode.automaton->next, pays);
}

}  // namespace

std::optional<SpinDistribution> solve_spin(const ClassicSpin& mode, const std::stop_token& stop) {
  std::vector<SweptReel> reels;
  std::ranges::transform(mode.strips(), std::back_inserter(reels),
                         [&](const Strip& strip) { return classic_reel(mode, strip); });
  WorkBudget budget(SolveOptions().max_work, stop);
  const std::unique_ptr<ReelStepper> stepper = classic_stepper(mode);
  const std::optional<std::vector<SweptWindows>> swept = stepper ? sweep_reels(reels, *stepper, budget) : std::nullopt;
  if (!swept) {
    return std::nullopt;
  }
  std::map<std::pair<std::uint64_t, std::uint32_t>, Integer> weights;
  for (const auto& [credits, scatters, weight] : *swept) {
    weights[{(credits + mode.scatter_win(scatters).pay) * mode.multiplier(), mode.award(scatters)}] += weight;
  }
  SpinDistribution distribution{.cycle = cycle_of(mode)};
  for (const auto& [result, weight] : weights) {
    distribution.results.push_back({.credits = result.first, .award = result.second, .weight = weight});
  }
  return distribution;
}

}  // namespace longrun::slot
