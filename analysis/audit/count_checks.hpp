#pragma once

// Checks of logged counts. Each p-value is to be judged at about `level`.

#include <functional>

#include "analysis/audit/outcome_counts.hpp"
#include "analysis/stats/goodness_of_fit.hpp"

namespace longrun {

/// A count reaches an upper tail of this size nine times in ten if its event is too likely by this share of itself.
double detectable_share(double probability, std::uint64_t total, double tail);

/// The least two-sided p-value among cells that may overlap, multiplied by their number for having looked at them all.
/// If the cells are only the extremes of more, `looked_at` is the number of those.
Check check_most_deviant(const std::string& name, const std::vector<FitCell>& cells, std::uint64_t total, double level,
                         const std::string& noun, std::size_t looked_at = 0);

/// Tests for counts that are closer to their expected values than chance leaves them, as in a log that was made up.
/// Draws without replacement have only a share of the variance of independent ones.
Check check_evenness(const std::string& name, std::vector<FitCell> cells, double level, double variance_share = 1);

/// Sorts neighbouring pairs of outcomes into classes.
struct PairClasses {
  /// With more than two classes, it is also the noun for one of them.
  std::string check_name;
  std::string question;
  /// With just two, the first is the event that is counted.
  std::vector<std::string> names;
  /// It gives nothing for a pair that is left out.
  std::function<std::optional<std::size_t>(std::size_t first, std::size_t second)> class_of;
  /// It says whether the classes of overlapping pairs are independent, as by symmetry on a fair wheel. If not, the two
  /// phases are tested apart, and the smaller p-value is doubled.
  bool overlap_is_harmless = false;
};

/// The classes of the check `repeats`. `noun` is such as "number".
PairClasses repeats_of(const std::string& noun, bool is_uniform);

/// Tests the pairs against independent outcomes with these probabilities.
Check check_pairs(const OutcomeCounts& log, const std::vector<double>& probabilities, const PairClasses& classes,
                  double level);

}  // namespace longrun
