#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace longrun {

/// What a workbook's number format changes of a cell's meaning. Rounding, currencies and percentages change nothing.
struct CellFormat {
  enum class Kind : std::uint8_t { number, date, time_of_day, date_and_time };

  static CellFormat built_in(std::uint64_t id);
  /// From a code such as "yyyy-mm-dd" or "00".
  static CellFormat of_code(std::string_view code);

  /// Numbers have the 15 digits that a spreadsheet keeps, and dates are as in ISO 8601.
  [[nodiscard]] std::string text_of(double value, bool counts_days_from_1904) const;

  Kind kind = Kind::number;
  /// The format "00" is how a sheet tells the bin 00 from 0.
  std::size_t min_digits = 0;
};

}  // namespace longrun
