#pragma once

#include <algorithm>
#include <mutex>
#include <utility>

#include "games/video_poker/video_poker_solver.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::video_poker {

/// The top ten cards of a shuffled deck.
struct Deal {
  CardSet hand = 0;
  /// Each replaces the card in its place, with the hand in rising order, unless that card is held.
  Hand spares{};

  template <class Source>
  Deal(unsigned deck_size, Source& draws) {
    static constexpr auto in_order = [] {
      std::array<cards::Card, 64> deck;
      std::ranges::generate(deck, [index = std::uint8_t{0}]() mutable { return cards::Card{index++}; });
      return deck;
    }();
    auto deck = in_order;
    const auto next = [&] {
      const std::uint32_t place = draws.below(deck_size--);
      return std::exchange(deck[place], deck[deck_size]);
    };
    for (unsigned place = 0; place < hand_size; ++place) {
      hand |= set_of(next());
    }
    std::ranges::generate(spares, next);
  }

  [[nodiscard]] Hand after(unsigned hold) const {
    Hand cards = hand_of(hand);
    for (unsigned place = 0; place < hand_size; ++place) {
      // A mask makes the choice, since no processor could predict it.
      const unsigned replaced = ((hold >> place) & 1U) - 1;
      cards[place].index ^= static_cast<std::uint8_t>((cards[place].index ^ spares[place].index) & replaced);
    }
    return cards;
  }
};

/// Deals, holds by the best play, and draws. An outcome is a place in the table's prizes.
class VideoPoker final : public Game {
 public:
  explicit VideoPoker(PayTable table) : table_(std::move(table)) {}

  [[nodiscard]] const PayTable& table() const { return table_; }
  /// These are worked out when they are first asked for.
  [[nodiscard]] const Solution& solution() const;
  [[nodiscard]] const std::vector<std::uint8_t>& holds() const;

  [[nodiscard]] std::size_t outcome_count() const override { return table_.prizes.size(); }
  Round play(Draws& draws) const override;
  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;

 private:
  PayTable table_;
  mutable std::once_flag solved_;
  mutable std::unique_ptr<const Solution> solution_;
  mutable std::once_flag listed_;
  mutable std::vector<std::uint8_t> holds_;
};

}  // namespace longrun::video_poker
