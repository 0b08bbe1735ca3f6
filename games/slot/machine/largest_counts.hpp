#pragma once

#include <cstddef>

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

/// Upper bounds on what a kind of spin can show, from its strips alone.
class LargestCounts {
 public:
  /// The mode must outlive it, and have no script.
  explicit LargestCounts(const Mode& mode) : mode_(mode) {}

  /// The longest run, or the largest count, for which this symbol can be paid.
  [[nodiscard]] std::size_t of_win(Symbol symbol) const;
  /// The most cells that can show these symbols at once.
  [[nodiscard]] std::size_t in_window(const SymbolSet& symbols) const;

 private:
  [[nodiscard]] SymbolSet landing_as(SymbolSet symbols) const;
  [[nodiscard]] bool can_show(std::size_t reel, const SymbolSet& symbols) const;
  [[nodiscard]] std::size_t on_reel(std::size_t reel, const SymbolSet& symbols) const;
  [[nodiscard]] std::size_t longest_run(Symbol symbol, const SymbolSet& members, bool from_right) const;

  const Mode& mode_;
  ReelSymbols shown_ = mode_.symbols_shown();
};

}  // namespace longrun::slot
