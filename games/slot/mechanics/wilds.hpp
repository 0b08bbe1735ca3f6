#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

struct Wild {
  Symbol symbol = 0;
  /// One for each reel.
  std::vector<Drawn> multipliers;
  /// It never stands for a wild, a scatter or the multiplier symbol, so neither set has those.
  SymbolSet stands_for;
  SymbolSet except;

  bool operator==(const Wild&) const = default;
};

/// The wilds whose tables in the file set this switch.
SymbolSet wilds_with(const ModeKeys& keys, std::string_view key);

/// Symbols that stand in for others, and may multiply the wins in which they do.
struct Wilds : Mechanic {
  enum class Combine : std::uint8_t { largest, product, sum };

  std::vector<Wild> list;
  SymbolSet symbols;
  /// It is `largest` if no wild multiplies.
  Combine combine = Combine::largest;
  /// The symbols that every wild stands for.
  SymbolSet all_stand_for;
  /// Whether any wild can have a multiplier above 1.
  bool multiplies = false;
  /// The multiplier that every wild has on every reel, or 0 if they differ.
  std::uint32_t shared_multiplier = 1;
  /// For each symbol, those whose runs it continues: itself, and for a wild also the wilds and all that it stands for.
  std::array<FoldedSet, max_symbols> continued_runs = own_runs();

  static constexpr std::array<FoldedSet, max_symbols> own_runs() {
    std::array<FoldedSet, max_symbols> runs{};
    for (std::size_t symbol = 0; symbol < max_symbols; ++symbol) {
      runs[symbol] = folded_bit(symbol);
    }
    return runs;
  }

  [[nodiscard]] bool is_wild(Symbol symbol) const { return symbols[symbol]; }
  /// The symbol must be a wild.
  [[nodiscard]] const Wild& of(Symbol symbol) const { return *std::ranges::find(list, symbol, &Wild::symbol); }
  [[nodiscard]] bool stands_in(Symbol shown, Symbol symbol) const {
    return is_wild(shown) && (all_stand_for[symbol] || of(shown).stands_for[symbol]);
  }
  [[nodiscard]] SymbolSet standing_for(Symbol symbol) const;
  /// Of a window's wild cells, those that stand for this symbol.
  [[nodiscard]] Cells standing_for(Symbol symbol, const Window& window, Cells wilds) const {
    return all_stand_for[symbol] || !wilds.any() ? wilds : window.showing(standing_for(symbol));
  }

  /// Joins one more wild's multiplier to those of a win so far, which start from 0.
  [[nodiscard]] std::uint64_t join(std::uint64_t so_far, std::uint32_t multiplier) const {
    if (multiplier <= 1) {
      return so_far;
    }
    if (combine == Combine::largest) {
      return std::max<std::uint64_t>(so_far, multiplier);
    }
    return combine == Combine::sum ? so_far + multiplier : saturated_product(factor(so_far), multiplier);
  }
  /// What a win is multiplied by, given all that was joined.
  [[nodiscard]] static std::uint64_t factor(std::uint64_t joined) { return std::max<std::uint64_t>(joined, 1); }
  /// The same for the wilds in these cells.
  [[nodiscard]] std::uint64_t factor(const Window& window, Cells wilds) const;
  /// The most that this many wilds can multiply a win by.
  [[nodiscard]] std::uint64_t largest_factor(std::size_t count) const;

  static constexpr std::array key_names{"wild", "wild_combine"};
  void read(const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] bool in_use() const { return !list.empty(); }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  void bound(WinBound& bound, const Mode& mode) const;
  void land(Spin& spin, const Mode& mode) const;

  bool operator==(const Wilds&) const = default;
};

}  // namespace longrun::slot
