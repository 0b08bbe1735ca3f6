#pragma once

namespace longrun {

/// How one group of a log is to be assessed.
struct CheckTerms {
  /// Each p-value will be judged at about this level.
  double level = 0;
  double confidence = 0;
  /// With many groups, speed counts for more than the last digits of a tolerance.
  bool is_one_of_many = false;
};

}  // namespace longrun
