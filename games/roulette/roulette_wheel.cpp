#include "games/roulette/roulette_wheel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::roulette {

std::string bin_name(std::size_t bin) {
  return bin > highest_number ? std::string(bin - highest_number + 1, '0') : std::to_string(bin);
}

Colour colour_of(std::size_t bin) {
  if (is_zero(bin)) {
    return Colour::green;
  }
  const bool odd_is_red = bin <= 10 || (bin >= 19 && bin <= 28);
  return (bin % 2 == 1) == odd_is_red ? Colour::red : Colour::black;
}

std::string_view colour_name(Colour colour) {
  constexpr std::array<std::string_view, 3> names{"green", "red", "black"};
  return names.at(static_cast<std::size_t>(colour));
}

Wheel::Wheel(unsigned zeros) : Wheel(std::vector<std::uint32_t>(highest_number + zeros, 1)) {}

Wheel::Wheel(std::vector<std::uint32_t> weights) : weights_(std::move(weights)) {
  const std::uint32_t factor =
      std::accumulate(weights_.begin(), weights_.end(), 0U, [](unsigned a, unsigned b) { return std::gcd(a, b); });
  std::uint32_t total = 0;
  for (std::uint32_t& weight : weights_) {
    weight /= std::max(factor, 1U);
    running_totals_.push_back(total += weight);
  }
}

bool Wheel::is_fair() const { return std::ranges::min(weights_) == std::ranges::max(weights_); }

std::vector<std::size_t> Wheel::physical_order() const {
  if (zeros() == 2) {
    return {0,           28, 9,  26, 30, 11, 7, 20, 32, 17, 5, 22, 34, 15, 3, 24, 36, 13, 1,
            double_zero, 27, 10, 25, 29, 12, 8, 19, 31, 18, 6, 21, 33, 16, 4, 23, 35, 14, 2};
  }
  std::vector<std::size_t> order{0, 32, 15, 19, 4, 21, 2,  25, 17, 34, 6,  27, 13, 36, 11, 30, 8, 23, 10,
                                 5, 24, 16, 33, 1, 20, 14, 31, 9,  22, 18, 29, 7,  28, 12, 35, 3, 26};
  if (zeros() == 3) {
    order.insert(order.begin() + 1, {triple_zero, double_zero});
  }
  return order;
}

std::size_t Wheel::find_bin(std::string_view name) const {
  for (std::size_t bin = 0; bin < bin_count(); ++bin) {
    if (name == bin_name(bin) || (!is_zero(bin) && bin < 10 && name == "0" + bin_name(bin))) {
      return bin;
    }
  }
  constexpr std::array<std::string_view, 3> zero_names{"0", "0, 00", "0, 00, 000"};
  throw InputError(fmt::format("this wheel has no bin {}; its bins are {} and 1 to 36", in_quotes(name),
                               zero_names.at(zeros() - 1)));
}

std::size_t Wheel::bin_at(std::uint32_t draw) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(running_totals_, draw) - running_totals_.begin());
}

}  // namespace longrun::roulette
