#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "engine/support/text.hpp"
#include "games/slot/report/sheet/sheet_parts.hpp"

namespace longrun::slot {
namespace {

std::string symbol_of(const CombinationKey& key, const Mode& mode, const MachineWords& wording) {
  if (key.kind == Combination::Kind::cash) {
    return wording.any_of(mode.cash.symbols) + " collected";
  }
  if (key.kind == Combination::Kind::scatter) {
    return wording.any_of(mode.scatters.list[key.rule].symbols) + " anywhere";
  }
  return key.kind == Combination::Kind::pattern ? mode.patterns.list[key.rule].name
                                                : wording.symbols[mode.pays.rows[key.rule].symbol];
}

}  // namespace

Table symbol_return_table(const Machine& machine, const Bet& bet, const BetFigures& figures) {
  const bool has_multiplier_symbols =
      std::ranges::any_of(machine.modes(), [](const Mode* mode) { return mode->multiplier_symbol.in_use(); });
  const bool has_patterns =
      std::ranges::any_of(machine.modes(), [](const Mode* mode) { return mode->patterns.in_use(); });
  Table table{
      .key = "symbol_returns",
      .title =
          fmt::format("The return of each symbol{}{}", has_multiplier_symbols ? ", without multiplier symbols" : "",
                      machine.is_capped() ? ", before max_win" : ""),
      .columns = with_exact_columns({{"source", "Source"}, {"name", has_patterns ? "Symbol or pattern" : "Symbol"}},
                                    {"rtp", "Return", Style::percent})};
  const MachineWords wording = machine.words();
  std::map<std::optional<std::size_t>, std::vector<std::pair<std::string, Exact>>> by_source;
  for (const auto& [key, won] : figures.uncapped.combinations) {
    const std::string name = symbol_of(key, mode_of(machine, bet, key), wording);
    auto& symbols = by_source[key.feature];
    if (const auto known = std::ranges::find(symbols, name, &std::pair<std::string, Exact>::first);
        known != symbols.end()) {
      known->second = known->second + won.credits;
    } else {
      symbols.emplace_back(name, won.credits);
    }
  }
  for (const auto& [feature, symbols] : by_source) {
    const std::string source = source_of(machine, {.feature = feature});
    Exact total(0);
    for (const auto& [name, credits] : symbols) {
      table.rows.push_back(with_exact({source, name}, credits * ratio(1, bet.cost)));
      total = total + credits;
    }
    table.rows.push_back(with_exact({source, "All symbols"}, total * ratio(1, bet.cost)));
  }
  return table;
}

void add_every_win(Findings& findings, const Machine& machine, const WinList& wins) {
  if (wins.chances.empty()) {
    findings.notes.emplace_back("The chance of each win is not known; a simulation estimates them in buckets.");
    return;
  }
  Table table{.key = "every_win",
              .title = "Every win of a round",
              .columns = with_exact_columns({{"win", "Win in bets", Style::number},
                                             {"credits", "Credits", Style::number},
                                             {"or_more", "Or more"},
                                             {"odds", "Odds", Style::odds}},
                                            {"probability", "Chance", Style::percent})};
  for (const auto& [credits, chance] : wins.chances) {
    table.rows.push_back(with_exact({to_double(ratio(credits, machine.bet)), to_double(ratio(credits, machine.credit)),
                                     credits == wins.pooled_from ? Cell(true) : Cell(), odds_cell(chance)},
                                    chance));
  }
  findings.tables.push_back(std::move(table));
  if (wins.unlisted_chance > 0) {
    findings.notes.push_back(fmt::format("The list of every win leaves out any that is rarer than about 1 in {}.",
                                         show_rough(1 / wins.unlisted_chance)));
  }
}

}  // namespace longrun::slot
