#include "games/roulette/wheel.hpp"

#include <fmt/format.h>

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

std::string bin_name(std::size_t bin) { return bin == double_zero ? "00" : std::to_string(bin); }

bool is_red(std::size_t bin) {
  const bool odd_is_red = bin <= 10 || (bin >= 19 && bin <= 28);
  return bin >= 1 && bin <= highest_number && (bin % 2 == 1) == odd_is_red;
}

Wheel::Wheel(unsigned zeros) : bins_(highest_number + zeros) {
  add_even_money_spots();
  for (std::size_t i = 1; i <= 3; ++i) {
    add(fmt::format("dozen:{}", i), 2, numbers_from((12 * i) - 11, 12));
  }
  for (std::size_t i = 1; i <= 3; ++i) {
    add(fmt::format("column:{}", i), 2, numbers_where([&](std::size_t number) { return number % 3 == i % 3; }));
  }
  add_inside_spots();
  if (zeros == 2) {
    add("five", 6, {0, double_zero, 1, 2, 3});
  }
}

void Wheel::add(std::string name, unsigned odds, const std::vector<std::size_t>& bins) {
  for (const std::size_t bin : bins) {
    bins_[bin].push_back(spots_.size());
  }
  spots_.push_back({.name = std::move(name), .odds = odds});
}

void Wheel::add_even_money_spots() {
  add("red", 1, numbers_where(is_red));
  add("black", 1, numbers_where([](std::size_t number) { return !is_red(number); }));
  add("even", 1, numbers_where([](std::size_t number) { return number % 2 == 0; }));
  add("odd", 1, numbers_where([](std::size_t number) { return number % 2 == 1; }));
  add("low", 1, numbers_from(1, 18));
  add("high", 1, numbers_from(19, 18));
}

// The layout has twelve rows of three: n + 1 is beside n unless n ends its row, and n + 3 is below it.
void Wheel::add_inside_spots() {
  for (std::size_t bin = 0; bin < bin_count(); ++bin) {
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

}  // namespace longrun::roulette
