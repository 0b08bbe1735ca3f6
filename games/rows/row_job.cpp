#include "games/rows/row_job.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>

#include "engine/support/option_range.hpp"
#include "engine/support/worker_pool.hpp"

namespace longrun {
namespace {

// This many cells may wait to be read, which is 16 MB for numbers. Each thread has an equal share.
constexpr std::size_t max_cells_ahead = std::size_t{1} << 21U;
constexpr std::size_t max_batches_ahead = 128;

// Thread t of n lists blocks t, t + n and so on, and the reader goes round their queues.
class OrderedReader final : public RowReader {
 public:
  OrderedReader(RowJob job, unsigned threads)
      : job_(std::move(job)),
        first_block_(job_.first / job_.block_rounds),
        block_count_(((job_.end - 1) / job_.block_rounds) - first_block_ + 1),
        pool_(threads, block_count_) {
    queues_ = std::vector<Queue>(pool_.size());
  }
  OrderedReader(const OrderedReader&) = delete;
  OrderedReader& operator=(const OrderedReader&) = delete;

  ~OrderedReader() override {
    {
      const std::scoped_lock lock(mutex_);
      stop_.request_stop();
    }
    std::ranges::for_each(queues_, [](Queue& queue) { queue.has_room.notify_one(); });
  }

  [[nodiscard]] const std::vector<RowColumn>& columns() const override { return job_.columns; }
  [[nodiscard]] std::uint64_t done() const override { return done_; }
  [[nodiscard]] std::uint64_t total() const override { return job_.end - job_.first; }

  std::optional<RowBatch> next() override {
    pool_.start([this](const WorkerPool::Worker& worker) { work(worker.number()); });
    if (done_ == total()) {
      return std::nullopt;
    }
    Queue& queue = queues_[(((job_.first + done_) / job_.block_rounds) - first_block_) % queues_.size()];
    std::unique_lock lock(mutex_);
    if (!has_rows_.wait_for(lock, std::chrono::milliseconds(100), [&] { return !queue.pieces.empty(); })) {
      return empty_batch(job_.columns, 0);
    }
    if (queue.pieces.front().error) {
      std::rethrow_exception(queue.pieces.front().error);
    }
    Piece piece = std::move(queue.pieces.front());
    queue.pieces.pop_front();
    queue.cells -= cells_in(piece.batch);
    // A thread that is woken for each batch would spend its time being woken.
    if (queue.cells <= max_cells() / 2) {
      queue.has_room.notify_one();
    }
    done_ += piece.rounds;
    return std::move(piece.batch);
  }

 private:
  struct Piece {
    RowBatch batch;
    std::uint64_t rounds = 0;
    std::exception_ptr error;
  };

  struct Queue {
    std::deque<Piece> pieces;
    std::size_t cells = 0;
    std::condition_variable has_room;
  };

  // Even a batch with no rows counts for something, so that the threads soon rest if nothing is being read.
  [[nodiscard]] std::size_t cells_in(const RowBatch& batch) const {
    return std::max(batch.size * batch.columns.size(), max_cells() / max_batches_ahead);
  }
  [[nodiscard]] std::size_t max_cells() const { return max_cells_ahead / queues_.size(); }

  void work(std::size_t place) {
    Queue& queue = queues_[place];
    BlockWatch watch(stop_.get_token());
    const BatchSink sink = [&](RowBatch batch, std::uint64_t rounds) {
      if (!hand_in(queue, {.batch = std::move(batch), .rounds = rounds})) {
        throw BlockAbandoned();
      }
    };
    try {
      const RowJob::BlockLister list = job_.make_lister();
      for (std::uint64_t block = place; block < block_count_; block += queues_.size()) {
        const std::uint64_t start = (first_block_ + block) * job_.block_rounds;
        list(std::max(start, job_.first), std::min(start + job_.block_rounds, job_.end), watch, sink);
      }
    } catch (...) {
      hand_in(queue, {.error = std::current_exception()});
    }
  }

  // It returns false if the reader has gone.
  bool hand_in(Queue& queue, Piece piece) {
    std::unique_lock lock(mutex_);
    queue.has_room.wait(lock, [&] { return stop_.stop_requested() || queue.cells <= max_cells(); });
    queue.cells += cells_in(piece.batch);
    queue.pieces.push_back(std::move(piece));
    has_rows_.notify_one();
    return !stop_.stop_requested();
  }

  RowJob job_;
  std::uint64_t first_block_;
  std::uint64_t block_count_;
  std::uint64_t done_ = 0;
  std::mutex mutex_;
  std::condition_variable has_rows_;
  std::vector<Queue> queues_;
  std::stop_source stop_;
  // It is last, so its threads are joined before the other members go.
  WorkerPool pool_;
};

}  // namespace

RowBatch empty_batch(const std::vector<RowColumn>& columns, std::size_t capacity) {
  RowBatch batch;
  for (const RowColumn& column : columns) {
    RowBatch::Values& values = batch.columns.emplace_back();
    if (column.kind == RowColumn::Kind::real) {
      values.emplace<std::vector<double>>();
    } else if (column.kind == RowColumn::Kind::text || column.kind == RowColumn::Kind::json) {
      values.emplace<std::vector<std::string>>();
    }
    std::visit([&](auto& list) { list.reserve(capacity); }, values);
  }
  return batch;
}

RowBatch rows_at(const RowBatch& batch, std::span<const std::uint32_t> places) {
  RowBatch taken{.size = places.size()};
  for (const RowBatch::Values& values : batch.columns) {
    std::visit(
        [&]<class List>(const List& list) {
          List chosen(places.size());
          std::ranges::transform(places, chosen.begin(), [&](std::uint32_t place) { return list[place]; });
          taken.columns.emplace_back(std::move(chosen));
        },
        values);
  }
  return taken;
}

std::unique_ptr<RowReader> read_in_order(RowJob job, unsigned threads) {
  check_range("threads", threads, 0, max_threads);
  return std::make_unique<OrderedReader>(std::move(job), threads);
}

}  // namespace longrun
