#include "games/slot/rules_in_words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/rules/combination.hpp"

namespace longrun::slot {
namespace {

// "10 for 3, 50 for 4", at each count where the amount changes.
template <class Amounts>
std::string amounts_by_count(const Amounts& amounts, std::size_t most) {
  std::vector<std::string> steps;
  for (std::size_t count = 1; count < std::min(most + 1, amounts.size()); ++count) {
    if (amounts[count] != amounts[count - 1]) {
      steps.push_back(fmt::format("{} for {}", amounts[count], count));
    }
  }
  return fmt::format("{}", fmt::join(steps, ", "));
}

std::string mode_in_words(const Machine& machine, const Mode& mode) {
  const auto name = [&](Symbol symbol) { return printable(machine.symbols[symbol]); };
  const std::size_t window = machine.reel_count() * machine.rows;
  std::string text;
  for (const RunPay& pay : mode.pays) {
    text += fmt::format("  {} from the left pays {}\n", name(pay.symbol),
                        amounts_by_count(pay.by_length, machine.reel_count()));
  }
  if (mode.wild) {
    std::string exceptions;
    for (std::size_t symbol = 0; symbol < machine.symbols.size(); ++symbol) {
      if (!mode.wild->stands_for[symbol] && symbol != mode.wild->symbol) {
        exceptions += (exceptions.empty() ? " but " : ", ") + name(static_cast<Symbol>(symbol));
      }
    }
    text += fmt::format("  {} stands for any symbol{}", name(mode.wild->symbol), exceptions);
    if (mode.wild->multiplier > 1) {
      text += fmt::format(", and {} the win by {}", mode.wild->compound ? "each one multiplies" : "multiplies",
                          mode.wild->multiplier);
    }
    text += '\n';
  }
  if (mode.scatter) {
    if (const std::string pays = amounts_by_count(mode.scatter->pays, window); !pays.empty()) {
      text += fmt::format("  {} anywhere pays the stake times {}\n", name(mode.scatter->symbol), pays);
    }
    if (!mode.awards.empty()) {
      text += fmt::format("  {} anywhere gives free spins: {}\n", name(mode.scatter->symbol),
                          amounts_by_count(mode.awards, window));
    }
  }
  return text;
}

std::string how_wins_are_paid(const Machine& machine) {
  if (machine.pays_ways()) {
    return "A symbol pays its longest run, times the number of ways.";
  }
  return machine.lines.size() == 1 ? "The line pays its best win."
                                   : fmt::format("Each of {} lines pays its best win.", machine.lines.size());
}

}  // namespace

std::string rules_in_words(const Machine& machine) {
  std::string text =
      fmt::format("A spin of the {} costs {}. {}\n", counted(machine.reel_count(), "reel"),
                  counted(machine.bet, machine.bet == 1 ? "token" : "credit"), how_wins_are_paid(machine));
  for (std::size_t rule = 0; rule < machine.patterns.size(); ++rule) {
    Combination pattern{.kind = Combination::Kind::pattern};
    pattern.rule = static_cast<decltype(pattern.rule)>(rule);
    text +=
        fmt::format("  {} pays {}\n", printable(name_of(pattern, machine, machine.base)), machine.patterns[rule].pay);
  }
  const std::string base = mode_in_words(machine, machine.base);
  text += base;
  if (machine.free) {
    const std::string free = mode_in_words(machine, *machine.free);
    text += fmt::format("Free spins pay x{}{}", machine.free->multiplier,
                        free == base ? ", by the same rules.\n" : ":\n" + free);
  }
  if (machine.is_capped()) {
    text += fmt::format("A round ends once it has won {}.\n", counted(machine.max_win, "credit"));
  }
  return text;
}

}  // namespace longrun::slot
