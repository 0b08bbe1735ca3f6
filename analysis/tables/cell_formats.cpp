#include "analysis/tables/cell_formats.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "engine/support/text.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_padded_digits = 30;

// Text in quotes or brackets, and a letter after a backslash, an underscore or a star, is shown and not obeyed.
std::string obeyed_letters(std::string_view code) {
  std::string letters;
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else {
      letters += code[at];
    }
  }
  return lower_case(letters);
}

}  // namespace

CellFormat CellFormat::built_in(std::uint64_t id) {
  if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) {
    return {.kind = Kind::time_of_day};
  }
  if ((id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) {
    return {.kind = Kind::date};
  }
  return {.kind = id == 22 ? Kind::date_and_time : Kind::number};
}

CellFormat CellFormat::of_code(std::string_view code) {
  const std::string letters = obeyed_letters(code);
  const bool has_time = letters.find_first_of("hs") != std::string::npos;
  if (letters.find_first_of(has_time ? "yd" : "ymd") != std::string::npos) {
    return {.kind = has_time ? Kind::date_and_time : Kind::date};
  }
  const bool pads = letters.find_first_not_of('0') == std::string::npos && letters.size() <= max_padded_digits;
  return {.kind = has_time ? Kind::time_of_day : Kind::number, .min_digits = pads ? letters.size() : 0};
}

std::string CellFormat::text_of(double value, bool counts_days_from_1904) const {
  constexpr double days_to_year_10000 = 2'958'466;
  if (kind == Kind::number || value < 0 || value >= days_to_year_10000) {
    if (value == std::floor(value) && std::abs(value) < 1e18) {
      return fmt::format("{:0{}}", static_cast<std::int64_t>(value), std::max<std::size_t>(min_digits, 1));
    }
    // With a fourth decimal, 1.125 cannot be taken for thousands.
    const std::string text = fmt::format("{:.15g}", value);
    return text.size() > 4 && text[text.size() - 4] == '.' ? text + '0' : text;
  }
  namespace chrono = std::chrono;
  const chrono::sys_days first_day = counts_days_from_1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / 30;
  const chrono::sys_seconds moment = first_day + chrono::seconds(std::llround(value * 86'400));
  const chrono::year_month_day day(chrono::floor<chrono::days>(moment));
  const chrono::hh_mm_ss clock(moment - chrono::sys_days(day));
  const std::string date = fmt::format("{}-{:02}-{:02}", int(day.year()), unsigned(day.month()), unsigned(day.day()));
  const std::string time =
      fmt::format("{:02}:{:02}:{:02}", clock.hours().count(), clock.minutes().count(), clock.seconds().count());
  if (kind == Kind::date_and_time) {
    return date + 'T' + time;
  }
  return kind == Kind::date ? date : time;
}

}  // namespace longrun
