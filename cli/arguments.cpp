#include <fmt/format.h>

#include "analysis/tables/numbers.hpp"
#include "cli/command.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {

std::vector<std::string> Arguments::all(const std::string& key) const {
  return has(key) ? values_.at(key) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const std::string& key) const {
  return has(key) ? std::optional(values_.at(key).back()) : std::nullopt;
}

std::string Arguments::required(const std::string& key, const std::string& example) const {
  return all_required(key, example).back();
}

const std::vector<std::string>& Arguments::all_required(const std::string& key, const std::string& example) const {
  if (!has(key)) {
    throw InputError(key.starts_with('-') ? fmt::format("{0} is missing; add it, as in {0} {1}", key, example)
                                          : fmt::format("{} is missing; name one, such as {}", key, example));
  }
  return values_.at(key);
}

std::optional<std::uint64_t> Arguments::count(const std::string& key, std::uint64_t least, std::uint64_t most) const {
  const std::optional<std::string> typed = text(key);
  if (!typed) {
    return std::nullopt;
  }
  const std::optional<std::uint64_t> value = parse_count(*typed);
  if (!value || *value < least || *value > most) {
    throw InputError(fmt::format("{} cannot be {}; give a whole number from {} to {}{}", key, in_quotes(*typed), least,
                                 with_commas(most),
                                 most >= 100'000'000 ? ", written like 100000000, 1e8 or 100M" : ""));
  }
  return value;
}

std::optional<double> Arguments::share(const std::string& key, const std::string& example) const {
  const std::optional<std::string> typed = text(key);
  if (!typed) {
    return std::nullopt;
  }
  const std::optional<Decimal> decimal = parse_decimal(*typed);
  if (!decimal || decimal->value <= 0 || decimal->value >= 1) {
    throw InputError(
        fmt::format("{} cannot be {}; give a share between 0 and 1, such as {}", key, in_quotes(*typed), example));
  }
  return to_double(decimal->value);
}

}  // namespace longrun::cli
