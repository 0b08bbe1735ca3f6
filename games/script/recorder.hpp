#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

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

  /// A graph that is only to be solved may merge the values of a draw that lead to one place.
  bool is_played = true;
  /// The threads of a recording that has helpers, with 0 for all, and what is told of the share that they have listed.
  unsigned threads = 1;
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress{};
  /// One that is followed to make its choices merges only the draws after which the round ends with no choice.
  bool is_followed = false;
};

struct Recording {
  std::optional<PathGraph> graph;
  /// Why there is no graph, as a clause about "it".
  std::string obstacle;
  /// For each node, whether the round ends after it with no choice.
  std::vector<bool> is_tail{};
};

/// Is asked after each call for the number of what it came to, or for nothing if the recording must be given up.
using ResultNumbering = std::function<std::optional<std::uint32_t>(bool is_last, std::string& obstacle)>;

/// One thread's share of a recording. It must number results as the others do.
using HelpWith = std::function<void(Interpreter&, const ResultNumbering&)>;
/// Makes another interpreter of the same script, and passes it on.
using MakeHelper = std::function<void(const HelpWith&)>;

/// Calls the script once for every path of draws from every state that it can reach. Throws InputError for a fault on
/// any of them, and if no way of choosing is sure to end. Helpers share the paths of a script that has no state.
Recording record_paths(Interpreter& interpreter, const ResultNumbering& number_result, const RecordingLimits& limits,
                       const MakeHelper& make_helper = {});

}  // namespace longrun::script
