#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/machine/machine.hpp"

namespace longrun::slot {

// A classic machine has lines from the left or ways, at most one plain wild and one scatter, and free spins that the
// scatter awards. Saved runs depend on its own draws, outcomes and digest.

bool is_classic(const Machine& machine);

/// The free spins of a classic machine, or null.
inline const Mode* free_mode(const Machine& machine) {
  return machine.features.empty() ? nullptr : machine.features.front().mode();
}

/// Short ways to ask about a spin of a classic machine, whose mode must outlive this.
class ClassicMode {
 public:
  ClassicMode(const Machine& machine, const Mode& mode) : mode_(&mode), symbol_count_(machine.symbols.size()) {}

  [[nodiscard]] const Mode& rules() const { return *mode_; }
  [[nodiscard]] std::size_t symbol_count() const { return symbol_count_; }
  [[nodiscard]] std::size_t reel_count() const { return mode_->reel_count(); }
  [[nodiscard]] bool pays_ways() const { return mode_->ways.in_use(); }
  [[nodiscard]] const std::vector<Line>& lines() const { return mode_->lines.paths; }
  [[nodiscard]] const std::vector<PayRow>& pays() const { return mode_->pays.rows; }
  [[nodiscard]] const std::vector<Pattern>& patterns() const { return mode_->patterns.list; }
  [[nodiscard]] bool is_wild(Symbol symbol) const { return mode_->wilds.is_wild(symbol); }
  [[nodiscard]] bool stands_in(Symbol shown, Symbol symbol) const { return mode_->wilds.stands_in(shown, symbol); }
  [[nodiscard]] const std::vector<Strip>& strips() const { return mode_->reels.sets.front(); }
  [[nodiscard]] std::size_t rows() const { return mode_->heights.rows(0); }
  [[nodiscard]] std::uint64_t multiplier() const { return mode_->multiplier.value.largest(); }

  /// Null if there is none.
  [[nodiscard]] const Wild* wild() const { return mode_->wilds.in_use() ? &mode_->wilds.list.front() : nullptr; }
  [[nodiscard]] bool compounds() const { return mode_->wilds.combine == Wilds::Combine::product; }
  /// What a win is multiplied by when this many wilds stand in.
  [[nodiscard]] std::uint64_t wild_factor(std::size_t stand_ins) const {
    return mode_->wilds.largest_factor(stand_ins);
  }
  /// What a line of these symbols pays, and its best run alone.
  [[nodiscard]] Combination line_win(std::span<const Symbol> symbols) const;
  [[nodiscard]] Combination best_run(std::span<const Symbol> symbols) const;

  [[nodiscard]] std::size_t count_scatters(std::span<const Symbol> column) const {
    const SymbolSet scatters = mode_->scatters.symbols();
    return static_cast<std::size_t>(std::ranges::count_if(column, [&](Symbol symbol) { return scatters[symbol]; }));
  }
  [[nodiscard]] Combination scatter_win(std::size_t scatters) const {
    return mode_->scatters.in_use() ? mode_->scatters.combination(0, scatters) : Combination();
  }
  /// The free spins that this many scatters win.
  [[nodiscard]] std::uint32_t award(std::size_t scatters) const {
    return mode_->triggers.in_use() ? static_cast<std::uint32_t>(mode_->triggers.list.front().awards[scatters]) : 0;
  }

 private:
  const Mode* mode_;
  std::size_t symbol_count_;
};

}  // namespace longrun::slot
