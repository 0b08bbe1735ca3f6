// The game that tuning starts from, whose reels may be laid out from counts of their symbols.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "analysis/tables/workbook.hpp"
#include "engine/support/text.hpp"
#include "games/slot/file/sheet_cells.hpp"
#include "games/slot/file/strips.hpp"
#include "longrun/engine/wording.hpp"
#include "longrun/games/tune.hpp"

namespace longrun::slot::tune {
namespace {

constexpr std::size_t max_labelled_bytes = std::size_t{1} << 20U;

bool is_label_of_totals(std::string_view cell) {
  constexpr std::array labels{"all symbols", "length", "reel length", "stops", "count"};
  return is_total_heading(cell) || std::ranges::count(labels, lower_case(cell)) > 0;
}

// As in a file of reels, letter case and the composition of accents do not count.
std::string spelt_as_in_rules(std::string_view cell, const std::vector<std::string>& names) {
  const auto like = std::ranges::find(names, caseless(cell), caseless);
  return like != names.end() && std::ranges::count(names, cell) == 0 ? *like : std::string(cell);
}

std::size_t count_in(const Sheet& sheet, const SheetRow& row, std::size_t reel, std::size_t room) {
  const std::optional<std::uint64_t> count = row.at(reel + 1).empty() ? 0 : whole_number_in(row.at(reel + 1));
  if (!count || *count > room) {
    sheet.fail(row.cell(reel + 1),
               fmt::format("{} is no count for reel {}; give a whole number, and at most {} stops a reel",
                           in_quotes(row.at(reel + 1)), reel + 1, with_commas(max_stops)));
  }
  return *count;
}

bool sums_the_reels(const SheetRow& row, const std::vector<GameValue::List>& reels) {
  std::size_t column = 0;
  return std::ranges::all_of(
      reels, [&](const GameValue::List& reel) { return whole_number_in(row.at(++column)) == reel.size(); });
}

GameValue reels_of_sheet(const Sheet& sheet, const std::vector<std::string>& names_in_rules) {
  const auto header =
      std::ranges::find_if(sheet.rows, [](const SheetRow& row) { return number_in_heading(row.at(1)) == 1; });
  // Without numbered headings, a column of totals could not be told from a reel.
  std::size_t reel_count = 0;
  while (header != sheet.rows.end() && number_in_heading(header->at(reel_count + 1)) == reel_count + 1) {
    ++reel_count;
  }
  if (reel_count == 0 ||
      (whole_number_in(header->at(1)) && !header->at(0).empty() && caseless(header->at(0)) != "symbol")) {
    sheet.fail(sheet.rows.front(), "start the counts with a header such as: Symbol,Reel 1,Reel 2,Reel 3");
  }
  std::vector<GameValue::List> reels(reel_count);
  std::set<std::string> symbols;
  for (const SheetRow& row : std::span(header + 1, sheet.rows.end())) {
    const std::string symbol = spelt_as_in_rules(row.at(0), names_in_rules);
    const bool is_named = std::ranges::count(names_in_rules, symbol) > 0;
    const bool may_be_total =
        !is_named && &row == &sheet.rows.back() && symbols.size() > 1 && sums_the_reels(row, reels);
    if (row.cells.empty() || (!is_named && is_label_of_totals(symbol)) || (symbol.empty() && may_be_total)) {
      continue;
    }
    if (symbol.empty() || !symbols.insert(symbol).second) {
      sheet.fail(row.cell(0), "each row starts with a symbol of its own; name it, or join it with its other row");
    }
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      const std::size_t count = count_in(sheet, row, reel, max_stops - reels[reel].size());
      reels[reel].insert(reels[reel].end(), count, symbol);
    }
    if (may_be_total) {
      sheet.fail(row.cell(0), "this row sums the others; label it Total, or move it up if it is a symbol",
                 {sheet.range({0, header->number, reel_count, row.number - 1})});
    }
  }
  if (const auto empty = std::ranges::find_if(reels, &GameValue::List::empty); empty != reels.end()) {
    sheet.fail(header->cell(static_cast<std::size_t>(empty - reels.begin()) + 1),
               fmt::format("reel {} has no stops; give it a count of some symbol", empty - reels.begin() + 1));
  }
  return reels;
}

// Gives reels with each symbol's stops together, from a CSV with a row for each symbol and a column for each reel.
GameValue reels_of_counts(const LabelledText& file, const std::vector<std::string>& names_in_rules) {
  // "#7,2,3,2" counts a symbol, unless it is the row of the symbol 7 turned into a comment.
  const auto is_named = [&](std::string_view cell) { return std::ranges::count(names_in_rules, cell) > 0; };
  const auto has_counts = [&](const SheetRow& row) {
    const std::string_view rest = row.at(0).substr(1);
    return whole_number_in(row.at(1)) && (is_named(row.at(0)) || (!rest.starts_with(' ') && !is_named(rest)));
  };
  return read_table({.file = {.label = file.label, .text = file.text}, .path = file.label, .is_no_comment = has_counts},
                    [&](const Sheet& sheet) { return reels_of_sheet(sheet, names_in_rules); });
}

}  // namespace
}  // namespace longrun::slot::tune

namespace longrun {

LabelledText LabelledText::load(const std::filesystem::path& path, const std::string& encoding) {
  return {.label = path.string(), .text = read_text_or_sheet(path, slot::tune::max_labelled_bytes, encoding).text};
}

GameDefinition game_to_tune(const TuneRequest& request) {
  GameDefinition game = request.game;
  if (game.get("game") != GameValue("slot") && (game.get("game") != GameValue("script") || request.counts)) {
    throw InputError("only a slot has strips to tune, and a game in Lua parameters; give " + option_words("game") +
                     " one of those");
  }
  if (request.counts) {
    game.remove("weights");
    game.remove("reel_sets");
    game.set("reels", slot::tune::reels_of_counts(*request.counts,
                                                  slot::names_in_rules(FileValue::parse(game.to_toml(), "the game"))));
  }
  return game;
}

}  // namespace longrun
