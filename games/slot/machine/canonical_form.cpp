#include "games/slot/machine/canonical_form.hpp"

#include <fmt/format.h>

#include "games/slot/machine/classic.hpp"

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

}  // namespace longrun::slot
