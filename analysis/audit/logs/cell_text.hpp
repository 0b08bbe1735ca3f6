#pragma once

// What the text of a cell is, whatever the game.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace longrun {

using Cells = std::span<const std::string_view>;

/// A cell is empty past the end of its row.
inline std::string_view cell_at(Cells cells, std::size_t column) {
  return column < cells.size() ? cells[column] : std::string_view();
}

/// A table may have a dash where a column has no value.
inline bool is_dash(std::string_view cell) { return cell == "-" || cell == "–" || cell == "—"; }

enum class CellKind : std::uint8_t { empty, number, date_or_time, word };

constexpr bool is_ascii_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_ascii_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

CellKind kind_of_cell(std::string_view cell);

/// Lower case, with one space between words: "WinningNumber" and "winning_number:" give "winning number".
std::string heading_words(std::string_view heading);

/// It says whether one of `phrases`, which are separated by '|', is among words as `heading_words` gives them.
bool has_phrase(std::string_view words, std::string_view phrases);

/// It says whether one of `phrases` is all of the words.
bool is_phrase(std::string_view words, std::string_view phrases);

inline constexpr std::string_view total_labels =
    "total|totals|grand total|subtotal|sub total|sum|summe|gesamt|totale|totaal|somme|suma";

/// It says whether a cell is a label such as "Total:".
bool is_total_label(std::string_view cell);

/// The cells that are not empty, with a space between them.
std::string joined_cells(Cells cells);

}  // namespace longrun
