#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/cards/card.hpp"

namespace longrun::video_poker {

inline constexpr unsigned hand_size = 5;
/// It follows the 52 cards, so its rank is one above the ace's.
inline constexpr cards::Card joker_card{cards::deck_size};
using Hand = std::array<cards::Card, hand_size>;

enum class Wild : std::uint8_t { none, deuces, joker };

enum class HandKind : std::uint8_t {
  royal_flush,
  four_deuces,
  wild_royal_flush,
  five_of_a_kind,
  straight_flush,
  four_of_a_kind,
  full_house,
  flush,
  straight,
  three_of_a_kind,
  two_pair,
  pair,
  nothing
};

/// The keys of `[pays]`, in the order of `HandKind`.
inline constexpr std::array<std::string_view, 12> hand_keys{
    "royal_flush", "four_deuces", "wild_royal_flush", "five_of_a_kind",  "straight_flush", "four_of_a_kind",
    "full_house",  "flush",       "straight",         "three_of_a_kind", "two_pair",       "pair"};

/// A set of ranks has the bit of each, from 2 to 14.
inline constexpr unsigned all_ranks = 0x7ffc;
/// Pays are counted in these parts of a coin.
inline constexpr std::int64_t parts_of_coin = 10'000;
inline constexpr std::int64_t max_pay = 1'000'000;

/// One line of a pay table.
struct Prize {
  std::string name;
  HandKind kind = HandKind::nothing;
  std::int64_t pay = 0;
  /// The ranks of a pair, or of four or five of a kind, and those of a four's kicker.
  unsigned ranks = all_ranks;
  unsigned kickers = all_ranks;
};

struct PayTable {
  Wild wild = Wild::none;
  /// The best paid come first, and the last is for a hand with nothing.
  std::vector<Prize> prizes;

  [[nodiscard]] unsigned deck_size() const { return cards::deck_size + (wild == Wild::joker ? 1 : 0); }
  [[nodiscard]] bool is_wild(cards::Card card) const {
    return card == joker_card || (wild == Wild::deuces && card.rank() == 2);
  }
  /// The place of the first prize that the hand qualifies for.
  [[nodiscard]] std::size_t prize_of(const Hand& hand) const;
};

}  // namespace longrun::video_poker
