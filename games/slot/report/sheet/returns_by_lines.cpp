#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/table_cells.hpp"
#include "games/slot/exact/bet_solver.hpp"
#include "games/slot/report/sheet/sheet_parts.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_line_counts_solved = 100;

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
  const UncappedFigures figures =
      BetSolver(machine, {.level = SolveOptions::Level::mean}).solve(machine.bets[bet]).uncapped;
  Exact on_lines(0);
  for (const auto& [key, won] : figures.combinations) {
    on_lines = Combination{.kind = key.kind}.counts_as_scatter() ? on_lines : on_lines + won.credits;
  }
  return times(plus(figures.mean, on_lines * ratio(all - played, played)), ratio(1, machine.bets[bet].cost));
}

}  // namespace

void add_returns_by_lines(Findings& findings, const Machine& machine, std::size_t bet, const BetFigures& figures) {
  const Bet& played = machine.bets[bet];
  const std::vector<Line>& lines = played.paid_spin.lines.paths;
  if (played.bought || lines.size() < 2 || !figures.uncapped.mean) {
    return;
  }
  const std::vector<NamedSpin> spins = spins_in_reach(machine, played);
  const bool are_equal = std::ranges::all_of(spins, [](const NamedSpin& spin) { return has_equal_lines(*spin.mode); });
  if (std::ranges::any_of(spins,
                          [&](const NamedSpin& spin) {
                            return spin.mode->lines.paths != lines || spin.mode->tumble.in_use() ||
                                   spin.mode->script.in_use() || spin.mode->multiplier_symbol.in_use() ||
                                   spin.mode->modifiers.in_use();
                          }) ||
      (!are_equal && lines.size() > max_line_counts_solved)) {
    findings.notes.push_back(
        fmt::format("The return on fewer lines is not given for tumbles, scripts, modifiers, multiplier symbols, a "
                    "feature that pays "
                    "on other lines, or more than {} lines that may differ in their returns.",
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

}  // namespace longrun::slot
