#include "games/slot/file/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

// Short names such as H1 and H2 are all near one another.
std::string typo_for(const std::string& name, const std::vector<std::string>& known) {
  const std::string nearest = nearest_name(name, known);
  return name.size() > 2 || lower_case(name) == lower_case(nearest) ? nearest : "";
}

SymbolSet symbols_on_reels(const Mode& mode) {
  SymbolSet shown;
  for (const Strip& strip : mode.reels) {
    std::ranges::for_each(strip.symbols(), [&](Symbol symbol) { shown.set(symbol); });
  }
  return shown;
}

}  // namespace

std::vector<std::string> likely_typos(const Machine& machine, const std::vector<std::string>& named) {
  const SymbolSet shown = symbols_on_reels(machine.base) | symbols_on_reels(machine.free.value_or(Mode()));
  std::vector<std::string> on_reels;
  std::vector<std::string> in_no_rule;
  std::vector<std::string> on_no_reel;
  for (std::size_t symbol = 0; symbol < machine.symbols.size(); ++symbol) {
    const std::string& name = machine.symbols[symbol];
    (shown[symbol] ? on_reels : on_no_reel).push_back(name);
    if (std::ranges::find(named, name) == named.end()) {
      in_no_rule.push_back(name);
    }
  }
  std::ranges::sort(on_no_reel);

  std::vector<std::string> warnings;
  for (const std::string& name : on_no_reel) {
    std::string nearest = nearest_name(name, in_no_rule);
    nearest = nearest.empty() ? typo_for(name, on_reels) : nearest;
    std::erase(in_no_rule, nearest);
    warnings.push_back(fmt::format("the symbol {} is in the rules but on no reel{}", in_quotes(name),
                                   nearest.empty() ? "" : fmt::format("; did you mean {}?", in_quotes(nearest))));
  }
  for (const std::string& name : in_no_rule) {
    if (const std::string nearest = typo_for(name, named); !nearest.empty()) {
      warnings.push_back(fmt::format("the symbol {} is on a reel but in no rule; did you mean {}?", in_quotes(name),
                                     in_quotes(nearest)));
    } else if (std::ranges::any_of(name, [](char letter) { return letter < ' ' || letter > '~'; })) {
      // Beyond plain ASCII, names that look the same can differ in every byte.
      warnings.push_back(
          fmt::format("the symbol {} is on a reel but in no rule; retype it, or if it is a blank give it a pay of 0",
                      in_quotes(name)));
    }
  }
  for (auto line = machine.lines.begin(); line != machine.lines.end(); ++line) {
    if (const auto first = std::find(machine.lines.begin(), line, *line); first != line) {
      warnings.push_back(fmt::format("payline {} repeats payline {}, and both pay", line - machine.lines.begin() + 1,
                                     first - machine.lines.begin() + 1));
    }
  }
  return warnings;
}

}  // namespace longrun::slot
