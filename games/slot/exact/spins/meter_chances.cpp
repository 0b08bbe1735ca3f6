#include "games/slot/exact/spins/meter_chances.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace longrun::slot {

std::optional<MeterChances> MeterChances::of(const Chances<SpinOutcome>& counted, std::uint32_t at) {
  MeterChances meter;
  Integer total = 1;
  for (const auto& [count, weight] : counted.by([](const SpinOutcome& spin) { return spin.result.metered; }).weights) {
    meter.counts.resize(count + 1);
    meter.counts.back() = ratio(weight, counted.total);
    total = lcm(total, meter.counts.back().get_den());
  }
  std::vector<Integer> weights;
  std::ranges::transform(meter.counts, std::back_inserter(weights),
                         [&](const Fraction& chance) { return Integer(chance * total); });
  const Integer rises = total - weights.front();
  constexpr std::size_t max_bits = 1U << 16U;
  if (rises == 0 || at * mpz_sizeinbase(rises.get_mpz_t(), 2) > max_bits) {
    return std::nullopt;
  }
  // The rounds that start at a count are those that arrive there, over the chance of moving on.
  mpz_pow_ui(meter.scale.get_mpz_t(), rises.get_mpz_t(), at);
  std::vector<Integer> rounds_at;
  meter.rounds_to_rise = {0};
  meter.rounds_to_rise.reserve(at + 1);
  for (std::size_t count = 0; count < at; ++count) {
    Integer arrivals = count == 0 ? Integer(meter.scale * total) : Integer(0);
    for (std::size_t step = 1; step <= std::min(count, weights.size() - 1); ++step) {
      arrivals += weights[step] * rounds_at[count - step];
    }
    rounds_at.emplace_back(arrivals / rises);
    meter.rounds_to_rise.emplace_back(meter.rounds_to_rise.back() + rounds_at.back());
  }
  return meter;
}

Chances<SpinOutcome> MeterChances::outcomes(const Chances<SpinOutcome>& counted, const AwardSize& award) const {
  const Integer& all = rounds_to_rise.back();
  const std::size_t at = rounds_to_rise.size() - 1;
  Chances<SpinOutcome> found{.total = counted.total * all};
  for (const auto& [with_count, weight] : counted.weights) {
    SpinOutcome outcome = with_count;
    const std::size_t count = std::exchange(outcome.result.metered, 0);
    const Integer& too_low = rounds_to_rise[at - std::min(count, at)];
    if (too_low > 0) {
      found.weights[outcome] += weight * too_low;
    }
    if (too_low < all) {
      outcome.awards.insert(std::ranges::upper_bound(outcome.awards, award), award);
      found.weights[outcome] += weight * (all - too_low);
    }
  }
  return found;
}

}  // namespace longrun::slot
