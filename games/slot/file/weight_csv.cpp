#include "games/slot/file/weight_csv.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/file/sheet.hpp"

namespace longrun::slot {

std::vector<std::vector<std::uint32_t>> weights_in_csv(const NamedText& file, const std::vector<Strip>& strips) {
  Sheet sheet(file, true);
  sheet.drop_totals();
  std::vector<SheetRow>& rows = sheet.rows;
  // A weight is never left empty, so an empty row cannot be a stop.
  std::erase_if(rows, [](const SheetRow& row) { return row.cells.empty(); });
  const auto has_number = [](const SheetRow& row) {
    return std::ranges::any_of(row.cells, [](std::string_view cell) { return whole_number_in(cell).has_value(); });
  };
  rows.erase(std::ranges::find_if(rows.rbegin(), rows.rend(), has_number).base(), rows.end());
  rows.erase(rows.begin(), std::ranges::find_if(rows, [&](const SheetRow& row) {
               return row.filled().size() >= strips.size() && whole_number_in(row.filled().front());
             }));
  if (rows.empty()) {
    sheet.fail(1, fmt::format("no row has weights for {}; give each reel a column of whole numbers",
                              counted(strips.size(), "reel")));
  }
  if (rows.size() == std::ranges::max_element(strips, {}, &Strip::size)->size() + 1 && rows.front().counts_up()) {
    rows.erase(rows.begin());
  }
  if (rows.front().filled().size() == strips.size() + 1) {
    sheet.take_stop_numbers(sheet.first_column());
  }

  std::vector<std::vector<std::uint32_t>> weights;
  for (const SheetColumn& column : sheet.columns()) {
    weights.emplace_back();
    for (const SheetCell& cell : column.cells) {
      const std::uint64_t weight = whole_number_in(cell.text).value_or(UINT64_MAX);
      if (weight > UINT32_MAX) {
        sheet.fail(cell.line, fmt::format("{} is not a weight; write a whole number from 0 to {}, in digits alone",
                                          in_quotes(cell.text), with_commas(UINT32_MAX)));
      }
      weights.back().push_back(static_cast<std::uint32_t>(weight));
    }
  }
  return weights;
}

}  // namespace longrun::slot
