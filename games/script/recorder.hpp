#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "games/script/interpreter.hpp"
#include "games/script/path_graph.hpp"

namespace longrun::script {

/// The limits count work and not time, so the same games are recorded on every machine.
struct RecordingLimits {
  static constexpr std::uint64_t default_paths = 4'000'000;
  static constexpr std::size_t max_states = 200'000;
  static constexpr std::size_t max_bytes = std::size_t{64} << 20U;

  /// A path whose call is long, or has a large state, counts as several.
  std::uint64_t max_paths = default_paths;
  std::stop_token stop;
};

struct Recording {
  std::optional<PathGraph> graph;
  /// Why there is no graph, as a clause about "it".
  std::string obstacle;
};

/// Is asked after each call for the number of what it came to, or for nothing if the recording must be given up.
using ResultNumbering = std::function<std::optional<std::uint32_t>(bool is_last, std::string& obstacle)>;

/// Calls the script once for every path of draws from every state that it can reach. Throws InputError for a fault on
/// any of them, and for a state from which the script can never end.
Recording record_paths(Interpreter& interpreter, const ResultNumbering& number_result, const RecordingLimits& limits);

}  // namespace longrun::script
