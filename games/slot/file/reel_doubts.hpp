#pragma once

// Tables that would load as reels, and give another game than the one that was meant.

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "games/slot/file/sheet_cells.hpp"

namespace longrun::slot {

/// Refuses columns that an empty one, or titles in `top_rows`, divide into sets, or that are several times
/// `reels_in_rules`. `is_named` says whether a rule names a symbol.
void refuse_sets_side_by_side(const Sheet& sheet, const std::vector<SheetColumn>& reels,
                              std::span<const SheetRow> top_rows, const std::function<bool(std::string_view)>& is_named,
                              std::size_t reels_in_rules);

/// Refuses a code that fills out short reels or marks their ends.
void refuse_padding(const Sheet& sheet, const std::vector<SheetColumn>& reels,
                    const std::function<bool(std::string_view)>& is_named, std::size_t rows);

}  // namespace longrun::slot
