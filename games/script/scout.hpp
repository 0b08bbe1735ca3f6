#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>

#include "games/script/recorder.hpp"

namespace longrun::script {

/// How large a script is at least.
struct Extent {
  std::uint64_t paths = 0;
  std::size_t states = 0;
  std::size_t bytes = 0;
  std::string latest_state;
};

/// What the last call counts for against `RecordingLimits::max_paths`.
std::uint64_t paths_counted(const Interpreter& interpreter, const Path& path, const std::string& next_state);

/// Runs ahead of a listing on random paths, to show early that it would pass a limit. It starts from states that are
/// known to be reached, and stops when new ones come slowly for `paths_a_state`. Its draws are the same every time, and
/// it overstates the paths of fewer than one script in ten million.
Extent scout(Interpreter& interpreter, const std::deque<std::string>& states, std::uint64_t paths_a_state,
             const RecordingLimits& limits);

}  // namespace longrun::script
