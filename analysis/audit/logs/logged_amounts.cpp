#include "analysis/audit/logs/logged_amounts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "analysis/audit/logs/cell_text.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_amount_bytes = 64;
constexpr std::string_view currencies =
    "$|€|£|¥|₹|₩|₽|₱|₺|₪|฿|US$|A$|AU$|C$|CA$|HK$|NZ$|S$|R$|MOP$|R|kr|kr.|Kč|zł|Ft|Fr.|lei|cr|credits|coins|"
    "USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|NZD|HKD|SGD|MOP|SEK|NOK|DKK|PLN|CZK|HUF|RON|BGN|ZAR|BRL|MXN|INR|KRW|PHP|TRY";

struct AmountParts {
  /// These are the digits and their marks.
  std::string_view digits;
  std::string_view currency;
  int exponent = 0;
  bool negative = false;
};

bool is_point_or_comma(char letter) { return letter == '.' || letter == ','; }
char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

// Moves a sign and a currency from the text beside a number into `parts`. False if there is anything else.
bool take_affix(std::string_view affix, AmountParts& parts) {
  if (affix.empty()) {
    return true;
  }
  affix = trimmed(affix);
  for (const std::string_view sign : {"-", "−", "(", ")", "+"}) {
    if (affix.starts_with(sign) || affix.ends_with(sign)) {
      affix = trimmed(affix.substr(affix.starts_with(sign) ? sign.size() : 0, affix.size() - sign.size()));
      parts.negative = parts.negative || sign != "+";
    }
  }
  if (affix.empty()) {
    return true;
  }
  const bool is_first = parts.currency.empty();
  parts.currency = affix;
  return is_first && is_phrase(affix, currencies);
}

std::optional<AmountParts> parts_of_amount(std::string_view text) {
  AmountParts parts;
  if (text.size() > max_amount_bytes) {
    return std::nullopt;
  }
  auto first = static_cast<std::size_t>(std::ranges::find_if(text, is_ascii_digit) - text.begin());
  if (first == text.size()) {
    // Accountants write a dash for nothing.
    parts.digits = "0";
    return text.find('-') != std::string_view::npos && take_affix(text, parts) ? std::optional(parts) : std::nullopt;
  }
  if (first > 0 && is_point_or_comma(text[first - 1]) && (first == 1 || !is_ascii_letter(text[first - 2]))) {
    --first;
  }
  std::size_t end = text.size();
  while (!is_ascii_digit(text[end - 1])) {
    --end;
  }
  parts.digits = text.substr(first, end - first);
  const auto is_e = [](char letter) { return letter == 'e' || letter == 'E'; };
  if (const auto* e = std::ranges::find_if(parts.digits, is_e); e != parts.digits.end()) {
    const auto [stop, error] = std::from_chars(e + (e[1] == '+' ? 2 : 1), parts.digits.end(), parts.exponent);
    if (error != std::errc{} || stop != parts.digits.end() || parts.exponent < -99 || parts.exponent > 99) {
      return std::nullopt;
    }
    parts.digits = {parts.digits.begin(), e};
  }
  return take_affix(text.substr(0, first), parts) && take_affix(text.substr(end), parts) ? std::optional(parts)
                                                                                         : std::nullopt;
}

char mark_shown_by(const AmountParts& parts) {
  const std::string_view digits = parts.digits;
  const std::size_t last = digits.find_last_of(".,");
  if (last == std::string_view::npos) {
    return 0;
  }
  const char mark = digits[last];
  if (digits.find(mark) != last) {
    return other_mark(mark);
  }
  const bool may_mark_thousands =
      digits.size() - last == 4 && last >= 1 && last <= 3 && digits.front() != '0' && parts.exponent == 0;
  return may_mark_thousands ? '\0' : mark;
}

std::size_t thousands_mark_length(std::string_view text, char decimal_mark) {
  if (text.front() == other_mark(decimal_mark)) {
    return 1;
  }
  for (const std::string_view mark : {" ", "'", "_", "’", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89"}) {
    if (text.starts_with(mark)) {
      return mark.size();
    }
  }
  return 0;
}

struct BareDigits {
  std::array<char, max_amount_bytes> digits{};
  int size = 0;
  /// How many of them stand before the decimal mark.
  int whole = 0;
};

// Thousands come in threes, or in India in twos before the last three.
std::optional<BareDigits> bare_digits(std::string_view text, char decimal_mark) {
  BareDigits bare;
  std::string_view whole = text.substr(0, text.find(decimal_mark));
  const std::string_view decimals = text.substr(std::min(text.size(), whole.size() + 1));
  int group = 0;
  bool grouped = false;
  while (!whole.empty()) {
    if (is_ascii_digit(whole.front())) {
      bare.digits[static_cast<std::size_t>(bare.size++)] = whole.front();
      ++group;
      whole.remove_prefix(1);
      continue;
    }
    const std::size_t length = thousands_mark_length(whole, decimal_mark);
    if (length == 0 || group > 3 || group < (grouped ? 2 : 1) || bare.digits[0] == '0') {
      return std::nullopt;
    }
    whole.remove_prefix(length);
    grouped = true;
    group = 0;
  }
  if ((grouped && group != 3) || !std::ranges::all_of(decimals, is_ascii_digit)) {
    return std::nullopt;
  }
  bare.whole = bare.size;
  bare.size += static_cast<int>(decimals.copy(bare.digits.data() + bare.size, decimals.size()));
  return bare;
}

// Floating point leaves tails such as 0.30000000000000004, and the difference of two large meters longer ones, such as
// 1.099999997764826. An amount within a thousandth of a step, from a millionth up to a cent, is that many steps.
std::optional<LoggedAmount> without_noise(LoggedAmount billionths, int decimals) {
  // Some currencies have eight decimals, and their small amounts are not 0.
  const bool may_be_zero = decimals > 8;
  for (LoggedAmount step = 1; step <= logged_cent; step *= 10) {
    const LoggedAmount nearest = (billionths + (500 * step)) / (1000 * step) * step;
    const LoggedAmount error = billionths - (1000 * nearest);
    if (-step <= error && error < step && (nearest > 0 || may_be_zero)) {
      return nearest;
    }
  }
  return std::nullopt;
}

AmountReading amount_from(const AmountParts& parts, char decimal_mark) {
  const std::optional<BareDigits> bare = bare_digits(parts.digits, decimal_mark);
  if (!bare) {
    return {.fault = AmountFault::not_a_number};
  }
  const auto digit = [&](int at) {
    return at >= 0 && at < bare->size ? bare->digits[static_cast<std::size_t>(at)] - '0' : 0;
  };
  const int kept = bare->whole + parts.exponent + 6;
  LoggedAmount value = 0;
  for (int at = 0; at < kept && value <= max_logged_amount; ++at) {
    value = 10 * value + digit(at);
  }
  if (value > max_logged_amount) {
    return {.fault = AmountFault::too_large};
  }
  const int tail = 100 * digit(kept) + 10 * digit(kept + 1) + digit(kept + 2);
  const std::optional<LoggedAmount> meant =
      tail == 0 ? value : without_noise((1000 * value) + tail, bare->size - kept + 6);
  if (!meant || *meant > max_logged_amount) {
    return {.fault = meant ? AmountFault::too_large : AmountFault::too_fine};
  }
  value = *meant;
  if (parts.negative && value != 0) {
    return {.fault = AmountFault::negative};
  }
  return {.value = value, .currency = parts.currency};
}

}  // namespace

AmountReading read_amount(std::string_view text, char decimal_mark) {
  const std::optional<AmountParts> parts = parts_of_amount(text);
  if (!parts) {
    return {.fault = AmountFault::not_a_number};
  }
  const char mark = decimal_mark != 0 ? decimal_mark : mark_shown_by(*parts);
  const AmountReading reading = amount_from(*parts, mark != 0 ? mark : '.');
  if (mark == 0 && reading.fault == AmountFault::none && std::ranges::any_of(parts->digits, is_point_or_comma)) {
    return {.fault = AmountFault::mark_in_doubt};
  }
  return reading;
}

char decimal_mark_shown(std::string_view text) {
  const std::optional<AmountParts> parts = parts_of_amount(text);
  const char mark = parts ? mark_shown_by(*parts) : '\0';
  return mark != 0 && bare_digits(parts->digits, mark) ? mark : '\0';
}

bool is_written_as_amount(std::string_view text) {
  const std::optional<AmountParts> parts = parts_of_amount(text);
  return parts && (bare_digits(parts->digits, '.') || bare_digits(parts->digits, ','));
}

std::optional<std::uint64_t> read_logged_count(std::string_view text, char decimal_mark) {
  AmountReading reading = read_amount(text, decimal_mark);
  if (reading.fault == AmountFault::mark_in_doubt) {
    reading = read_amount(text, text.find('.') == std::string_view::npos ? '.' : ',');
  }
  if (reading.fault != AmountFault::none || !reading.currency.empty() || reading.value % logged_unit != 0) {
    return std::nullopt;
  }
  return static_cast<std::uint64_t>(reading.value / logged_unit);
}

std::optional<unsigned> read_whole_real(std::string_view text) {
  if (text.size() < 3 || !is_ascii_digit(text.front()) || !is_ascii_digit(text.back()) || text.starts_with("00") ||
      text.find_first_of(".,eE") == std::string_view::npos) {
    return std::nullopt;
  }
  const AmountReading reading = read_amount(text, 0);
  if (reading.fault != AmountFault::none || reading.value % logged_unit != 0 || reading.value >= 100 * logged_unit) {
    return std::nullopt;
  }
  return static_cast<unsigned>(reading.value / logged_unit);
}

std::string logged_amount_text(LoggedAmount amount) {
  std::string text = fmt::format("{}.{:06}", amount / logged_unit, static_cast<int>(amount % logged_unit));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') {
    text.pop_back();
  }
  return text;
}

}  // namespace longrun
