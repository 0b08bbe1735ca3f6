#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "games/slot/tune/reel_layout.hpp"
#include "longrun/games/tune.hpp"

namespace longrun::slot::tune {

struct CountRange {
  std::size_t least = 0;
  std::size_t most = SIZE_MAX;

  /// How far outside it the count is.
  [[nodiscard]] std::size_t miss(std::size_t count) const {
    return count < least ? least - count : count - std::min(count, most);
  }
};

/// What one reel must keep to.
struct ReelLimits {
  bool is_left_alone = false;
  CountRange length;
  /// There is one for each symbol. On a weighted reel a symbol's count is the sum of its weights.
  std::vector<CountRange> counts;
  std::map<Symbol, CountRange> stacks;
  /// No two of a set of symbols may be fewer than this many stops apart.
  std::vector<std::pair<SymbolSet, std::size_t>> gaps;
  /// The stops that show these are not touched.
  SymbolSet kept;

  /// It is 0 for a reel that keeps to them all, and larger the further it is from that.
  [[nodiscard]] std::size_t violations(const Reel& reel) const;
};

/// One for each place of the layout: what its first reel shows, overruled by the constraints. Throws InputError, naming
/// the line, for one that cannot be read.
std::vector<ReelLimits> read_limits(const ReelLayout& layout, const std::vector<LabelledText>& constraints,
                                    bool keeps_scatters_apart);

/// The symbols that scatters or triggers count.
SymbolSet counted_symbols(const Machine& machine);

}  // namespace longrun::slot::tune
