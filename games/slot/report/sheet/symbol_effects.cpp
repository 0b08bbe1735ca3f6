#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/report/table_cells.hpp"
#include "games/slot/exact/bet_solver.hpp"
#include "games/slot/report/sheet/sheet_parts.hpp"

namespace longrun::slot {
namespace {

UncappedFigures means_of(const Machine& machine, std::size_t bet, SolveOptions options) {
  options.level = SolveOptions::Level::mean;
  return BetSolver(machine, std::move(options)).solve(machine.bets[bet]).uncapped;
}

// A new stop goes as far as it can from its like, so that it makes no stack, and then on past any stack that it would
// split.
Strip with_one_more(const Strip& strip, Symbol symbol) {
  std::vector<Symbol> symbols = strip.symbols();
  std::vector<std::size_t> places;
  std::vector<std::uint32_t> weights;
  for (std::size_t stop = 0; stop < strip.size(); ++stop) {
    weights.push_back(strip.weight(stop));
    if (symbols[stop] == symbol) {
      places.push_back(stop);
    }
  }
  if (strip.is_weighted()) {
    weights[places.front()] += strip.weight_scale();
    return Strip(std::move(symbols), weights, strip.weight_scale());
  }
  places.push_back(places.front() + strip.size());
  std::size_t widest = 0;
  for (std::size_t gap = 1; gap + 1 < places.size(); ++gap) {
    widest = places[gap + 1] - places[gap] > places[widest + 1] - places[widest] ? gap : widest;
  }
  std::size_t place = (places[widest] + places[widest + 1] + 1) / 2;
  while (place < places[widest + 1] && strip.at(place) == strip.at(place - 1)) {
    ++place;
  }
  symbols.insert(symbols.begin() + static_cast<std::ptrdiff_t>(place % strip.size()), symbol);
  return Strip(std::move(symbols));
}

// Every spin that has these strips gets the new one.
Machine with_strip(Machine machine, const std::vector<Strip>& strips, std::size_t reel, const Strip& strip) {
  for (Mode* mode : machine.modes_to_change()) {
    for (std::vector<Strip>& set : mode->reels.sets) {
      if (set == strips) {
        set[reel] = strip;
      }
    }
  }
  return machine;
}

Table effects_on(const Machine& machine, std::size_t bet, const std::vector<Strip>& strips, const Exact& mean,
                 const SolveOptions& options) {
  Table table{.columns = with_reel_columns({"name", "Symbol"}, strips.size(), Style::percent)};
  std::map<Symbol, std::vector<Cell>> rows;
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    for (const Symbol symbol : symbols_on(strips[reel])) {
      std::vector<Cell>& row = rows.try_emplace(symbol, strips.size() + 1).first->second;
      row.front() = machine.symbols[symbol];
      if (strips[reel].total_weight() > UINT32_MAX - strips[reel].weight_scale() || options.stop.stop_requested()) {
        continue;
      }
      const Machine changed = with_strip(machine, strips, reel, with_one_more(strips[reel], symbol));
      if (const Known other = means_of(changed, bet, options).mean) {
        row[reel + 1] = as_reported((*other - mean) * ratio(1, machine.bets[bet].cost)).value;
      }
    }
  }
  std::ranges::transform(rows, std::back_inserter(table.rows), [](const auto& entry) { return entry.second; });
  return table;
}

}  // namespace

void add_symbol_effects(Findings& findings, const Machine& machine, std::size_t bet, SolveOptions options) {
  const Known mean = means_of(machine, bet, options).mean;
  if (!mean) {
    findings.notes.emplace_back("The effects of symbols need an exact return, which this game lacks.");
    return;
  }
  // One more stop must not take the cycle over its limit.
  options.max_cycle = std::max(options.max_cycle, 2 * options.max_cycle);
  std::vector<std::vector<Strip>> done;
  for (const auto& [mode, owner] : spins_in_reach(machine, machine.bets[bet])) {
    for (const auto& [set, weight] : mode->reels.choice.entries()) {
      if (std::ranges::count(done, mode->reels.sets[set]) > 0) {
        continue;
      }
      Table table = effects_on(machine, bet, done.emplace_back(mode->reels.sets[set]), *mean, options);
      table.key = done.size() > 1 ? fmt::format("symbol_effects_{}", done.size()) : "symbol_effects";
      table.title = fmt::format("What one more of a symbol adds to the return{}: strips of the {}{}",
                                machine.is_capped() ? " before max_win" : "", owner,
                                mode->reels.sets.size() > 1 ? fmt::format(", set {}", set + 1) : "");
      findings.tables.push_back(std::move(table));
    }
  }
}

}  // namespace longrun::slot
