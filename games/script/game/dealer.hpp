#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/cards/card.hpp"
#include "games/script/path.hpp"

namespace longrun::script {

/// The decks of one call of a script. A game that is solved deals a whole hand with one draw, weighted by the ways to
/// get it, so that no order of its cards is listed. Any other game deals card by card.
class Dealer {
 public:
  static constexpr std::size_t max_decks = 8;
  static constexpr unsigned max_packs = 32;

  /// What the script is given in place of the cards that were drawn. It must make no difference to the script.
  struct Disguise {
    std::array<std::uint8_t, cards::suit_count> suits{1, 2, 3, 4};
    bool reorders = false;
  };

  struct Hand {
    std::string label;
    std::vector<cards::Card> cards;
  };

  /// Without `has_suits`, cards of one rank are one card. With `merges_suits`, so are hands that differ only by suits.
  Dealer(bool has_suits, bool merges_suits) : has_suits_(has_suits), merges_suits_(merges_suits) {}

  bool draws_whole_hands = false;
  Disguise disguise;
  /// For a round that is told: it gives the value of the latest draw of a whole hand, which settles what the draw left
  /// open, such as the suits.
  std::function<std::uint32_t()> last_draw;

  /// Suits are merged only in a round's first call, since a later one may have cards in its state.
  void begin(Path& path, bool is_first_call);
  /// Gives the number of a new deck of that many packs.
  std::size_t open(unsigned packs);
  /// The cards are from the highest down, and last until the next deal.
  std::span<const cards::Card> deal(std::size_t deck, unsigned count, std::string_view label);
  /// Deals a deck's last hand, of 3 or 5 cards. It gives a poker rank that compares with each of `ranks` as the hand's
  /// does, and the work that this took.
  std::pair<std::uint32_t, std::size_t> showdown(std::size_t deck, unsigned count, std::span<const std::int64_t> ranks);

  /// The call's cards so far, in which deals with one label are one hand. Cards with no suit are given one to show.
  [[nodiscard]] std::vector<Hand> hands() const;
  /// The same in words, with no such suits.
  [[nodiscard]] std::string words() const;

 private:
  using Deck = std::array<std::uint8_t, cards::deck_size>;
  /// Suits with the same number here have been dealt alike so far.
  using SuitClasses = std::array<std::uint8_t, cards::suit_count>;

  /// The different hands that a deck can deal.
  struct Listing {
    Deck deck{};
    SuitClasses classes{};
    unsigned count = 0;
    /// The cards of one hand after another, and the running sums of their weights.
    std::vector<cards::Card> cards;
    std::vector<std::uint32_t> sums;
  };
  class HandLister;

  struct Deal {
    std::string label;
    std::size_t end = 0;
  };

  void draw_whole_hand(const Deck& deck, unsigned count);
  void draw_cards(Deck& deck, unsigned count, unsigned left);
  std::span<const cards::Card> finish_deal(std::size_t count, std::string_view label);
  void pick_suits(std::uint32_t draw);

  bool has_suits_;
  bool merges_suits_;
  Path* path_ = nullptr;
  std::vector<Deck> decks_;
  std::array<unsigned, max_decks> cards_left_{};
  SuitClasses classes_{};
  std::vector<cards::Card> dealt_;
  std::vector<Deal> deals_;
  /// For each deal of a call. The next call mostly needs the same ones.
  std::vector<Listing> listings_;
  bool has_dealt_ = false;
  std::uint32_t first_suit_ = 0;
};

}  // namespace longrun::script
