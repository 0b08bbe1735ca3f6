#include "games/slot/report/what_if.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/table_cells.hpp"
#include "engine/support/text.hpp"
#include "games/slot/exact/bet_solver.hpp"
#include "games/slot/report/known_figures.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_line_counts_solved = 100;

UncappedFigures means_of(const Machine& machine, std::size_t bet, SolveOptions options = {}) {
  options.level = SolveOptions::Level::mean;
  return BetSolver(machine, std::move(options)).solve(machine.bets[bet]).uncapped;
}

std::vector<const Mode*> modes_in_reach(const Machine& machine, const Bet& bet) {
  std::vector<const Mode*> modes{bet.bought ? nullptr : &bet.paid_spin};
  const std::vector<bool> in_reach = machine.features_in_reach(bet);
  for (std::size_t place = 0; place < in_reach.size(); ++place) {
    modes.push_back(in_reach[place] ? machine.features[place].any_mode() : nullptr);
  }
  std::erase(modes, nullptr);
  return modes;
}

// On such reels every cell of a reel shows each symbol as often, and nothing but the pays depends on the lines.
bool has_equal_lines(const Mode& mode) {
  return !mode.expanding_wilds.in_use() &&
         std::ranges::count(mode.triggers.list, Trigger::Count::lines, &Trigger::count) == 0 &&
         std::ranges::none_of(mode.reels.sets,
                              [](const auto& set) { return std::ranges::any_of(set, &Strip::is_weighted); });
}

// Pays in bets shrink with the stake, and the pays of lines do not.
Known return_on_lines(Machine machine, std::size_t bet, std::size_t played, std::size_t all) {
  for (Mode* mode : machine.modes_to_change()) {
    mode->lines.paths.resize(std::min(played, mode->lines.paths.size()));
  }
  const UncappedFigures figures = means_of(machine, bet);
  Exact on_lines(0);
  for (const auto& [key, won] : figures.combinations) {
    on_lines = key.kind != Combination::Kind::scatter ? on_lines + won.credits : on_lines;
  }
  return times(plus(figures.mean, on_lines * ratio(all - played, played)), ratio(1, machine.bets[bet].cost));
}

// A new stop goes as far as it can from its like, so that it does not make a stack.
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
    ++weights[places.front()];
    return Strip(std::move(symbols), weights);
  }
  places.push_back(places.front() + strip.size());
  std::size_t widest = 0;
  for (std::size_t gap = 1; gap + 1 < places.size(); ++gap) {
    widest = places[gap + 1] - places[gap] > places[widest + 1] - places[widest] ? gap : widest;
  }
  const std::size_t middle = ((places[widest] + places[widest + 1] + 1) / 2) % strip.size();
  symbols.insert(symbols.begin() + static_cast<std::ptrdiff_t>(middle), symbol);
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
  Table table{.columns = {{"name", "Symbol"}}};
  std::map<Symbol, std::vector<Cell>> rows;
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    table.columns.push_back({fmt::format("reel_{}", reel + 1), fmt::format("Reel {}", reel + 1), Style::percent});
    for (const Symbol symbol : symbols_on(strips[reel])) {
      std::vector<Cell>& row = rows.try_emplace(symbol, strips.size() + 1).first->second;
      row.front() = machine.symbols[symbol];
      if (strips[reel].total_weight() == UINT32_MAX || (options.stop != nullptr && *options.stop)) {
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

void add_returns_by_lines(Findings& findings, const Machine& machine, std::size_t bet, const BetFigures& figures) {
  const Bet& played = machine.bets[bet];
  const std::vector<Line>& lines = played.paid_spin.lines.paths;
  if (played.bought || lines.size() < 2 || !figures.uncapped.mean) {
    return;
  }
  const std::vector<const Mode*> modes = modes_in_reach(machine, played);
  const bool are_equal = std::ranges::all_of(modes, [](const Mode* mode) { return has_equal_lines(*mode); });
  if (std::ranges::any_of(modes,
                          [&](const Mode* mode) {
                            return mode->lines.paths != lines || mode->tumble.in_use() || mode->script.in_use() ||
                                   mode->multiplier_symbol.in_use();
                          }) ||
      (!are_equal && lines.size() > max_line_counts_solved)) {
    findings.notes.push_back(fmt::format(
        "The return on fewer lines is not given for tumbles, scripts, multiplier symbols, a feature that pays on other "
        "lines, or more than {} lines that may differ in their returns.",
        max_line_counts_solved));
    return;
  }
  Table table{.key = "return_by_lines",
              .title = fmt::format("The return by lines played, with the stake in proportion{}",
                                   machine.is_capped() ? ", before max_win" : ""),
              .columns = with_exact_columns({{"from", "From", Style::count}, {"to", "To", Style::count}},
                                            {"rtp", "Return", Style::percent})};
  for (std::size_t count = 1; count <= lines.size(); ++count) {
    const Known rtp = are_equal ? times(figures.uncapped.mean, ratio(1, played.cost))
                                : return_on_lines(machine, bet, count, lines.size());
    if (!rtp) {
      continue;
    }
    const Cell number = static_cast<std::int64_t>(count);
    std::vector<Cell> row = with_exact({number, number}, *rtp);
    if (!table.rows.empty() && std::equal(row.begin() + 2, row.end(), table.rows.back().begin() + 2)) {
      table.rows.back()[1] = number;
    } else {
      table.rows.push_back(std::move(row));
    }
  }
  findings.tables.push_back(std::move(table));
}

void add_symbol_effects(Findings& findings, const Machine& machine, std::size_t bet, SolveOptions options) {
  const Known mean = means_of(machine, bet, options).mean;
  if (!mean) {
    findings.notes.emplace_back("The effects of symbols need an exact return, which this game lacks.");
    return;
  }
  // One more stop must not take the cycle over its limit.
  options.max_cycle = std::max(options.max_cycle, 2 * options.max_cycle);
  std::vector<std::vector<Strip>> done;
  for (const Mode* mode : modes_in_reach(machine, machine.bets[bet])) {
    const auto feature = std::ranges::find(machine.features, mode, &Feature::any_mode);
    const std::string owner = feature != machine.features.end() ? "feature " + in_quotes(feature->name) : "paid spin";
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
