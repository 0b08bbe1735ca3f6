#pragma once

#include <array>
#include <bitset>
#include <cstdint>

#include "engine/random/short_draws.hpp"
#include "games/blackjack/blackjack_player.hpp"
#include "games/blackjack/blackjack_round.hpp"

namespace longrun::blackjack {

/// The cards in the order in which they will be dealt.
class Shoe {
 public:
  /// The tens come first, and then the aces, twos and so on.
  void sort(const House& house) {
    Value* next = std::fill_n(cards_.data(), house.copies_of(ten), value_of(ten));
    for (unsigned card = ace; card < ten; ++card) {
      next = std::fill_n(next, house.copies_of(card), value_of(card));
    }
  }

  /// The tens need no shuffling among themselves. Each later card changes places with any of those up to it.
  template <class Source>
  void shuffle(const House& house, Source& draws) {
    std::fill_n(cards_.data(), house.copies_of(ten), value_of(ten));
    for (std::size_t card = ace, first = house.copies_of(ten) + 1; card < ten; ++card, first += house.copies_of(ace)) {
      each_below(draws, first, first + house.copies_of(ace),
                 [this, value = value_of(card)](std::size_t size, std::size_t place) {
                   cards_[size - 1] = cards_[place];
                   cards_[place] = value;
                 });
    }
  }

  /// Aces follow the last card, as many as any round could take.
  [[nodiscard]] unsigned card_at(std::size_t place) const { return static_cast<unsigned>(cards_[place]) + 1; }

 private:
  // It is no character type, so the compiler knows that a store to the shoe changes nothing else.
  enum class Value : std::uint8_t {};

  static Value value_of(std::size_t card) { return static_cast<Value>(card - 1); }

  std::array<Value, max_shoe_size + max_round_cards> cards_{};
};

/// Deals one round. If the shoe runs out, the round draws from the discards. A fresh shoe is one that is all discards.
class Dealing {
 public:
  Dealing(const Shoe& shoe, unsigned size, unsigned dealt)
      : shoe_(shoe), size_(size), discards_(dealt), dealt_(dealt) {}

  [[nodiscard]] unsigned dealt() const { return dealt_; }

  template <class Source>
  unsigned next(Source& redraws) {
    if (dealt_ < size_) {
      return shoe_.card_at(dealt_++);
    }
    for (;;) {
      if (const std::uint32_t place = redraws.below(discards_); !redrawn_[place]) {
        redrawn_[place] = true;
        return shoe_.card_at(place);
      }
    }
  }

 private:
  const Shoe& shoe_;
  unsigned size_;
  unsigned discards_;
  unsigned dealt_;
  std::bitset<max_shoe_size> redrawn_;
};

/// What the player has seen of a shoe.
struct Count {
  /// It is in halves.
  int running = 0;
  int unseen = 0;

  [[nodiscard]] int true_count() const { return blackjack::true_count(running, std::max(unseen, 1)); }
};

/// The game's own player, for `play_round`. `next()` deals a card.
template <class Next>
class Seat {
 public:
  Seat(const Player& player, const Adviser& adviser, Count count, Next next)
      : player_(player), adviser_(adviser), count_(count), next_(next) {}

  unsigned deal(unsigned where) {
    const unsigned card = next_();
    if (where == to_hole) {
      hole_ = card;
    } else {
      count_ = {count_.running + player_.tags[card], count_.unseen - 1};
    }
    return card;
  }

  [[nodiscard]] bool insures() const { return player_.insurance && count_.true_count() >= *player_.insurance; }

  [[nodiscard]] Play choose(unsigned /*number*/, const Hand& hand, unsigned up, Plays allowed, bool was_split) const {
    return adviser_.play(hand, up, allowed, was_split, [&] { return count_.true_count(); });
  }

  [[nodiscard]] const Count& count() const { return count_; }
  /// The hole card is shown at the end of every round.
  [[nodiscard]] int running_count_after() const { return count_.running + player_.tags[hole_]; }

 private:
  const Player& player_;
  const Adviser& adviser_;
  Count count_;
  Next next_;
  unsigned hole_ = 0;
};

}  // namespace longrun::blackjack
