#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/video_poker/card_sets.hpp"

namespace longrun::video_poker {

/// A hold has bit n set to keep card n of a hand.
inline constexpr unsigned hold_count = 1U << hand_size;

/// The best play of a pay table, found by counting every draw to every deal.
class Solution {
 public:
  explicit Solution(const PayTable& table);

  /// Draws are weighted so that those to any hold add up to this.
  [[nodiscard]] std::int64_t draw_weight() const { return draw_weight_; }

  /// The mean pay of each hold, in parts of a coin and times `draw_weight`. The cards must be in rising order.
  [[nodiscard]] std::array<std::int64_t, hold_count> hold_values(const Hand& hand) const;

  /// The weight of each prize under the best play. They add up to the number of deals times `draw_weight`.
  [[nodiscard]] const std::vector<std::uint64_t>& prize_weights() const { return prize_weights_; }

  /// The prize of each hand, by its `number_of`.
  [[nodiscard]] const std::vector<std::uint8_t>& prizes() const { return prizes_; }

  /// Lists the best hold of each deal, by its `number_of`, for its cards in rising order.
  [[nodiscard]] std::vector<std::uint8_t> list_holds() const;

 private:
  // A number for each set of up to four cards, by its size and its number.
  using BySet = std::array<std::vector<std::int64_t>, hand_size>;

  // One deal stands for all that differ from it only by suits.
  struct DealClass {
    CardSet cards = 0;
    std::uint8_t alike = 0;
    std::uint8_t hold = 0;
  };

  [[nodiscard]] BySet zeros() const;
  void rank_hands(const PayTable& table);
  void sum_pays();
  void weigh_prizes();

  unsigned deck_size_;
  std::vector<std::int64_t> pays_;
  std::int64_t draw_weight_ = 1;
  // The weight of one draw, by the number of cards held.
  std::array<std::int64_t, hand_size + 1> weight_by_held_{};
  std::vector<std::uint8_t> prizes_;
  std::vector<DealClass> deals_;
  // The pays of all the hands that contain each set.
  BySet pay_sums_;
  std::vector<std::uint64_t> prize_weights_;
};

}  // namespace longrun::video_poker
