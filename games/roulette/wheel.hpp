#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace longrun::roulette {

inline constexpr std::size_t highest_number = 36;
inline constexpr std::size_t double_zero = 37;

/// A place on the layout, such as "split:17-20", and what it pays to 1.
struct Spot {
  std::string name;
  unsigned odds = 0;
};

/// Bins 0 to 36 are those numbers, and bin 37 is 00. Each bin holds the spots that it wins.
class Wheel {
 public:
  explicit Wheel(unsigned zeros);

  [[nodiscard]] std::size_t bin_count() const { return bins_.size(); }
  [[nodiscard]] const std::vector<Spot>& spots() const { return spots_; }

  /// Places in `spots()`.
  [[nodiscard]] const std::vector<std::size_t>& spots_won_by(std::size_t bin) const { return bins_.at(bin); }

 private:
  void add(std::string name, unsigned odds, const std::vector<std::size_t>& bins);
  void add_even_money_spots();
  void add_inside_spots();

  std::vector<Spot> spots_;
  std::vector<std::vector<std::size_t>> bins_;
};

std::string bin_name(std::size_t bin);

bool is_red(std::size_t bin);

}  // namespace longrun::roulette
