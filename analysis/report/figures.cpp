#include "analysis/report/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace longrun {
namespace {

constexpr std::size_t max_short_fraction_length = 29;

int magnitude(double value) { return value == 0 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value)))); }

std::string group_thousands(std::string digits) {
  const std::size_t start = digits.starts_with('-') ? 1 : 0;
  for (std::size_t at = std::min(digits.find('.'), digits.size()); at > start + 3; at -= 3) {
    digits.insert(at - 3, ",");
  }
  return digits;
}

// A value with more than `max_zeros` zeros after the point is shown with a power of ten.
std::string show_significant(double value, int digits, int max_zeros = 11) {
  if (!std::isfinite(value) || magnitude(value) < -1 - max_zeros || magnitude(value) > 17) {
    return fmt::format("{:.{}g}", value, digits);
  }
  std::string text = show_fixed(value, std::max(0, digits - 1 - magnitude(value)));
  if (text.find('.') != std::string::npos) {
    text.erase(text.find_last_not_of('0') + 1);
    text.erase(text.find_last_not_of('.') + 1);
  }
  return text;
}

}  // namespace

std::string show_fixed(double value, int decimals) {
  const std::string digits = fmt::format("{:.{}f}", value, decimals);
  const bool is_negative_zero = digits.starts_with('-') && digits.find_first_not_of("-0.") == std::string::npos;
  return group_thousands(digits.substr(is_negative_zero ? 1 : 0));
}

std::string show_number(double value) { return show_significant(value, 6); }

std::string show_rough(double value) {
  const double unit = std::isfinite(value) ? std::pow(10.0, magnitude(value) - 1) : 1;
  return show_significant(std::round(value / unit) * unit, 2, 6);
}

std::string show_percent(double share) {
  const double percent = 100 * share;
  // A chance that is all but certain must not be shown as certain.
  if (const double gap = 100 - percent; gap > 1e-10 && gap < 1e-4) {
    return show_fixed(percent, 1 - magnitude(gap)) + "%";
  }
  return (percent == 0 || std::abs(percent) >= 0.01 ? show_fixed(percent, 4) : show_significant(percent, 3)) + "%";
}

std::string show_cell(const Cell& cell, Style style) {
  if (const auto* text = std::get_if<std::string>(&cell)) {
    if (style == Style::fraction) {
      return text->size() <= max_shown_fraction_length ? *text : "";
    }
    return style == Style::count ? group_thousands(*text) : *text;
  }
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) {
    return group_thousands(std::to_string(*whole));
  }
  if (const auto* number = std::get_if<double>(&cell)) {
    if (style == Style::p_value) {
      return fmt::format("{:.2g}", *number);
    }
    return style == Style::percent ? show_percent(*number)
                                   : (style == Style::odds ? "1 in " : "") + show_number(*number);
  }
  if (const auto* flag = std::get_if<bool>(&cell)) {
    return *flag ? "yes" : "no";
  }
  return "";
}

bool is_short(const Fraction& fraction) { return fraction.get_str().size() <= max_short_fraction_length; }

}  // namespace longrun
