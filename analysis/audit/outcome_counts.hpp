#pragma once

#include <optional>

#include "analysis/audit/logs/log_reading.hpp"
#include "analysis/audit/outcome_order.hpp"

namespace longrun {

/// How often each outcome came up, and how often each followed each other one.
class OutcomeCounts : public OutcomeSink {
 public:
  explicit OutcomeCounts(std::size_t outcome_count);

  void add(std::span<const std::uint8_t> outcomes) override;
  void add_gap() override {
    last_.reset();
    order_.add_gap();
  }
  void add_count(std::uint8_t outcome, std::uint64_t count) override { counts_.at(outcome) += count; }

  [[nodiscard]] const std::vector<std::uint64_t>& counts() const { return counts_; }
  [[nodiscard]] std::uint64_t total() const;
  [[nodiscard]] const OutcomeOrder& order() const { return order_; }

  /// Neighbouring pairs are kept in two phases, so that no two pairs of one phase share an outcome.
  [[nodiscard]] std::uint64_t pairs(std::size_t phase, std::size_t first, std::size_t second) const {
    return pairs_[(((phase * counts_.size()) + first) * counts_.size()) + second];
  }

 private:
  std::vector<std::uint64_t> counts_;
  std::vector<std::uint64_t> pairs_;
  OutcomeOrder order_;
  std::optional<std::size_t> last_;
  std::size_t phase_ = 0;
};

}  // namespace longrun
