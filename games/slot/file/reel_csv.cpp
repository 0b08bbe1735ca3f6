#include "games/slot/file/reel_csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/support/text.hpp"
#include "games/slot/model/strip.hpp"

namespace longrun::slot {
namespace {

constexpr std::string_view add_a_header = "put a header above the stops, as in Stop,Reel 1,Reel 2,Reel 3";

// "Base reel_1" has the words "base" and "reel".
bool has_word(std::string_view cell, std::initializer_list<std::string_view> words, bool as_last) {
  const std::string text = lower_case(cell);
  constexpr std::string_view marks = "0123456789 _-#.:()";
  const std::string_view head = std::string_view(text).substr(0, text.find_last_not_of(marks) + 1);
  const std::string_view word =
      as_last ? head.substr(head.find_last_of(marks) + 1) : head.substr(0, head.find_first_of(marks));
  return std::ranges::find(words, word) != words.end();
}

// What is left of a cell when letter case, the composition of accents and a number's ".0" are set aside.
std::string folded(std::string_view cell) {
  return caseless(whole_number_in(cell) ? cell.substr(0, cell.find_first_of(".,")) : cell);
}

class ReelFinder {
 public:
  ReelFinder(const NamedText& file, const std::vector<std::string>& named)
      : sheet_(file, std::ranges::none_of(named, [](const std::string& name) { return name.starts_with('#'); })) {
    for (const std::string& name : named) {
      spellings_[folded(name)].push_back(name);
    }
  }

  std::vector<SheetColumn> find() {
    sheet_.drop_totals();
    take_header();
    drop_remarks();
    if (const std::optional<std::size_t> column = stop_column()) {
      sheet_.take_stop_numbers(*column);
    } else {
      count_cells();
      drop_notes();
      check_edge_rows();
    }
    std::vector<SheetColumn> reels = sheet_.columns();
    if (reels.empty()) {
      sheet_.fail(
          std::max<std::uint64_t>(header_.line, 1),
          "no symbol of the game's rules was found; give one reel a column, separated by commas, semicolons or tabs");
    }
    if (reels.size() > max_reels) {
      sheet_.fail(reels.front().cells.front().line,
                  fmt::format("there are {}, and a game has at most {} reels; put each reel in one column",
                              counted(reels.size(), "column"), max_reels));
    }
    check_columns(reels);
    check_padding(reels);
    sort_by_label(reels);
    for (SheetColumn& reel : reels) {
      std::ranges::for_each(reel.cells, [&](SheetCell& cell) { respell(cell); });
    }
    return reels;
  }

 private:
  [[nodiscard]] bool is_named(std::string_view cell) const { return spellings_.contains(folded(cell)); }
  [[nodiscard]] bool is_reel_label(std::string_view cell) const {
    return has_word(cell, {"reel", "strip", "symbol"}, true) && !is_named(cell);
  }
  [[nodiscard]] bool is_stop_label(std::string_view cell) const {
    return (cell == "#" || has_word(cell, {"stop", "pos", "position", "index", "no", "nr", "row"}, false)) &&
           !is_named(cell);
  }
  [[nodiscard]] bool is_header(const SheetRow& row) const {
    const std::vector<std::string_view> cells = row.filled();
    const auto labels = std::ranges::count_if(cells, [&](std::string_view cell) { return is_reel_label(cell); });
    return labels > 1 || (!cells.empty() && (is_stop_label(cells.front()) || (labels == 1 && sheet_width_ <= 2)));
  }
  // A symbol that no rule names, such as a blank, is known by coming up again.
  [[nodiscard]] std::size_t familiar_cells(const SheetRow& row) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        row.filled(), [&](std::string_view cell) { return is_named(cell) || counts_.at(folded(cell)) > 1; }));
  }

  void count_cells() {
    for (const SheetRow& row : sheet_.rows) {
      std::ranges::for_each(row.filled(), [&](std::string_view cell) { ++counts_[folded(cell)]; });
    }
  }

  void take_header() {
    std::vector<SheetRow>& rows = sheet_.rows;
    auto body = rows.begin();
    bool seen_stops = false;
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      if (is_header(*row)) {
        if (seen_stops) {
          sheet_.fail(row->line,
                      "this header comes below some stops; keep one table in a file, with one reel a column");
        }
        header_ = *row;
        body = row + 1;
      } else if (!seen_stops) {
        const auto named = std::ranges::count_if(row->filled(), [&](std::string_view cell) { return is_named(cell); });
        seen_stops = named > (sheet_width_ > 2 ? 1 : 0);
      }
    }
    rows.erase(rows.begin(), std::find_if(body, rows.end(), [](const SheetRow& row) { return !row.cells.empty(); }));
  }

  void drop_remarks() {
    for (std::size_t column = 0; column < header_.cells.size(); ++column) {
      if (has_word(header_.at(column), {"note", "notes", "comment", "comments", "remark", "remarks"}, true)) {
        sheet_.clear_column(column);
      }
    }
  }

  [[nodiscard]] std::optional<std::size_t> stop_column() const {
    const auto label = std::ranges::find_if(header_.cells, [&](const auto& cell) { return is_stop_label(cell); });
    if (label != header_.cells.end()) {
      return static_cast<std::size_t>(label - header_.cells.begin());
    }
    const std::size_t column = sheet_.first_column();
    if (is_reel_label(header_.at(column))) {
      return std::nullopt;
    }
    std::vector<std::uint64_t> numbers;
    std::set<std::string> elsewhere;
    for (const SheetRow& row : sheet_.rows) {
      if (const std::optional<std::uint64_t> number = whole_number_in(row.at(column))) {
        numbers.push_back(*number);
        for (std::size_t other = column + 1; other < row.cells.size(); ++other) {
          elsewhere.insert(folded(row.at(other)));
        }
      } else if (is_named(row.at(column))) {
        return std::nullopt;
      }
    }
    std::size_t steps = 0;
    for (std::size_t i = 1; i < numbers.size(); ++i) {
      steps += numbers[i] == numbers[i - 1] + 1 ? 1U : 0U;
    }
    if (steps == 0 || 2 * steps < numbers.size()) {
      return std::nullopt;
    }
    const bool could_be_symbols = std::ranges::all_of(numbers, [&](std::uint64_t number) {
      return is_named(std::to_string(number)) || elsewhere.contains(std::to_string(number));
    });
    if (could_be_symbols && steps + 1 == numbers.size()) {
      sheet_.fail(sheet_.rows.front().line,
                  fmt::format("column {} could be stop numbers or a reel; {}", column + 1, add_a_header));
    }
    return could_be_symbols ? std::nullopt : std::optional(column);
  }

  // Titles and a header in other words above the stops, and notes that an empty row separates from them.
  void drop_notes() {
    std::vector<SheetRow>& rows = sheet_.rows;
    const auto has_stops = [&](const SheetRow& row) { return familiar_cells(row) > 0; };
    if (header_.cells.empty()) {
      auto first = std::ranges::find_if(rows, has_stops);
      if (first != rows.end() && first->counts_up() && familiar_cells(*first) < first->filled().size()) {
        first = std::find_if(first + 1, rows.end(), has_stops);
      }
      if (first != rows.begin() && first != rows.end() && first->filled().size() == 1) {
        refuse_row(*(first - 1), add_a_header);
      }
      rows.erase(rows.begin(), first);
    }
    const auto end = std::ranges::find_if(rows.rbegin(), rows.rend(), has_stops).base();
    if (end != rows.begin() && end != rows.end() && (end->cells.empty() || end->line > (end - 1)->line + 1)) {
      rows.erase(end, rows.end());
    }
  }

  void check_edge_rows() const {
    if (sheet_.rows.empty()) {
      return;
    }
    const SheetRow& first = sheet_.rows.front();
    if (header_.cells.empty() && (first.counts_up() || 2 * familiar_cells(first) < first.filled().size())) {
      refuse_row(first, add_a_header);
    }
    for (const SheetRow* row : {&first, &sheet_.rows.back()}) {
      const std::vector<std::string_view> cells = row->filled();
      const auto is_lone_number = [&](std::string_view cell) {
        return whole_number_in(cell) && !is_named(cell) && counts_.at(folded(cell)) == std::ranges::count(cells, cell);
      };
      if (familiar_cells(*row) == 0 || std::ranges::all_of(cells, is_lone_number)) {
        refuse_row(*row, "remove it, or add a first column of stop numbers");
      }
    }
  }

  [[noreturn]] void refuse_row(const SheetRow& row, std::string_view fix) const {
    sheet_.fail(row.line, fmt::format("it is not clear whether the row {} holds stops; {}",
                                      in_quotes(fmt::format("{}", fmt::join(row.cells, ","))), fix));
  }

  void check_columns(const std::vector<SheetColumn>& reels) const {
    const bool has_labels = std::ranges::any_of(header_.cells, [&](const auto& cell) { return is_reel_label(cell); });
    for (const SheetColumn& reel : reels) {
      const std::string_view label = header_.at(reel.place);
      const bool has_symbol =
          std::ranges::any_of(reel.cells, [&](const SheetCell& cell) { return is_named(cell.text); });
      const bool has_weights = lower_case(label).find("weight") != std::string::npos;
      if (has_weights || (!is_reel_label(label) && (has_labels || !has_symbol))) {
        sheet_.fail(reel.cells.front().line,
                    fmt::format("column {}, which starts with {}, does not look like a reel of this game; head it "
                                "'Reel N' if it is one, or else remove it (weights go in a file of their own)",
                                reel.place + 1, in_quotes(reel.cells.front().text)));
      }
    }
  }

  // Some programs fill out a short column with such a word, but a stepper may also call its blank "-".
  void check_padding(const std::vector<SheetColumn>& reels) const {
    for (const std::string_view word : {"-", "--", "0", "na", "n/a", "nan", "null", "none", "\\n"}) {
      const auto is_word = [&](const SheetCell& cell) { return folded(cell.text) == word; };
      const SheetCell* padding = nullptr;
      bool is_symbol = is_named(word);
      for (const SheetColumn& reel : reels) {
        const auto first = std::ranges::find_if(reel.cells, is_word);
        padding = first != reel.cells.end() ? &*first : padding;
        is_symbol = is_symbol || !std::all_of(first, reel.cells.end(), is_word);
      }
      const bool ends_every_reel =
          std::ranges::all_of(reels, [&](const SheetColumn& reel) { return is_word(reel.cells.back()); });
      if (padding != nullptr && !is_symbol && !ends_every_reel) {
        sheet_.fail(padding->line, fmt::format("{} could be a symbol or the padding of a short reel; leave the cell "
                                               "empty, or name the symbol in [pays] with a pay of 0",
                                               in_quotes(padding->text)));
      }
    }
  }

  void sort_by_label(std::vector<SheetColumn>& reels) const {
    const auto number = [&](const SheetColumn& reel) {
      const std::string_view label = header_.at(reel.place);
      return whole_number_in(label.substr(label.find_last_not_of("0123456789") + 1));
    };
    if (!std::ranges::all_of(reels, [&](const SheetColumn& reel) { return number(reel).has_value(); })) {
      return;
    }
    std::ranges::sort(reels, {}, number);
    for (std::size_t reel = 1; reel < reels.size(); ++reel) {
      if (number(reels[reel]) != number(reels[reel - 1]).value_or(0) + 1) {
        sheet_.fail(header_.line, fmt::format("{} follows {}; give each reel one column, numbered with no gap",
                                              in_quotes(header_.at(reels[reel].place)),
                                              in_quotes(header_.at(reels[reel - 1].place))));
      }
    }
  }

  void respell(SheetCell& cell) {
    const std::vector<std::string>& known =
        spellings_.try_emplace(folded(cell.text), std::vector{cell.text}).first->second;
    if (known.size() == 1) {
      cell.text = known.front();
    } else if (std::ranges::find(known, cell.text) == known.end()) {
      sheet_.fail(cell.line, fmt::format("{} could be {} or {}; spell it as the game file does", in_quotes(cell.text),
                                         in_quotes(known[0]), in_quotes(known[1])));
    }
  }

  Sheet sheet_;
  std::size_t sheet_width_ = sheet_.width();
  /// Empty unless the header uses words such as "Reel" or "Stop".
  SheetRow header_;
  std::map<std::string, std::vector<std::string>> spellings_;
  std::map<std::string, std::ptrdiff_t> counts_;
};

}  // namespace

std::vector<SheetColumn> reels_in_csv(const NamedText& file, const std::vector<std::string>& named) {
  return ReelFinder(file, named).find();
}

}  // namespace longrun::slot
