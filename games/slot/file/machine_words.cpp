#include "games/slot/file/machine_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

std::string name_if_needed(const MachineWords& words, std::size_t feature) {
  return std::ranges::count(words.award_nouns, words.award_nouns[feature]) > 1
             ? " of " + in_quotes(words.features[feature])
             : "";
}

}  // namespace

std::string MachineWords::any_of(const SymbolSet& set, std::string_view separator) const {
  std::vector<std::string> names;
  for (std::size_t symbol = 0; symbol < symbols.size(); ++symbol) {
    if (set[symbol]) {
      names.push_back(symbols[symbol]);
    }
  }
  return fmt::format("{}", fmt::join(names, separator));
}

std::string MachineWords::drawn_symbol(const Drawn& drawn) const {
  return MachineWords::drawn(drawn, [&](std::uint32_t symbol) { return symbols[symbol]; });
}

std::string MachineWords::amount(Credits credits) const {
  return credits % credit == 0 ? counted(credits / credit, credit_noun())
                               : fmt::format("{} {}s", in_credits(credits), credit_noun());
}

std::string MachineWords::award(std::size_t feature, std::uint32_t count) const {
  if (is_scripted[feature]) {
    return fmt::format("the {} with an award of {}", awards(feature), with_commas(count));
  }
  return counted(count, award_nouns[feature]) + name_if_needed(*this, feature);
}

std::string MachineWords::awards(std::size_t feature) const {
  if (is_scripted[feature]) {
    return "feature " + in_quotes(features[feature]);
  }
  return award_nouns[feature] + "s" + name_if_needed(*this, feature);
}

std::string MachineWords::decimal(std::uint64_t units, std::uint64_t unit) {
  return std::to_string(units / unit) + decimals_of(units, unit);
}

std::string MachineWords::drawn(const Drawn& drawn) {
  return MachineWords::drawn(drawn, [](std::uint32_t value) { return std::to_string(value); });
}

std::string MachineWords::drawn(const Drawn& drawn, const std::function<std::string(std::uint32_t)>& name_of) {
  std::vector<std::string> choices;
  for (const auto& [value, weight] : drawn.entries()) {
    choices.push_back(drawn.is_fixed() ? name_of(value)
                                       : fmt::format("{} ({} in {})", name_of(value), with_commas(weight),
                                                     with_commas(drawn.total_weight())));
  }
  return fmt::format("{}", fmt::join(choices, " or "));
}

std::string MachineWords::reels(Cells cells) {
  std::vector<std::size_t> numbers = cells.reels();
  std::ranges::for_each(numbers, [](std::size_t& reel) { ++reel; });
  return fmt::format("reel{} {}", numbers.size() > 1 ? "s" : "", fmt::join(numbers, ", "));
}

std::string MachineWords::by_reel(const std::vector<Drawn>& values) {
  if (std::ranges::count(values, values.front()) == std::ssize(values)) {
    return drawn(values.front());
  }
  std::vector<std::string> reels;
  reels.reserve(values.size());
  for (const Drawn& value : values) {
    reels.push_back(fmt::format("{} on reel {}", drawn(value), reels.size() + 1));
  }
  return fmt::format("{}", fmt::join(reels, ", "));
}

std::string MachineWords::by_count(const ByCount& values, std::uint64_t unit) {
  std::vector<std::string> steps;
  for (std::size_t first = 1, last = 1; first < values.size(); first = ++last) {
    while (last + 1 < values.size() && values[last + 1] == values[first]) {
      ++last;
    }
    if (values[first] > 0) {
      const std::string rest = last + 1 == values.size() ? " or more" : fmt::format(" to {}", last);
      steps.push_back(fmt::format("{} for {}{}", decimal(values[first], unit), first, last > first ? rest : ""));
    }
  }
  return fmt::format("{}", fmt::join(steps, ", "));
}

std::vector<std::string> lines_in(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

}  // namespace longrun::slot
