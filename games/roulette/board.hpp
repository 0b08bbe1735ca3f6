#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/lists.hpp"
#include "games/roulette/roulette_wheel.hpp"

namespace longrun::roulette {

/// A place on the layout, such as "split:17-20", and what it pays to 1.
struct Spot {
  std::string name;
  unsigned odds = 0;
  std::vector<std::size_t> bins;
};

/// Chips on one spot, which is a place in `Board::spots()`.
struct Piece {
  std::size_t spot = 0;
  unsigned chips = 1;
};

/// A chip on a spot, or a called bet, which shares its stake among several.
struct Bet {
  std::string name;
  std::vector<Piece> pieces;

  [[nodiscard]] unsigned chips() const { return summed(pieces, &Piece::chips); }
  [[nodiscard]] bool is_called() const { return pieces.size() > 1; }
};

/// The betting layout that goes with a wheel. Each bin holds the spots that it wins.
class Board {
 public:
  explicit Board(const Wheel& wheel);

  [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }
  /// Places in `spots()`.
  [[nodiscard]] const std::vector<std::size_t>& spots_won_by(std::size_t bin) const { return bins_.at(bin); }

  /// One for each spot, in the same places, and then the called bets.
  [[nodiscard]] const std::vector<Bet>& bets() const { return bets_; }
  [[nodiscard]] std::vector<std::string> bet_names() const { return mapped(bets_, &Bet::name); }

 private:
  void add(std::string name, unsigned odds, std::vector<std::size_t> bins);
  void add_outside_spots();
  void add_inside_spots();
  void add_single_zero_spots();
  void add_called(std::string name, const std::vector<std::pair<std::string, unsigned>>& pieces);
  void add_called_bets(const std::vector<std::size_t>& order);

  std::vector<Spot> spots_;
  std::vector<std::vector<std::size_t>> bins_;
  std::vector<Bet> bets_;
};

/// The place in `board.bets()` of a bet, in any case and by its usual other names. A spot may also be named by all its
/// numbers, in any order. Throws InputError, with the fix, for anything else.
std::size_t find_bet(const Board& board, std::string_view name);

}  // namespace longrun::roulette
