#pragma once

#include <vector>

#include "games/slot/play/line_automaton.hpp"

namespace longrun::slot {

/// A line automaton as one array. From 0, each reel's step is `state = steps[state + face]`, and the last one gives a
/// place in the automaton's combinations.
inline std::vector<std::uint32_t> line_steps(const LineAutomaton& automaton) {
  std::vector<std::uint32_t> steps;
  for (std::size_t reel = 0; reel < automaton.next.size(); ++reel) {
    const bool is_last = reel + 1 == automaton.next.size();
    const std::size_t next_reel_start = steps.size() + automaton.next[reel].size();
    for (const std::uint32_t state : automaton.next[reel]) {
      steps.push_back(is_last ? state : static_cast<std::uint32_t>(next_reel_start + (state * automaton.symbol_count)));
    }
  }
  return steps;
}

}  // namespace longrun::slot
