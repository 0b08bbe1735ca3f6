#include "games/table/bet_sheet.hpp"

#include <algorithm>

#include "analysis/stats/verdicts.hpp"

namespace longrun {
namespace {

Part sheet_row(const Report& exact, const SheetBet& bet, std::string_view verb) {
  Part part;
  part.name = bet.experiment.bet;
  part.checks = exact.checks;
  part.notes = {bet.pay};
  // A metric without a label is left out of the table that people see.
  const auto add = [&](const std::string& name, const std::string& source, const std::string& label, Style style) {
    if (const Metric* metric = find_metric(exact, source)) {
      part.metrics.push_back({.name = name, .label = label, .style = style, .exact = metric->exact});
    }
  };
  add("rtp", "rtp", "", Style::percent);
  add("house_edge", "house_edge", "House edge", Style::percent);
  add("house_edge_per_round", "house_edge_per_round", "Edge per " + std::string(verb), Style::percent);
  add("hit_frequency", "hit_frequency", "", Style::percent);
  add("win_probability", find_metric(exact, "win_probability") != nullptr ? "win_probability" : "hit_frequency",
      "Win chance", Style::percent);
  add("rolls_per_round", "rolls_per_round", "", Style::number);
  add("std_dev", "std_dev", "Std deviation", Style::number);
  return part;
}

}  // namespace

void add_edge_per_round(Model& model, const Fraction& mean_length, std::string_view verb) {
  const Fraction edge = 1 - model.measures.front().mean.value().fraction.value();
  model.figures.push_back({.name = "house_edge_per_round",
                           .label = "House edge per " + std::string(verb),
                           .style = Style::percent,
                           .exact = Fraction(edge / mean_length)});
}

void add_bet_sheet(Report& report, std::vector<SheetBet> bets, std::string_view verb) {
  report.parts_heading = "Bet";
  const std::vector<std::string> known_warnings = report.warnings;
  for (SheetBet& bet : bets) {
    const bool is_reported = find_field(report.run, "bet") == Cell(bet.experiment.bet);
    if (is_reported) {
      bet.experiment.claims.clear();
    }
    const Report exact = exact_report(bet.experiment);
    report.parts.push_back(sheet_row(exact, bet, verb));
    for (const std::string& warning : exact.warnings) {
      if (std::ranges::find(known_warnings, warning) == known_warnings.end()) {
        report.warnings.push_back(bet.experiment.bet + ": " + warning);
      }
    }
  }
  judge(report, 0);
}

}  // namespace longrun
