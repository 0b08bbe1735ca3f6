// By Minkowski's inequality, the root mean square of a sum is at most the sum of its parts' root mean squares.

#include "games/slot/exact/variance_bound.hpp"

#include <cmath>

#include "games/slot/exact/column_count.hpp"
#include "games/slot/machine/classic.hpp"

namespace longrun::slot {
namespace {

template <class Value>
double root_mean_square_by_scatters(const ModeSolution& solved, Value value) {
  double mean_square = 0;
  for (std::size_t scatters = 0; scatters < solved.scatter_counts.size(); ++scatters) {
    mean_square += ratio(solved.scatter_counts[scatters], solved.cycle).get_d() *
                   std::pow(static_cast<double>(value(scatters)), 2);
  }
  return std::sqrt(mean_square);
}

double lines_root_mean_square(const ClassicMode& mode, const Hits& hits, const Integer& cycle) {
  double sum_over_lines = 0;
  for (const auto& [combination, count] : hits) {
    const bool on_a_line = combination.kind != Combination::Kind::scatter;
    sum_over_lines += on_a_line ? ratio(count, cycle).get_d() * std::pow(static_cast<double>(combination.pay), 2) : 0;
  }
  return std::sqrt(static_cast<double>(mode.lines().size()) * sum_over_lines);
}

// Every wild is taken to compound, which can only overstate the win.
double ways_root_mean_square(const ClassicMode& mode) {
  std::vector<double> mean_squares(mode.pays().size());
  std::vector<double> ways_squares(mode.pays().size(), 1);
  for (std::size_t reel = 0; reel < mode.strips().size(); ++reel) {
    const std::vector<ReelColumn> columns = columns_of(mode.strips()[reel], mode.rows());
    for (std::size_t rule = 0; rule < mode.pays().size(); ++rule) {
      double column_square = 0;
      for (const ReelColumn& column : columns) {
        const ColumnCount count = count_in_column(mode, mode.pays()[rule].symbol, column.symbols);
        column_square += static_cast<double>(column.weight) *
                         std::pow(static_cast<double>(count.naturals + (count.wilds * mode.wild_factor(1))), 2);
      }
      ways_squares[rule] *= column_square / mode.strips()[reel].total_weight();
      mean_squares[rule] += ways_squares[rule] * std::pow(static_cast<double>(mode.pays()[rule].by_count[reel + 1]), 2);
    }
  }
  double total = 0;
  for (const double mean_square : mean_squares) {
    total += std::sqrt(mean_square);
  }
  return total;
}

// Of a spin's win together with the mean worth of the free spins that it awards.
double mean_square_bound(const ModeSolution& solved, double free_spin_worth) {
  const ClassicMode& mode = *solved.mode;
  const double main = mode.pays_ways() ? ways_root_mean_square(mode)
                                       : lines_root_mean_square(mode, solved.hits.value_or(Hits()), solved.cycle);
  const double scatter =
      root_mean_square_by_scatters(solved, [&](std::size_t count) { return mode.scatter_win(count).pay; });
  const double award = root_mean_square_by_scatters(solved, [&](std::size_t count) { return mode.award(count); });
  return std::pow(((main + scatter) * static_cast<double>(mode.multiplier())) + (award * free_spin_worth), 2);
}

}  // namespace

std::optional<double> variance_bound(const Solution& solution) {
  if (!solution.mean_before_cap()) {
    return std::nullopt;
  }
  if (!solution.free || solution.free->spins_a_round == 0) {
    return mean_square_bound(solution.base, 0);
  }
  const double worth = to_double(solution.free->mean_win().value_or(0) / mean_award(*solution.base.mode));
  return mean_square_bound(solution.base, worth) +
         (to_double(solution.free->spins_a_round) * mean_square_bound(*solution.free, worth));
}

}  // namespace longrun::slot
