#include "analysis/audit/logs/cell_text.hpp"

#include <algorithm>

#include "analysis/audit/logs/logged_amounts.hpp"
#include "analysis/tables/table_reader.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

template <class Test>
bool any_phrase(std::string_view phrases, const Test& test) {
  while (!phrases.empty()) {
    const std::string_view phrase = phrases.substr(0, phrases.find('|'));
    if (!phrase.empty() && test(phrase)) {
      return true;
    }
    phrases.remove_prefix(std::min(phrases.size(), phrase.size() + 1));
  }
  return false;
}

// What stands where a number should be must not pass for a heading or a remark.
bool stands_for_number(std::string_view cell) {
  return is_spreadsheet_error(cell) || (!is_ascii_digit(cell.front()) && starts_with_digit(cell)) ||
         (cell.size() <= 4 && is_phrase(lower_case(cell), "nan|inf|-inf|n/a|na|null|none|void|?"));
}

}  // namespace

CellKind kind_of_cell(std::string_view cell) {
  if (cell.empty()) {
    return CellKind::empty;
  }
  if (is_written_as_amount(cell) || stands_for_number(cell)) {
    return CellKind::number;
  }
  if (!is_ascii_digit(cell.front())) {
    return CellKind::word;
  }
  const auto marks = std::ranges::count_if(cell, [](char mark) { return mark == '-' || mark == '/' || mark == '.'; });
  if (marks >= 2 || cell.find(':') < cell.size() - 1) {
    return CellKind::date_or_time;
  }
  return std::ranges::count_if(cell, is_ascii_letter) > 1 ? CellKind::word : CellKind::number;
}

std::string heading_words(std::string_view heading) {
  std::string words;
  char last = ' ';
  for (const char letter : heading) {
    const bool is_sign = letter == '#' || letter == '%';
    if (!is_sign && !is_ascii_letter(letter) && !is_ascii_digit(letter) && static_cast<std::uint8_t>(letter) < 0x80) {
      last = ' ';
      continue;
    }
    const bool starts_word = last == ' ' || is_sign || is_ascii_digit(last) != is_ascii_digit(letter) ||
                             (last >= 'a' && last <= 'z' && letter >= 'A' && letter <= 'Z');
    if (starts_word && !words.empty()) {
      words += ' ';
    }
    words += letter;
    last = is_sign ? ' ' : letter;
  }
  return caseless(words);
}

bool has_phrase(std::string_view words, std::string_view phrases) {
  return any_phrase(phrases, [&](std::string_view phrase) {
    for (std::size_t at = words.find(phrase); at != std::string_view::npos; at = words.find(phrase, at + 1)) {
      const std::size_t end = at + phrase.size();
      if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
        return true;
      }
    }
    return false;
  });
}

bool is_phrase(std::string_view words, std::string_view phrases) {
  return any_phrase(phrases, [&](std::string_view phrase) { return phrase == words; });
}

bool is_total_label(std::string_view cell) {
  return cell.size() >= 3 && std::ranges::none_of(cell, is_ascii_digit) && is_phrase(heading_words(cell), total_labels);
}

std::string joined_cells(Cells cells) {
  std::string text;
  for (const std::string_view cell : cells) {
    if (!cell.empty()) {
      text += text.empty() ? "" : " ";
      text += cell;
    }
  }
  return text;
}

}  // namespace longrun
