#include "games/slot/report/bet_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/table_cells.hpp"
#include "engine/support/text.hpp"
#include "games/slot/report/award_figures.hpp"
#include "games/slot/report/par_figures.hpp"
#include "games/slot/report/par_sheet.hpp"
#include "games/slot/report/spins_in_reach.hpp"

namespace longrun::slot {
namespace {

Cell figure_cell(const Known& figure) { return figure ? Cell(as_reported(*figure).value) : Cell(); }

std::vector<Cell> with_figure(std::vector<Cell> cells, const Known& figure) {
  if (figure) {
    return with_exact(std::move(cells), *figure);
  }
  cells.resize(cells.size() + 3);
  return cells;
}

const char* symbol_wins_name(const Mode& mode) {
  if (mode.lines.in_use() || mode.ways.in_use()) {
    return mode.lines.in_use() ? "lines" : "ways";
  }
  return mode.clusters.in_use() ? "clusters" : "symbols anywhere";
}

class BetTables {
 public:
  BetTables(const SlotGame& game, const BetFigures& figures)
      : machine_(game.machine()),
        bet_(game.bet()),
        figures_(figures),
        uncapped_(figures.uncapped),
        in_reach_(machine_.features_in_reach(bet_)),
        before_cap_(figures.cap_matters ? ", before max_win" : "") {}

  [[nodiscard]] std::vector<Table> tables() const {
    std::vector<Table> all{split_table(), feature_table(), jackpot_table()};
    add_symbol_tables(all);
    all.push_back(combination_table());
    all.push_back(tumble_table());
    all.push_back(distribution_table(figures_.buckets));
    std::erase_if(all, [](const Table& table) { return table.rows.empty(); });
    return all;
  }

 private:
  [[nodiscard]] Known as_return(const Known& credits) const { return times(credits, ratio(1, bet_.cost)); }

  [[nodiscard]] Table split_table() const {
    Table table{.key = "return_split",
                .title = "Where the return comes from",
                .columns = with_exact_columns({{"name", "Source"}}, {"rtp", "Return", Style::percent})};
    bool has_figure = false;
    const auto add = [&](const std::string& name, const Known& credits) {
      table.rows.push_back(with_figure({name}, as_return(credits)));
      has_figure = has_figure || credits;
    };
    if (!bet_.bought) {
      add(fmt::format("Paid spin: {}", symbol_wins_name(bet_.paid_spin)), uncapped_.paid_symbols);
    }
    if (!bet_.bought && !(uncapped_.paid_scatters && is_zero(*uncapped_.paid_scatters))) {
      add("Paid spin: scatters", uncapped_.paid_scatters);
    }
    for (std::size_t feature = 0; feature < in_reach_.size(); ++feature) {
      if (in_reach_[feature]) {
        add("Feature " + in_quotes(machine_.features[feature].name), uncapped_.features[feature].credits);
      }
    }
    if (figures_.cap_matters) {
      add("Cut by max_win", times(reduced_by(uncapped_.mean, figures_.mean), -1));
    }
    return has_figure ? table : Table();
  }

  // The metrics have these figures too, unless a cap changes them.
  [[nodiscard]] Table feature_table() const {
    Table table{.key = "features",
                .title = figures_.cap_matters ? "Features" + before_cap_ : "",
                .columns = {{"name", "Feature"},
                            {"odds", "Odds", Style::odds},
                            {"rounds_a_play", "Rounds a play", Style::number},
                            {"mean_length", "Mean length", Style::number},
                            {"mean_win", "Mean win in bets", Style::number}}};
    for (std::size_t place = 0; place < in_reach_.size(); ++place) {
      if (const FeatureFigures& feature = uncapped_.features[place];
          in_reach_[place] && (feature.chance || feature.plays)) {
        table.rows.push_back({machine_.features[place].name, figure_cell(divided(Exact(1), feature.chance)),
                              figure_cell(divided(Exact(1), feature.plays)),
                              figure_cell(divided(feature.steps, feature.plays)),
                              figure_cell(divided(times(feature.credits, ratio(1, machine_.bet)), feature.plays))});
      }
    }
    return table;
  }

  [[nodiscard]] Table jackpot_table() const {
    Table table{.key = "jackpots",
                .title = "Jackpots, in bets" + before_cap_,
                .columns = {{"name", "Jackpot"},
                            {"odds", "Odds", Style::odds},
                            {"seed", "Seed", Style::number},
                            {"contribution", "Contribution", Style::percent},
                            {"mean_size", "Mean size", Style::number}}};
    for (std::size_t place = 0; place < machine_.jackpots.size(); ++place) {
      const Jackpot& jackpot = machine_.jackpots[place];
      const Known& wins = uncapped_.jackpot_wins[place];
      table.rows.push_back({jackpot.name, figure_cell(divided(Exact(1), wins)),
                            to_double(ratio(jackpot.seed, machine_.bet)), to_double(jackpot.contribution),
                            figure_cell(mean_jackpot(machine_, bet_, jackpot, wins))});
    }
    return table;
  }

  // Spins that have the same reels as an earlier one get no table of their own.
  void add_symbol_tables(std::vector<Table>& tables) const {
    std::vector<const Reels*> shown;
    std::size_t number = 0;
    const auto add = [&](const Reels& reels, const std::string& owner) {
      if (std::ranges::any_of(shown, [&](const Reels* other) { return *other == reels; })) {
        return;
      }
      shown.push_back(&reels);
      for (const auto& [set, weight] : reels.choice.entries()) {
        const std::string name = reels.sets.size() > 1 ? fmt::format("{}, set {}", owner, set + 1) : owner;
        const std::string share = reels.sets.size() > 1 ? fmt::format(" ({} in {} spins)", with_commas(weight),
                                                                      with_commas(reels.choice.total_weight()))
                                                        : "";
        Table& table = tables.emplace_back(symbol_table(machine_, reels.sets[set],
                                                        ++number == 1 ? "symbols" : fmt::format("symbols_{}", number),
                                                        fmt::format("Symbols on each reel: {}{}", name, share)));
        table.columns.push_back({"reels"});
        std::ranges::for_each(table.rows, [&](std::vector<Cell>& row) { row.emplace_back(name); });
      }
    };
    for (const auto& [mode, name] : spins_in_reach(machine_, bet_)) {
      add(mode->reels, name);
    }
  }

  [[nodiscard]] Table combination_table() const {
    const std::vector<const Mode*> modes = machine_.modes();
    const bool has_multiplier_symbols =
        std::ranges::any_of(modes, [](const Mode* mode) { return mode->multiplier_symbol.in_use(); });
    Table table{.key = "combinations",
                .title = fmt::format("Paying combinations (the return has every multiplier{}{})",
                                     has_multiplier_symbols ? " but the multiplier symbols'" : "", before_cap_),
                .columns = with_exact_columns({{"source", "Source"},
                                               {"name", "Combination"},
                                               {"odds", "Rounds a hit", Style::number},
                                               {"pay", "Credits", Style::number}},
                                              {"rtp", "Return", Style::percent})};
    const MachineWords wording = machine_.words();
    for (const auto& [key, won] : uncapped_.combinations) {
      const Mode& mode = key.feature ? *machine_.features[*key.feature].mode() : bet_.paid_spin;
      table.rows.push_back(with_figure(
          {key.feature ? in_quotes(machine_.features[*key.feature].name) : "Paid spin",
           name_of({.kind = key.kind, .rule = key.rule, .count = key.count}, mode, wording),
           figure_cell(divided(Exact(1), won.wins)), to_double(ratio(listed_pay(mode, key), machine_.credit))},
          as_return(won.credits)));
    }
    return table;
  }

  [[nodiscard]] Table tumble_table() const {
    Table table{.key = "tumble_distribution",
                .title = "Tumbles in a paid spin",
                .columns = with_exact_columns({{"tumbles", "Tumbles", Style::count}, {"odds", "Odds", Style::odds}},
                                              {"probability", "Chance", Style::percent})};
    for (const Exact& chance : figures_.paid_tumbles) {
      table.rows.push_back(
          with_exact({static_cast<std::int64_t>(table.rows.size()), figure_cell(divided(Exact(1), chance))}, chance));
    }
    return table;
  }

  const Machine& machine_;
  const Bet& bet_;
  const BetFigures& figures_;
  const UncappedFigures& uncapped_;
  std::vector<bool> in_reach_;
  std::string before_cap_;
};

}  // namespace

std::vector<Table> bet_tables(const SlotGame& game, const BetFigures& figures) {
  return BetTables(game, figures).tables();
}

}  // namespace longrun::slot
