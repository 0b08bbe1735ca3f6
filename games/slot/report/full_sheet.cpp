#include "games/slot/report/full_sheet.hpp"

#include <algorithm>
#include <array>

#include "games/slot/report/award_figures.hpp"
#include "games/slot/report/returns_by_lines.hpp"
#include "games/slot/report/rule_tables.hpp"
#include "games/slot/report/symbol_effects.hpp"
#include "games/slot/report/win_tables.hpp"

namespace longrun::slot {
namespace {

constexpr std::array main_figures{"rtp",
                                  "house_edge",
                                  "cost",
                                  "hit_frequency",
                                  "std_dev",
                                  "volatility_index_90",
                                  "volatility_index_95",
                                  "feature_odds",
                                  "top_advertised_award",
                                  "top_advertised_award_odds",
                                  "largest_round",
                                  "max_win_odds"};

}  // namespace

SolveOptions solve_options_of(const ExactRequest& request) {
  return {.max_cycle = request.max_cycle.value_or(SolveOptions().max_cycle),
          .max_script_paths = request.max_cycle.value_or(SolveOptions().max_script_paths),
          .lists_wins = request.every_win,
          .threads = request.threads,
          .stop = request.stop,
          .on_progress = request.on_progress};
}

void complete_par_sheet(Report& report, const SlotGame& game, const BetFigures& figures, const ExactRequest& request) {
  const Machine& machine = game.machine();
  const auto bet = static_cast<std::size_t>(&game.bet() - machine.bets.data());
  report.title = "PAR sheet";
  report.main_metrics.assign(main_figures.begin(), main_figures.end());
  if (Table symbols = symbol_return_table(machine, game.bet(), figures); !symbols.rows.empty()) {
    report.tables.insert(std::ranges::find(report.tables, "combinations", &Table::key), std::move(symbols));
  }
  add_returns_by_lines(report, machine, bet, figures);
  if (request.symbol_effects) {
    add_symbol_effects(report, machine, bet, solve_options_of(request));
  }
  std::ranges::move(rule_tables(machine, game.bet()), std::back_inserter(report.tables));
  if (request.every_win) {
    add_every_win(report, machine, figures.wins);
  }
  if (std::string note = largest_round_note(machine, figures); !note.empty()) {
    report.notes.push_back(std::move(note));
  }
}

}  // namespace longrun::slot
