#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "longrun/analysis/rows.hpp"
#include "longrun/engine/job.hpp"

namespace longrun {

/// A batch with no rows yet, and room for `capacity`.
RowBatch empty_batch(const std::vector<RowColumn>& columns, std::size_t capacity);

/// The rows at these places, which may repeat.
RowBatch rows_at(const RowBatch& batch, std::span<const std::uint32_t> places);

/// Adds the cells of one row to a batch, from a column on. The caller counts the row.
class RowCells {
 public:
  RowCells(RowBatch& batch, std::size_t column) : batch_(batch), column_(column) {}

  /// This is for a label too.
  RowCells& whole(std::uint64_t value) { return add(static_cast<std::int64_t>(value)); }
  RowCells& real(double value) { return add(value); }
  RowCells& text(std::string value) { return add(std::move(value)); }

 private:
  template <class Value>
  RowCells& add(Value value) {
    std::get<std::vector<Value>>(batch_.columns[column_++]).push_back(std::move(value));
    return *this;
  }

  RowBatch& batch_;
  std::size_t column_;
};

/// Takes the next rows, which stand for this many rounds. Throws BlockAbandoned once no more are wanted.
using BatchSink = std::function<void(RowBatch batch, std::uint64_t rounds)>;

/// Rows that threads can make a block at a time.
struct RowJob {
  /// Lists the rounds from `first` up to `end`, counted from 0, which are all in one block.
  using BlockLister = std::function<void(std::uint64_t first, std::uint64_t end, BlockWatch&, const BatchSink&)>;

  std::vector<RowColumn> columns;
  std::uint64_t first = 0;
  std::uint64_t end = 0;
  std::uint64_t block_rounds = 0;
  /// Each thread calls it once.
  std::function<BlockLister()> make_lister;
};

/// Plays the job on threads that work ahead of the reader. `threads` is 0 for all cores.
std::unique_ptr<RowReader> read_in_order(RowJob job, unsigned threads);

}  // namespace longrun
