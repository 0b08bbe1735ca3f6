#pragma once

// Money and counts as spreadsheets write them: "$1,234.50", "1.234,50 EUR", "1 234", "1.5E+3".

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/audit/logs/log_reading.hpp"

namespace longrun {

inline constexpr LoggedAmount max_logged_amount = logged_unit * 1'000'000'000'000'000;

enum class AmountFault : std::uint8_t { none, not_a_number, negative, too_large, too_fine, mark_in_doubt };

struct AmountReading {
  LoggedAmount value = 0;
  AmountFault fault = AmountFault::none;
  /// The currency is as written, and points into the text.
  std::string_view currency;
};

/// `decimal_mark` is '.' or ',', or 0 if the text alone must show it.
AmountReading read_amount(std::string_view text, char decimal_mark);

/// The decimal mark that a number shows its log to use, or 0: "1,5" and "1.234.567" show a comma, "1,234" nothing.
char decimal_mark_shown(std::string_view text);

/// It says whether it is digits and marks, with perhaps a sign and a currency.
bool is_written_as_amount(std::string_view text);

/// A whole number up to 1e15. Unless `decimal_mark` says otherwise, "1,234" and "1.234" are both 1234.
std::optional<std::uint64_t> read_logged_count(std::string_view text, char decimal_mark = 0);

/// A small whole number as programs print real ones: "17.0", "17,00", "1.7e+01".
std::optional<unsigned> read_whole_real(std::string_view text);

/// The text has a decimal point, and no more decimals than it needs.
std::string logged_amount_text(LoggedAmount amount);

}  // namespace longrun
