#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <utility>

#include "engine/random/bulk_draws.hpp"
#include "engine/random/draw_layouts.hpp"
#include "engine/random/stream_buffer.hpp"
#include "engine/support/option_range.hpp"
#include "games/rows/event_rows.hpp"
#include "games/rows/round_lister.hpp"
#include "longrun/analysis/rows.hpp"
#include "longrun/games/rows.hpp"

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

// Of some rounds, it keeps the first `examples` that have each outcome and that play each feature, and the `largest`
// that pay most. They come in order, once all have been read.
std::unique_ptr<RowReader> example_rows(std::unique_ptr<RowReader> rounds, std::uint64_t examples,
                                        std::uint64_t largest) {
  return std::make_unique<ExampleReader>(std::move(rounds), examples, largest);
}

constexpr std::uint64_t rounds_a_batch = 4096;
constexpr std::uint64_t max_examples = 10'000;

std::size_t plays_column(const std::vector<RowColumn>& columns, const std::string& feature) {
  const auto found = std::ranges::find(columns, std::string(feature_plays_prefix) + feature, &RowColumn::name);
  if (found != columns.end()) {
    return static_cast<std::size_t>(found - columns.begin());
  }
  std::vector<std::string> features;
  for (const RowColumn& column : columns) {
    if (column.name.starts_with(feature_plays_prefix)) {
      features.push_back(column.name.substr(feature_plays_prefix.size()));
    }
  }
  throw InputError(features.empty() ? "this game has no features; leave out " + option_words("feature")
                                    : unknown_name("feature", feature, features));
}

class RoundListing {
 public:
  RoundListing(std::shared_ptr<const RoundLister> lister, const RoundRowsRequest& request, bool allows_places)
      : lister_(std::move(lister)),
        seed_(request.seed),
        min_pay_(to_double(request.min_pay.value_or(0))),
        columns_{{.name = "round"},
                 {.name = "pay", .kind = RowColumn::Kind::real},
                 {.name = "outcome", .kind = RowColumn::Kind::label, .labels = lister_->outcome_names()}} {
    std::ranges::move(lister_->own_columns(), std::back_inserter(columns_));
    if (!request.feature.empty()) {
      feature_column_ = plays_column(columns_, request.feature);
    }
    gives_places_ = allows_places && keeps_every_round();
    by_draw_ = empty_batch(columns_, 0);
    const std::uint32_t range = lister_->byte_range().value_or(0);
    for (std::uint32_t draw = 0; draw < range; ++draw) {
      PackedDraws draws(std::make_unique<ScriptedDraws>(std::vector{draw}), range);
      BlockWatch unwatched;
      lister_->list({.draws = draws, .first = 0, .end = 1, .watch = unwatched}, by_draw_);
    }
  }

  [[nodiscard]] const std::vector<RowColumn>& columns() const { return columns_; }
  [[nodiscard]] std::uint64_t block_rounds() const { return lister_->game().block_rounds(); }

  // Small shares keep all the threads at work while few rows wait. Only a whole block can be passed over for its pays.
  [[nodiscard]] std::uint64_t rounds_a_share() const {
    return min_pay_ <= 0 && lister_->jump_to(seed_, 0) ? std::min(rounds_a_batch, block_rounds()) : block_rounds();
  }

  void list(std::uint64_t first, std::uint64_t end, BlockWatch& watch, const BatchSink& sink) const {
    const Block block{.seed = seed_, .index = first / block_rounds()};
    if (min_pay_ > 0 &&
        lister_->largest_pay(block, end - (block.index * block_rounds())).value_or(min_pay_) < min_pay_) {
      sink(empty_batch(columns_, 0), end - first);
    } else if (by_draw_.size > 0) {
      list_by_draw(block, first, end, sink);
    } else {
      list_by_rules(first, end, watch, sink);
    }
  }

 private:
  [[nodiscard]] bool keeps_every_round() const { return min_pay_ <= 0 && !feature_column_; }

  void list_by_rules(std::uint64_t first, std::uint64_t end, BlockWatch& watch, const BatchSink& sink) const {
    std::unique_ptr<Draws> draws = lister_->jump_to(seed_, first);
    draws = draws ? std::move(draws) : draws_at_round(lister_->game(), seed_, first);
    for (std::uint64_t round = first; round < end;) {
      const std::uint64_t rounds = std::min(rounds_a_batch, end - round);
      RowBatch batch = empty_batch(columns_, rounds);
      lister_->list({.draws = *draws, .first = round, .end = round + rounds, .watch = watch}, batch);
      round += rounds;
      sink(wanted_rows(std::move(batch)), rounds);
    }
  }

  // The rules have been played once for each value of the draw, so a round's row is looked up.
  void list_by_draw(Block block, std::uint64_t first, std::uint64_t end, const BatchSink& sink) const {
    Stream stream(block);
    StreamBuffer buffer;
    std::vector<std::uint32_t> draws(StreamBuffer::byte_count);
    for (std::uint64_t round = block.index * block_rounds(); round < end;) {
      const std::uint64_t drawn =
          draw_in_bulk(best_isa(), buffer.refill(stream), static_cast<std::uint32_t>(by_draw_.size), draws.data());
      const std::uint64_t from = std::max(round, first);
      if (const std::uint64_t to = std::min(round + drawn, end); from < to) {
        const std::span places = std::span(draws).subspan(from - round, to - from);
        RowBatch batch = gives_places_ ? RowBatch{places.size(), by_draw_.columns, {places.begin(), places.end()}}
                                       : rows_at(by_draw_, places);
        auto& numbers = batch.columns.front().emplace<std::vector<std::int64_t>>(places.size());
        std::iota(numbers.begin(), numbers.end(), static_cast<std::int64_t>(from) + 1);
        sink(wanted_rows(std::move(batch)), to - from);
      }
      round += drawn;
    }
  }

  [[nodiscard]] RowBatch wanted_rows(RowBatch batch) const {
    if (keeps_every_round()) {
      return batch;
    }
    const auto& pays = std::get<std::vector<double>>(batch.columns[pay_column]);
    std::vector<std::uint32_t> places;
    for (std::uint32_t row = 0; row < batch.size; ++row) {
      if (pays[row] >= min_pay_ &&
          (!feature_column_ || std::get<std::vector<std::int64_t>>(batch.columns[*feature_column_])[row] > 0)) {
        places.push_back(row);
      }
    }
    return rows_at(batch, places);
  }

  std::shared_ptr<const RoundLister> lister_;
  std::uint64_t seed_;
  double min_pay_;
  std::vector<RowColumn> columns_;
  std::optional<std::size_t> feature_column_;
  /// It has no rows unless a round is one draw of a byte.
  RowBatch by_draw_;
  bool gives_places_ = false;
};

}  // namespace

std::unique_ptr<RowReader> round_rows(const Ruleset& rules, const RoundRowsRequest& request) {
  check_range("round", request.round, 1, max_rounds);
  check_range("rounds", request.rounds, 1, max_rounds - request.round + 1);
  if (request.min_pay && sgn(*request.min_pay) < 0) {
    throw InputError(option_words("min_pay") + " cannot be negative; give a pay in bets, such as 100");
  }
  check_range("examples", request.examples, 0, max_examples);
  check_range("largest", request.largest, 0, max_examples);
  const bool has_events = request.events || request.draws;
  const bool picks_examples = request.examples > 0 || request.largest > 0;
  if (has_events && !picks_examples && !request.min_pay && request.feature.empty()) {
    return event_rows(rules.narrator(request.bet), request, nullptr, {});
  }

  const std::shared_ptr<const RoundLister> lister = rules.lister(request.bet);
  const auto listing =
      std::make_shared<const RoundListing>(lister, request, request.allows_places && !has_events && !picks_examples);
  std::unique_ptr<RowReader> rows =
      read_in_order({.columns = listing->columns(),
                     .first = request.round - 1,
                     .end = request.round - 1 + request.rounds,
                     .block_rounds = listing->rounds_a_share(),
                     .make_lister = [listing] { return std::bind_front(&RoundListing::list, listing); }},
                    request.threads);
  if (picks_examples) {
    rows = example_rows(std::move(rows), request.examples, request.largest);
  }
  if (!has_events) {
    return rows;
  }
  return event_rows(rules.narrator(request.bet), request, std::move(rows),
                    std::bind_front(&RoundLister::jump_to, lister, request.seed));
}

}  // namespace longrun
