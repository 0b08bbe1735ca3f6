#pragma once

#include <string>
#include <string_view>

#include "analysis/report/report_view.hpp"

namespace longrun::html {

/// Any text, made safe for an element or a quoted attribute. All that is not markup passes through here.
std::string escaped(std::string_view text);

/// An element that holds only text. Empty if the text is.
std::string element(std::string_view tag, std::string_view text, std::string_view style_class = "");

/// A grid as a table that scrolls sideways where the screen is narrow. Empty if it has no rows.
/// In a chart of plays, a cell has the colour of its first letter.
std::string table_of(const Grid& grid, std::string_view name, bool is_chart = false);

/// Markup that the reader opens with a click.
std::string folded(std::string_view summary, std::string_view markup);

}  // namespace longrun::html
