#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "analysis/report/report_view.hpp"

namespace longrun::html {

/// Any text, made safe for an element or a quoted attribute. All that is not markup passes through here.
std::string escaped(std::string_view text);

/// An element that holds only text. Empty if the text is.
std::string element(std::string_view tag, std::string_view text, std::string_view style_class = "");

/// In a chart of plays, a cell has the colour of its first letter. On a narrow screen, a check's words go under its
/// name.
enum class TableLook : std::uint8_t { plain, chart, checks };

/// A grid as a table that scrolls sideways where the screen is narrow. Empty if it has no rows.
std::string table_of(const Grid& grid, std::string_view name, TableLook look = TableLook::plain);

/// Markup that the reader opens with a click.
std::string folded(std::string_view summary, std::string_view markup);

/// What the grid's headings and labels mean. `table_of` ends with this.
std::string key_of(const Grid& grid);

}  // namespace longrun::html
