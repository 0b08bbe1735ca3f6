#include <fmt/format.h>

#include "command.hpp"
#include "longrun/analysis/user_text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {

std::vector<std::string> Arguments::all(const std::string& key) const {
  return has(key) ? values.at(key) : std::vector<std::string>();
}

std::string Arguments::text(const std::string& key) const { return has(key) ? values.at(key).back() : ""; }

const std::vector<std::string>& Arguments::required(const std::string& key, const std::string& example) const {
  if (!has(key)) {
    throw InputError(key.starts_with('-') ? fmt::format("{0} is missing; add it, as in {0} {1}", key, example)
                                          : fmt::format("{} is missing; name one, such as {}", key, example));
  }
  return values.at(key);
}

std::optional<std::uint64_t> Arguments::count(const std::string& key, std::uint64_t least, std::uint64_t most) const {
  const std::optional<std::uint64_t> value = user_text::read_count(text(key));
  if (has(key) && (!value || *value < least || *value > most)) {
    refuse(key, text(key),
           fmt::format("give a whole number from {} to {}{}", least, fmt::group_digits(most),
                       most >= 100'000'000 ? ", written like 100000000, 1e8 or 100M" : ""));
  }
  return value;
}

std::optional<double> Arguments::share(const std::string& key, const std::string& example) const {
  const Fraction value = user_text::read_number(text(key)).value_or(0);
  if (has(key) && (sgn(value) <= 0 || value >= 1)) {
    refuse(key, text(key), "give a share between 0 and 1, such as " + example);
  }
  return has(key) ? std::optional(to_double(value)) : std::nullopt;
}

std::optional<Fraction> Arguments::amount(const std::string& key, const std::string& example) const {
  std::optional<Fraction> value = user_text::read_number(text(key));
  if (has(key) && (!value || text(key).ends_with('%'))) {
    refuse(key, text(key), "give " + example);
  }
  return value;
}

void refuse(const std::string& key, const std::string& typed, const std::string& fix) {
  throw InputError(fmt::format("{} cannot be {}; {}", key, user_text::in_quotes(typed), fix));
}

}  // namespace longrun::cli
