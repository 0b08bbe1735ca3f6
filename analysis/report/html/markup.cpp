#include "analysis/report/html/markup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace longrun::html {
namespace {

// Longer text than this may wrap, so that a sentence does not push a table off the page.
constexpr std::size_t max_unbroken_cell_length = 32;
// Headings cannot stick to the window while a table scrolls sideways, so there they are repeated.
constexpr std::size_t rows_between_headings = 16;

std::size_t longest_cell(const Grid& grid, std::size_t column) {
  return std::ranges::max_element(grid.rows, {}, [&](const auto& row) { return row[column].size(); })
      ->at(column)
      .size();
}

bool is_prose(const Grid& grid, std::size_t column) {
  return !grid.headings[column].numeric && longest_cell(grid, column) > max_unbroken_cell_length;
}

std::string cell_class(const Grid& grid, std::size_t column) {
  if (grid.headings[column].numeric) {
    return " class=\"n\"";
  }
  return is_prose(grid, column) ? " class=\"prose\"" : "";
}

// The page has no script to measure a table, so the least screen that it fits is judged from its letters, in pixels.
std::string width_class(const Grid& grid) {
  constexpr std::size_t letter = 9;
  constexpr std::size_t padding = 16;
  constexpr std::size_t prose = 210;
  constexpr std::size_t margins = 40;
  std::size_t width = 0;
  for (std::size_t column = 0; column < grid.headings.size(); ++column) {
    std::size_t letters = longest_cell(grid, column);
    std::size_t word = 0;
    for (const char character : grid.headings[column].text) {
      word = character == ' ' ? 0 : word + 1;
      letters = std::max(letters, word);
    }
    width += is_prose(grid, column) ? prose : (letters * letter) + padding;
  }
  // The style sheet has a rule for each of these screens.
  for (const std::size_t screen : {761U, 800U, 900U, 1000U, 1200U, 1400U, 1900U}) {
    if (width + margins <= screen) {
      return fmt::format("fits-{}", screen);
    }
  }
  return "fits-none";
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char character : printable(text)) {
    switch (character) {
      case '&':
        safe += "&amp;";
        break;
      case '<':
        safe += "&lt;";
        break;
      case '>':
        safe += "&gt;";
        break;
      case '"':
        safe += "&quot;";
        break;
      default:
        safe += character;
    }
  }
  return safe;
}

std::string element(std::string_view tag, std::string_view text, std::string_view style_class) {
  const std::string attribute = style_class.empty() ? "" : fmt::format(" class=\"{}\"", style_class);
  return text.empty() ? "" : fmt::format("<{0}{1}>{2}</{0}>\n", tag, attribute, escaped(text));
}

std::string table_of(const Grid& grid, std::string_view name, TableLook look) {
  if (grid.rows.empty()) {
    return "";
  }
  const bool is_chart = look == TableLook::chart;
  std::string markup = fmt::format(
      R"(<div class="scroll {}" role="group" tabindex="0" aria-label="{}"><table{}><thead><tr>)",
      is_chart ? "fits-761" : width_class(grid), escaped(name), look == TableLook::checks ? " class=\"checks\"" : "");
  std::vector<std::string> classes;
  std::string headings_again;
  for (const Grid::Heading& heading : grid.headings) {
    classes.push_back(is_chart && !classes.empty() ? " class=\"play\"" : cell_class(grid, classes.size()));
    markup += heading.text.empty() ? "<td></td>"
                                   : fmt::format("<th scope=\"col\"{}>{}</th>", classes.back(), escaped(heading.text));
    headings_again += fmt::format("<td{}>{}</td>", classes.back(), escaped(heading.text));
  }
  markup += "</tr></thead><tbody>\n";
  std::size_t place = 0;
  for (const std::vector<std::string>& row : grid.rows) {
    if (look != TableLook::checks && place > 0 && place % rows_between_headings == 0 && place + 4 < grid.rows.size()) {
      markup += fmt::format("<tr class=\"again\" aria-hidden=\"true\">{}</tr>\n", headings_again);
    }
    ++place;
    bool failed = false;
    std::string cells;
    for (std::size_t i = 0; i < row.size(); ++i) {
      failed = failed || (grid.headings[i].text == "Verdict" && row[i] == "FAIL");
      const std::string cell = is_chart ? fmt::format(" class=\"play {}\"", escaped(row[i].substr(0, 1))) : classes[i];
      cells += i == 0 ? fmt::format("<th scope=\"row\"{}>{}</th>", classes[i], escaped(row[i]))
                      : fmt::format("<td{}>{}</td>", cell, escaped(row[i]));
    }
    markup += fmt::format("<tr{}>{}</tr>\n", failed ? " class=\"failed\"" : "", cells);
  }
  return markup + "</tbody></table></div>\n" + key_of(grid);
}

std::string key_of(const Grid& grid) { return element("p", fmt::format("{}", fmt::join(grid.meanings, " ")), "key"); }

std::string folded(std::string_view summary, std::string_view markup) {
  return markup.empty() ? "" : fmt::format("<details><summary>{}</summary>\n{}</details>\n", escaped(summary), markup);
}

}  // namespace longrun::html
