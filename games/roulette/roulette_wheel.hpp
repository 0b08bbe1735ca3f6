#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "longrun/engine/draws.hpp"

namespace longrun::roulette {

/// Bins 0 to 36 are those numbers, bin 37 is 00 and bin 38 is 000.
inline constexpr std::size_t highest_number = 36;
inline constexpr std::size_t double_zero = 37;
inline constexpr std::size_t triple_zero = 38;

enum class Colour : std::uint8_t { green, red, black };

constexpr bool is_zero(std::size_t bin) { return bin == 0 || bin > highest_number; }
std::string bin_name(std::size_t bin);
Colour colour_of(std::size_t bin);
std::string_view colour_name(Colour colour);

/// The bins, and how likely each is.
class Wheel {
 public:
  explicit Wheel(unsigned zeros);
  /// One weight a bin. They add up to at least 1 and less than 2^32.
  explicit Wheel(std::vector<std::uint32_t> weights);

  [[nodiscard]] std::size_t bin_count() const { return weights_.size(); }
  [[nodiscard]] unsigned zeros() const { return static_cast<unsigned>(bin_count() - highest_number); }
  /// In lowest terms, so a fair wheel's are all 1.
  [[nodiscard]] const std::vector<std::uint32_t>& weights() const { return weights_; }
  [[nodiscard]] std::uint32_t total_weight() const { return running_totals_.back(); }
  [[nodiscard]] bool is_fair() const;

  /// The bins as they lie on the wheel, clockwise from 0.
  [[nodiscard]] std::vector<std::size_t> physical_order() const;

  /// Throws InputError if the wheel has no bin of this name.
  [[nodiscard]] std::size_t find_bin(std::string_view name) const;

  /// The first bin whose running total of weights exceeds `draw`.
  [[nodiscard]] std::size_t bin_at(std::uint32_t draw) const;
  std::size_t spin(Draws& draws) const { return bin_at(draws.below(total_weight())); }

 private:
  std::vector<std::uint32_t> weights_;
  std::vector<std::uint32_t> running_totals_;
};

}  // namespace longrun::roulette
