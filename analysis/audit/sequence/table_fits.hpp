#pragma once

// Chi-square tests that need no Monte Carlo, for tables that may be large and sparse. A test is skipped, with no
// p-value, where its counts are too small for its approximation.

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// A statistic's distribution is taken to be the shifted gamma that has these moments.
struct ThreeMoments {
  [[nodiscard]] double upper_tail(double value) const;

  double mean = 0;
  double variance = 0;
  double third = 0;
};

using CellName = std::function<std::string(std::size_t cell)>;

struct CountTable {
  std::vector<double> counts;
  /// A cell that is never expected is left out.
  std::vector<double> expected;
  CellName name_of;
  /// What the cells are, in the plural.
  std::string noun;
};

/// The logarithm of the number of ways to choose `taken` of `count` things.
double log_choices(double count, double taken);

Check too_little_data();

/// Tests counts of independent events.
Check check_counts(const CountTable& table, double level);

/// Tests counts whose chi-square, less `untested`, has these moments.
Check check_counts(const CountTable& table, const ThreeMoments& chi_square, double untested, double level);

/// Tests how often each length came up, from 0. The last has whatever chance the others leave, and rare ones are
/// pooled. `what` is such as "runs up of length", and `noun` such as "run".
Check check_lengths(std::span<const std::uint64_t> counts, std::span<const double> chances, const std::string& what,
                    const std::string& noun, double level);

/// The least p-value of several looks, multiplied by their number. Each is made at its share of `level`. If none
/// fails, the first that was made says what could have been detected.
Check most_extreme(std::size_t looks, double level, const std::function<Check(std::size_t look, double level)>& make);

}  // namespace longrun
