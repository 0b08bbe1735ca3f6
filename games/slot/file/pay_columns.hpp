#pragma once

// What each column of a pay table holds.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "games/slot/file/sheet_cells.hpp"

namespace longrun::slot {

/// The counts that one pay is for. With no `last`, they go on to the next pay.
struct PaidCounts {
  std::uint64_t first = 0;
  std::optional<std::uint64_t> last;
};

/// It reads "3", "x3", "3 of a kind", "12+" and "8-9".
std::optional<PaidCounts> counts_in(std::string_view cell);

/// Why a cell that `counts_in` reads may mean something else, with the fix. It is empty if there is no doubt.
std::string_view doubt_about_counts(std::string_view cell);

struct PayColumns {
  std::size_t symbols = 0;
  /// A table with a row for each pay has this column. Otherwise the heading of each of `pays` gives its counts.
  std::optional<std::size_t> counts;
  std::vector<std::size_t> pays;
};

/// Takes the header out of the sheet's rows. Refuses a column that might hold pays and is not headed so.
PayColumns take_pay_columns(Sheet& sheet, const std::function<bool(std::string_view)>& is_on_reels);

}  // namespace longrun::slot
