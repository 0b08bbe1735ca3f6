#include "games/slot/mechanics/lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <ranges>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"
#include "games/slot/mechanics/pattern_matching.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t group_lines = 64;

Line read_line(const FileValue& value, std::size_t number, const Mode& mode) {
  const std::vector<FileValue>& items = value.list(0, SIZE_MAX);
  if (items.size() != mode.reel_count()) {
    value.fail(fmt::format("payline {} gives {}, but the game has {}; give one row for each reel", number,
                           counted(items.size(), "row"), counted(mode.reel_count(), "reel")));
  }
  Line line;
  for (const FileValue& item : items) {
    const std::size_t height = mode.heights.rows(line.size());
    const auto rows = static_cast<std::int64_t>(height);
    const std::int64_t row =
        item.kind() == FileValue::Kind::whole ? item.whole(INT64_MIN, INT64_MAX) : item.whole(1, rows);
    if (row < 1 || row > rows) {
      item.fail(fmt::format("payline {} has row {}, outside the window of {}; {}", number, row, counted(height, "row"),
                            row < 1 ? "count rows from 1 at the top" : "fix the line or raise 'rows'"));
    }
    line.push_back(static_cast<std::uint8_t>(row - 1));
  }
  return line;
}

std::vector<StartRow> start_rows(std::span<const Line> group, const Mode& mode, bool from_right) {
  std::vector<StartRow> rows(1 + std::ranges::max(group | std::views::join));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t place = 0; place < 3; ++place) {
      const std::size_t step = std::min(place, mode.reel_count() - 1);
      const std::size_t reel = from_right ? mode.reel_count() - 1 - step : step;
      auto& [cell, lines] = rows[row][place];
      for (std::size_t line = 0; line < group.size(); ++line) {
        lines |= static_cast<std::uint64_t>(group[line][reel] == row) << line;
      }
      cell = static_cast<std::uint8_t>(cell_at(reel, lines != 0 ? row : group.front()[reel]));
    }
  }
  return rows;
}

constexpr unsigned first_reels(std::size_t count) { return (1U << count) - 1; }

// A tie goes to the row listed first, and then to the run that was offered first. The best is changed in place, since a
// copy of a struct that has just been written stalls the processor.
void offer_run(const Mode& mode, std::size_t rule, std::size_t length, std::uint64_t multiplier, Combination& best) {
  const Credits pay = saturated_product(mode.pays.rows[rule].by_count[length], multiplier);
  if (pay > best.pay || (pay == best.pay && rule < best.rule)) {
    best = {.kind = Combination::Kind::run, .rule = rule, .count = length, .multiplier = multiplier, .pay = pay};
  }
}

// Returns a bit for each tile that passes. A loop that stopped at the end of a run would be mispredicted on every line.
template <class Test>
unsigned reels_where(std::span<const Tile> tiles, Test test) {
  unsigned reels = 0;
  for (const Tile& tile : tiles | std::views::reverse) {
    reels = (2 * reels) + (test(tile) ? 1U : 0U);
  }
  return reels;
}

// A run may stop short at a wild, which is then read as something else. `wild` has a bit for each wild tile.
void offer_natural_runs(const Mode& mode, Symbol symbol, std::span<const Tile> tiles, unsigned wild,
                        Combination& best) {
  const std::optional<std::size_t> rule = mode.pays.rule_of(symbol);
  if (!rule) {
    return;
  }
  if (!mode.wilds.all_stand_for[symbol]) {
    wild = reels_where(tiles, [&](const Tile& tile) { return mode.wilds.stands_in(tile.symbol, symbol); });
  }
  const unsigned natural = reels_where(tiles, [&](const Tile& tile) { return tile.symbol == symbol; });
  for (auto length = static_cast<std::size_t>(std::countr_one(natural | wild)); (natural & first_reels(length)) != 0;
       --length) {
    if (((natural >> length) & 1U) != 0) {
      continue;
    }
    std::uint64_t joined = 0;
    for (unsigned left = wild & first_reels(length); left != 0; left &= left - 1) {
      joined = mode.wilds.join(joined, tiles[static_cast<std::size_t>(std::countr_zero(left))].value);
    }
    offer_run(mode, *rule, length, Wilds::factor(joined), best);
    if (mode.pays.rows[*rule].never_falls) {
      return;
    }
  }
}

// Returns the lines whose first three cells allow one same win, where `allowed(place, cell)` is a set of wins. Only
// those lines are read to the end. Few wins are allowed on all three reels, and often none.
template <class Allowed>
[[gnu::always_inline]] inline std::uint64_t lines_allowing(std::span<const StartRow> rows, FoldedSet wins,
                                                           Allowed allowed) {
  std::array<std::array<FoldedSet, 3>, max_rows> sets;
  std::array<FoldedSet, 3> on_reel{};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t place = 0; place < 3; ++place) {
      on_reel[place] |= sets[row][place] = allowed(place, rows[row][place].cell);
    }
  }
  std::uint64_t found = 0;
  wins &= on_reel[0] & on_reel[1] & on_reel[2];
  // A turn with no win finds nothing, and costs less than a branch around it that would be mispredicted.
  do {
    const FoldedSet win = wins & -wins;
    std::array<std::uint64_t, 3> through{};
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t place = 0; place < 3; ++place) {
        through[place] |= rows[row][place].lines * static_cast<std::uint64_t>((sets[row][place] & win) != 0);
      }
    }
    found |= through[0] & through[1] & through[2];
    wins -= win;
  } while (wins != 0);
  return found;
}

std::uint64_t lines_with_runs(std::span<const StartRow> rows, const Window& window, const Mode& mode) {
  const std::array<FoldedSet, 3>& paid = mode.pays.paid_by_length;
  return lines_allowing(rows, paid.back(), [&](std::size_t place, std::size_t cell) {
    return mode.wilds.continued_runs[window.symbol(cell)] | (place > 0 ? paid[place - 1] : 0);
  });
}

std::uint64_t lines_with_patterns(std::span<const StartRow> rows, const Window& window, const Mode& mode) {
  const FoldedSet all = ~FoldedSet{0} >> (64 - std::min<std::size_t>(mode.patterns.list.size(), 64));
  return lines_allowing(rows, all, [&](std::size_t /*place*/, std::size_t cell) {
    const Symbol symbol = window.symbol(cell);
    return mode.wilds.is_wild(symbol) ? all : mode.patterns.allowing[reel_of(cell)][symbol];
  });
}

// Inlining it all keeps the combinations in registers, which halves its time.
[[gnu::flatten, gnu::noinline]] void pay_line(Spin& spin, const Mode& mode, std::size_t line) {
  const Window& window = spin.paying_window();
  const Line& path = mode.lines.paths[line];
  std::array<Tile, max_reels> tiles;
  for (std::size_t reel = 0; reel < path.size(); ++reel) {
    tiles[reel] = {.symbol = window.symbol(cell_at(reel, path[reel]))};
  }
  // A value of 1 multiplies nothing, so it need not be looked up.
  const Cells cells = mode.lines.masks[line];
  for (const std::size_t cell : cells& window.multiplying()) {
    tiles[reel_of(cell)].value = window.value(cell);
  }
  const auto add = [&](const LineWin& win, bool from_right) {
    if (win.combination.pay > 0) {
      const bool is_left_run = !from_right && win.combination.kind == Combination::Kind::run;
      spin.add(Win{.combination = win.combination,
                   .cells = is_left_run ? cells & Cells::first_reels(win.combination.count) : cells_of(path, win.reels),
                   .line = line,
                   .from_right = from_right,
                   .credits = win.combination.pay});
    }
  };
  auto [left, right] = line_wins(mode, std::span(tiles).first(path.size()));
  add(left, false);
  add(right, true);
}

}  // namespace

// Only the wilds that start the line, and the first other symbol, can have a run. Longer runs are offered first.
Combination best_run(const Mode& mode, std::span<const Tile> tiles) {
  Combination best;
  const unsigned wild = reels_where(tiles, [&](const Tile& tile) { return mode.wilds.is_wild(tile.symbol); });
  const auto wilds = static_cast<std::size_t>(std::countr_one(wild));
  // A wild's own row pays for a run of any wilds that has it among them.
  for (std::size_t reel = 0; reel < wilds; ++reel) {
    const std::optional<std::size_t> rule = mode.pays.rule_of(tiles[reel].symbol);
    for (std::size_t length = wilds; rule && length > reel; --length) {
      offer_run(mode, *rule, length, 1, best);
    }
  }
  if (wilds < tiles.size()) {
    offer_natural_runs(mode, tiles[wilds].symbol, tiles, wild, best);
  }
  return best;
}

LineWin left_win(const Mode& mode, std::span<const Tile> tiles) {
  LineWin best{.combination = best_run(mode, tiles)};
  best.reels = first_reels(best.combination.count);
  const FoldedSet possible = mode.patterns.in_use() ? possible_patterns(mode.patterns, mode.wilds, tiles) : 0;
  for (std::size_t rule = 0; possible != 0 && rule < mode.patterns.list.size(); ++rule) {
    if ((possible & folded_bit(rule)) == 0) {
      continue;
    }
    const Pattern& pattern = mode.patterns.list[rule];
    if (const std::optional<PatternMatch> match = match_pattern(pattern, mode.wilds, tiles)) {
      if (const Credits pay = saturated_product(pattern.pay, match->multiplier); pay > best.combination.pay) {
        best = {.combination = {.kind = Combination::Kind::pattern,
                                .rule = rule,
                                .multiplier = match->multiplier,
                                .pay = pay},
                .reels = match->reels};
      }
    }
  }
  return best;
}

std::array<LineWin, 2> line_wins(const Mode& mode, std::span<const Tile> tiles) {
  std::array<LineWin, 2> wins{left_win(mode, tiles)};
  if (auto& [left, right] = wins; mode.lines.both_directions) {
    std::array<Tile, max_reels> reversed;
    std::ranges::reverse_copy(tiles, reversed.begin());
    right.combination = best_run(mode, std::span(reversed).first(tiles.size()));
    right.reels = first_reels(right.combination.count) << (tiles.size() - right.combination.count);
    if ((left.reels & right.reels) == first_reels(tiles.size())) {
      (right.combination.pay > left.combination.pay ? left : right) = {};
    }
  }
  return wins;
}

void Lines::read(const ModeKeys& keys, const Mode& mode) {
  const bool pays_otherwise = mode.ways.in_use() || mode.anywhere.in_use() || mode.clusters.in_use();
  if (const FileValue* lines = keys.find("lines", pay_method_keys)) {
    if (lines->kind() != FileValue::Kind::list || lines->list(1, max_lines).front().kind() != FileValue::Kind::list) {
      lines->fail("list the lines, each with a row for each reel, as in [[2, 2, 2], [1, 2, 3]]");
    }
    for (const FileValue& line : lines->list(1, max_lines)) {
      paths.push_back(read_line(line, paths.size() + 1, mode));
    }
  } else if (!pays_otherwise && mode.heights.cells().count() == mode.reel_count()) {
    paths = {Line(mode.reel_count())};
  } else if (!pays_otherwise && keys.is_top_level()) {
    keys.value_or_table("rows").fail(
        "a window of several rows needs 'lines' or 'ways = true', or else pay_anywhere or clusters = true; add one "
        "above the first [table]");
  } else if (!pays_otherwise) {
    keys.table.fail(
        "these spins have several rows and no way of paying; give this table 'lines', or one of ways, pay_anywhere "
        "and clusters = true");
  }

  const FileValue* direction = keys.find("direction");
  if (direction != nullptr && direction->choice({"left", "both"}) == 1) {
    if (pays_otherwise && !keys.is_inherited("direction")) {
      direction->fail("only lines can pay in both directions; remove 'direction', or use 'lines'");
    }
    both_directions = !pays_otherwise;
  }

  std::ranges::transform(paths, std::back_inserter(masks), [](const Line& line) { return cells_of(line, ~0U); });
  for (std::size_t first = 0; first < paths.size(); first += group_lines) {
    const std::span group = std::span(paths).subspan(first, std::min(group_lines, paths.size() - first));
    left_starts.push_back(start_rows(group, mode, false));
    right_starts.push_back(both_directions ? start_rows(group, mode, true) : std::vector<StartRow>());
  }
}

std::string Lines::digest(const DigestText& /*text*/) const {
  std::string digest;
  for (const Line& line : paths) {
    digest += fmt::format("line {}\n", fmt::join(line, " "));
  }
  return digest + (both_directions ? "both directions\n" : "");
}

std::string Lines::words(const MachineWords& /*wording*/, const Mode& /*mode*/) const {
  return fmt::format(
      "{} pays its best win{}\n", paths.size() == 1 ? "The line" : fmt::format("Each of {} lines", paths.size()),
      both_directions ? " from the left and its best from the right, or one that covers every reel" : "");
}

void Lines::bound(WinBound& bound, const Mode& mode) const {
  const Integer factor = mode.wilds.largest_factor(std::max<std::size_t>(mode.reel_count() - 1, 1));
  Integer best;
  for (const PayRow& row : mode.pays.rows) {
    best = std::max<Integer>(best, row.largest() * (mode.wilds.standing_for(row.symbol).any() ? factor : 1));
  }
  for (const Pattern& pattern : mode.patterns.list) {
    best = std::max<Integer>(best, pattern.pay * factor);
  }
  bound.symbol_wins += best * paths.size() * (both_directions ? 2 : 1);
}

void Lines::pay(Spin& spin, const Mode& mode) const {
  const Window& window = spin.paying_window();
  for (std::size_t group = 0; group < left_starts.size(); ++group) {
    std::uint64_t lines = lines_with_runs(left_starts[group], window, mode);
    lines |= both_directions ? lines_with_runs(right_starts[group], window, mode) : 0;
    lines |= mode.patterns.in_use() ? lines_with_patterns(left_starts[group], window, mode) : 0;
    for (; lines != 0; lines &= lines - 1) {
      pay_line(spin, mode, (group * group_lines) + static_cast<std::size_t>(std::countr_zero(lines)));
    }
  }
}

}  // namespace longrun::slot
