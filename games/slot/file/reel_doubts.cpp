#include "games/slot/file/reel_doubts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t min_reels_of_set = 3;
// On shorter reels, a symbol may well stand at the last stop alone.
constexpr std::size_t min_stops_for_odd_last = 10;

using ReelSets = std::vector<std::span<const SheetColumn>>;

// A spacer may stand between every two reels, so the sets part only at the wider gaps.
ReelSets sets_between_gaps(const Sheet& sheet, std::span<const SheetColumn> reels) {
  const auto gap_before = [&](std::size_t reel) {
    const bool has_notes = is_remark_heading(sheet.header.at(reels[reel].place - 1));
    return reels[reel].place - reels[reel - 1].place - (has_notes ? 1U : 0U);
  };
  std::size_t narrowest = SIZE_MAX;
  for (std::size_t reel = 1; reel < reels.size(); ++reel) {
    narrowest = std::min(narrowest, gap_before(reel));
  }
  ReelSets sets;
  for (std::size_t start = 0, reel = 1; reel <= reels.size(); ++reel) {
    if (reel == reels.size() || gap_before(reel) > narrowest) {
      sets.push_back(reels.subspan(start, reel - start));
      start = reel;
    }
  }
  return sets;
}

// Either each set has a title of its own, at its left or over its middle, or the reels' headings start again.
bool titles_sets_of(const SheetRow& row, std::span<const SheetColumn> reels, std::size_t size) {
  const auto above = [&](std::size_t reel) { return row.at(reels[reel].place); };
  std::size_t indent = 0;
  while (indent + 1 < size && above(indent).empty()) {
    ++indent;
  }
  bool has_titles = true;
  bool repeats = above(0) != above(1);
  for (std::size_t reel = 0; reel < reels.size(); ++reel) {
    const std::string_view title = above(reel - (reel % size) + indent);
    has_titles = has_titles && !title.empty() && (above(reel).empty() || above(reel) == title) &&
                 (reel < size || title != above(indent));
    repeats = repeats && !above(reel).empty() && above(reel) == above(reel % size);
  }
  return has_titles || repeats;
}

// Headings that come up once for each set pass for stops, but no rule names them and no other stop has them.
bool starts_with_headings(std::span<const SheetColumn> reels, const std::function<bool(std::string_view)>& is_named) {
  std::set<std::string_view> firsts;
  for (const SheetColumn& reel : reels) {
    firsts.insert(reel.cells.front().text);
  }
  const auto is_first = [&](const SheetCell& cell) { return firsts.contains(cell.text); };
  return std::ranges::none_of(firsts, is_named) && std::ranges::all_of(reels, [&](const SheetColumn& reel) {
           return reel.cells.size() > 1 && std::ranges::count_if(reel.cells, is_first) == 1;
         });
}

ReelSets sets_of_size(std::span<const SheetColumn> reels, std::size_t size) {
  ReelSets sets;
  for (std::size_t start = 0; size >= min_reels_of_set && reels.size() % size == 0 && start < reels.size();
       start += size) {
    sets.push_back(reels.subspan(start, size));
  }
  return sets;
}

ReelSets sets_under_titles(std::span<const SheetColumn> reels, std::span<const SheetRow> top_rows,
                           std::uint64_t first_row_of_stops) {
  for (std::size_t size = min_reels_of_set; 2 * size <= reels.size(); ++size) {
    if (reels.size() % size == 0 && std::ranges::any_of(top_rows, [&](const SheetRow& row) {
          return row.number < first_row_of_stops && titles_sets_of(row, reels, size);
        })) {
      return sets_of_size(reels, size);
    }
  }
  return {};
}

std::size_t stops_of_longest(std::span<const SheetColumn> reels) {
  return std::ranges::max_element(reels, {}, [](const SheetColumn& reel) { return reel.cells.size(); })->cells.size();
}

// The header comes along if there is one, as it may give the reels' order.
CellRange range_of_stops(const Sheet& sheet, std::span<const SheetColumn> reels, std::size_t stops) {
  const auto longest = std::ranges::find_if(reels, [&](const SheetColumn& reel) { return reel.cells.size() >= stops; });
  return sheet.range({reels.front().place,
                      sheet.header.cells.empty() ? longest->cells.front().row : sheet.header.number, reels.back().place,
                      longest->cells[stops - 1].row});
}

std::string word_in_stop(const SheetCell& cell) { return folded_cell(cell.text); }

bool is_end_mark(std::string_view word) {
  constexpr std::array marks{"end", "eof", "eol", "eor", "stop", "<end>", "[end]", "#end"};
  return std::ranges::count(marks, word) > 0;
}

bool is_filler(std::string_view word) {
  constexpr std::array fillers{"0",    "99",     "999",    "9999",  "na",   "n/a", "nan",
                               "null", "nil",    "none",   "empty", "void", "pad", "padding",
                               "fill", "filler", "unused", "false", "\\n",  "–",   "—"};
  return std::ranges::count(fillers, word) > 0 || word.find_first_not_of("xz-_.*#?") == std::string_view::npos;
}

// It says whether each symbol's stops all stand together.
bool is_sorted_by_symbol(const SheetColumn& reel) {
  std::set<std::string_view> seen;
  for (std::size_t stop = 0; stop < reel.cells.size(); ++stop) {
    if (!seen.insert(reel.cells[stop].text).second && reel.cells[stop].text != reel.cells[stop - 1].text) {
      return false;
    }
  }
  return true;
}

struct ReelShape {
  std::size_t stops = 0;
  // Padding brings every reel to one length.
  bool is_level = false;
  // Some symbol has to end sorted reels, so that alone shows nothing.
  bool is_sorted = false;
  // With one row in view, the order of the stops does not matter.
  bool has_one_row = false;
};

// `runs` holds how often the word ends each reel. A symbol that pays nothing may do that too, so both the word and the
// shape count.
bool looks_like_padding(std::string_view word, const std::set<std::size_t>& runs, const ReelShape& shape) {
  const bool spares_a_reel = runs.contains(0);
  const std::size_t longest_run = *runs.rbegin();
  if (is_end_mark(word) || (word.starts_with('-') && whole_number_in(word.substr(1))) ||
      (spares_a_reel && (is_filler(word) || (shape.is_level && longest_run > 1)))) {
    return true;
  }
  if (has_word(word, {"blank", "bl", "blk", "ghost", "space", "miss", "lose"}) &&
      (shape.has_one_row || longest_run == 1)) {
    // Blanks are usual stops, so they are in doubt only if they bring reels of different lengths to one.
    return shape.is_level && runs.size() > 1 &&
           (spares_a_reel ? shape.stops >= min_stops_for_odd_last : !shape.is_sorted);
  }
  if (longest_run > 1) {
    return shape.is_level && (is_filler(word) || !shape.is_sorted);
  }
  // A word that stands once may mark the ends, or fill out reels that are one stop short.
  return !shape.is_sorted && (shape.stops >= min_stops_for_odd_last ? shape.is_level || !spares_a_reel
                                                                    : is_filler(word) && !shape.is_level);
}

// Whatever is left below such a mark is no stop either.
void refuse_end_marks(const Sheet& sheet, const std::vector<SheetColumn>& reels,
                      const std::function<bool(std::string_view)>& is_named) {
  const std::vector<SheetCell>& stops = reels.front().cells;
  const auto mark = std::ranges::find_if(stops, is_end_mark, word_in_stop);
  if (mark != stops.end() && !is_named(mark->text) && std::ranges::all_of(reels, [&](const SheetColumn& reel) {
        return std::ranges::count(reel.cells, word_in_stop(*mark), word_in_stop) == 1;
      })) {
    sheet.fail(*mark, fmt::format("{} could be a symbol or the end of each reel; empty those cells and the ones below "
                                  "them, or name the symbol in [pays] with a pay of 0",
                                  in_quotes(mark->text)));
  }
}

// It gives nothing if the word stands among the stops too.
std::set<std::size_t> runs_at_ends(const std::vector<SheetColumn>& reels, const std::string& word) {
  const auto is_word = [&](const SheetCell& cell) { return word_in_stop(cell) == word; };
  std::set<std::size_t> runs;
  for (const SheetColumn& reel : reels) {
    const auto first = std::ranges::find_if(reel.cells, is_word);
    if (!std::all_of(first, reel.cells.end(), is_word)) {
      return {};
    }
    runs.insert(static_cast<std::size_t>(reel.cells.end() - first));
  }
  return runs;
}

}  // namespace

void refuse_sets_side_by_side(const Sheet& sheet, const std::vector<SheetColumn>& reels,
                              std::span<const SheetRow> top_rows, const std::function<bool(std::string_view)>& is_named,
                              std::size_t reels_in_rules) {
  std::set<std::uint64_t> numbers;
  for (const SheetColumn& reel : reels) {
    if (const std::optional<std::uint64_t> number = number_in_heading(sheet.header.at(reel.place))) {
      numbers.insert(*number);
    }
  }
  const bool is_numbered = numbers.size() == reels.size();
  const bool has_headings = starts_with_headings(reels, is_named);
  const std::uint64_t first_row_of_stops = reels.front().cells[has_headings ? 1 : 0].row;
  ReelSets sets = sets_between_gaps(sheet, reels);
  sets = sets.size() > 1 ? sets : sets_under_titles(reels, top_rows, first_row_of_stops);
  sets = sets.size() > 1 || is_numbered ? sets : sets_of_size(reels, reels_in_rules);
  // Numbers that run on make one set, unless both the layout and the rules speak against them.
  if (sets.size() > 1 && (!is_numbered || sets.front().size() == reels_in_rules)) {
    std::vector<CellRange> parts;
    for (const std::span<const SheetColumn> set : sets) {
      parts.push_back(range_of_stops(sheet, set, stops_of_longest(set)));
      // A title that is repeated over each reel would pass for stops again.
      if (has_headings && set.front().cells.front().text == set.back().cells.front().text) {
        parts.back().first_row = first_row_of_stops;
      }
    }
    sheet.fail(
        sets[1].front().cells.front(),
        fmt::format("another table seems to start here; if these columns are all one set of reels, {}",
                    is_numbered ? "remove the gap or the titles that part them" : "head them Reel 1, Reel 2 and so on"),
        parts);
  }
}

void refuse_padding(const Sheet& sheet, const std::vector<SheetColumn>& reels,
                    const std::function<bool(std::string_view)>& is_named, std::size_t rows) {
  const std::size_t stops = stops_of_longest(reels);
  const ReelShape shape{
      .stops = stops,
      .is_level = std::ranges::all_of(reels, [&](const SheetColumn& reel) { return reel.cells.size() == stops; }),
      .is_sorted = std::ranges::all_of(reels, is_sorted_by_symbol),
      .has_one_row = rows == 1};
  for (const SheetColumn& reel : reels) {
    if (is_named(reel.cells.back().text)) {
      continue;
    }
    const std::string word = word_in_stop(reel.cells.back());
    const std::set<std::size_t> runs = runs_at_ends(reels, word);
    if (runs.empty() || !looks_like_padding(word, runs, shape)) {
      continue;
    }
    const SheetCell& first = *std::ranges::find(reel.cells, word, word_in_stop);
    const bool fills_whole_rows = shape.is_level && runs.size() == 1 && *runs.begin() < stops;
    sheet.fail(
        first,
        fmt::format("{} could be a symbol or the padding of a short reel, in {}; empty those cells, or name the "
                    "symbol in [pays] with a pay of 0",
                    in_quotes(first.text), sheet.describe(reel.place)),
        fills_whole_rows ? std::vector{range_of_stops(sheet, reels, stops - *runs.begin())} : std::vector<CellRange>());
  }
  refuse_end_marks(sheet, reels, is_named);
}

}  // namespace longrun::slot
