#pragma once

// Once a spin's set of reels, its top row and its mystery symbol are drawn, each reel lands by itself.

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

/// What a reel shows, from the top. Wilds draw their multipliers apart from this.
using ReelFace = std::vector<Symbol>;
using ReelChances = std::vector<Chances<ReelFace>>;

/// One value of a spin's draws, and what each reel then shows.
struct Landing {
  Fraction chance;
  ReelChances reels;
};

/// Independent cells land in very many ways, so their faces keep only as much as this use of them needs.
enum class LandingUse : std::uint8_t { means, outcomes };

/// Whether the landings for means leave out how many of each paying symbol show. The mean wins then come from one mode
/// for each row of the paytable.
bool is_solved_by_symbol(const Mode& mode);

/// Estimates the steps that it takes to list the landings, or gives nothing if they need over a few hundred megabytes.
std::optional<std::uint64_t> work_of_landings(const Mode& mode, LandingUse use = LandingUse::means);

/// Their chances add up to 1. They are of the first window, and with no wild stuck.
std::vector<Landing> landings_of(const Mode& mode, LandingUse use = LandingUse::means);

/// The face as wins see it, if a wild expands over it. All its cells then share one draw of the multiplier.
std::optional<ReelFace> covered_face(const Mode& mode, const ReelFace& face);

/// Each reel's chances as wins see them.
ReelChances paying_reels(const Mode& mode, const ReelChances& reels);

std::size_t count_showing(const ReelFace& face, const SymbolSet& symbols);

/// The chances of the sum over the reels of `value(reel, face)`.
Chances<std::size_t> sum_over_reels(const ReelChances& reels, WorkBudget& budget,
                                    const std::function<std::size_t(std::size_t, const ReelFace&)>& value);

/// The landings of each spin of a feature in turn, with the wilds that have stuck by then.
class StickyLandings {
 public:
  explicit StickyLandings(const Mode& mode);

  /// Their chances mean nothing once the budget is spent.
  std::vector<Landing> next(WorkBudget& budget);

 private:
  SymbolSet sticky_;
  std::vector<Landing> fresh_;
  // Given the earlier spins' draws, the reels are still independent. Draws that leave the same chances are merged.
  std::map<ReelChances, Fraction> stuck_;
};

}  // namespace longrun::slot
