#include "games/slot/mechanics/lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>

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

// A run may stop short at a wild, which is then read as something else. Of equal pays the longest run is taken.
Combination best_natural_run(const Mode& mode, std::size_t rule, std::span<const Tile> tiles) {
  const Symbol symbol = mode.pays.rows[rule].symbol;
  Combination best;
  bool has_natural = false;
  std::uint64_t joined = 0;
  for (std::size_t length = 1; length <= tiles.size(); ++length) {
    if (const Tile& tile = tiles[length - 1]; tile.symbol == symbol) {
      has_natural = true;
    } else if (mode.wilds.stands_in(tile.symbol, symbol)) {
      joined = mode.wilds.join(joined, tile.value);
    } else {
      break;
    }
    if (has_natural && (length == tiles.size() || tiles[length].symbol != symbol)) {
      const Combination run = mode.pays.combination(rule, length, Wilds::factor(joined));
      best = run.pay >= best.pay ? run : best;
    }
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

constexpr unsigned first_reels(std::size_t count) { return (1U << count) - 1; }

using LineSet = LineIndex::LineSet;

// Rules out, on masks and for a group of lines at once, the lines that cannot win. Only the others are read cell by
// cell.
class WinningLines {
 public:
  WinningLines(const Mode& mode, const Window& window)
      : mode_(mode), index_(mode.lines.index), window_(window), wilds_(window.showing(mode.wilds.symbols)) {}

  [[nodiscard]] LineSet candidates(std::size_t group) const {
    LineSet lines = with_runs<false>(group) | (mode_.lines.both_directions ? with_runs<true>(group) : 0);
    for (const Pattern& pattern : mode_.patterns.list) {
      lines |= with_pattern(group, pattern);
    }
    return lines;
  }

 private:
  template <bool from_right>
  [[nodiscard]] LineSet with_runs(std::size_t group) const {
    const auto reel_at = [&](std::size_t place) { return from_right ? mode_.reel_count() - 1 - place : place; };
    LineSet found = 0;
    for (const std::size_t rule : mode_.pays.rules_starting_on(reel_at(0), window_, wilds_)) {
      const PayRow& row = mode_.pays.rows[rule];
      const Cells members = window_.showing(row.symbol) | wilds_;
      LineSet lines = ~LineSet{0};
      for (std::size_t place = 0; place < row.least; ++place) {
        lines &= index_.through(group, reel_at(place), members);
      }
      found |= lines;
    }
    return found;
  }

  [[nodiscard]] LineSet with_pattern(std::size_t group, const Pattern& pattern) const {
    const std::size_t reels = pattern.match.size();
    LineSet lines = index_.through(group, 0, window_.cells());
    for (std::size_t item = 0; item < reels && lines != 0; ++item) {
      if (pattern.match[item].any()) {
        const Cells members = window_.showing(pattern.match[item]) | wilds_;
        LineSet with_item = index_.through(group, item, members);
        for (std::size_t reel = 0; pattern.any_order && reel < reels; ++reel) {
          with_item |= index_.through(group, reel, members);
        }
        lines &= with_item;
      }
    }
    return lines;
  }

  const Mode& mode_;
  const LineIndex& index_;
  const Window& window_;
  Cells wilds_;
};

void pay_line(Spin& spin, const Mode& mode, std::size_t line) {
  const Window& window = spin.paying_window();
  const Line& path = mode.lines.paths[line];
  std::array<Tile, max_reels> tiles;
  for (std::size_t reel = 0; reel < path.size(); ++reel) {
    tiles[reel] = window[cell_at(reel, path[reel])];
  }
  const std::array<LineWin, 2> wins = line_wins(mode, std::span(tiles).first(path.size()));
  for (const LineWin& win : wins) {
    if (win.combination.pay > 0) {
      spin.add(Win{.combination = win.combination,
                   .cells = cells_of(path, win.reels),
                   .line = line,
                   .from_right = &win == &wins.back(),
                   .credits = win.combination.pay});
    }
  }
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
  for (std::size_t rule = 0; rule < mode.patterns.list.size(); ++rule) {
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

  index = in_use() ? LineIndex(paths) : LineIndex();

  const FileValue* direction = keys.find("direction");
  if (direction != nullptr && direction->choice({"left", "both"}) == 1) {
    if (pays_otherwise && !keys.is_inherited("direction")) {
      direction->fail("only lines can pay in both directions; remove 'direction', or use 'lines'");
    }
    both_directions = !pays_otherwise;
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
  const WinningLines winning(mode, spin.paying_window());
  for (std::size_t first = 0; first < paths.size(); first += LineIndex::group_lines) {
    for (LineSet lines = winning.candidates(first / LineIndex::group_lines); lines != 0; lines &= lines - 1) {
      pay_line(spin, mode, first + static_cast<std::size_t>(std::countr_zero(lines)));
    }
  }
}

}  // namespace longrun::slot
