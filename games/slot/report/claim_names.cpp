#include "games/slot/report/claim_names.hpp"

#include <algorithm>

#include "games/slot/report/par_figures.hpp"

namespace longrun::slot {

void add_aliases(Model& model, const SlotGame& game, const BetFigures& figures) {
  const Machine& machine = game.machine();
  const UncappedFigures& uncapped = figures.uncapped;
  FeatureFigures free{.plays = Exact(0), .steps = Exact(0), .credits = Exact(0)};
  std::vector<const Mode*> free_modes;
  for (std::size_t place = 0; place < machine.features.size(); ++place) {
    if (const Mode* mode = machine.features[place].mode()) {
      const FeatureFigures& known = uncapped.features[place];
      free = {.plays = plus(free.plays, known.plays),
              .steps = plus(free.steps, known.steps),
              .credits = plus(free.credits, known.credits)};
      free_modes.push_back(mode);
    }
  }

  const auto add = [&](const char* name, Style style, const Known& exact) {
    model.figures.push_back({.name = name, .style = style, .exact = exact});
  };
  const Fraction unit = ratio(1, game.bet().cost);
  add("line_rtp", Style::percent, times(uncapped.paid_symbols, unit));
  add("scatter_rtp", Style::percent, times(uncapped.paid_scatters, unit));
  add("free_spin_rtp", Style::percent, times(free.credits, unit));
  if (free_modes.empty()) {
    return;
  }
  const std::optional<Integer> cycle = free_modes.size() == 1 ? cycle_of(*free_modes.front()) : std::nullopt;
  add("feature_mean_spins", Style::number, divided(free.steps, free.plays));
  add("feature_mean_win", Style::number, divided(times(free.credits, ratio(1, machine.bet)), free.plays));
  add("free_spin_cycle", Style::count, cycle ? Known(Fraction(*cycle)) : std::nullopt);
  // A classic machine's odds also count the awards of a paid spin that reaches the cap.
  if (game.is_classic()) {
    std::ranges::find(model.figures, "feature_odds", &Metric::name)->exact = divided(Exact(1), free.plays);
  }
}

void rename_tables(Report& sheet, const SlotGame& game) {
  for (Table& table : sheet.tables) {
    if (game.is_classic() && (table.key == "symbols" || table.key == "symbols_2")) {
      table.key = table.key == "symbols" ? "symbols" : "free_spin_symbols";
      // The last column says whose reels they are.
      table.columns.pop_back();
      std::ranges::for_each(table.rows, [](std::vector<Cell>& row) { row.pop_back(); });
    }
  }
}

}  // namespace longrun::slot
