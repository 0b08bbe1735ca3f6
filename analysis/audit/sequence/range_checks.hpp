#pragma once

#include <optional>

#include "analysis/audit/logs/generator_log.hpp"
#include "analysis/audit/outcome_order.hpp"
#include "analysis/audit/sequence/duplicates.hpp"
#include "analysis/audit/sequence/sequence_checks.hpp"

namespace longrun {

/// Tests that whole numbers are drawn evenly and independently from a range, in constant memory.
class RangeChecks {
 public:
  static constexpr std::size_t check_count = SequenceChecks::check_count + 7;

  explicit RangeChecks(const WholeRange& range);

  /// Each value is given as its distance from the least of the range.
  void add(std::span<const std::uint64_t> offsets);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] Findings findings(double level) const;

 private:
  void add_frequencies(Findings& findings, double level) const;
  [[nodiscard]] Check check_repeats(double level) const;

  WholeRange range_;
  std::uint64_t count_ = 0;
  std::uint64_t last_ = 0;
  std::uint64_t repeats_ = 0;
  /// Frequencies are of values, or in a very wide range of bands of 2^shift_ values.
  unsigned shift_;
  ValueClasses fine_;
  TupleCounts frequencies_;
  /// The checks of the order have fewer classes.
  ValueClasses coarse_;
  std::vector<std::uint8_t> coarse_of_fine_;
  SequenceChecks sequence_;
  OutcomeOrder order_;
  /// The classes of a wide range hide its lower bits. These count pairs of the lowest six, and then each next six.
  std::vector<TupleCounts> fields_;
  /// This is for a range so wide that its values are counted in bands.
  std::optional<Duplicates> duplicates_;

  std::vector<std::uint32_t> fine_values_;
  std::vector<std::uint8_t> coarse_values_;
};

}  // namespace longrun
