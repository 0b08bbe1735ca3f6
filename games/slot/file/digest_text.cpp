#include "games/slot/file/digest_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <set>

#include "longrun/analysis/exact.hpp"

namespace longrun::slot {
namespace {

std::string steps_over(const ByCount& values, std::uint64_t unit) {
  std::string text;
  for (std::size_t count = 1; count < values.size(); ++count) {
    text +=
        values[count] == values[count - 1] ? "" : fmt::format(" {}={}", count, ratio(values[count], unit).get_str());
  }
  return text;
}

}  // namespace

DigestText::DigestText(const std::vector<std::string>& names, const std::vector<Symbol>& on_reels, Credits bet)
    : numbers_(names.size(), SIZE_MAX), bet_(bet) {
  std::vector<Symbol> by_name(names.size());
  std::iota(by_name.begin(), by_name.end(), 0);
  std::ranges::sort(by_name, {}, [&](Symbol symbol) { return names[symbol]; });
  std::size_t count = 0;
  const auto number = [&](Symbol symbol) {
    numbers_[symbol] = numbers_[symbol] == SIZE_MAX ? count++ : numbers_[symbol];
  };
  std::ranges::for_each(on_reels, number);
  std::ranges::for_each(by_name, number);
}

std::string DigestText::symbols(const SymbolSet& set) const {
  std::set<std::size_t> members;
  for (std::size_t symbol = 0; symbol < numbers_.size(); ++symbol) {
    if (set[symbol]) {
      members.insert(numbers_[symbol]);
    }
  }
  return fmt::format("[{}]", fmt::join(members, ","));
}

std::string DigestText::strip(const Strip& strip) const {
  std::string text;
  for (std::size_t stop = 0; stop < strip.size(); ++stop) {
    text += fmt::format(" {}", symbol(strip.at(stop)));
    text += strip.weight(stop) == 1 ? "" : fmt::format("*{}", strip.weight(stop));
  }
  return text;
}

std::string DigestText::reels(Cells cells) { return fmt::format("{}", fmt::join(cells.reels(), ",")); }

std::string DigestText::drawn_symbol(const Drawn& drawn) const {
  std::vector<Drawn::Entry> entries = drawn.entries();
  for (Drawn::Entry& entry : entries) {
    entry.value = static_cast<std::uint32_t>(symbol(entry.value));
  }
  return DigestText::drawn(Drawn(std::move(entries)));
}

std::string DigestText::steps_in_bets(const ByCount& credits) const { return steps_over(credits, bet_); }

std::string DigestText::drawn(const Drawn& drawn) {
  std::vector<std::string> entries;
  for (const auto& [value, weight] : drawn.entries()) {
    entries.push_back(drawn.is_fixed() ? std::to_string(value) : fmt::format("{}*{}", value, weight));
  }
  return fmt::format("{}", fmt::join(entries, ","));
}

std::string DigestText::by_reel(const std::vector<Drawn>& values) {
  std::vector<std::string> texts;
  std::ranges::transform(values, std::back_inserter(texts), drawn);
  return std::ranges::count(values, values.front()) == std::ssize(values) ? texts.front()
                                                                          : fmt::format("{}", fmt::join(texts, " "));
}

std::string DigestText::steps(const ByCount& values) { return steps_over(values, 1); }

std::string DigestText::unless_default(std::string_view key, std::uint64_t value, std::uint64_t usual) {
  return value == usual ? "" : fmt::format("{} {}\n", key, value);
}

}  // namespace longrun::slot
