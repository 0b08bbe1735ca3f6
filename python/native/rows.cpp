#include "longrun/games/rows.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "bindings.hpp"
#include "requests.hpp"
#include "waiting.hpp"

namespace longrun::python {
namespace {

// It holds one batch at a time, and copies that into the caller's arrays.
class BatchReader {
 public:
  explicit BatchReader(std::shared_ptr<RowReader> rows) : rows_(std::move(rows)) {
    for (const RowColumn& column : rows_->columns()) {
      std::ranges::transform(column.labels, std::back_inserter(labels_.emplace_back()), to_str);
    }
  }

  // Each column's name, its NumPy type, and any value that all its rows have.
  [[nodiscard]] py::list columns() const {
    py::list columns;
    for (const RowColumn& column : rows_->columns()) {
      const char* whole = column.largest <= INT32_MAX ? "int32" : "int64";
      const char* other = column.kind == RowColumn::Kind::real ? "float64" : "object";
      columns.append(
          py::make_tuple(to_str(column.name), column.kind == RowColumn::Kind::whole ? whole : other, column.constant));
    }
    return columns;
  }

  // It gives the size of the next batch, or nothing at the end.
  std::optional<std::size_t> next() {
    std::optional<RowBatch> batch;
    without_gil([&] { batch = rows_->next(); });
    batch_ = batch ? std::move(*batch) : RowBatch();
    return batch ? std::optional(batch_.size) : std::nullopt;
  }

  // The arrays have the types of `columns`, and are unwritten from row `start` on.
  void copy_to(const std::vector<py::buffer>& arrays, std::size_t start) const {
    for (std::size_t place = 0; place < batch_.columns.size(); ++place) {
      const RowColumn& column = rows_->columns()[place];
      if (column.constant) {
        continue;
      }
      const py::buffer_info array = arrays.at(place).request(true);
      if (column.kind == RowColumn::Kind::label) {
        copy_labels(place, array, start);
      } else if (column.kind == RowColumn::Kind::text || column.kind == RowColumn::Kind::json) {
        copy<std::string, PyObject*>(place, array, start,
                                     [](const std::string& text) { return to_str(text).release().ptr(); });
      } else if (column.kind == RowColumn::Kind::real) {
        copy_numbers<double, double>(place, array, start);
      } else if (column.largest <= INT32_MAX) {
        copy_numbers<std::int64_t, std::int32_t>(place, array, start);
      } else {
        copy_numbers<std::int64_t, std::int64_t>(place, array, start);
      }
    }
  }

  // It stops the threads that work ahead, and is the last call.
  void close() { rows_.reset(); }

  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> progress() const { return {rows_->done(), rows_->total()}; }

 private:
  // Counting a reference for each row would take as long as all the other columns.
  void copy_labels(std::size_t column, const py::buffer_info& array, std::size_t start) const {
    const std::span labels(labels_[column]);
    copy<std::int64_t, PyObject*>(
        column, array, start, [labels](std::int64_t label) { return labels[static_cast<std::size_t>(label)].ptr(); });
    const auto& values = std::get<std::vector<std::int64_t>>(batch_.columns[column]);
    std::vector<Py_ssize_t> uses(values.size(), batch_.places.empty() ? 1 : 0);
    std::ranges::for_each(batch_.places, [&](std::uint32_t place) { ++uses[place]; });
    for (std::size_t place = 0; place < values.size(); ++place) {
      PyObject* label = labels[static_cast<std::size_t>(values[place])].ptr();
      Py_SET_REFCNT(label, Py_REFCNT(label) + uses[place]);
    }
  }

  // An unwritten object is None, which lives for ever and so need not be released.
  template <class Value, class Target, class Convert>
  void copy(std::size_t column, const py::buffer_info& array, std::size_t start, Convert convert) const {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of objects holds pointers.
    if (array.itemsize != sizeof(Target) || std::cmp_less(array.size, start + batch_.size)) {
      throw std::length_error("the array does not fit the batch");
    }
    const std::span cells(static_cast<Target*>(array.ptr) + start, batch_.size);
    const std::span values(std::get<std::vector<Value>>(batch_.columns[column]));
    const std::span places(batch_.places);
    const bool has_places = column > 0 && !places.empty();
    for (std::size_t row = 0; row < cells.size(); ++row) {
      cells[row] = convert(values[has_places ? places[row] : row]);
    }
  }

  template <class Value, class Target>
  void copy_numbers(std::size_t column, const py::buffer_info& array, std::size_t start) const {
    copy<Value, Target>(column, array, start, [](Value value) { return static_cast<Target>(value); });
  }

  std::shared_ptr<void> alive_ = count_worker();
  std::shared_ptr<RowReader> rows_;
  std::vector<std::vector<py::str>> labels_;
  RowBatch batch_;
};

BatchReader call_round_rows(const GameDefinition& game, const py::kwargs& given) {
  RoundRowsRequest request{.allows_places = true};
  const Options options(given);
  options.take("seed", request.seed).take("bet", request.bet).take("threads", request.threads);
  options.take("round", request.round).take("rounds", request.rounds);
  options.take("min_pay", request.min_pay).take("feature", request.feature);
  options.take("examples", request.examples).take("largest", request.largest);
  options.take("events", request.events).take("draws", request.draws);
  return BatchReader(result_of([=](Watch&) { return round_rows(*game.rules(), request); }));
}

BatchReader call_session_rows(const GameDefinition& game, const py::kwargs& given) {
  const Options options(given);
  unsigned threads = 0;
  options.take("threads", threads);
  return BatchReader(
      result_of([threads, request = session_request(game, options), seed = options.get<std::uint64_t>("seed")](Watch&) {
        return session_rows(request, seed, threads);
      }));
}

}  // namespace

void bind_rows(py::module_& module) {
  py::class_<BatchReader>(module, "BatchReader")
      .def("columns", &BatchReader::columns)
      .def("next", &BatchReader::next)
      .def("copy_to", &BatchReader::copy_to)
      .def("close", &BatchReader::close)
      .def("progress", &BatchReader::progress);
  module.def("round_rows", call_round_rows);
  module.def("session_rows", call_session_rows);
}

}  // namespace longrun::python
