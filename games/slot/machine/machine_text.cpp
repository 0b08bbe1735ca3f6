// A machine is written out in two ways: for its digest, and in words for a player.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/machine/classic.hpp"
#include "games/slot/machine/machine.hpp"

namespace longrun::slot {
namespace {

DigestText digest_text_of(const Machine& machine) {
  std::vector<Symbol> on_reels;
  for (const Mode* mode : machine.modes()) {
    for (const std::vector<Strip>& strips : mode->reels.sets) {
      for (const Strip& strip : strips) {
        on_reels.insert(on_reels.end(), strip.symbols().begin(), strip.symbols().end());
      }
    }
  }
  return {machine.symbols, on_reels, machine.bet};
}

std::string stakes_digest(const Machine& machine) {
  return DigestText::unless_default("credit", machine.credit, 1) +
         DigestText::unless_default("bet", machine.bet, machine.base().lines.paths.size()) +
         DigestText::unless_default("max_win", machine.max_win, max_round_win);
}

template <class... Parts>
std::string digest_of_parts(const DigestText& text, const Parts&... parts) {
  return ((parts.in_use() ? parts.digest(text) : "") + ...);
}

std::string classic_spin_digest(const Mode& mode, const DigestText& text) {
  return digest_of_parts(text, mode.reels, mode.pays, mode.wilds, mode.scatters, mode.multiplier) +
         (mode.triggers.in_use() ? fmt::format("awards{}\n", DigestText::steps(mode.triggers.list.front().awards))
                                 : "");
}

// Saved runs depend on this order, which gives what both spins share only once.
std::string classic_form(const Machine& machine, const DigestText& text) {
  const Mode& base = machine.base();
  const bool has_only_line = base.heights.rows(0) == 1 && base.lines.paths.size() == 1;
  const Mode* free = free_mode(machine);
  return "slot\n" + digest_of_parts(text, base.heights, base.ways) + (has_only_line ? "" : base.lines.digest(text)) +
         stakes_digest(machine) + classic_spin_digest(base, text) + base.patterns.digest(text) +
         (free != nullptr ? "free_spins\n" + classic_spin_digest(*free, text) : "");
}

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

std::string canonical_form(const Machine& machine) {
  const DigestText text = digest_text_of(machine);
  if (is_classic(machine)) {
    return classic_form(machine, text);
  }
  std::string form = "slot\n" + stakes_digest(machine);
  for (const Bet& bet : machine.bets) {
    form += fmt::format("cost {}\n", bet.cost);
    form += bet.bought ? fmt::format("buys feature {} award {}\n", bet.bought->feature, bet.bought->count)
                       : mode_digest(bet.paid_spin, text);
  }
  for (const Feature& feature : machine.features) {
    form += fmt::format("{}\n{}", feature.kind_name(), feature.digest(text));
  }
  for (const Jackpot& jackpot : machine.jackpots) {
    form += fmt::format("jackpot {} contribution {}\n", jackpot.seed, jackpot.contribution.get_str());
    form += DigestText::unless_default("must_hit_by", jackpot.must_hit_by.value_or(0), 0);
  }
  return form;
}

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
