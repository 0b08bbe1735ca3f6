#include <algorithm>
#include <deque>
#include <map>

#include "analysis/audit/logs/outcome_layout.hpp"
#include "analysis/tables/table_reader.hpp"

namespace longrun {
namespace {

struct ListShape {
  /// The values at each place in a line, up to a limit.
  std::vector<std::vector<std::string_view>> places;
  std::deque<std::string> text;
  std::size_t usual_length = 0;
  bool is_ragged = false;
  bool in_halves = false;
  double valid_share = 0;
};

ListShape list_shape(const OutcomeSample& sample, const ListStyle& style) {
  ListShape shape;
  ValueList list(sample.grammar, style);
  std::map<std::size_t, std::size_t> lengths;
  std::size_t values = 0;
  std::size_t halves = 0;
  std::size_t valid = 0;
  std::size_t even_rows = 0;
  for (const SampleRow& row : sample.body) {
    const Cells split = list.split(row.cells);
    ++lengths[split.size()];
    shape.usual_length = lengths[split.size()] > lengths[shape.usual_length] ? split.size() : shape.usual_length;
    shape.places.resize(std::clamp(split.size(), shape.places.size(), max_log_columns));
    values += split.size();
    even_rows += split.size() % 2 == 0 ? 1U : 0U;
    for (std::size_t i = 0; i < split.size(); ++i) {
      halves += sample.grammar.is_half(split[i]) ? 1U : 0U;
      valid += sample.grammar.is_half(split[i]) || sample.grammar.resembles(split[i]) ? 1U : 0U;
      if (i < shape.places.size()) {
        shape.places[i].push_back(shape.text.emplace_back(split[i]));
      }
    }
  }
  shape.is_ragged = 5 * (lengths[shape.usual_length] + 1) < 4 * sample.body.size();
  shape.in_halves = 4 * halves >= 3 * values && 2 * even_rows > sample.body.size();
  shape.valid_share = static_cast<double>(valid) / static_cast<double>(std::max<std::size_t>(values, 1));
  return shape;
}

bool is_all_values(const OutcomeSample& sample, const ListShape& shape) {
  const std::size_t checked = std::min(shape.is_ragged ? 2 : shape.usual_length, shape.places.size());
  for (std::size_t i = 0; i < checked; ++i) {
    const bool may_count_rows = i == 0 && !shape.in_halves;
    if (!is_plausible(sample.traits_of(shape.places[i], shape.in_halves, may_count_rows),
                      sample.body.size() < 3 ? 0 : 0.5)) {
      return false;
    }
  }
  return shape.valid_share > (sample.body.size() < 3 ? 0.7 : 0.5);
}

}  // namespace

std::optional<ListStyle> find_list(const OutcomeSample& sample) {
  const ListShape shape = list_shape(sample, {});
  if (shape.usual_length <= 1 && !shape.is_ragged) {
    const bool has_other_columns =
        sample.table.has_headings() && sample.table.width() > 1 && sample.rows.delimiter() != ' ';
    return has_other_columns ? std::nullopt : std::optional(ListStyle{.commas_part_values = false});
  }
  const bool is_one_column = sample.table.width() == 1 || (sample.rows.delimiter() == ' ' && shape.is_ragged);
  if (sample.table.has_headings() && !is_one_column) {
    return std::nullopt;
  }
  // Two halves and their total would pass for three outcomes.
  const Columns halves = sample.half_columns();
  if (halves.size() == 2 && sample.table.width() > 2 && sample.witness_of(halves)) {
    return std::nullopt;
  }
  if (is_all_values(sample, shape)) {
    return ListStyle{.in_halves = shape.in_halves};
  }
  const ListShape rest = list_shape(sample, {.has_labels = true});
  if ((rest.usual_length >= 5 || (rest.is_ragged && rest.places.size() >= 5)) && is_all_values(sample, rest)) {
    return ListStyle{.has_labels = true, .in_halves = rest.in_halves};
  }
  return std::nullopt;
}

template <class Test>
void ValueList::join_neighbours(const Test& joins) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < values_.size(); ++at) {
    std::string_view value = values_[at];
    if (at + 1 < values_.size() && joins(value, values_[at + 1])) {
      value = joined_.emplace_back(value).append(" ").append(values_[++at]);
    }
    values_[kept++] = value;
  }
  values_.resize(kept);
}

void ValueList::add_words(std::string_view cell) {
  const auto gap_length = [&](std::size_t at) -> std::size_t {
    const char letter = cell[at];
    if (letter == ' ' || letter == '\t' || letter == '\n' ||
        (style_.commas_part_values && (letter == ',' || letter == ';'))) {
      return 1;
    }
    return cell.substr(at).starts_with("\xc2\xa0") ? 2 : 0;
  };
  for (std::size_t at = 0; at < cell.size();) {
    std::size_t end = at;
    while (end < cell.size() && gap_length(end) == 0) {
      ++end;
    }
    std::string_view word = cell.substr(at, end - at);
    if (word.starts_with('#') && !is_spreadsheet_error(word) && (word.size() == 1 || !is_ascii_digit(word[1]))) {
      comment_ = cell.substr(at);
      return;
    }
    // A list that a program printed has brackets round it.
    word.remove_prefix(std::min(word.size(), word.find_first_not_of("[(")));
    word = word.substr(0, word.find_last_not_of("])") + 1);
    if (!word.empty()) {
      values_.push_back(word);
    }
    at = end < cell.size() ? end + gap_length(end) : end;
  }
}

// The longest name wins, so "Pair of kings" is not "Pair" and two stray words.
void ValueList::join_names() {
  const std::size_t max_words = grammar_.words().max_words;
  std::size_t kept = 0;
  for (std::size_t at = 0; at < values_.size(); ++kept) {
    std::size_t words = std::min(max_words, values_.size() - at);
    const auto name = [&] { return joined_cells(Cells(values_).subspan(at, words)); };
    while (words > 1 && !grammar_.read(name())) {
      --words;
    }
    values_[kept] = words > 1 ? joined_.emplace_back(name()) : values_[at];
    at += words;
  }
  values_.resize(kept);
}

Cells ValueList::split(Cells cells) {
  values_.clear();
  joined_.clear();
  comment_ = {};
  for (const std::string_view cell : cells.subspan(style_.has_labels ? 1 : 0)) {
    if (comment_.empty()) {
      add_words(cell);
    }
  }
  if (values_.size() < 2) {
    return values_;
  }
  join_names();
  const bool qualifiers_lead = grammar_.is_qualifier(values_.front());
  join_neighbours([&](std::string_view left, std::string_view right) {
    return grammar_.is_qualifier(qualifiers_lead ? left : right);
  });
  if (style_.in_halves) {
    // With a half missing there is no telling which of the others belong together.
    const auto is_single = [](std::string_view word) { return word.size() <= 2; };
    if (std::ranges::count_if(values_, is_single) % 2 == 1) {
      values_ = {joined_.emplace_back(joined_cells(values_))};
    }
    join_neighbours([&](std::string_view left, std::string_view /*right*/) { return is_single(left); });
  }
  return values_;
}

}  // namespace longrun
