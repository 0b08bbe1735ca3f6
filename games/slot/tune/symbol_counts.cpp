#include "games/slot/tune/symbol_counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/support/text.hpp"
#include "games/slot/file/sheet.hpp"
#include "games/slot/file/strips.hpp"

namespace longrun::slot::tune {

GameValue reels_of_counts(const LabelledText& file) {
  const Sheet sheet({.label = file.label, .text = file.text}, true);
  const auto header =
      std::ranges::find_if(sheet.rows, [](const SheetRow& row) { return number_in_heading(row.at(1)) == 1; });
  // Without numbered headings, a column of totals could not be told from a reel.
  std::size_t reel_count = 0;
  while (header != sheet.rows.end() && number_in_heading(header->at(reel_count + 1)) == reel_count + 1) {
    ++reel_count;
  }
  if (reel_count == 0 ||
      (whole_number_in(header->at(1)) && !header->at(0).empty() && caseless(header->at(0)) != "symbol")) {
    sheet.fail(1, "start the counts with a header such as: Symbol,Reel 1,Reel 2,Reel 3");
  }
  std::vector<GameValue::List> reels(reel_count);
  std::set<std::string_view> symbols;
  for (const SheetRow& row : std::span(header + 1, sheet.rows.end())) {
    if (row.cells.empty() || is_total_heading(row.at(0))) {
      continue;
    }
    if (row.at(0).empty() || !symbols.insert(row.at(0)).second) {
      sheet.fail(row.line, "each row starts with a symbol of its own; name it, or join it with its other row");
    }
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      const std::optional<std::uint64_t> count = row.at(reel + 1).empty() ? 0 : whole_number_in(row.at(reel + 1));
      if (!count || *count > max_stops - reels[reel].size()) {
        sheet.fail(row.line, fmt::format("{} is no count for reel {}; give a whole number, and at most {} stops a reel",
                                         in_quotes(row.at(reel + 1)), reel + 1, with_commas(max_stops)));
      }
      reels[reel].insert(reels[reel].end(), *count, std::string(row.at(0)));
    }
  }
  return reels;
}

}  // namespace longrun::slot::tune
