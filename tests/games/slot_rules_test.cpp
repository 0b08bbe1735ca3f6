// The readable rules of generated games, window by window, against a brute force that lists every way and every
// reading.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "games/slot/slot_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mixed_slots.hpp"

namespace longrun::slot {
namespace {

using CellList = std::vector<std::size_t>;

struct CellHistory {
  std::size_t wins = 0;
  std::uint32_t multiplier = 1;
};
using CellHistories = std::map<std::size_t, CellHistory>;

std::vector<Tile> tiles_on(const Window& window, std::size_t reel) {
  std::vector<Tile> tiles;
  for (const std::size_t cell : window.column(reel)) {
    tiles.push_back(window[cell]);
  }
  return tiles;
}

class WindowBruteForce {
 public:
  WindowBruteForce(const Mode& mode, const Window& window, const CellHistories& wins_by_cell)
      : mode_(mode), wins_by_cell_(wins_by_cell) {
    for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
      const std::vector<Tile> column = tiles_on(window, reel);
      const auto expands =
          std::ranges::find_if(column, [&](const Tile& tile) { return mode.expanding_wilds.symbols[tile.symbol]; });
      for (std::size_t row = 0; row < column.size(); ++row) {
        Tile& tile = tiles_[cell_at(reel, row)] = expands != column.end() ? *expands : column[row];
        if (const auto split = std::ranges::find(mode.splits.list, tile.symbol, &Split::symbol);
            split != mode.splits.list.end()) {
          tile = {.symbol = split->whole};
          copies_[cell_at(reel, row)] = split->times;
        }
      }
    }
    for (const Line& line : mode.lines.paths) {
      pay_line(line);
    }
    for (const PayRow& row : mode.pays.rows) {
      if (mode.ways.is_on) {
        pay_ways(row);
      } else if (mode.anywhere.is_on) {
        add(row, members(row.symbol));
      } else if (mode.clusters.is_on) {
        pay_clusters(row);
      }
    }
  }

  Credits credits = 0;
  std::set<std::size_t> cells;

 private:
  [[nodiscard]] bool fits(std::size_t cell, Symbol symbol) const {
    const Symbol shown = tiles_.at(cell).symbol;
    return shown == symbol || std::ranges::any_of(mode_.wilds.list, [&](const Wild& wild) {
             return wild.symbol == shown && !wild.except[symbol] && !mode_.wilds.symbols[symbol] &&
                    !mode_.scatters.symbols()[symbol];
           });
  }

  [[nodiscard]] CellList members(Symbol symbol) const {
    CellList found;
    for (const auto& [cell, tile] : tiles_) {
      if (fits(cell, symbol)) {
        found.push_back(cell);
      }
    }
    return found;
  }

  [[nodiscard]] std::uint64_t multiplier(const CellList& win) const {
    std::vector<std::uint64_t> values;
    for (const std::size_t cell : win) {
      if (mode_.wilds.symbols[tiles_.at(cell).symbol] && tiles_.at(cell).value > 1) {
        values.push_back(tiles_.at(cell).value);
      }
    }
    if (values.empty()) {
      return 1;
    }
    return std::array{std::ranges::max(values),
                      std::accumulate(values.begin(), values.end(), std::uint64_t{1}, std::multiplies()),
                      std::accumulate(values.begin(), values.end(), std::uint64_t{0})}
        .at(static_cast<std::size_t>(mode_.wilds.combine));
  }

  [[nodiscard]] Credits worth(const PayRow& row, const CellList& win) const {
    const bool has_natural =
        std::ranges::any_of(win, [&](std::size_t cell) { return tiles_.at(cell).symbol == row.symbol; });
    return has_natural ? row.by_count[win.size()] * (mode_.wilds.symbols[row.symbol] ? 1 : multiplier(win)) : 0;
  }

  void add(Credits pay, const CellList& win) {
    std::uint64_t sum = 0;
    for (const std::size_t cell : win) {
      const std::uint32_t step = wins_by_cell_.contains(cell) ? wins_by_cell_.at(cell).multiplier : 1;
      sum += step > 1 ? step : 0;
    }
    credits += pay * std::max<std::uint64_t>(sum, 1);
    cells.insert(win.begin(), pay > 0 ? win.end() : win.begin());
  }
  void add(const PayRow& row, const CellList& win) { add(worth(row, win), win); }

  void pay_ways(const PayRow& row) {
    std::vector<CellList> ways(1);
    for (std::size_t reel = 0; reel < mode_.reel_count(); ++reel) {
      std::vector<CellList> longer;
      for (const std::size_t cell : members(row.symbol)) {
        for (std::size_t way = 0; reel_of(cell) == reel && way < ways.size(); ++way) {
          for (std::uint32_t copy = 0; copy < (copies_.contains(cell) ? copies_.at(cell) : 1); ++copy) {
            longer.emplace_back(ways[way]).push_back(cell);
          }
        }
      }
      if (longer.empty()) {
        break;
      }
      ways = longer;
    }
    std::ranges::for_each(ways, [&](const CellList& way) { add(row, way); });
  }

  void pay_clusters(const PayRow& row) {
    const auto touch = [](std::size_t a, std::size_t b) {
      return std::abs(static_cast<int>(reel_of(a) - reel_of(b))) + std::abs(static_cast<int>(row_of(a) - row_of(b))) ==
             1;
    };
    for (CellList left = members(row.symbol); !left.empty();) {
      CellList cluster{left.back()};
      left.pop_back();
      for (std::size_t member = 0; member < cluster.size(); ++member) {
        const std::size_t from = cluster[member];
        std::ranges::copy_if(left, std::back_inserter(cluster), [&](std::size_t cell) { return touch(cell, from); });
        std::erase_if(left, [&](std::size_t cell) { return touch(cell, from); });
      }
      add(row, cluster);
    }
  }

  [[nodiscard]] std::pair<Credits, CellList> best_from_start(const CellList& path) const {
    std::pair<Credits, CellList> best;
    for (const PayRow& row : mode_.pays.rows) {
      const bool is_wild = mode_.wilds.symbols[row.symbol];
      for (std::size_t length = path.size(); length > 0; --length) {
        const CellList run(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(length));
        const bool is_run = std::ranges::all_of(run, [&](std::size_t cell) {
          return is_wild ? mode_.wilds.symbols[tiles_.at(cell).symbol] : fits(cell, row.symbol);
        });
        const bool is_cut_short = !is_wild && length < path.size() && tiles_.at(path[length]).symbol == row.symbol;
        if (is_run && !is_cut_short && worth(row, run) > best.first) {
          best = {worth(row, run), run};
        }
      }
    }
    return best;
  }

  void pay_line(const Line& line) {
    CellList path;
    std::ranges::transform(line, std::back_inserter(path), [&](std::size_t row) { return cell_at(path.size(), row); });
    auto left = best_from_start(path);
    std::ranges::reverse(path);
    auto right = mode_.lines.both_directions ? best_from_start(path) : decltype(left)();
    if (left.second.size() == path.size() && right.second.size() == path.size()) {
      (right.first > left.first ? left : right) = {};
    }
    add(left.first, left.second);
    add(right.first, right.second);
  }

  const Mode& mode_;
  const CellHistories& wins_by_cell_;
  std::map<std::size_t, Tile> tiles_;
  std::map<std::size_t, std::uint32_t> copies_;
};

class WindowChecker final : public RoundObserver, public SpinObserver {
 public:
  std::size_t wins = 0;
  std::size_t tumbles = 0;
  std::size_t modified = 0;
  std::size_t collections = 0;
  Credits paid = 0;

  void on_feature_start(const Award& /*award*/) { outer_wins_.push_back(std::exchange(wins_by_cell_, {})); }
  void on_feature_end() {
    wins_by_cell_ = outer_wins_.back();
    outer_wins_.pop_back();
  }
  void on_spin_start(const Mode& mode) { mode_ = &mode; }
  void on_spin_end(const SpinResult& result) {
    REQUIRE(largest_spin_win(*mode_) >= result.credits);
    forget_unless_kept(*mode_);
  }
  void on_level(const Spins& feature, const Spins::Progress& progress) {
    forget_unless_kept(feature.mode_at(progress.level));
  }
  void on_pay(Credits credits) { paid += credits; }

  void on_modifier(const Spin& spin, std::size_t modifier, const ReelState& reels, Cells changed) override {
    const Window& before = reels.window;
    const bool is_nudge = std::holds_alternative<NudgeModifier>(mode_->modifiers.list[modifier].kind);
    for (const std::size_t cell :
         before.cells() - (is_nudge ? changed : changed - before.showing(mode_->modifiers.spared))) {
      REQUIRE(spin.window[cell] == before[cell]);
      REQUIRE(spin.window.cash(cell) == before.cash(cell));
    }
    ++modified;
  }

  void on_win(const Spin& /*spin*/, const Win& win) override {
    collected_ += win.combination.kind == Combination::Kind::cash ? win.credits : 0;
    raised_ |= win.combination.counts_as_scatter() ? Cells() : win.cells;
    if (win.combination.kind == Combination::Kind::run) {
      ++wins;
      credits_ += win.credits;
      for (const std::size_t cell : win.cells) {
        cells_.insert(cell);
      }
    }
  }

  void on_window(const Spin& spin) override {
    // Patterns have a brute force of their own, in slot_properties_test.cpp.
    if (!mode_->patterns.in_use()) {
      const WindowBruteForce expected(*mode_, spin.window, wins_by_cell_);
      REQUIRE(credits_ == expected.credits * spin.multiplier * spin.window_multiplier);
      REQUIRE(cells_ == expected.cells);
    }
    if (spin.tumbles > 0) {
      check_tumble(spin);
    }
    check_cash(spin);
    for (const std::size_t cell : std::exchange(raised_, {})) {
      if (const std::vector<std::uint32_t>& steps = mode_->cell_multipliers.steps; !steps.empty()) {
        CellHistory& history = wins_by_cell_[cell];
        history.wins = std::min(history.wins + 1, steps.size());
        history.multiplier = steps[history.wins - 1];
      }
    }
    credits_ = 0;
    cells_.clear();
    top_row_stop_before_ = spin.top_row_stop;
    before_ = spin.window;
    won_before_ = spin.won;
    stops_before_ = spin.stops;
  }

 private:
  void forget_unless_kept(const Mode& mode) {
    if (!mode.cell_multipliers.keeps) {
      wins_by_cell_.clear();
    }
  }

  void check_cash(const Spin& spin) {
    const Cash& cash = mode_->cash;
    Credits in_view = 0;
    Credits collectors = 0;
    for (const std::size_t cell : spin.window.cells()) {
      const Symbol symbol = spin.window.symbol(cell);
      REQUIRE(std::ranges::count(cash.amounts, spin.window.cash(cell)) == (cash.symbols[symbol] ? 1 : 0));
      in_view += spin.window.cash(cell);
      collectors += cash.collectors[symbol] && spin.is_last_window ? 1U : 0U;
    }
    collections += collected_ > 0 ? 1 : 0;
    REQUIRE(std::exchange(collected_, 0) == in_view * collectors * cash.multiplier * spin.multiplier);
  }

  // Returns the cells that are new, once it has checked that the others hold what the survivors did, in their order.
  CellList check_survivors(const Spin& spin, const CellList& cells) const {
    auto place = cells.begin();
    for (const std::size_t cell : cells) {
      if (!won_before_.contains(cell)) {
        REQUIRE(spin.window[*place] == before_[cell]);
        REQUIRE(spin.window.cash(*place++) == before_.cash(cell));
      }
    }
    return {place, cells.end()};
  }

  void check_tumble(const Spin& spin) {
    ++tumbles;
    const auto check_new = [&](std::size_t cell, Symbol symbol) {
      REQUIRE(spin.window.symbol(cell) == (symbol == mode_->mystery.symbol ? spin.mystery_symbol : symbol));
    };
    CellList top_row;
    for (std::size_t reel = 0; reel < mode_->reel_count(); ++reel) {
      CellList upward;
      for (const std::size_t cell : before_.column(reel)) {
        CellList& cells = mode_->top_row.cells.contains(cell) ? top_row : upward;
        cells.insert(&cells == &upward ? cells.begin() : cells.end(), cell);
      }
      const CellList gaps = check_survivors(spin, upward);
      const bool refills = mode_->refills.in_use();
      const Strip& strip = refills ? mode_->refills.strips[reel] : mode_->reels.sets[spin.reel_set][reel];
      for (std::size_t gap = 0; gap < gaps.size() && !mode_->independent.in_use(); ++gap) {
        check_new(gaps[gap], refills ? strip.at(spin.refill_stops.value()[reel] + gaps.size() - gap)
                                     : strip.at(stops_before_[reel] + strip.size() - gap - 1));
      }
    }
    for (std::size_t place = top_row.size(); const std::size_t cell : check_survivors(spin, top_row)) {
      check_new(cell, mode_->top_row.strip.value().at(top_row_stop_before_, place++));
    }
  }

  const Mode* mode_ = nullptr;
  Credits credits_ = 0;
  std::set<std::size_t> cells_;
  Window before_;
  Credits collected_ = 0;
  Cells raised_;
  CellHistories wins_by_cell_;
  std::vector<CellHistories> outer_wins_;
  std::uint32_t top_row_stop_before_ = 0;
  Cells won_before_;
  std::array<std::uint32_t, max_reels> stops_before_{};
};

TEST_CASE("every window of a mixed slot pays and tumbles as brute force says", "[slot][rules]") {
  WindowChecker checker;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const std::string text = seed < 100 ? mixed_slot(seed) : rich_slot(seed);
    INFO(text);
    const std::shared_ptr<const SlotGame> game = game_of(*parse_game(text, "mixed.toml"));
    const std::unique_ptr<Draws> draws = game->block_draws({.seed = seed});
    for (int round = 0; round < 25; ++round, draws->end_round()) {
      checker.paid = 0;
      const RoundResult result = game->play_round({.draws = *draws, .observer = &checker}, checker);
      REQUIRE(result.credits == checker.paid);
      REQUIRE(result.credits <= game->machine().max_win);
    }
  }
  CHECK(checker.wins > 2000);
  CHECK(checker.tumbles > 500);
  CHECK(checker.modified > 200);
  CHECK(checker.collections > 50);
}

// Its wins come from the few symbols that are listed last, whose numbers share their bits with those of rare ones.
std::string largest_slot(bool pays_by_lines, std::mt19937& random) {
  constexpr std::size_t symbol_count = 100;
  const auto list_of = [](std::size_t size, const auto& item) {
    std::vector<std::string> items(size);
    std::ranges::generate(items, item);
    return fmt::format("[{}]", fmt::join(items, ", "));
  };
  std::size_t stop = 0;
  const auto any_symbol = [&] {
    const std::size_t common = symbol_count - 1 - (random() % 5);
    return ++stop % 25 == 0 ? "'W'" : fmt::format("'S{}'", stop % 4 == 1 ? (stop / 4) % symbol_count : common);
  };
  const auto any_line = [&] { return list_of(max_reels, [&] { return std::to_string(1 + (random() % max_rows)); }); };
  std::string text = fmt::format(
      "format = 1\ngame = 'slot'\nbet = 1\nrows = {}\nreels = {}\n{}\n", max_rows,
      list_of(max_reels, [&] { return list_of(200, any_symbol); }),
      pays_by_lines ? "direction = 'both'\nlines = " + list_of(150, any_line) : "clusters = true\ntumble = true");
  text += "wild = { symbol = 'W', multiplier = { 1 = 2, 3 = 1 } }\n[pays]\n";
  for (std::size_t symbol = 0; symbol < symbol_count; ++symbol) {
    const std::size_t least = pays_by_lines ? 2 : 5;
    text += fmt::format("S{} = {{ {} = 3, {} = {} }}\n", symbol, least, least + 1, 1 + (symbol % 7));
  }
  return text;
}

TEST_CASE("the largest windows pay as brute force says, with over 64 lines and symbols", "[slot][rules]") {
  std::mt19937 random(1);
  const std::string text = largest_slot(GENERATE(true, false), random);
  const std::shared_ptr<const SlotGame> game = game_of(*parse_game(text, "largest.toml"));
  const std::unique_ptr<Draws> draws = game->block_draws({.seed = 1});
  WindowChecker checker;
  for (int round = 0; round < 20; ++round, draws->end_round()) {
    checker.paid = 0;
    const RoundResult result = game->play_round({.draws = *draws, .observer = &checker}, checker);
    REQUIRE(result.credits == checker.paid);
  }
  CHECK(checker.wins > 20);
}

TEST_CASE("a mixed slot's narration plays the round that the game plays", "[slot][rules]") {
  for (std::uint64_t seed = 200; seed < 230; ++seed) {
    const std::string text = seed % 2 == 0 ? mixed_slot(seed) : rich_slot(seed);
    INFO(text);
    const std::unique_ptr<Ruleset> rules = parse_game(text, "mixed.toml");
    const std::string bet = rules->bets().empty() ? "" : rules->bets().back();
    const std::unique_ptr<Narrator> narrator = rules->narrator(bet);
    const std::shared_ptr<const SlotGame> game = game_of(*rules, bet);
    CHECK(narrator->rules().find("costs") != std::string::npos);
    const std::unique_ptr<Draws> draws = game->block_draws({.seed = 3});
    for (std::uint64_t round = 1; round <= 20; ++round, draws->end_round()) {
      REQUIRE(narrator->round(3, round).pay * game->bet().cost == game->play(*draws).win);
    }
  }
}

}  // namespace
}  // namespace longrun::slot
