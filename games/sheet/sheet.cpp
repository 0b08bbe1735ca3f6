#include "longrun/games/sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "analysis/report/table_cells.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"
#include "games/file/key_walk.hpp"
#include "games/script/game_scripts.hpp"
#include "games/sheet/simulated_figures.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {
namespace {

void check_sheet_request(const SheetRequest& request) {
  if (request.rounds && request.precision) {
    throw InputError(fmt::format("{} and {} both set the length of the simulation; keep one", option_words("rounds"),
                                 option_words("precision")));
  }
  if (request.seed && !request.rounds && !request.precision) {
    throw InputError(fmt::format("{} is for the figures that are simulated; add {} or {}, or leave it out",
                                 option_words("seed"), option_words("precision"), option_words("rounds")));
  }
}

void add_script_tables(Report& report, const GameDefinition& game) {
  Table parameters{.key = "script_parameters",
                   .title = "Parameters of scripts",
                   .columns = {{"script", "Script"}, {"key", "Key"}, {"value", "Value"}}};
  Table texts{.key = "script_text",
              .title = "Scripts",
              .columns = {{"script", "Script"}, {"line", "Line", Style::count}, {"text", "Text"}}};
  std::set<std::string> shown;
  for (const script::GameScript& script : script::scripts_of(game)) {
    for (const auto& [name, value] : script.parameters) {
      const bool is_decimal = value.kind() == GameValue::Kind::decimal;
      parameters.rows.push_back({script.name, fmt::format("{}params.{}", script.table, quoted_key(name)),
                                 is_decimal ? fmt::format("{}", value.decimal()) : value.to_toml()});
    }
    std::string_view rest = shown.insert(script.name).second ? std::string_view(script.text) : "";
    for (std::int64_t number = 1; !rest.empty(); ++number) {
      std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
      line.remove_suffix(line.ends_with('\r') ? 1 : 0);
      texts.rows.push_back({script.name, number, std::string(line)});
    }
  }
  for (Table* table : {&parameters, &texts}) {
    if (!table->rows.empty()) {
      report.tables.push_back(std::move(*table));
    }
  }
}

void put_at_top(Report& report, const std::string& notice) {
  report.narration = notice + "\n";
  report.notes.push_back(notice);
}

void note_missing_returns(Report& report) {
  std::vector<std::string> bets;
  for (const Part& part : report.parts) {
    if (find_metric(part, "rtp") == nullptr) {
      bets.push_back(in_quotes(part.name));
    }
  }
  if (find_metric(report, "rtp") == nullptr || !bets.empty()) {
    const std::string notice = fmt::format(
        "This sheet lacks the return{}, which was not worked out exactly. To fill it in by simulation, run {}.",
        bets.size() == report.parts.size() ? "" : fmt::format(" of {}", fmt::join(bets, " and ")),
        command_words("exact", {{"precision", "0.001"}}) + " on this game");
    put_at_top(report, notice);
  }
}

// The sheet's own bet is a part too, which shows only its main figures.
void copy_simulated_figures(const Report& report, Part& part) {
  for (Metric metric : report.metrics) {
    if (metric.observed) {
      const bool is_shown = metric.name == "rtp" || metric.name == "hit_frequency" || metric.name == "std_dev";
      metric.label = is_shown ? metric.label : "";
      part.metrics.push_back(std::move(metric));
    }
  }
}

void fill_by_simulation(Report& report, SheetRequest request) {
  request.seed = request.seed.value_or(random_seed());
  const std::string main_bet = field_as<std::string>(report.run, "bet").value_or("");
  Table runs{.key = "simulated_bets",
             .title = "Rounds played for the simulated figures",
             .columns = {{"name", "Bet"}, {"rounds", "Rounds", Style::count}}};
  const auto fill = [&](Findings& sheet, const std::string& bet) {
    if (const std::uint64_t rounds = add_simulated_figures(sheet, bet, &sheet == &report, request, report.warnings)) {
      runs.rows.push_back({bet, count_cell(to_integer(rounds))});
    }
  };
  fill(report, main_bet);
  for (Part& part : report.parts) {
    if (part.name == main_bet) {
      copy_simulated_figures(report, part);
    } else {
      fill(part, part.name);
    }
  }
  if (request.exact.stop.stop_requested()) {
    report.notes.emplace_back("The simulation was stopped, so its figures are rougher than was asked, or missing.");
  }
  if (runs.rows.empty()) {
    return;
  }
  // A row for each bet has no room for intervals.
  report.parts_heading.clear();
  put_at_top(report, "Figures marked (simulated) are estimates, each with its interval. All others are exact.");
  report.tables.insert(report.tables.begin(), std::move(runs));
  report.run.emplace_back("seed", std::to_string(*request.seed));
  if (find_field(report.run, "confidence") == Cell()) {
    report.run.emplace_back("confidence", request.exact.confidence);
  }
  if (request.precision) {
    report.run.emplace_back("precision", *request.precision);
  }
  judge(report, 0);
}

}  // namespace

Report make_sheet(const SheetRequest& request) {
  check_sheet_request(request);
  SheetRequest checked = request;
  checked.game = request.game.checked();
  Report report = checked.game.rules()->exact(request.exact);
  // The values of one hand are no sheet of the game.
  if (!request.exact.hand.empty()) {
    return report;
  }
  const bool is_filled = request.rounds || request.precision;
  if (is_filled) {
    fill_by_simulation(report, checked);
  } else {
    note_missing_returns(report);
  }
  if (is_filled || report.game.kind == "slot") {
    add_script_tables(report, checked.game);
  }
  return report;
}

}  // namespace longrun
