#include "games/slot/mechanics/lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"
#include "games/slot/mechanics/pattern_matching.hpp"

namespace longrun::slot {
namespace {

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

constexpr unsigned first_reels(std::size_t count) { return (1U << count) - 1; }

// A run may stop short at a wild, which is then read as something else. Of equal pays the longest run is taken.
Combination best_natural_run(const Mode& mode, std::size_t rule, std::span<const Tile> tiles) {
  const PayRow& row = mode.pays.rows[rule];
  const SymbolSet stand_ins =
      mode.wilds.all_stand_for[row.symbol] ? mode.wilds.symbols : mode.wilds.standing_for(row.symbol);
  // These have a bit for each tile. A loop that stopped early would be mispredicted on every line.
  unsigned natural = 0;
  unsigned wild = 0;
  unsigned multiplying = 0;
  for (std::size_t reel = tiles.size(); reel-- > 0;) {
    const Tile& tile = tiles[reel];
    natural = (2 * natural) + (tile.symbol == row.symbol ? 1U : 0U);
    wild = (2 * wild) + (stand_ins[tile.symbol] ? 1U : 0U);
    multiplying = (2 * multiplying) + (tile.value > 1 ? 1U : 0U);
  }
  multiplying &= wild;
  Combination best;
  for (auto length = static_cast<std::size_t>(std::countr_one(natural | wild)); (natural & first_reels(length)) != 0;
       --length) {
    if (((natural >> length) & 1U) != 0) {
      continue;
    }
    std::uint64_t joined = 0;
    for (unsigned left = multiplying & first_reels(length); left != 0; left &= left - 1) {
      joined = mode.wilds.join(joined, tiles[static_cast<std::size_t>(std::countr_zero(left))].value);
    }
    const Combination run = mode.pays.combination(rule, length, Wilds::factor(joined));
    if (row.never_falls) {
      return run;
    }
    best = run.pay > best.pay ? run : best;
  }
  return best;
}

// A wild's own row pays for a run of any wilds that has it among them.
Combination best_wild_run(const Mode& mode, std::size_t rule, std::span<const Tile> tiles) {
  Combination best;
  bool is_among_them = false;
  for (std::size_t length = 1; length <= tiles.size() && mode.wilds.is_wild(tiles[length - 1].symbol); ++length) {
    is_among_them = is_among_them || tiles[length - 1].symbol == mode.pays.rows[rule].symbol;
    const Combination run = mode.pays.combination(rule, length, 1);
    best = is_among_them && run.pay >= best.pay ? run : best;
  }
  return best;
}

// These two return the lines that their first three cells do not rule out. Only those are read to the end.
std::uint64_t lines_with_runs(std::span<const LineStart> starts, const Window& window, const Mode& mode) {
  const auto [paid_for_one, paid_for_two, paid] = mode.pays.paid_by_length;
  const auto runs_at = [&](std::size_t cell) { return mode.wilds.continued_runs[window.symbol(cell)]; };
  std::uint64_t found = 0;
  for (const auto& [cells, lines] : starts) {
    const FoldedSet runs =
        runs_at(cells[0]) & (paid_for_one | (runs_at(cells[1]) & (paid_for_two | (runs_at(cells[2]) & paid))));
    found |= lines * static_cast<std::uint64_t>(runs != 0);
  }
  return found;
}

std::uint64_t lines_with_patterns(std::span<const LineStart> starts, const Window& window, const Mode& mode) {
  std::uint64_t found = 0;
  for (const auto& [cells, lines] : starts) {
    FoldedSet patterns = ~FoldedSet{0};
    for (const std::size_t cell : cells) {
      const Symbol symbol = window.symbol(cell);
      patterns &= mode.wilds.is_wild(symbol) ? patterns : mode.patterns.allowing[reel_of(cell)][symbol];
    }
    found |= lines * static_cast<std::uint64_t>(patterns != 0);
  }
  return found;
}

// Inlining it all keeps the combinations in registers, which halves its time.
[[gnu::flatten]] void pay_line(Spin& spin, const Mode& mode, std::size_t line) {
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
  const auto [left, right] = line_wins(mode, std::span(tiles).first(path.size()));
  add(left, false);
  add(right, true);
}

}  // namespace

// Only the wilds that start the line, and the first other symbol, can have a run. A tie goes to the row listed first.
Combination best_run(const Mode& mode, std::span<const Tile> tiles) {
  Combination best;
  for (const Tile& tile : tiles) {
    const bool is_wild = mode.wilds.is_wild(tile.symbol);
    if (const std::optional<std::size_t> rule = mode.pays.rule_of(tile.symbol)) {
      const Combination run = is_wild ? best_wild_run(mode, *rule, tiles) : best_natural_run(mode, *rule, tiles);
      if (run.pay > best.pay || (run.pay == best.pay && run.rule < best.rule)) {
        best = run;
      }
    }
    if (!is_wild) {
      break;
    }
  }
  return best;
}

LineWin left_win(const Mode& mode, std::span<const Tile> tiles) {
  const Combination run = best_run(mode, tiles);
  LineWin best{.combination = run, .reels = first_reels(run.count)};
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
  const LineWin left = left_win(mode, tiles);
  if (!mode.lines.both_directions) {
    return {left, {}};
  }
  std::array<Tile, max_reels> reversed;
  std::ranges::reverse_copy(tiles, reversed.begin());
  const Combination run = best_run(mode, std::span(reversed).first(tiles.size()));
  const LineWin right{.combination = run, .reels = first_reels(run.count) << (tiles.size() - run.count)};
  if ((left.reels & right.reels) != first_reels(tiles.size())) {
    return {left, right};
  }
  return run.pay > left.combination.pay ? std::array{LineWin(), right} : std::array{left, LineWin()};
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
  for (std::size_t first = 0; first < paths.size(); first += LineStart::group_lines) {
    const std::span group = std::span(paths).subspan(first, std::min(LineStart::group_lines, paths.size() - first));
    left_starts.push_back(line_starts(group, false));
    right_starts.push_back(both_directions ? line_starts(group, true) : std::vector<LineStart>());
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
      pay_line(spin, mode, (group * LineStart::group_lines) + static_cast<std::size_t>(std::countr_zero(lines)));
    }
  }
}

}  // namespace longrun::slot
