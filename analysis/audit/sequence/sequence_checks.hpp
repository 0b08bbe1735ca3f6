#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "analysis/audit/sequence/duplicates.hpp"
#include "analysis/audit/sequence/tuple_counts.hpp"

namespace longrun {

/// Tests that a sequence's values are independent, for values with any chances. Most of the tests are Knuth's (volume
/// 2, section 3.3.2). A value that is missing needs no mark, since the others are still independent.
class SequenceChecks {
 public:
  static constexpr std::size_t check_count = 9;
  static constexpr std::size_t max_classes = 128;

  explicit SequenceChecks(ValueClasses classes);
  ~SequenceChecks();

  void add(std::span<const std::uint8_t> values);

  /// The checks `pairs`, `triples`, `serial_correlation`, `runs_up_down`, `gaps`, `coupon_collector` and `copies`. A
  /// few classes also get `tuples`, and a long sequence `spaced_tuples`.
  [[nodiscard]] std::vector<Check> checks(double level) const;
  /// The sample of its stretches, to compare with other sequences.
  [[nodiscard]] Copies copies() const;

 private:
  class Tallies;

  ValueClasses classes_;
  /// Values wait here until they fill a block. So a log of many short sequences pays for no tallies until each is
  /// checked.
  std::vector<std::uint8_t> block_;
  std::unique_ptr<Tallies> tallies_;
};

}  // namespace longrun
