#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace longrun {

/// What a workbook's number format changes of a cell's meaning. Rounding, currencies and percentages change nothing.
class CellFormat {
 public:
  static CellFormat built_in(std::uint64_t id);
  /// From a code such as "yyyy-mm-dd" or "00".
  static CellFormat of_code(std::string_view code);

  /// Numbers have the 15 digits that a spreadsheet keeps, and dates are as in ISO 8601.
  [[nodiscard]] std::string text_of(double value, bool counts_days_from_1904) const;

 private:
  enum class Kind : std::uint8_t { number, date, time_of_day, date_and_time, duration };

  /// A code has sections between semicolons, and the first whose condition holds shows the number.
  struct Section {
    [[nodiscard]] bool holds_for(double value) const;

    /// It is "<", "<=", "=", "<>", ">=" or ">". With none, the section takes any number.
    std::string comparison;
    double bound = 0;
    /// The digits that are shown whatever the number is, before its own.
    std::string fixed_digits;
    /// How many of the number's digits are shown at least, or 0 if the number is not shown.
    std::size_t min_digits = 1;
  };

  [[nodiscard]] std::string text_of_whole(double value) const;

  Kind kind_ = Kind::number;
  /// They matter since a format such as "00" is how a sheet tells the bin 00 from 0.
  std::vector<Section> sections_;
};

}  // namespace longrun
