#pragma once

// How often each combination wins in one cycle of the reels. None of it needs the stops to be enumerated.

#include <map>
#include <vector>

#include "games/slot/play/line_automaton.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

using Hits = std::map<Combination, Integer>;

/// What a reel can show, and the weight of the stops that show it.
struct ReelColumn {
  std::vector<Symbol> symbols;
  std::uint64_t weight = 0;
};

/// Each different column once. Stops of weight 0 are left out.
std::vector<ReelColumn> columns_of(const Strip& strip, std::size_t rows);

/// The product of the reels' total weights.
Integer cycle_of(const ClassicMode& mode);

/// Summed over the lines, for every combination of the automaton.
Hits line_hits(const ClassicMode& mode, const LineAutomaton& automaton);

/// Each winning way is a hit.
Hits ways_hits(const ClassicMode& mode);

/// The weight of the windows with each number of scatters, from 0 to reels x rows.
std::vector<Integer> scatter_counts(const ClassicMode& mode);

/// The free spins that one spin wins on average. Free spins never end on average if the free mode's is 1 or more.
Fraction mean_award(const ClassicMode& mode);

}  // namespace longrun::slot
