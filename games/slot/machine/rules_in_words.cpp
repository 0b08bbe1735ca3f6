#include "games/slot/machine/rules_in_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

std::vector<std::string> printable_lines(const std::string& text) {
  std::vector<std::string> lines = lines_in(text);
  std::ranges::transform(lines, lines.begin(), printable);
  return lines;
}

std::string indented(const std::vector<std::string>& lines) {
  return lines.empty() ? "" : fmt::format("  {}\n", fmt::join(lines, "\n  "));
}

// Most free spins are the paid spin with a few rules added, and then only those are listed.
std::string feature_in_words(const Machine& machine, std::size_t place, const MachineWords& wording,
                             const std::vector<std::string>& paid_lines) {
  const Feature& feature = machine.features[place];
  std::vector<std::string> lines =
      printable_lines(std::visit([&](const auto& kind) { return kind.words(wording); }, feature.kind));
  const auto has = [](const std::vector<std::string>& list) {
    return [&list](const std::string& line) { return std::ranges::count(list, line) > 0; };
  };
  const bool keeps_the_rules =
      feature.mode() != nullptr && !paid_lines.empty() && std::ranges::all_of(paid_lines, has(lines));
  if (keeps_the_rules) {
    std::erase_if(lines, has(paid_lines));
    lines.insert(lines.begin(), "Symbols pay as on the paid spin");
  }
  return fmt::format("In the {}:\n{}", wording.awards(place), indented(lines));
}

}  // namespace

std::string rules_in_words(const Machine& machine, const Bet& bet) {
  MachineWords wording = machine.words();
  // A line break in a name must not pass for the end of a rule.
  std::ranges::transform(wording.symbols, wording.symbols.begin(), printable);

  std::string text;
  std::vector<std::string> paid_lines;
  if (bet.bought) {
    text = fmt::format("A round costs {}, and buys {}.\n", wording.amount(bet.cost),
                       wording.award(bet.bought->feature, bet.bought->count));
  } else {
    text = fmt::format("A spin of the {} costs {}.\n{}", counted(bet.paid_spin.reel_count(), "reel"),
                       wording.amount(bet.cost), indented(printable_lines(mode_in_words(bet.paid_spin, wording))));
    Mode without_triggers = bet.paid_spin;
    without_triggers.triggers = {};
    without_triggers.carried_meter = {};
    paid_lines = printable_lines(mode_in_words(without_triggers, wording));
  }
  for (const std::size_t place : machine.reachable_features(bet)) {
    text += feature_in_words(machine, place, wording, paid_lines);
  }
  for (const Jackpot& jackpot : machine.jackpots) {
    if (jackpot.must_hit_by) {
      text += fmt::format(
          "The jackpot {} starts at {} and grows by {} with each round.\n  It is paid in the round that takes it to a "
          "hidden amount, drawn evenly from up to {}, and then starts again{}\n",
          in_quotes(jackpot.name), wording.amount(jackpot.seed),
          wording.amount(Integer(jackpot.contribution * bet.cost).get_ui()), wording.amount(*jackpot.must_hit_by),
          machine.is_capped() ? "\n  It comes on top of max_win" : "");
    }
  }
  return text + (machine.is_capped()
                     ? fmt::format("A round ends once it has won {}.\n", wording.amount(machine.max_win))
                     : "");
}

}  // namespace longrun::slot
