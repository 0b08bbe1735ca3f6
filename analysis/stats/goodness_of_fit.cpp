#include "analysis/stats/goodness_of_fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/random/binomial_distribution.hpp>
#include <cmath>
#include <pcg_random.hpp>

#include "analysis/exact/bisect.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/count_test.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

constexpr double min_expected_for_chi_square = 1000;

std::uint64_t total_count(const std::vector<FitCell>& cells) {
  std::uint64_t total = 0;
  for (const FitCell& cell : cells) {
    total += cell.count;
  }
  return total;
}

double pearson_term(double count, double expected) { return (count - expected) * (count - expected) / expected; }

// A statistic this large needs one cell to give at least its share of it, so the cells' tails bound its tail.
double union_bound(const std::vector<FitCell>& cells, std::uint64_t total, double statistic) {
  double bound = 0;
  for (const FitCell& cell : cells) {
    const double expected = static_cast<double>(total) * cell.probability;
    const double distance = std::sqrt(statistic / static_cast<double>(cells.size()) * expected) * (1 - 1e-9);
    const Exact probability = Exact::numeric(cell.probability);
    if (expected + distance <= static_cast<double>(total)) {
      bound += count_tails(static_cast<std::uint64_t>(std::ceil(expected + distance)), total, probability).at_least;
    }
    if (expected >= distance) {
      bound += count_tails(static_cast<std::uint64_t>(expected - distance), total, probability).at_most;
    }
  }
  return bound;
}

// Besag and Clifford's sequential p-value is valid at any size, and quick unless the data are extreme.
double monte_carlo_p_value(const std::vector<FitCell>& cells, std::uint64_t total, double statistic, double level,
                           std::uint64_t enough_extremes) {
  const auto max_samples = static_cast<std::uint64_t>(std::clamp(20 / level, 2e4, 2e6));
  const double bound = union_bound(cells, total, statistic);
  if (bound * static_cast<double>(max_samples) < 1e-3) {
    return bound;
  }
  std::vector<double> share_of_rest(cells.size());
  double rest = 0;
  for (std::size_t i = cells.size(); i-- > 0;) {
    rest += cells[i].probability;
    share_of_rest[i] = cells[i].probability / rest;
  }
  // The counts are the seed, so the same data always get the same p-value.
  std::uint64_t seed = total;
  for (const FitCell& cell : cells) {
    seed = (seed * 0x100000001b3) + cell.count;
  }
  pcg64 generator(seed);
  std::uint64_t extremes = 0;
  for (std::uint64_t sample = 1; sample <= max_samples; ++sample) {
    auto left = static_cast<std::int64_t>(total);
    double sampled = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::int64_t count =
          i + 1 == cells.size() || left == 0
              ? left
              : boost::random::binomial_distribution<std::int64_t>(left, share_of_rest[i])(generator);
      left -= count;
      sampled += pearson_term(static_cast<double>(count), static_cast<double>(total) * cells[i].probability);
    }
    if (sampled >= statistic * (1 - 1e-12) && ++extremes == enough_extremes) {
      return static_cast<double>(extremes) / static_cast<double>(sample);
    }
  }
  const double estimate = static_cast<double>(extremes + 1) / static_cast<double>(max_samples + 1);
  // Only the bound can go below the least p-value that these samples can give.
  return extremes == 0 ? std::min(estimate, bound) : estimate;
}

// The test fails nine times in ten if one cell is too likely by this share of itself.
double detectable_excess(double probability, double total, double degrees, double level) {
  const double critical = chi_square_upper_quantile(level, degrees);
  const double z = normal_upper_quantile(1 - detection_power);
  return first_true(1 / std::sqrt(total * probability), [&](double excess) {
    const double shift = total * probability * excess * excess / (1 - probability);
    const double variance = (2 * degrees) + (4 * shift * (1 + excess));
    return degrees + shift - (z * std::sqrt(variance)) >= critical;
  });
}

}  // namespace

std::vector<FitCell> pool_rare_cells(std::vector<FitCell> cells, double min_expected) {
  const auto total = static_cast<double>(total_count(cells));
  std::ranges::stable_sort(cells, {}, &FitCell::probability);
  std::vector<FitCell> pooled;
  for (const FitCell& cell : cells) {
    if (pooled.empty() || pooled.back().probability == 0 || pooled.back().probability * total >= min_expected) {
      pooled.push_back(cell);
    } else {
      pooled.back() = {.name = "rare outcomes",
                       .count = pooled.back().count + cell.count,
                       .probability = pooled.back().probability + cell.probability};
    }
  }
  return pooled;
}

Check check_fit(const std::string& name, const std::vector<FitCell>& cells, double level, const std::string& noun,
                std::uint64_t enough_extremes) {
  Check check{.name = name,
              .method = "chi-square",
              .question = fmt::format("Does each {} come up as often as it should?", noun)};
  std::vector<FitCell> possible;
  for (const FitCell& cell : cells) {
    if (cell.probability > 0) {
      possible.push_back(cell);
    } else if (cell.count > 0) {
      check.method = "exact comparison";
      check.p_value = 0;
      check.detail = fmt::format("{} cannot happen, and came up {}", in_quotes(cell.name), counted(cell.count, "time"));
      return check;
    }
  }
  const std::uint64_t total = total_count(possible);
  if (possible.size() < 2 || total < possible.size()) {
    check.detail = "too few rounds to compare the " + noun + "s";
    return check;
  }
  const auto n = static_cast<double>(total);
  const auto term = [&](const FitCell& cell) {
    return pearson_term(static_cast<double>(cell.count), n * cell.probability);
  };
  double statistic = 0;
  for (const FitCell& cell : possible) {
    statistic += term(cell);
  }
  const auto degrees = static_cast<double>(possible.size() - 1);
  const FitCell& rarest = *std::ranges::min_element(possible, {}, &FitCell::probability);
  const bool large_counts = n * rarest.probability >= min_expected_for_chi_square;
  const double p_value = large_counts ? chi_square_upper_tail(statistic, degrees)
                                      : monte_carlo_p_value(possible, total, statistic, level, enough_extremes);
  check.method = large_counts ? "chi-square" : "chi-square, Monte Carlo";
  check.statistic = statistic;
  check.p_value = p_value;

  const double excess = detectable_excess(rarest.probability, n, degrees, level);
  check.detectable_error = excess;
  check.detail =
      fmt::format("chi-square {} on {} of freedom; ", show_fixed(statistic, 2), counted(possible.size() - 1, "degree"));
  if (p_value <= level) {
    const FitCell& furthest = *std::ranges::max_element(possible, {}, term);
    check.detail += fmt::format("{} came up {}, against {} expected", in_quotes(furthest.name),
                                counted(furthest.count, "time"), show_number(n * furthest.probability));
  } else {
    check.detail += fmt::format("could have detected a bias of {}% in any one {}", show_rough(100 * excess), noun);
  }
  return check;
}

}  // namespace longrun
