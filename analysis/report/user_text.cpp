#include "longrun/analysis/user_text.hpp"

#include "analysis/report/report_view.hpp"
#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"

namespace longrun::user_text {

std::optional<std::uint64_t> read_count(std::string_view text) { return parse_count(text); }

std::optional<Fraction> read_number(std::string_view text) {
  const std::optional<Decimal> decimal = parse_decimal(text);
  return decimal ? std::optional(decimal->value) : std::nullopt;
}

std::string printable(std::string_view text) { return longrun::printable(text); }

std::string in_quotes(std::string_view text) { return longrun::in_quotes(text); }

std::string unknown_name(std::string_view what, std::string_view name, const std::vector<std::string>& known) {
  return longrun::unknown_name(what, name, known);
}

std::string show_rate(double rate) { return longrun::show_rate(rate); }

}  // namespace longrun::user_text
