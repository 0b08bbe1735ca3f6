#include "analysis/audit/sequence/table_fits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/exact/bisect.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

constexpr double min_expected_in_few_cells = 10;
constexpr double min_expected_in_many_cells = 5;
constexpr double max_few_cells = 200;
// Far fewer events than cells will do if the cells are about alike, and this many pairs of events share one.
constexpr double min_collisions = 200;

struct TableSums {
  explicit TableSums(const CountTable& table) {
    double largest_term = -1;
    for (std::size_t cell = 0; cell < table.counts.size(); ++cell) {
      if (const double expected = table.expected[cell]; expected > 0) {
        const double excess = table.counts[cell] - expected;
        const double inverse = 1 / expected;
        const double term = excess * excess * inverse;
        furthest = term > largest_term ? cell : furthest;
        largest_term = std::max(largest_term, term);
        least_expected = std::min(least_expected, expected);
        pearson += term;
        events += expected;
        inverses += inverse;
        inverse_squares += inverse * inverse;
        ++cells;
      }
    }
  }

  double cells = 0;
  double events = 0;
  double pearson = 0;
  double inverses = 0;
  double inverse_squares = 0;
  double least_expected = HUGE_VAL;
  std::size_t furthest = 0;
};

// A bias adds the events times its mean square to the statistic's mean, and four times that to its variance.
Check worded_fit(const CountTable& table, const TableSums& sums, const ThreeMoments& moments, double statistic,
                 double level) {
  const double deviation = std::sqrt(moments.variance);
  const double critical = deviation * gamma_quantile(moments.third / (moments.variance * deviation), level, true);
  const double z = normal_upper_quantile(1 - detection_power);
  const double shift = first_true(
      deviation, [&](double added) { return added - (z * std::sqrt(moments.variance + (4 * added))) >= critical; });
  const double bias = std::sqrt(shift / sums.events);
  const double p_value = moments.upper_tail(statistic);
  const std::string cells = fmt::format("{} {}", show_number(sums.cells), table.noun);
  return {
      .method = "chi-square, three moments",
      .statistic = statistic,
      .p_value = p_value,
      .detectable_error = bias,
      .detail =
          p_value > level
              ? fmt::format("could have detected a typical bias of {}% among {}", show_rough(100 * bias), cells)
              : fmt::format("chi-square {} among {}, where {} is usual; {} came up {}, against {} expected",
                            show_fixed(statistic, 0), cells, show_fixed(moments.mean, 0), table.name_of(sums.furthest),
                            counted(static_cast<std::uint64_t>(table.counts[sums.furthest]), "time"),
                            show_fixed(table.expected[sums.furthest], 1))};
}

// In a few cells, the likelihood ratio keeps to the chi-square's far tail much better than Pearson's sum does.
Check check_few_counts(const CountTable& table, const TableSums& sums, double level) {
  double statistic = 0;
  for (std::size_t cell = 0; cell < table.counts.size(); ++cell) {
    if (const double count = table.counts[cell], expected = table.expected[cell]; expected > 0) {
      statistic += 2 * ((count > 0 ? count * std::log(count / expected) : 0) - count + expected);
    }
  }
  const double degrees = sums.cells - 1;
  const double williams = 1 + ((sums.inverses - (1 / sums.events)) / (6 * degrees));
  Check check = worded_fit(table, sums, {degrees, 2 * degrees, 8 * degrees}, statistic / williams, level);
  check.method = "likelihood ratio";
  return check;
}

}  // namespace

double ThreeMoments::upper_tail(double value) const {
  const double degrees = 8 * variance * variance * variance / (third * third);
  const double scaled = degrees + ((value - mean) * std::sqrt(2 * degrees / variance));
  return scaled > 0 ? chi_square_upper_tail(scaled, degrees) : 1;
}

double log_choices(double count, double taken) {
  double sum = 0;
  for (int place = 0; place < taken; ++place) {
    sum += std::log((count - place) / (taken - place));
  }
  return sum;
}

Check too_little_data() { return {.method = "none", .detail = "too little data for this check"}; }

Check check_counts(const CountTable& table, double level) {
  const TableSums sums(table);
  const double k = sums.cells;
  const double n = sums.events;
  if (k <= max_few_cells) {
    return k > 1 && sums.least_expected >= min_expected_in_few_cells ? check_few_counts(table, sums, level)
                                                                     : too_little_data();
  }
  const bool has_collisions = 2 * sums.least_expected * k >= n && sums.least_expected * n >= 2 * min_collisions;
  if (sums.least_expected < min_expected_in_many_cells && !has_collisions) {
    return too_little_data();
  }
  // These moments are Haldane's, and exact.
  const double first = n * sums.inverses;
  const double second = n * n * sums.inverse_squares;
  const ThreeMoments moments{
      .mean = k - 1,
      .variance = (2 * (k - 1)) + ((first - (k * k) - (2 * k) + 2) / n),
      .third = (8 * (k - 1)) + (((22 * first) - (18 * k * k) - (36 * k) + 32) / n) +
               ((second - (((3 * k) + 22) * first) + (2 * k * k * k) + (18 * k * k) + (28 * k) - 24) / (n * n))};
  return worded_fit(table, sums, moments, sums.pearson, level);
}

Check check_counts(const CountTable& table, const ThreeMoments& chi_square, double untested, double level) {
  const TableSums sums(table);
  return worded_fit(table, sums, chi_square, sums.pearson - untested, level);
}

Check check_lengths(std::span<const std::uint64_t> counts, std::span<const double> chances, const std::string& what,
                    const std::string& noun, double level) {
  const auto total = static_cast<double>(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}));
  const double least = std::clamp(total / 30, min_expected_in_few_cells, 1000.0);
  CountTable table{.counts = {0}, .expected = {0}, .noun = "kinds of " + noun};
  std::vector<std::size_t> starts{0};
  double left = total;
  for (std::size_t length = 0; length < counts.size(); ++length) {
    if (table.expected.back() >= least && left >= least) {
      table.counts.push_back(0);
      table.expected.push_back(0);
      starts.push_back(length);
    }
    const double expected = length + 1 == counts.size() ? left : total * chances[length];
    table.counts.back() += static_cast<double>(counts[length]);
    table.expected.back() += expected;
    left -= expected;
  }
  const auto lengths_of = [&](std::size_t cell) {
    if (cell + 1 == starts.size()) {
      return fmt::format("{} or more", starts[cell]);
    }
    const std::size_t last = starts[cell + 1] - 1;
    if (last == starts[cell] || std::accumulate(&chances[starts[cell]], &chances[last], 0.0) < 1e-12) {
      return std::to_string(last);
    }
    return cell == 0 ? fmt::format("{} or less", last) : fmt::format("{} to {}", starts[cell], last);
  };
  table.name_of = [&](std::size_t cell) { return fmt::format("{} {}", what, lengths_of(cell)); };
  return check_counts(table, level);
}

Check most_extreme(std::size_t looks, double level, const std::function<Check(std::size_t look, double level)>& make) {
  const auto count = static_cast<double>(looks);
  std::vector<Check> made;
  for (std::size_t look = 0; look < looks; ++look) {
    if (Check check = make(look, level / count); check.p_value) {
      made.push_back(std::move(check));
    }
  }
  if (made.empty()) {
    return too_little_data();
  }
  Check check = std::ranges::min(made, {}, &Check::p_value);
  check.p_value = std::min(1.0, count * check.p_value.value_or(1));
  check.method += looks > 1 ? fmt::format(", the most extreme of {}", looks) : "";
  if (check.p_value > level) {
    check.detail = made.front().detail;
    check.detectable_error = made.front().detectable_error;
  }
  return check;
}

}  // namespace longrun
