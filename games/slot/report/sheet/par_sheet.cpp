#include "games/slot/report/sheet/par_sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/dependence.hpp"
#include "analysis/stats/verdicts.hpp"
#include "analysis/stats/volatility.hpp"
#include "engine/support/text.hpp"
#include "games/slot/report/sheet/sheet_parts.hpp"

namespace longrun::slot {
namespace {

void note_jackpots_out_of_reach(const SlotGame& game, const BetFigures& figures, std::vector<std::string>& notes) {
  const std::vector<Jackpot>& jackpots = game.machine().jackpots;
  for (std::size_t place = 0; place < jackpots.size(); ++place) {
    if (const std::optional<Exact>& wins = figures.uncapped.jackpot_wins[place];
        figures.mean && jackpots[place].contribution > 0 && wins && is_zero(*wins)) {
      notes.push_back(
          fmt::format("The return with jackpot contributions counts what this bet adds to {}, which it cannot win.",
                      in_quotes(jackpots[place].name)));
    }
  }
}

Table carried_table(const SlotGame& game, const BetFigures& figures) {
  const Machine& machine = game.machine();
  const auto cost = static_cast<double>(game.bet().cost);
  Table table = carried_returns_table();
  for (const CarriedFigures& carried : figures.carried) {
    for (const auto& [value, next_win, rounds, mean_win] : carried.states) {
      const std::string state = carried.jackpot
                                    ? fmt::format("{} at {} bets", in_quotes(machine.jackpots[*carried.jackpot].name),
                                                  show_number(to_double(ratio(value, machine.bet))))
                                    : "Meter at " + with_commas(value);
      table.rows.push_back({state + cap_words(carried, figures), estimate_cell(next_win / cost),
                            estimate_cell(mean_win / cost), estimate_cell(rounds)});
    }
  }
  return table;
}

Part summary_of_bet(const Report& sheet) {
  constexpr std::array shown{"rtp", "hit_frequency", "std_dev", "feature_odds", "rtp_before_max_win"};
  Part part;
  part.name = std::get<std::string>(find_field(sheet.run, "bet"));
  part.metrics = sheet.metrics;
  // A metric with no label is left out of the text.
  for (Metric& metric : part.metrics) {
    if (std::ranges::count(shown, metric.name) == 0) {
      metric.label = metric.name == "cost" ? "Cost, in bets" : "";
    }
  }
  return part;
}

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

Report bet_par_sheet(Experiment experiment, const SlotGame& game, const BetFigures& figures, double confidence) {
  const Measure& rtp = experiment.model.measures.front();
  experiment.model.figures.insert(experiment.model.figures.begin(), volatility_index(rtp, confidence));
  Report report = exact_report(experiment);
  report.run.emplace_back("confidence", confidence);
  std::ranges::move(bet_tables(game, figures), std::back_inserter(report.tables));
  note_jackpots_out_of_reach(game, figures, report.notes);
  report.outcomes_repeat_tables = true;
  if (!figures.carried.empty()) {
    report.tables.push_back(carried_table(game, figures));
  }
  if (!rtp.distribution.point_masses.empty() && !game.carries()) {
    report.tables.push_back(return_ranges(rtp, confidence));
  }
  return report;
}

void add_bet_parts(Report& report, std::vector<Report> others) {
  const std::vector<std::string> base_notes = report.notes;
  report.parts_heading = "Bet";
  report.parts.push_back(summary_of_bet(report));
  for (Report& sheet : others) {
    Part& part = report.parts.emplace_back(summary_of_bet(sheet));
    part.checks = std::move(sheet.checks);
    for (const std::string& note : sheet.notes) {
      if (std::ranges::count(base_notes, note) == 0) {
        report.notes.push_back(fmt::format("Bet {}: {}", in_quotes(part.name), note));
      }
    }
    for (const std::string& warning : sheet.warnings) {
      if (std::ranges::count(report.warnings, warning) == 0) {
        report.warnings.push_back(warning.find(in_quotes(part.name)) == std::string::npos
                                      ? fmt::format("on the bet {}, {}", in_quotes(part.name), warning)
                                      : warning);
      }
    }
  }
  judge(report, 0);
}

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
  const std::size_t bet = machine.place_of(game.bet());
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
