#pragma once

// A slot as its game file states it, with nothing worked out.

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace longrun::sketch {

using Face = std::size_t;
inline constexpr Face wild_face = 0;
inline constexpr Face scatter_face = 1;
inline constexpr Face first_plain_face = 2;

using ByCount = std::map<std::size_t, std::uint64_t>;

struct Pattern {
  /// An empty set is "*", and one of several faces is a group.
  std::vector<std::set<Face>> match;
  std::uint64_t pay = 1;
  bool any_order = false;
  std::set<std::size_t> same;
};

struct Wild {
  std::uint64_t multiplier = 1;
  bool compound = false;
  std::set<Face> except;
};

struct Mode {
  std::vector<std::vector<Face>> reels;
  std::vector<std::vector<std::uint64_t>> weights;
  std::map<Face, ByCount> pays;
  std::optional<Wild> wild;
  /// The scatter's pays, if there is a scatter.
  std::optional<ByCount> scatter;
};

struct FreeSpins {
  ByCount awards;
  std::uint64_t multiplier = 1;
  bool retrigger = false;
  /// Only what the free spins restate.
  Mode restated;
};

struct Slot {
  std::size_t face_count = 0;
  std::size_t rows = 1;
  /// Rows and reels count from 0 here. A ways game has no lines.
  std::vector<std::vector<std::size_t>> lines;
  std::uint64_t bet = 1;
  Mode base;
  std::vector<Pattern> patterns;
  std::optional<FreeSpins> free;
  /// In bets.
  std::optional<std::uint64_t> max_win;
};

std::string to_toml(const Slot& slot);

/// A machine small enough for brute force. Call it inside a RapidCheck property.
Slot any_small_slot();

}  // namespace longrun::sketch
