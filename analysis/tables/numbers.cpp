#include "analysis/tables/numbers.hpp"

#include <string>

#include "engine/support/text.hpp"

namespace longrun {
namespace {

constexpr std::size_t max_number_digits = 10'000;
constexpr std::size_t max_exponent_digits = 3;

bool take(std::string_view& text, std::string_view any_of) {
  const bool found = !text.empty() && any_of.find(text.front()) != std::string_view::npos;
  text.remove_prefix(found ? 1 : 0);
  return found;
}

std::string take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return std::string(digits);
}

int take_sign(std::string_view& text) {
  if (take(text, "-")) {
    return -1;
  }
  take(text, "+");
  return 1;
}

Fraction power_of_ten(int exponent) {
  Integer power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, static_cast<unsigned long>(std::abs(exponent)));
  return exponent < 0 ? ratio(1, power) : Fraction(power);
}

// Commas must mark thousands, since "1,5" may be a decimal comma. Underscores may stand between any digits.
std::optional<std::string> without_group_marks(std::string_view text) {
  std::string plain = take_digits(text);
  const bool may_have_commas = !plain.empty() && plain.size() <= 3 && plain.front() != '0';
  while (!plain.empty() && (text.starts_with(',') || text.starts_with('_'))) {
    const bool comma = text.starts_with(',');
    text.remove_prefix(1);
    const std::string group = take_digits(text);
    if (group.empty() || (comma && (!may_have_commas || group.size() != 3))) {
      return std::nullopt;
    }
    plain += group;
  }
  return plain + std::string(text);
}

}  // namespace

std::optional<Decimal> parse_decimal(std::string_view text) {
  text = trimmed(text);
  const int sign = take_sign(text);
  const std::string whole = take_digits(text);
  const std::string decimals = take(text, ".") ? take_digits(text) : "";
  if ((whole.empty() && decimals.empty()) || whole.size() + decimals.size() > max_number_digits) {
    return std::nullopt;
  }
  int exponent = -static_cast<int>(decimals.size());
  if (take(text, "eE")) {
    const int exponent_sign = take_sign(text);
    const std::string digits = take_digits(text);
    if (digits.empty() || digits.size() > max_exponent_digits) {
      return std::nullopt;
    }
    exponent += exponent_sign * std::stoi(digits);
  }
  if (trimmed(text) == "%") {
    exponent -= 2;
  } else if (!text.empty()) {
    return std::nullopt;
  }
  const Fraction last_digit = power_of_ten(exponent);
  return Decimal{.value = sign * Integer(whole + decimals, 10) * last_digit, .last_digit = last_digit};
}

std::string decimals_of(std::uint64_t parts, std::uint64_t unit) {
  constexpr std::size_t max_decimals = 8;
  std::string decimals;
  for (Uint128 rest = parts % unit; rest != 0 && decimals.size() < max_decimals; rest = rest * 10 % unit) {
    decimals += static_cast<char>('0' + (rest * 10 / unit));
  }
  return decimals.empty() ? "" : "." + decimals;
}

std::optional<Fraction> parse_fraction(std::string_view text) {
  text = trimmed(text);
  const int sign = take_sign(text);
  const std::string numerator = take_digits(text);
  text = trimmed(text);
  if (numerator.empty() || !take(text, "/")) {
    return std::nullopt;
  }
  text = trimmed(text);
  const std::string denominator = take_digits(text);
  if (!text.empty() || denominator.find_first_not_of('0') == std::string::npos) {
    return std::nullopt;
  }
  return ratio(sign * Integer(numerator, 10), Integer(denominator, 10));
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  std::optional<std::string> plain = without_group_marks(lower_case(trimmed(text)));
  if (!plain || plain->empty() || plain->find('%') != std::string::npos) {
    return std::nullopt;
  }
  int exponent = 0;
  for (const auto& [suffix, zeros] : {std::pair{'k', 3}, {'m', 6}, {'g', 9}, {'b', 9}, {'t', 12}}) {
    exponent = plain->back() == suffix ? zeros : exponent;
  }
  const std::optional<Decimal> decimal = parse_decimal(plain->substr(0, plain->size() - (exponent > 0 ? 1 : 0)));
  if (!decimal) {
    return std::nullopt;
  }
  // "1.000" is one to some people and a thousand to others.
  if (exponent == 0 && plain->find('.') != std::string::npos && plain->find('e') == std::string::npos) {
    return std::nullopt;
  }
  const Fraction value = decimal->value * power_of_ten(exponent);
  if (value.get_den() != 1 || !value.get_num().fits_ulong_p()) {
    return std::nullopt;
  }
  return value.get_num().get_ui();
}

}  // namespace longrun
