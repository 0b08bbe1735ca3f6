#include "games/slot/file/canonical_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace longrun::slot {
namespace {

// Symbols are written as numbers: in the order that the reels first show them, then the rest in order of name.
class CanonicalNumbers {
 public:
  explicit CanonicalNumbers(const Machine& machine) : numbers_(machine.symbols.size(), unnumbered) {
    add_reels(machine.base);
    if (machine.free) {
      add_reels(*machine.free);
    }
    std::vector<std::size_t> by_name(numbers_.size());
    std::iota(by_name.begin(), by_name.end(), 0);
    std::ranges::sort(by_name, {}, [&](std::size_t symbol) { return machine.symbols[symbol]; });
    std::ranges::for_each(by_name, [&](std::size_t symbol) { add(symbol); });
  }

  [[nodiscard]] int of(Symbol symbol) const { return numbers_[symbol]; }

  [[nodiscard]] std::string of(const SymbolSet& set) const {
    std::vector<int> members;
    for (std::size_t symbol = 0; symbol < numbers_.size(); ++symbol) {
      if (set[symbol]) {
        members.push_back(numbers_[symbol]);
      }
    }
    std::ranges::sort(members);
    return fmt::format("[{}]", fmt::join(members, ","));
  }

 private:
  static constexpr int unnumbered = -1;

  void add(std::size_t symbol) { numbers_[symbol] = numbers_[symbol] == unnumbered ? count_++ : numbers_[symbol]; }
  void add_reels(const Mode& mode) {
    for (const Strip& strip : mode.reels) {
      std::ranges::for_each(strip.symbols(), [&](Symbol symbol) { add(symbol); });
    }
  }

  std::vector<int> numbers_;
  int count_ = 0;
};

// Only the counts at which the value changes.
std::string steps_of(const auto& by_count) {
  std::string text;
  for (std::size_t count = 1; count < by_count.size(); ++count) {
    text += by_count[count] == by_count[count - 1] ? "" : fmt::format(" {}={}", count, by_count[count]);
  }
  return text;
}

std::string unless_default(std::string_view key, std::uint64_t value, std::uint64_t usual) {
  return value == usual ? "" : fmt::format("{} {}\n", key, value);
}

std::string canonical_reel(const Strip& strip, const CanonicalNumbers& numbers) {
  std::string text = "reel";
  for (std::size_t stop = 0; stop < strip.size(); ++stop) {
    text += fmt::format(" {}", numbers.of(strip.at(stop)));
    text += strip.weight(stop) == 1 ? "" : fmt::format("*{}", strip.weight(stop));
  }
  return text + '\n';
}

std::string canonical_wild(const Wild& wild, const Mode& mode, const CanonicalNumbers& numbers) {
  SymbolSet except = (~wild.stands_for).reset(wild.symbol);
  if (mode.scatter) {
    except.reset(mode.scatter->symbol);
  }
  const std::string exceptions = numbers.of(except);
  return fmt::format("wild {}{}\n{}{}", numbers.of(wild.symbol), exceptions == "[]" ? "" : " except " + exceptions,
                     unless_default("wild multiplier", wild.multiplier, 1), wild.compound ? "wild compound\n" : "");
}

std::string canonical_mode(const Mode& mode, const CanonicalNumbers& numbers) {
  std::string text;
  for (const Strip& strip : mode.reels) {
    text += canonical_reel(strip, numbers);
  }
  for (const RunPay& run : mode.pays) {
    text += fmt::format("pays {}{}\n", numbers.of(run.symbol),
                        steps_of(std::span(run.by_length).first(mode.reels.size() + 1)));
  }
  if (mode.wild) {
    text += canonical_wild(*mode.wild, mode, numbers);
  }
  if (mode.scatter) {
    text += fmt::format("scatter {}{}\n", numbers.of(mode.scatter->symbol), steps_of(mode.scatter->pays));
  }
  text += unless_default("multiplier", mode.multiplier, 1);
  return mode.awards.empty() ? text : fmt::format("{}awards{}\n", text, steps_of(mode.awards));
}

std::string canonical_pattern(const Pattern& pattern, const CanonicalNumbers& numbers) {
  std::vector<std::string> items;
  items.reserve(pattern.match.size());
  for (const SymbolSet& item : pattern.match) {
    items.push_back(item.any() ? numbers.of(item) : "*");
  }
  if (pattern.any_order) {
    std::ranges::sort(items);
  }
  return fmt::format("pattern {} pays {}{}{}\n", fmt::join(items, " "), pattern.pay,
                     pattern.any_order ? " in any order" : "",
                     pattern.same.empty() ? "" : fmt::format(" same {}", fmt::join(pattern.same, ",")));
}

}  // namespace

std::string canonical_form(const Machine& machine) {
  const CanonicalNumbers numbers(machine);
  std::string text = "slot\n" + unless_default("rows", machine.rows, 1);
  text += machine.pays_ways() ? "ways\n" : "";
  if (machine.rows > 1 || machine.lines.size() > 1) {
    for (const Line& line : machine.lines) {
      text += fmt::format("line {}\n", fmt::join(line, " "));
    }
  }
  text += unless_default("bet", machine.bet, machine.lines.size());
  text += unless_default("max_win", machine.max_win, max_round_win);
  text += canonical_mode(machine.base, numbers);
  for (const Pattern& pattern : machine.patterns) {
    text += canonical_pattern(pattern, numbers);
  }
  return machine.free ? text + "free_spins\n" + canonical_mode(*machine.free, numbers) : text;
}

}  // namespace longrun::slot
