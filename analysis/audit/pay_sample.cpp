#include "analysis/audit/pay_sample.hpp"

#include <algorithm>
#include <bit>

namespace longrun {

void PaySample::add_win(double pay) {
  // A bin holds the pays that have the same exponent and the same first four bits.
  constexpr unsigned dropped_bits = 48;
  Bin& bin = wins.try_emplace(std::bit_cast<std::uint64_t>(pay) >> dropped_bits, Bin{.least = pay}).first->second;
  bin = {.least = std::min(bin.least, pay), .most = std::max(bin.most, pay), .count = bin.count + 1};
  sum += pay;
  square_sum += pay * pay;
}

PaySample PaySample::times(double factor) const {
  PaySample scaled{.rounds = rounds, .sum = factor * sum, .square_sum = factor * factor * square_sum, .wins = wins};
  for (auto& [place, bin] : scaled.wins) {
    bin.least *= factor;
    bin.most *= factor;
  }
  return scaled;
}

double PaySample::variance() const { return std::max(0.0, (square_sum / rounds) - (mean() * mean())); }

double PaySample::winning_rounds() const {
  double count = 0;
  for (const auto& [place, bin] : wins) {
    count += bin.count;
  }
  return count;
}

// Each bin goes to its end that is further from the mean. One side then moves further out, to restore the mean.
Distribution pooled_distribution(const PaySample& first, const PaySample& second) {
  const double rounds = first.rounds + second.rounds;
  const double mean = (first.sum + second.sum) / rounds;
  // No step fits all the pays, so a convolution must choose a grid.
  Distribution pooled{
      .point_masses = {{.probability = 1 - ((first.winning_rounds() + second.winning_rounds()) / rounds)}},
      .step = 1e-12 * mean};
  for (const PaySample* sample : {&first, &second}) {
    for (const auto& [place, bin] : sample->wins) {
      const double chance = bin.count / rounds / 2;
      pooled.point_masses.push_back({.value = bin.least < mean ? bin.least : bin.most, .probability = chance});
      pooled.point_masses.push_back({.value = bin.most > mean ? bin.most : bin.least, .probability = chance});
    }
  }
  std::erase_if(pooled.point_masses, [](const PointMass& mass) { return mass.probability <= 0; });
  double bias = 0;
  for (const auto& [value, probability] : pooled.point_masses) {
    bias += probability * (value - mean);
  }
  const auto is_moved = [&](double value) { return (value - mean) * bias < 0; };
  double moved_chance = 0;
  for (const auto& [value, probability] : pooled.point_masses) {
    moved_chance += is_moved(value) ? probability : 0;
  }
  for (PointMass& mass : pooled.point_masses) {
    mass.value -= is_moved(mass.value) ? bias / moved_chance : 0;
  }
  std::ranges::stable_sort(pooled.point_masses, {}, &PointMass::value);
  return pooled;
}

}  // namespace longrun
