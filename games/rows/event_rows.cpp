#include "games/rows/event_rows.hpp"

#include <chrono>
#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>

#include "analysis/tables/json_writer.hpp"
#include "games/rows/noted_draws.hpp"
#include "games/rows/row_job.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/game.hpp"

namespace longrun {
namespace {

// Goes to chosen rounds of a run, in rising order, by the shortest way that the game allows.
class RoundCursor {
 public:
  // The game must outlive it.
  RoundCursor(const Game& game, std::uint64_t seed, RoundJump jump = {})
      : game_(game), seed_(seed), jump_(std::move(jump)) {}

  // The draws of this round, counted from 0. The caller must play it.
  Draws& at(std::uint64_t round) {
    const bool is_in_block = draws_ && round / game_.block_rounds() == last_ / game_.block_rounds();
    if (std::unique_ptr<Draws> there = jump_ && !(is_in_block && round == last_ + 1) ? jump_(round) : nullptr) {
      draws_ = std::move(there);
    } else if (!is_in_block) {
      draws_ = draws_at_round(game_, seed_, round);
    } else {
      for (draws_->end_round(); ++last_ < round; draws_->end_round()) {
        game_.play(*draws_);
      }
    }
    last_ = round;
    return *draws_;
  }

 private:
  const Game& game_;
  std::uint64_t seed_;
  RoundJump jump_;
  std::unique_ptr<Draws> draws_;
  std::uint64_t last_ = 0;
};

class EventReader final : public RowReader {
 public:
  EventReader(std::unique_ptr<Narrator> narrator, const RoundRowsRequest& request, std::unique_ptr<RowReader> chosen,
              RoundJump jump)
      : narrator_(std::move(narrator)),
        request_(request),
        chosen_(std::move(chosen)),
        cursor_(narrator_->game(), request.seed, std::move(jump)),
        columns_{{"round"}, {"pay", RowColumn::Kind::real}, {"events", RowColumn::Kind::json}} {
    if (request.draws) {
      columns_.push_back({"draws", RowColumn::Kind::json});
    }
  }

  [[nodiscard]] const std::vector<RowColumn>& columns() const override { return columns_; }
  [[nodiscard]] std::uint64_t done() const override { return chosen_ ? chosen_->done() : taken_; }
  [[nodiscard]] std::uint64_t total() const override { return request_.rounds; }

  std::optional<RowBatch> next() override {
    if (place_ == rounds_.size() && !take_rounds()) {
      return std::nullopt;
    }
    // A round may have a few hundred bytes of events or a few million, so time ends a batch.
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(5);
    RowBatch batch = empty_batch(columns_, 0);
    while (place_ < rounds_.size() && (batch.size == 0 || std::chrono::steady_clock::now() < end)) {
      const auto round = static_cast<std::uint64_t>(rounds_[place_++]);
      try {
        add_row(round, batch);
      } catch (const InputError& error) {
        throw InputError("in round " + std::to_string(round) + ", " + error.what());
      }
    }
    return batch;
  }

 private:
  bool take_rounds() {
    place_ = 0;
    if (chosen_) {
      std::optional<RowBatch> batch = chosen_->next();
      rounds_ = batch ? std::get<std::vector<std::int64_t>>(batch->columns.front()) : std::vector<std::int64_t>();
      return batch.has_value();
    }
    rounds_.resize(std::min<std::uint64_t>(request_.rounds - taken_, 1024));
    std::iota(rounds_.begin(), rounds_.end(), static_cast<std::int64_t>(request_.round + taken_));
    taken_ += rounds_.size();
    return !rounds_.empty();
  }

  void add_row(std::uint64_t round, RowBatch& batch) {
    std::vector<NotedDraw> noted;
    NotedDraws draws(cursor_.at(round - 1), noted);
    std::string events;
    const double pay = narrator_->write_events(draws, events);
    RowCells cells(batch, 0);
    cells.whole(round).real(pay).text(std::move(events));
    if (request_.draws) {
      std::string text;
      JsonWriter json(text);
      json.value(json.list(noted, [&](const NotedDraw& draw) {
        json.value(json.object([&] { json.field("value", draw.value).field("range", draw.range); }));
      }));
      cells.text(std::move(text));
    }
    ++batch.size;
  }

  std::unique_ptr<Narrator> narrator_;
  RoundRowsRequest request_;
  std::unique_ptr<RowReader> chosen_;
  RoundCursor cursor_;
  std::vector<RowColumn> columns_;
  /// The rounds in hand, from 1, and how many of them are written.
  std::vector<std::int64_t> rounds_;
  std::size_t place_ = 0;
  std::uint64_t taken_ = 0;
};

}  // namespace

std::unique_ptr<RowReader> event_rows(std::unique_ptr<Narrator> narrator, const RoundRowsRequest& request,
                                      std::unique_ptr<RowReader> chosen, RoundJump jump) {
  return std::make_unique<EventReader>(std::move(narrator), request, std::move(chosen), std::move(jump));
}

}  // namespace longrun
