#include "games/slot/report/sheet/sheet_parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/report/table_cells.hpp"
#include "engine/support/text.hpp"
#include "games/slot/report/run/bet_model.hpp"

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

Table symbol_table(const Machine& machine, const std::vector<Strip>& strips, const std::string& key,
                   const std::string& title) {
  const bool weighted = std::ranges::any_of(strips, &Strip::is_weighted);
  Table table{.key = key,
              .title = title + (weighted ? ", by weight" : ""),
              .columns = with_reel_columns({"name", "Symbol"}, strips.size(), weight_style(strips))};
  std::vector<std::vector<std::int64_t>> counts(machine.symbols.size(), std::vector<std::int64_t>(strips.size()));
  std::vector<Cell> totals{"All symbols"};
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    const Strip& strip = strips[reel];
    for (std::size_t stop = 0; stop < strip.size(); ++stop) {
      counts[strip.at(stop)][reel] += strip.weight(stop);
    }
    totals.push_back(weight_cell(strip, strip.total_weight()));
  }
  for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (std::ranges::max(counts[symbol]) > 0) {
      std::vector<Cell>& row = table.rows.emplace_back(1, machine.symbols[symbol]);
      std::ranges::transform(strips, counts[symbol], std::back_inserter(row), weight_cell);
    }
  }
  table.rows.push_back(totals);
  return table;
}

Table distribution_table(const std::vector<Exact>& buckets) {
  Table table{.key = "win_distribution",
              .title = "A round's win",
              .columns = with_exact_columns({{"name", "Win"}, {"odds", "Odds", Style::odds}},
                                            {"probability", "Chance", Style::percent})};
  for (std::size_t bucket = 0; bucket < buckets.size(); ++bucket) {
    table.rows.push_back(with_exact({bucket_name(bucket), odds_cell(buckets[bucket])}, buckets[bucket]));
  }
  return table;
}

class BetTables {
 public:
  BetTables(const SlotGame& game, const BetFigures& figures)
      : game_(game),
        machine_(game.machine()),
        bet_(game.bet()),
        figures_(figures),
        uncapped_(figures.uncapped),
        before_cap_(figures.cap_matters ? ", before max_win" : "") {}

  [[nodiscard]] std::vector<Table> tables() const {
    std::vector<Table> all{split_table(), feature_table(), jackpot_table()};
    add_symbol_tables(all);
    all.push_back(game_.counts_hits_in_cycle() ? hits_table() : combination_table());
    all.push_back(prize_table());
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
    for (const auto& [name, share] : return_parts(game_, figures_)) {
      table.rows.push_back(with_figure({name}, share));
      has_figure = has_figure || share;
    }
    return has_figure ? table : Table();
  }

  // The metrics have these figures too, unless a cap changes them.
  [[nodiscard]] Table feature_table() const {
    Table table{.key = "features",
                .title = figures_.cap_matters ? "Features" + before_cap_ : "",
                .columns = {{"name", "Feature"},
                            {"odds", "Odds", Style::odds},
                            {"rounds_a_play", "Rounds per play", Style::number},
                            {"mean_length", "Mean length", Style::number},
                            {"mean_win", "Mean win in bets", Style::number}}};
    for (const std::size_t place : machine_.reachable_features(bet_)) {
      if (const FeatureFigures& feature = uncapped_.features[place]; feature.chance || feature.plays) {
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
        ++number;
        const std::string later_key =
            game_.counts_hits_in_cycle() ? "free_spin_symbols" : fmt::format("symbols_{}", number);
        const std::string key = number == 1 ? "symbols" : later_key;
        Table& table = tables.emplace_back(
            symbol_table(machine_, reels.sets[set], key, fmt::format("Symbols on each reel: {}{}", name, share)));
        // The keys of such a sheet already say whose reels they are.
        if (!game_.counts_hits_in_cycle()) {
          table.columns.push_back({"reels"});
          std::ranges::for_each(table.rows, [&](std::vector<Cell>& row) { row.emplace_back(name); });
        }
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
                                               {"odds", "Rounds per hit", Style::number},
                                               {"pay", "Credits", Style::number}},
                                              {"rtp", "Return", Style::percent})};
    const MachineWords wording = machine_.words();
    for (const auto& [key, won] : uncapped_.combinations) {
      const Mode& mode = mode_of(machine_, bet_, key);
      table.rows.push_back(with_figure(
          {source_of(machine_, key), name_of({.kind = key.kind, .rule = key.rule, .count = key.count}, mode, wording),
           figure_cell(divided(Exact(1), won.wins)),
           key.kind == Combination::Kind::cash ? Cell()
                                               : Cell(to_double(ratio(listed_pay(mode, key), machine_.credit)))},
          as_return(won.credits)));
    }
    return table;
  }

  [[nodiscard]] Table prize_table() const {
    Table table{.key = "prize_returns",
                .title = "Prizes" + before_cap_,
                .columns = with_exact_columns(
                    {{"source", "Source"}, {"name", "Prize"}, {"odds", "Rounds per hit", Style::number}},
                    {"rtp", "Return", Style::percent})};
    const MachineWords wording = machine_.words();
    for (const auto& [key, won] : uncapped_.prize_returns) {
      const Feature& feature = machine_.features[key.first];
      table.rows.push_back(with_figure(
          {in_quotes(feature.name), feature.prize_name(key.second, wording), figure_cell(divided(Exact(1), won.wins))},
          as_return(won.credits)));
    }
    return table;
  }

  // Where the stops alone decide each spin, a sheet can count the hits in a cycle, at each multiplier of the wilds.
  [[nodiscard]] Table hits_table() const {
    const bool pays_ways = bet_.paid_spin.ways.in_use();
    Table table{.key = "combinations",
                .title = fmt::format("Paying combinations (hits in a cycle{}, after better wins are taken out)",
                                     pays_ways ? ", a hit for each way" : ", on all lines"),
                .columns = with_exact_columns({{"name", "Combination"},
                                               {"source"},
                                               {"hits", "Hits", Style::count},
                                               {"odds", "Spins per hit", Style::number},
                                               {"pay", "Credits", machine_.credit == 1 ? Style::count : Style::number}},
                                              {"rtp", "Return", Style::percent})};
    if (!uncapped_.mean) {
      return table;
    }
    for (const auto& [feature, hits] : uncapped_.spin_hits) {
      add_hit_rows(table, feature, hits);
    }
    if (const Known cut = reduced_by(uncapped_.mean, figures_.mean); cut && machine_.is_capped()) {
      table.rows.push_back(with_figure({"Cut by max_win", "max_win", {}, {}, {}}, as_return(-*cut)));
    }
    return table;
  }

  void add_hit_rows(Table& table, std::optional<std::size_t> feature, const Chances<Combination>& hits) const {
    const Mode& mode = feature ? *machine_.features[*feature].mode() : bet_.paid_spin;
    const Known spins = feature ? uncapped_.features[*feature].steps : Exact(1);
    const Integer cycle = cycle_of(mode).value_or(0);
    const MachineWords wording = machine_.words();
    for (const auto& [won, weight] : hits.weights) {
      if (won.pay == 0 || weight == 0) {
        continue;
      }
      const char* symbols = won.kind == Combination::Kind::scatter ? "scatters" : symbol_wins_name(mode);
      const Integer pay = Integer(won.pay) * mode.multiplier.value.largest();
      table.rows.push_back(
          with_figure({(feature ? "Free spin: " : "") + name_of(won, mode, wording), feature ? "free_spins" : symbols,
                       count_cell(weight * cycle / hits.total), to_double(ratio(hits.total, weight)),
                       machine_.credit == 1 ? count_cell(pay) : Cell(to_double(ratio(pay, machine_.credit)))},
                      as_return(times(spins, ratio(weight * pay, hits.total)))));
    }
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

  const SlotGame& game_;
  const Machine& machine_;
  const Bet& bet_;
  const BetFigures& figures_;
  const UncappedFigures& uncapped_;
  std::string before_cap_;
};

}  // namespace

std::vector<Column> with_reel_columns(const Column& first, std::size_t reel_count, Style style) {
  std::vector<Column> columns{first};
  for (std::size_t reel = 1; reel <= reel_count; ++reel) {
    columns.push_back({fmt::format("reel_{}", reel), fmt::format("Reel {}", reel), style});
  }
  return columns;
}

Style weight_style(const std::vector<Strip>& strips) {
  return std::ranges::max(strips, {}, &Strip::weight_scale).weight_scale() > 1 ? Style::number : Style::count;
}

Cell weight_cell(const Strip& strip, std::int64_t weight) {
  return strip.weight_scale() > 1 ? Cell(static_cast<double>(weight) / strip.weight_scale()) : Cell(weight);
}

std::vector<Table> bet_tables(const SlotGame& game, const BetFigures& figures) {
  return BetTables(game, figures).tables();
}

}  // namespace longrun::slot
