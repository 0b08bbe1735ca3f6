#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "games/craps/house_rules.hpp"

namespace longrun::craps {

struct Bet {
  Kind kind = Kind::pass;
  /// The N of "place:N", or 0. For a hop, its place in `throws`.
  unsigned number = 0;

  bool operator==(const Bet&) const = default;
};

/// "place" for "place:6".
std::string_view kind_name(Kind kind);
std::string name_of(Bet bet);

/// For the rules in words, where "N" is the number in the bet's name.
std::string_view what_wins(Kind kind);

/// Pass, come and their opposites.
constexpr bool is_line(Kind kind) { return kind <= Kind::dont_come; }
constexpr bool is_odds(Kind kind) { return kind >= Kind::pass_odds && kind <= Kind::dont_come_odds; }
constexpr bool is_dont(Kind kind) {
  return kind == Kind::dont_pass || kind == Kind::dont_come || kind == Kind::dont_pass_odds ||
         kind == Kind::dont_come_odds;
}
/// Whether a player may call it on and off.
constexpr bool can_be_off(Kind kind) { return is_odds(kind) || (kind >= Kind::place && kind <= Kind::big); }

/// The bets that a house takes, the pass line first.
class BetList {
 public:
  explicit BetList(const HouseRules& rules);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] Bet at(BetId id) const { return bets_.at(id); }
  /// Throws InputError for a bet that the house lacks.
  [[nodiscard]] BetId find(std::string_view name) const;

 private:
  std::vector<Bet> bets_;
  std::vector<std::string> names_;
};

}  // namespace longrun::craps
