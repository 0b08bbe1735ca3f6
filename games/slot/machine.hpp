#pragma once

// A slot machine as plain data. Amounts are in credits.

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace longrun::slot {

inline constexpr std::size_t max_reels = 10;
inline constexpr std::size_t max_rows = 12;
inline constexpr std::size_t max_lines = 1000;
inline constexpr std::size_t max_symbols = 128;
/// The most that one spin may be able to win, with every multiplier.
inline constexpr std::uint64_t max_spin_win = 1'000'000'000'000'000;
/// The cap on a round of a game that sets none. It keeps a round's win within 64 bits.
inline constexpr std::uint64_t max_round_win = 1'000'000'000'000'000'000;

/// A place in `Machine::symbols`.
using Symbol = std::uint8_t;
using SymbolSet = std::bitset<max_symbols>;

class Strip {
 public:
  /// With no weights, each stop weighs 1. Their total must be from 1 to 2^32 - 1.
  explicit Strip(std::vector<Symbol> symbols, const std::vector<std::uint32_t>& weights = {});

  [[nodiscard]] std::size_t size() const { return symbols_.size(); }
  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
  /// What shows in `row` (from 0 at the top) when the reel stops at `stop`.
  [[nodiscard]] Symbol at(std::size_t stop, std::size_t row = 0) const { return symbols_[(stop + row) % size()]; }
  [[nodiscard]] std::uint32_t weight(std::size_t stop) const { return edges_[stop + 1] - edges_[stop]; }
  [[nodiscard]] std::uint32_t total_weight() const { return edges_.back(); }
  [[nodiscard]] bool is_weighted() const { return weighted_; }
  /// The stop for a draw below `total_weight()`.
  [[nodiscard]] std::uint32_t stop_of(std::uint32_t draw) const;

  bool operator==(const Strip&) const = default;

 private:
  std::vector<Symbol> symbols_;
  std::vector<std::uint32_t> edges_;
  bool weighted_;
};

struct RunPay {
  Symbol symbol = 0;
  /// For every length: one that the file gives no entry has the next lower entry.
  std::array<std::uint64_t, max_reels + 1> by_length{};

  bool operator==(const RunPay&) const = default;
};

struct Pattern {
  std::string name;
  /// What each reel must show. An empty set is "*".
  std::vector<SymbolSet> match;
  bool any_order = false;
  /// Reels, from 0, that must show one symbol.
  std::vector<std::size_t> same;
  std::uint64_t pay = 0;
};

struct Wild {
  Symbol symbol = 0;
  std::uint64_t multiplier = 1;
  bool compound = false;
  /// Every symbol of the machine but the wild itself, the scatter and the exceptions.
  SymbolSet stands_for;

  /// What a win is multiplied by when this many wilds stand in.
  [[nodiscard]] std::uint64_t factor(unsigned stand_ins) const;

  bool operator==(const Wild&) const = default;
};

struct Scatter {
  Symbol symbol = 0;
  /// Times the whole bet, for every count from 0 to reels x rows.
  std::vector<std::uint64_t> pays;

  bool operator==(const Scatter&) const = default;
};

/// The reels and pays of the paid spin, or of a free one.
struct Mode {
  std::vector<Strip> reels;
  /// In the order of the file.
  std::vector<RunPay> pays;
  std::optional<Wild> wild;
  std::optional<Scatter> scatter;
  /// On every win of a spin.
  std::uint64_t multiplier = 1;
  /// The free spins won, for every scatter count from 0 to reels x rows. Empty if this mode awards none.
  std::vector<std::uint32_t> awards;

  [[nodiscard]] bool is_wild(Symbol symbol) const { return wild && wild->symbol == symbol; }
  [[nodiscard]] bool stands_in(Symbol face, Symbol symbol) const {
    return wild && wild->symbol == face && wild->stands_for[symbol];
  }
  [[nodiscard]] std::uint64_t wild_factor(unsigned stand_ins) const { return wild ? wild->factor(stand_ins) : 1; }
  [[nodiscard]] std::uint32_t award(std::size_t scatters) const { return awards.empty() ? 0 : awards[scatters]; }
};

/// A row for each reel, from 0 at the top.
using Line = std::vector<std::uint8_t>;

struct Machine {
  std::vector<std::string> symbols;
  std::size_t rows = 1;
  /// Empty in a ways game.
  std::vector<Line> lines;
  std::uint64_t bet = 1;
  /// They pay on lines, in both modes.
  std::vector<Pattern> patterns;
  Mode base;
  std::optional<Mode> free;
  /// The cap on a round's win.
  std::uint64_t max_win = max_round_win;

  [[nodiscard]] std::size_t reel_count() const { return base.reels.size(); }
  [[nodiscard]] bool pays_ways() const { return lines.empty(); }
  [[nodiscard]] bool is_capped() const { return max_win < max_round_win; }
};

}  // namespace longrun::slot
