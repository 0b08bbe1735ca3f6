#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "games/script/policy.hpp"
#include "games/script/recorder.hpp"
#include "games/slot/play/script/script_play.hpp"

namespace longrun::slot {

/// Every path of a script's play with one award. Each leaf's `result` is a place in `results`.
struct RecordedPlay {
  script::PathGraph graph;
  std::vector<ScriptResult> results;
  bool lands_windows = false;
  /// If the script chooses, `graph` has the draws that follow from this policy, and this has the choices too.
  script::PathGraph with_choices{};
  script::Policy policy{};
};

/// Null if the play cannot be recorded, and then `obstacle` says why, as a clause about "it". Later plays walk it.
std::shared_ptr<const RecordedPlay> record_play(const Machine& machine, const Mode& mode, std::uint32_t award,
                                                const script::RecordingLimits& limits, std::string& obstacle);

/// A recording that has been made, or that is quick to make. It lasts as long as the mode.
const RecordedPlay* recording_for_play(const Machine& machine, const Mode& mode, std::uint32_t award);

}  // namespace longrun::slot
