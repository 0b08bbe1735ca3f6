#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

#include "analysis/report/csv/csv_writer.hpp"
#include "analysis/report/formats.hpp"
#include "analysis/report/report_tree.hpp"
#include "engine/support/atomic_file.hpp"
#include "engine/support/text.hpp"
#include "longrun/analysis/rows.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// No double is longer than this without an exponent.
constexpr std::size_t max_number_length = 330;

std::string cell_in(RowFormat format, const std::string& text) {
  return format == RowFormat::csv ? csv_text(text) : Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
}

// Turns batches into lines. What is the same in every row is worded once.
class RowFormatter {
 public:
  RowFormatter(const std::vector<RowColumn>& columns, RowFormat format)
      : format_(format), row_end_(format == RowFormat::csv ? "\n" : "}\n") {
    for (const RowColumn& column : columns) {
      const bool is_first = fields_.empty();
      const std::string name = cell_in(format, column.name);
      Field& field = fields_.emplace_back(Field{.kind = column.kind, .prefix = is_first ? "" : ","});
      if (format == RowFormat::csv) {
        headings_ += field.prefix + name;
      } else {
        field.prefix += (is_first ? "{" : "") + name + ":";
      }
      for (const std::string& label : column.labels) {
        field.cells.push_back(cell_in(format, label));
      }
    }
  }

  [[nodiscard]] std::string headings() const { return headings_.empty() ? "" : headings_ + '\n'; }

  /// The text lasts until the next call.
  std::string_view lines_of(const RowBatch& batch) {
    std::size_t longest_row = row_end_.size();
    for (std::size_t column = 0; column < fields_.size(); ++column) {
      longest_row += take_values(fields_[column], batch.columns[column]);
    }
    std::size_t used = 0;
    for (std::size_t row = 0; row < batch.size; ++row) {
      if (used + longest_row > text_.size()) {
        text_.resize(2 * (used + longest_row));
      }
      char* end = &text_[used];
      const std::size_t place = batch.places.empty() ? row : batch.places[row];
      for (const Field& field : fields_) {
        end = put_cell(put(end, field.prefix), field, &field == fields_.data() ? row : place);
      }
      used = static_cast<std::size_t>(put(end, row_end_) - text_.data());
    }
    return {text_.data(), used};
  }

 private:
  struct Field {
    RowColumn::Kind kind;
    std::string prefix;
    /// These are the labels, or the present batch's texts, as cells.
    std::vector<std::string> cells{};
    const std::int64_t* wholes = nullptr;
    const double* reals = nullptr;
  };

  // It returns the most bytes that the field can take in a row.
  std::size_t take_values(Field& field, const RowBatch::Values& values) const {
    if (field.kind == RowColumn::Kind::json && format_ == RowFormat::jsonl) {
      field.cells = std::get<std::vector<std::string>>(values);
    } else if (const auto* texts = std::get_if<std::vector<std::string>>(&values)) {
      field.cells.resize(texts->size());
      std::ranges::transform(*texts, field.cells.begin(), std::bind_front(cell_in, format_));
    } else if (const auto* reals = std::get_if<std::vector<double>>(&values)) {
      field.reals = reals->data();
    } else {
      field.wholes = std::get<std::vector<std::int64_t>>(values).data();
    }
    return field.prefix.size() + (field.cells.empty()
                                      ? max_number_length
                                      : std::ranges::max_element(field.cells, {}, &std::string::size)->size());
  }

  static char* put_cell(char* end, const Field& field, std::size_t row) {
    switch (field.kind) {
      case RowColumn::Kind::whole:
        return put_whole(end, field.wholes[row]);
      case RowColumn::Kind::real:
        return put_real(end, field.reals[row]);
      case RowColumn::Kind::label:
        return put(end, field.cells[static_cast<std::size_t>(field.wholes[row])]);
      case RowColumn::Kind::text:
      case RowColumn::Kind::json:
        break;
    }
    return put(end, field.cells[row]);
  }

  // Most pieces are a comma or a digit, for which a call would be most of the cost.
  static char* put(char* end, std::string_view text) {
    if (text.size() != 1) {
      return std::ranges::copy(text, end).out;
    }
    *end = text.front();
    return end + 1;
  }

  static char* put_whole(char* end, std::int64_t value) {
    if (value < 0 || value > 9) {
      return std::to_chars(end, end + max_number_length, value).ptr;
    }
    *end = static_cast<char>('0' + value);
    return end + 1;
  }

  static char* put_real(char* end, double value) {
    if (std::abs(value) < 1e15 && value == static_cast<double>(static_cast<std::int64_t>(value))) {
      return put_whole(end, static_cast<std::int64_t>(value));
    }
    return std::to_chars(end, end + max_number_length, value, std::chars_format::fixed).ptr;
  }

  RowFormat format_;
  std::string_view row_end_;
  std::vector<Field> fields_;
  std::string headings_;
  std::string text_;
};

RowFormat row_format_named(std::string_view name, const std::string& prefix, const std::string& what) {
  const std::vector<std::string> known{prefix + "csv", prefix + "jsonl"};
  const auto found = std::ranges::find(known, name);
  if (found == known.end()) {
    throw InputError(unknown_name(what, name, known));
  }
  return static_cast<RowFormat>(found - known.begin());
}

RowFormat row_format_of_file(const std::filesystem::path& path, std::string_view option) {
  return row_format_named(lower_case(path.extension().string()), ".", option_words(option) + " extension");
}

// It leaves `replace_file` before the file is replaced.
struct SavingStopped : std::exception {};

}  // namespace

RowFormat parse_row_format(std::string_view name) { return row_format_named(name, "", option_words("format")); }

bool write_rows(RowReader& rows, RowFormat format, const std::function<void(std::string_view)>& write,
                const std::stop_token& stop, const ProgressListener& on_progress) {
  constexpr std::chrono::milliseconds progress_period(100);
  RowFormatter formatter(rows.columns(), format);
  write(formatter.headings());
  std::chrono::steady_clock::time_point last_progress;
  while (const std::optional<RowBatch> batch = rows.next()) {
    if (stop.stop_requested()) {
      return false;
    }
    write(formatter.lines_of(*batch));
    if (const auto now = std::chrono::steady_clock::now(); on_progress && now > last_progress + progress_period) {
      last_progress = now;
      on_progress(rows.done());
    }
  }
  return true;
}

bool save_rows(RowReader& rows, const std::filesystem::path& path, const std::stop_token& stop,
               const ProgressListener& on_progress) {
  const RowFormat format = row_format_of_file(path, "output");
  try {
    replace_file(path, [&](const auto& write) {
      if (!write_rows(rows, format, write, stop, on_progress)) {
        throw SavingStopped();
      }
    });
  } catch (const SavingStopped&) {
    return false;
  }
  return true;
}

void check_rows_path(const std::filesystem::path& path, std::string_view option,
                     const std::vector<std::filesystem::path>& inputs) {
  row_format_of_file(path, option);
  check_output_path(path, option, inputs);
}

}  // namespace longrun
