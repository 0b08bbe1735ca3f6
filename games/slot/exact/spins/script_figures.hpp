#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "games/slot/exact/common/chances.hpp"
#include "games/slot/exact/common/spin_outcome.hpp"
#include "games/slot/machine/machine.hpp"
#include "longrun/analysis/model.hpp"

namespace longrun::slot {

/// What one play of a script comes to, without the features that it starts.
struct ScriptFigures {
  struct Means {
    Fraction calls;
    Fraction credits;
    std::map<AwardSize, Fraction> awards;
  };

  std::optional<Means> means;
  /// The most that one call pays. A script that has not been enumerated may pay anything.
  Credits top_prize = max_round_win;
  /// How often a play wins it. The wins of a window are no single prize, so a script that lands windows has no count.
  std::optional<Exact> top_prize_wins;
  /// They end at the cap. They are absent if the play has too many different totals, as when it pays inside a loop.
  std::optional<Chances<SpinWin>> wins;
  /// This says why there are no means, as in "it has too many paths".
  std::string obstacle;
};

/// Enumerates the script's paths, which throws InputError for a fault on any of them. A paid spin's award is 0.
ScriptFigures solve_script(const Machine& machine, const Mode& mode, std::uint32_t award, const SolveOptions& options);

}  // namespace longrun::slot
