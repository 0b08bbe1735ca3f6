#include "games/slot/exact/features/hold_chances.hpp"

#include <algorithm>
#include <cmath>

#include "games/slot/exact/common/exact_means.hpp"

namespace longrun::slot {
namespace {

Exact short_power(const Exact& base, std::uint64_t exponent) {
  const bool is_short =
      base.fraction && mpz_sizeinbase(base.fraction->get_den_mpz_t(), 2) * exponent <= max_fraction_bits;
  return raised_to(is_short ? base : rounded_result(base.value, base.error_bound, base.value), exponent, Exact(1));
}

// Each number of free cells adds its powers of the chance to the denominators. Fractions that are sure to be given up
// on the way would only cost time.
Exact chance_to_work_with(const Fraction& chance, const AwardSize& award, std::size_t free_cells) {
  const auto powers = static_cast<double>(award.count * free_cells * (free_cells + 1)) / 2;
  return powers * std::log2(chance.get_den().get_d()) > 2 * max_fraction_bits
             ? rounded_result(to_double(chance), 0, to_double(chance))
             : Exact(chance);
}

}  // namespace

// The respins go back to the award whenever a cell is taken, so the number held is a chain that only rises.
HoldChances hold_chances(const Hold& hold, const AwardSize& award, std::size_t window_cells) {
  const Fraction takes = ratio(hold.chances, hold.out_of);
  HoldChances chances{.held = std::vector(window_cells + 1, Exact(0)), .mean_respins = Exact(0)};
  chances.held[std::min(award.cells, window_cells)] = Exact(1);
  std::vector<Exact> all_taken;
  std::vector<Exact> all_missed;
  const std::size_t free_at_start = window_cells - std::min(award.cells, window_cells);
  const Exact one_taken = chance_to_work_with(takes, award, free_at_start);
  const Exact one_missed = chance_to_work_with(1 - takes, award, free_at_start);
  for (std::size_t cells = 0; cells <= free_at_start; ++cells) {
    all_taken.push_back(short_power(one_taken, cells));
    all_missed.push_back(short_power(one_missed, cells));
  }
  for (std::size_t held = 0; held < window_cells; ++held) {
    const Exact reached = chances.held[held];
    if (is_zero(reached)) {
      continue;
    }
    const std::size_t free = window_cells - held;
    const Exact& misses = all_missed[free];
    const Exact ends = short_power(misses, award.count);
    const Exact respins =
        shortened(reached * (takes == 0 ? Exact(Fraction(award.count)) : quotient(Exact(1) - ends, Exact(1) - misses)));
    add_product(chances.mean_respins, respins, Exact(1));
    chances.held[held] = shortened(reached * ends);
    Integer choices = 1;
    for (std::size_t taken = 1; taken <= free; ++taken) {
      choices = choices * (free + 1 - taken) / taken;
      add_product(chances.held[held + taken], respins * Exact(Fraction(choices)),
                  all_taken[taken] * all_missed[free - taken]);
    }
  }
  return chances;
}

}  // namespace longrun::slot
