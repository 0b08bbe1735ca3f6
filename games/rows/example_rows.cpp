#include "games/rows/example_rows.hpp"

#include <functional>
#include <map>
#include <utility>

#include "games/rows/round_lister.hpp"

namespace longrun {
namespace {

class ExampleReader final : public RowReader {
 public:
  ExampleReader(std::unique_ptr<RowReader> rounds, std::uint64_t examples, std::uint64_t largest)
      : rounds_(std::move(rounds)), examples_(examples), largest_(largest) {
    by_outcome_.resize(columns()[outcome_column].labels.size());
    for (std::size_t column = 0; column < columns().size(); ++column) {
      if (columns()[column].name.starts_with(feature_plays_prefix)) {
        by_feature_column_[column] = 0;
      }
    }
  }

  [[nodiscard]] const std::vector<RowColumn>& columns() const override { return rounds_->columns(); }
  [[nodiscard]] std::uint64_t done() const override { return rounds_->done(); }
  [[nodiscard]] std::uint64_t total() const override { return rounds_->total(); }

  std::optional<RowBatch> next() override {
    if (const std::optional<RowBatch> batch = rounds_->next()) {
      for (std::uint32_t row = 0; row < batch->size; ++row) {
        consider(*batch, row);
      }
      return empty_batch(columns(), 0);
    }
    for (auto& [rank, row] : std::exchange(best_, {})) {
      kept_.emplace(-rank.second, std::move(row));
    }
    return kept_.empty() ? std::nullopt : std::optional(std::move(kept_.extract(kept_.begin()).mapped()));
  }

 private:
  void consider(const RowBatch& batch, std::uint32_t row) {
    const auto whole = [&](std::size_t column) {
      return std::get<std::vector<std::int64_t>>(batch.columns[column])[row];
    };
    bool is_example = by_outcome_[static_cast<std::size_t>(whole(outcome_column))]++ < examples_;
    for (auto& [column, seen] : by_feature_column_) {
      is_example |= whole(column) > 0 && seen++ < examples_;
    }
    if (is_example) {
      kept_.emplace(whole(0), rows_at(batch, {&row, 1}));
    }
    const std::pair rank(std::get<std::vector<double>>(batch.columns[pay_column])[row], -whole(0));
    if (best_.size() < largest_ || (largest_ > 0 && rank > best_.begin()->first)) {
      best_.emplace(rank, rows_at(batch, {&row, 1}));
      if (best_.size() > largest_) {
        best_.erase(best_.begin());
      }
    }
  }

  std::unique_ptr<RowReader> rounds_;
  std::uint64_t examples_;
  std::uint64_t largest_;
  /// How many rounds of each have been seen.
  std::vector<std::uint64_t> by_outcome_;
  std::map<std::size_t, std::uint64_t> by_feature_column_;
  /// By the round's number.
  std::map<std::int64_t, RowBatch> kept_;
  /// By the pay and the negative of the round's number, so that of equal pays the earliest stay.
  std::map<std::pair<double, std::int64_t>, RowBatch> best_;
};

}  // namespace

std::unique_ptr<RowReader> example_rows(std::unique_ptr<RowReader> rounds, std::uint64_t examples,
                                        std::uint64_t largest) {
  return std::make_unique<ExampleReader>(std::move(rounds), examples, largest);
}

}  // namespace longrun
