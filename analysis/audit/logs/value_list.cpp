#include "analysis/audit/logs/value_list.hpp"

#include <algorithm>

#include "analysis/tables/table_reader.hpp"
#include "engine/support/text.hpp"

namespace longrun {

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
