#include "games/roulette/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace longrun::roulette {
namespace {

template <class Condition>
std::vector<std::size_t> numbers_where(Condition condition) {
  std::vector<std::size_t> numbers;
  for (std::size_t number = 1; number <= highest_number; ++number) {
    if (condition(number)) {
      numbers.push_back(number);
    }
  }
  return numbers;
}

std::vector<std::size_t> numbers_from(std::size_t first, std::size_t count) {
  return numbers_where([&](std::size_t number) { return number >= first && number < first + count; });
}

}  // namespace

Board::Board(const Wheel& wheel) : bins_(wheel.bin_count()) {
  add_outside_spots();
  add_inside_spots();
  if (wheel.zeros() == 2) {
    add("five", 6, {0, double_zero, 1, 2, 3});
  } else if (wheel.zeros() == 1) {
    add_single_zero_spots();
    add_called_bets(wheel.physical_order());
  }
}

void Board::add(std::string name, unsigned odds, std::vector<std::size_t> bins) {
  for (const std::size_t bin : bins) {
    bins_[bin].push_back(spots_.size());
  }
  bets_.push_back({.name = name, .pieces = {{.spot = spots_.size()}}});
  spots_.push_back({.name = std::move(name), .odds = odds, .bins = std::move(bins)});
}

void Board::add_outside_spots() {
  add("red", 1, numbers_where([](std::size_t number) { return colour_of(number) == Colour::red; }));
  add("black", 1, numbers_where([](std::size_t number) { return colour_of(number) == Colour::black; }));
  add("even", 1, numbers_where([](std::size_t number) { return number % 2 == 0; }));
  add("odd", 1, numbers_where([](std::size_t number) { return number % 2 == 1; }));
  add("low", 1, numbers_from(1, 18));
  add("high", 1, numbers_from(19, 18));
  for (std::size_t i = 1; i <= 3; ++i) {
    add(fmt::format("dozen:{}", i), 2, numbers_from((12 * i) - 11, 12));
  }
  for (std::size_t i = 1; i <= 3; ++i) {
    add(fmt::format("column:{}", i), 2, numbers_where([&](std::size_t number) { return number % 3 == i % 3; }));
  }
}

// The layout has twelve rows of three: n + 1 is beside n unless n ends its row, and n + 3 is below it.
void Board::add_inside_spots() {
  for (std::size_t bin = 0; bin < bins_.size(); ++bin) {
    add("straight:" + bin_name(bin), 35, {bin});
  }
  const auto has_right = [](std::size_t n) { return n % 3 != 0; };
  const auto has_below = [](std::size_t n) { return n + 3 <= highest_number; };
  for (std::size_t n = 1; n <= highest_number; ++n) {
    if (has_right(n)) {
      add(fmt::format("split:{}-{}", n, n + 1), 17, {n, n + 1});
    }
    if (has_below(n)) {
      add(fmt::format("split:{}-{}", n, n + 3), 17, {n, n + 3});
    }
  }
  for (std::size_t n = 1; n <= highest_number; n += 3) {
    add(fmt::format("street:{}", n), 11, numbers_from(n, 3));
  }
  for (const std::size_t n :
       numbers_where([&](std::size_t corner) { return has_right(corner) && has_below(corner); })) {
    add(fmt::format("corner:{}", n), 8, {n, n + 1, n + 3, n + 4});
  }
  for (std::size_t n = 1; has_below(n); n += 3) {
    add(fmt::format("line:{}", n), 5, numbers_from(n, 6));
  }
}

void Board::add_single_zero_spots() {
  for (std::size_t n = 1; n <= 3; ++n) {
    add(fmt::format("split:0-{}", n), 17, {0, n});
  }
  add("trio:0-1-2", 11, {0, 1, 2});
  add("trio:0-2-3", 11, {0, 2, 3});
  add("first-four", 8, {0, 1, 2, 3});
}

void Board::add_called(std::string name, const std::vector<std::pair<std::string, unsigned>>& pieces) {
  Bet bet{.name = std::move(name)};
  for (const auto& [spot, chips] : pieces) {
    const auto place = std::ranges::find(spots_, spot, &Spot::name) - spots_.begin();
    bet.pieces.push_back({.spot = static_cast<std::size_t>(place), .chips = chips});
  }
  bets_.push_back(std::move(bet));
}

void Board::add_called_bets(const std::vector<std::size_t>& order) {
  add_called("voisins", {{"trio:0-2-3", 2},
                         {"split:4-7", 1},
                         {"split:12-15", 1},
                         {"split:18-21", 1},
                         {"split:19-22", 1},
                         {"corner:25", 2},
                         {"split:32-35", 1}});
  add_called("tiers", {{"split:5-8", 1},
                       {"split:10-11", 1},
                       {"split:13-16", 1},
                       {"split:23-24", 1},
                       {"split:27-30", 1},
                       {"split:33-36", 1}});
  add_called("orphelins",
             {{"straight:1", 1}, {"split:6-9", 1}, {"split:14-17", 1}, {"split:17-20", 1}, {"split:31-34", 1}});
  add_called("jeu-zero", {{"split:0-3", 1}, {"split:12-15", 1}, {"straight:26", 1}, {"split:32-35", 1}});
  for (std::size_t bin = 0; bin < order.size(); ++bin) {
    const auto centre = static_cast<std::size_t>(std::ranges::find(order, bin) - order.begin());
    std::vector<std::pair<std::string, unsigned>> pieces(5);
    for (std::size_t step = 0; step < pieces.size(); ++step) {
      pieces[step] = {"straight:" + bin_name(order[(centre + order.size() + step - 2) % order.size()]), 1};
    }
    add_called("neighbours:" + bin_name(bin), pieces);
  }
}

}  // namespace longrun::roulette
