#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace longrun::slot {

inline constexpr std::size_t max_symbols = 128;
using Symbol = std::uint8_t;
using SymbolSet = std::bitset<max_symbols>;

struct Pattern {
  std::string name;
  /// What each reel may show.
  std::vector<SymbolSet> match;
  bool any_order = false;
  /// Reels, from 0, that must show one symbol.
  std::vector<std::size_t> same;
  std::uint64_t pay = 0;
};

struct Machine {
  std::vector<std::string> symbols;
  std::vector<std::vector<Symbol>> reels;
  std::vector<Pattern> patterns;
};

/// The pattern that pays most for these faces; of equals, the first.
std::optional<std::size_t> best_pattern(const Machine& machine, std::span<const Symbol> faces);

}  // namespace longrun::slot
