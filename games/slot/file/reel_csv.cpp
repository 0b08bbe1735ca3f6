#include "games/slot/file/csv_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/support/text.hpp"
#include "games/slot/file/reel_doubts.hpp"
#include "games/slot/file/sheet_cells.hpp"
#include "games/slot/model/strip.hpp"

namespace longrun::slot {
namespace {

constexpr std::ptrdiff_t max_title_rows = 20;
constexpr std::string_view add_a_header = "put a header above the stops, as in Stop,Reel 1,Reel 2,Reel 3";

class ReelFinder {
 public:
  ReelFinder(Sheet sheet, const ReelContext& context) : sheet_(std::move(sheet)), context_(context) {
    for (const std::string& name : context.named) {
      spellings_[folded_cell(name)].push_back(name);
    }
  }

  std::vector<SheetColumn> find() {
    const std::vector<SheetRow> top_rows(sheet_.rows.begin(),
                                         sheet_.rows.begin() + std::min(std::ssize(sheet_.rows), max_title_rows));
    sheet_.drop_totals();
    take_header();
    sheet_.drop_remarks();
    refuse_symbol_counts();
    if (const std::optional<std::size_t> column = stop_column()) {
      refuse_unnumbered_first_stop(*column);
      sheet_.take_stop_numbers(*column);
    } else {
      count_cells();
      drop_notes();
      check_edge_rows();
    }
    std::vector<SheetColumn> reels = sheet_.columns();
    if (reels.empty()) {
      sheet_.fail(
          top_rows.front(),
          "no symbol of the game's rules was found; give one reel a column, separated by commas, semicolons or tabs");
    }
    const auto is_symbol = [&](std::string_view cell) { return is_named(cell) || context_.is_in_script(cell); };
    if (context_.asks_in_doubt) {
      refuse_sets_side_by_side(sheet_, reels, top_rows, is_symbol, context_.window.reels);
    }
    if (reels.size() > max_reels) {
      sheet_.fail(reels[max_reels].cells.front(),
                  fmt::format("there are {}, and a game has at most {} reels; put each reel in one column",
                              counted(reels.size(), "column"), max_reels));
    }
    check_columns(reels);
    if (context_.asks_in_doubt) {
      refuse_padding(sheet_, reels, is_symbol, context_.window.rows);
    }
    sheet_.sort_by_heading(reels);
    for (SheetColumn& reel : reels) {
      std::ranges::for_each(reel.cells, [&](SheetCell& cell) { respell(cell); });
    }
    return reels;
  }

 private:
  [[nodiscard]] bool is_named(std::string_view cell) const { return spellings_.contains(folded_cell(cell)); }
  [[nodiscard]] bool is_reel_label(std::string_view cell) const { return is_reel_heading(cell) && !is_named(cell); }
  [[nodiscard]] bool is_stop_label(std::string_view cell) const { return is_stop_heading(cell) && !is_named(cell); }
  [[nodiscard]] bool is_header(const SheetRow& row) const {
    const std::vector<std::string_view> cells = row.filled();
    const auto labels = std::ranges::count_if(cells, [&](std::string_view cell) { return is_reel_label(cell); });
    return labels > 1 || (!cells.empty() && (is_stop_label(cells.front()) || (labels == 1 && sheet_width_ <= 2)));
  }
  // A symbol that no rule names, such as a blank, is known by coming up again.
  [[nodiscard]] std::size_t familiar_cells(const SheetRow& row) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        row.filled(), [&](std::string_view cell) { return is_named(cell) || counts_.at(folded_cell(cell)) > 1; }));
  }

  void count_cells() {
    for (const SheetRow& row : sheet_.rows) {
      std::ranges::for_each(row.filled(), [&](std::string_view cell) { ++counts_[folded_cell(cell)]; });
    }
  }

  void take_header() {
    std::vector<SheetRow>& rows = sheet_.rows;
    auto body = rows.begin();
    bool seen_stops = false;
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      if (is_header(*row)) {
        if (seen_stops) {
          const auto label = std::ranges::find_if(
              row->cells, [&](const auto& cell) { return is_reel_label(cell) || is_stop_label(cell); });
          sheet_.fail(row->cell(static_cast<std::size_t>(label - row->cells.begin())),
                      "this header comes below some stops; give one table, with one reel a column");
        }
        sheet_.header = *row;
        has_header_words_ = true;
        body = row + 1;
      } else if (!seen_stops) {
        const auto named = std::ranges::count_if(row->filled(), [&](std::string_view cell) { return is_named(cell); });
        seen_stops = named > (sheet_width_ > 2 ? 1 : 0);
      }
    }
    rows.erase(rows.begin(), std::find_if(body, rows.end(), [](const SheetRow& row) { return !row.cells.empty(); }));
  }

  // A PAR sheet's table of counts lists each symbol once, with nothing but numbers beside it.
  void refuse_symbol_counts() const {
    const std::size_t column = sheet_.first_column();
    const std::string_view heading = sheet_.header.at(column);
    std::set<std::string> listed;
    std::set<std::string> beside;
    for (const SheetRow& row : sheet_.rows) {
      const std::vector<std::string_view> cells = row.filled();
      if (cells.size() > 1 && !row.at(column).empty() && std::all_of(cells.begin() + 1, cells.end(), whole_number_in)) {
        if (!listed.insert(folded_cell(cells.front())).second) {
          return;
        }
        std::transform(cells.begin() + 1, cells.end(), std::inserter(beside, beside.end()), folded_cell);
      }
    }
    if (listed.size() < 2 || 2 * listed.size() <= sheet_.rows.size() || number_in_heading(heading) ||
        lower_case(heading).starts_with("stop") || lower_case(heading).starts_with("pos")) {
      return;
    }
    const auto named = std::ranges::count_if(listed, [&](const std::string& cell) { return is_named(cell); });
    const auto named_beside = std::ranges::count_if(beside, [&](const std::string& cell) { return is_named(cell); });
    const auto unnamed_beside = std::ssize(beside) - named_beside;
    // Stop numbers outnumber the symbols, and reels hold the game's symbols and few others.
    const bool is_mostly_named = 2 * named > std::ssize(listed);
    const bool has_strangers =
        !std::ranges::includes(listed, beside) && (is_mostly_named || unnamed_beside > named_beside + 3);
    if (named > 0 && (is_reel_label(heading) || has_strangers || named > (is_mostly_named ? 1 : 2) * named_beside)) {
      sheet_.fail(sheet_.rows.front().cell(column),
                  fmt::format("{} lists each symbol once, so this looks like a table of symbol counts; give each "
                              "reel's stops in order under a header such as Stop,Reel 1,Reel 2, or list the symbols "
                              "once in 'reels' and give their counts as 'weights'",
                              sheet_.describe(column)));
    }
  }

  [[nodiscard]] std::optional<std::size_t> stop_column() const {
    const auto label = std::ranges::find_if(sheet_.header.cells, [&](const auto& cell) { return is_stop_label(cell); });
    if (label != sheet_.header.cells.end()) {
      return static_cast<std::size_t>(label - sheet_.header.cells.begin());
    }
    const std::size_t column = sheet_.first_column();
    if (is_reel_label(sheet_.header.at(column))) {
      return std::nullopt;
    }
    std::vector<std::uint64_t> numbers;
    std::set<std::string> elsewhere;
    for (const SheetRow& row : sheet_.rows) {
      if (const std::optional<std::uint64_t> number = whole_number_in(row.at(column))) {
        numbers.push_back(*number);
        for (std::size_t other = column + 1; other < row.cells.size(); ++other) {
          elsewhere.insert(folded_cell(row.at(other)));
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
      sheet_.fail(sheet_.rows.front().cell(column),
                  fmt::format("{} could be stop numbers or a reel; {}", sheet_.describe(column), add_a_header));
    }
    return could_be_symbols ? std::nullopt : std::optional(column);
  }

  // It would pass for a title above stops that are numbered from 1.
  void refuse_unnumbered_first_stop(std::size_t column) const {
    const auto first = std::ranges::find_if(
        sheet_.rows, [&](const SheetRow& row) { return whole_number_in(row.at(column)).has_value(); });
    if (has_header_words_ && first != sheet_.rows.begin() && first != sheet_.rows.end() &&
        std::ranges::any_of((first - 1)->filled(), [&](std::string_view cell) { return is_named(cell); })) {
      refuse_row(*(first - 1), "give it a number in " + sheet_.describe(column) + ", or remove it");
    }
  }

  // This drops titles and a header in other words above the stops, and notes that an empty row separates from them.
  void drop_notes() {
    std::vector<SheetRow>& rows = sheet_.rows;
    const auto has_stops = [&](const SheetRow& row) { return familiar_cells(row) > 0; };
    if (!has_header_words_) {
      auto first = std::ranges::find_if(rows, has_stops);
      if (first != rows.end() && first->counts_up() && familiar_cells(*first) < first->filled().size()) {
        first = std::find_if(first + 1, rows.end(), has_stops);
      }
      if (first != rows.begin() && first != rows.end() && first->filled().size() == 1) {
        refuse_row(*(first - 1), add_a_header);
      }
      sheet_.drop_rows_above(first);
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
    if (!has_header_words_ && (first.counts_up() || 2 * familiar_cells(first) < first.filled().size())) {
      refuse_row(first, add_a_header);
    }
    for (const SheetRow* row : {&first, &sheet_.rows.back()}) {
      const std::vector<std::string_view> cells = row->filled();
      const auto is_lone_number = [&](std::string_view cell) {
        return whole_number_in(cell) && !is_named(cell) &&
               counts_.at(folded_cell(cell)) == std::ranges::count(cells, cell);
      };
      if (familiar_cells(*row) == 0 || std::ranges::all_of(cells, is_lone_number)) {
        refuse_row(*row, "remove it, or add a first column of stop numbers");
      }
    }
  }

  [[noreturn]] void refuse_row(const SheetRow& row, std::string_view fix) const {
    sheet_.fail(row, fmt::format("it is not clear whether the row {} holds stops; {}",
                                 in_quotes(fmt::format("{}", fmt::join(row.cells, ","))), fix));
  }

  void check_columns(const std::vector<SheetColumn>& reels) const {
    const bool has_labels =
        std::ranges::any_of(sheet_.header.cells, [&](const auto& cell) { return is_reel_label(cell); });
    for (const SheetColumn& reel : reels) {
      const std::string_view label = sheet_.header.at(reel.place);
      const bool has_symbol =
          std::ranges::any_of(reel.cells, [&](const SheetCell& cell) { return is_named(cell.text); });
      const bool has_weights = lower_case(label).find("weight") != std::string::npos;
      if (has_weights || (!is_reel_label(label) && (has_labels || !has_symbol))) {
        sheet_.fail(reel.cells.front(),
                    fmt::format("{}, which starts with {}, does not look like a reel of this game; head it "
                                "'Reel N' if it is one, or else remove it (weights go in a file of their own)",
                                sheet_.describe(reel.place), in_quotes(reel.cells.front().text)));
      }
    }
  }

  void respell(SheetCell& cell) {
    const std::vector<std::string>& known =
        spellings_.try_emplace(folded_cell(cell.text), std::vector{cell.text}).first->second;
    if (known.size() == 1) {
      cell.text = known.front();
    } else if (std::ranges::find(known, cell.text) == known.end()) {
      sheet_.fail(cell, fmt::format("{} could be {} or {}; spell it as the game file does", in_quotes(cell.text),
                                    in_quotes(known[0]), in_quotes(known[1])));
    }
  }

  Sheet sheet_;
  const ReelContext& context_;
  std::size_t sheet_width_ = sheet_.width();
  /// It says whether the header uses words such as "Reel" or "Stop".
  bool has_header_words_ = false;
  std::map<std::string, std::vector<std::string>> spellings_;
  std::map<std::string, std::ptrdiff_t> counts_;
};

}  // namespace

std::vector<SheetColumn> reels_in_csv(const NamedText& file, const std::string& path, const ReelContext& context) {
  // Once one symbol starts with '#', any may. Otherwise a stop that does is known by standing on another reel too.
  const bool has_comments =
      std::ranges::none_of(context.named, [](const std::string& name) { return name.starts_with('#'); });
  std::optional<std::set<std::string>> elsewhere;
  const auto holds_stops = [&](const SheetRow& row) {
    if (has_comments && !elsewhere) {
      elsewhere = cells_in(file, Comments::left_out);
    }
    return !elsewhere || (row.filled().size() > 1 && elsewhere->contains(caseless(row.at(0))));
  };
  const auto has_named_symbol = [&](const std::vector<SheetColumn>& reels) {
    return context.named.empty() || std::ranges::any_of(reels.front().cells, [&](const SheetCell& cell) {
             return std::ranges::count(context.named, cell.text) > 0;
           });
  };
  return read_table(
      {.file = file, .path = path, .is_no_comment = holds_stops},
      [&](Sheet sheet) { return ReelFinder(std::move(sheet), context).find(); }, has_named_symbol);
}

}  // namespace longrun::slot
