#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <set>

#include "games/craps/dice.hpp"
#include "games/table/betting_table.hpp"

namespace longrun::craps {

/// The kinds of bet, in the order in which they are listed.
enum class Kind : std::uint8_t {
  pass,
  dont_pass,
  come,
  dont_come,
  pass_odds,
  dont_pass_odds,
  come_odds,
  dont_come_odds,
  put,
  place,
  buy,
  lay,
  hard,
  big,
  field,
  any_seven,
  any_craps,
  two,
  three,
  eleven,
  twelve,
  horn,
  world,
  c_and_e,
  hop,
  fire,
  all,
  tall,
  small
};

/// A small fraction, in lowest terms. A table settles too many bets to allocate for each.
class Rate {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr Rate(std::int64_t whole = 0) : numerator_(whole) {}
  constexpr Rate(std::int64_t numerator, std::int64_t denominator)
      : numerator_(numerator / std::gcd(numerator, denominator)),
        denominator_(denominator / std::gcd(numerator, denominator)) {}

  [[nodiscard]] constexpr std::int64_t numerator() const { return numerator_; }
  [[nodiscard]] constexpr std::int64_t denominator() const { return denominator_; }

  bool operator==(const Rate&) const = default;

 private:
  std::int64_t numerator_;
  std::int64_t denominator_ = 1;
};

template <class Value>
using ByNumber = std::array<Value, highest_total + 1>;

/// What winning bets pay, to 1.
struct Pays {
  ByNumber<Rate> place{0, 0, {11, 2}, {11, 4}, {9, 5}, {7, 5}, {7, 6}, 0, {7, 6}, {7, 5}, {9, 5}, {11, 4}, {11, 2}};
  ByNumber<Rate> hard{0, 0, 0, 0, 7, 0, 9, 0, 9, 0, 7, 0, 0};
  /// By total, and by the number of different points. At 0 the bet loses.
  ByNumber<Rate> field{0, 0, 2, 1, 1, 0, 0, 0, 0, 1, 1, 1, 2};
  ByNumber<Rate> fire{0, 0, 0, 0, 24, 249, 999};
  Rate big = 1;
  Rate any_seven = 4;
  Rate any_craps = 7;
  Rate two = 30;
  Rate three = 15;
  Rate eleven = 15;
  Rate twelve = 30;
  Rate hard_hop = 30;
  Rate easy_hop = 15;
  Rate all = 150;
  Rate tall = 30;
  Rate small = 30;
};

struct Commission {
  enum class Rounding : std::uint8_t { nearest, down, up };

  Rate rate{1, 20};
  bool up_front = true;
  /// Whether it is a share of the win, or else of the stake.
  bool buy_on_win = false;
  bool lay_on_win = true;
  Rounding rounding = Rounding::nearest;
  bool refunded = true;
};

struct HouseRules {
  bool crapless = false;
  bool dont_bets = true;
  /// The come-out total on which don't bets push, or 0.
  unsigned bar = 12;
  /// The most odds that may be taken and laid, as multiples of the flat bet.
  ByNumber<std::int64_t> odds{0, 0, 1, 2, 3, 4, 5, 0, 5, 4, 3, 2, 1};
  ByNumber<std::int64_t> lay_odds{0, 0, 6, 6, 6, 6, 6, 0, 6, 6, 6, 6, 6};
  std::set<Kind> off_on_come_out{Kind::come_odds, Kind::place, Kind::buy};
  std::set<Kind> stays_up{Kind::place};
  bool both_sides = true;
  bool bets_on_point = true;
  bool bets_while_off = true;
  /// Whether a 7 on the come-out loses all, tall and small.
  bool any_seven_ends_all = true;
  Commission commission;
  Pays pays;
  TableLimits limits;
  Dice dice;

  [[nodiscard]] bool is_point(unsigned total) const {
    return total != 7 && (crapless ? total >= 2 && total <= highest_total : total >= 4 && total <= 10);
  }
};

}  // namespace longrun::craps
