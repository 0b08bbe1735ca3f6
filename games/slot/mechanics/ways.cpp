#include "games/slot/mechanics/ways.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

using ColumnCounts = std::array<std::uint64_t, max_symbols>;

// Finds how many of each symbol a reel can show at once.
ColumnCounts largest_column_counts(const Mode& mode, std::size_t reel) {
  const std::size_t rows = mode.heights.rows(reel);
  ColumnCounts largest{};
  const bool shows_the_strip = mode.uses_only<Paytable, Reels, Heights, Ways, Scatters, MultiplierSymbol, Wilds,
                                              SpinMultiplier, Triggers, CarriedMeter>();
  if (!shows_the_strip) {
    largest.fill(rows);
    return largest;
  }
  for (const std::vector<Strip>& strips : mode.reels.sets) {
    ColumnCounts showing{};
    for (std::size_t stop = 0; stop < strips[reel].size() + rows; ++stop) {
      if (stop >= rows) {
        --showing[strips[reel].at(stop - rows)];
      }
      const Symbol symbol = strips[reel].at(stop);
      largest[symbol] = std::max(largest[symbol], ++showing[symbol]);
    }
  }
  return largest;
}

// Returns the rows of the paytable that the first three reels allow to win, which are often none. Only the symbols of
// the first reel can have a run, unless a split symbol or a script's wild is there.
SetBits rules_with_runs(const Mode& mode, const Window& window) {
  const Paytable& pays = mode.pays;
  FoldedSet allowed = ~FoldedSet{0};
  for (std::size_t reel = 1; reel < pays.paid_by_length.size() && !mode.splits.in_use(); ++reel) {
    FoldedSet shown = pays.paid_by_length[reel - 1];
    for (std::size_t row = 0; row < window.heights()[reel]; ++row) {
      shown |= mode.wilds.continued_runs[window.symbol(cell_at(reel, row))];
    }
    allowed &= shown;
  }
  SetBits rules;
  bool has_stand_in = false;
  for (std::size_t row = 0; row < window.heights().front(); ++row) {
    const Symbol symbol = window.symbol(cell_at(0, row));
    const unsigned number = (allowed & folded_bit(symbol)) != 0 ? pays.row_numbers[symbol] : 0;
    rules.rest |= Uint128{number != 0 ? 1U : 0U} << ((number - 1) % max_symbols);
    has_stand_in |= mode.wilds.is_wild(symbol) || mode.splits.symbols[symbol];
  }
  return has_stand_in && pays.in_use() ? SetBits{~Uint128{0} >> (max_symbols - pays.rows.size())} : rules;
}

std::uint64_t ways_through(Cells cells, std::size_t length) {
  std::uint64_t ways = 1;
  for (std::size_t reel = 0; reel < length; ++reel) {
    ways *= static_cast<std::uint64_t>(std::popcount(cells.rows_on(reel)));
  }
  return ways;
}

WayCount way_count(const Mode& mode, Symbol symbol, const Window& window, std::size_t length) {
  WayCount count(mode, symbol);
  for (std::size_t reel = 0; reel < length; ++reel) {
    std::array<Tile, max_rows> tiles;
    for (const std::size_t cell : window.column(reel)) {
      tiles[row_of(cell)] = window[cell];
    }
    count.extend(std::span(tiles).first(window.heights()[reel]));
  }
  return count;
}

[[gnu::flatten, gnu::noinline]] void pay_ways(Spin& spin, const Mode& mode, std::size_t rule) {
  const Window& window = spin.paying_window();
  const PayRow& row = mode.pays.rows[rule];
  const Cells wilds = mode.wilds.standing_for(row.symbol, window, window.showing(mode.wilds.symbols));
  const Cells splits = mode.splits.in_use() ? mode.splits.cells_of(row.symbol, window) : Cells();
  const Cells members = window.showing(row.symbol) | wilds | splits;
  const std::size_t length = members.run_length();
  if (row.by_count[length] == 0) {
    return;
  }
  const Cells cells = members & Cells::first_reels(length);
  std::uint64_t ways = ways_through(cells, length);
  std::uint64_t multiplied = ways;
  if ((cells & (splits | (wilds & window.multiplying()))).any()) {
    const WayCount count = way_count(mode, row.symbol, window, length);
    ways = count.ways();
    multiplied = count.multiplied();
  }
  spin.add(Win{.combination = mode.pays.combination(rule, length, 1),
               .cells = cells,
               .ways = ways,
               .credits = saturated_product(row.by_count[length], multiplied)});
}

}  // namespace

unsigned WayCount::extend(std::span<const Tile> column) {
  unsigned rows = 0;
  for (std::size_t row = 0; row < column.size(); ++row) {
    const Tile& tile = column[row];
    const std::uint32_t splits = mode_.splits.in_use() ? mode_.splits.times(tile.symbol, symbol_) : 0;
    const bool is_wild = tile.symbol != symbol_ && mode_.wilds.stands_in(tile.symbol, symbol_);
    const std::uint32_t naturals = tile.symbol == symbol_ ? 1 : splits;
    if (is_wild && tile.value > 1) {
      multipliers_[length_][counts_[length_]++] = tile.value;
    } else {
      plain_[length_] += is_wild ? 1 : naturals;
    }
    rows |= is_wild || naturals > 0 ? 1U << row : 0;
  }
  length_ += rows != 0 ? 1 : 0;
  return rows;
}

std::uint64_t WayCount::multiplied() const {
  if (mode_.wilds.combine == Wilds::Combine::largest) {
    return sum_of_largest();
  }
  return mode_.wilds.combine == Wilds::Combine::product ? sum_of_products() : sum_of_sums();
}

std::uint64_t WayCount::ways_up_to(std::uint32_t multiplier) const {
  std::uint64_t ways = 1;
  for (std::size_t reel = 0; reel < length_; ++reel) {
    ways *= plain_[reel] + static_cast<std::uint64_t>(std::ranges::count_if(
                               multipliers_on(reel), [&](std::uint32_t value) { return value <= multiplier; }));
  }
  return ways;
}

std::uint64_t WayCount::sum_of_largest() const {
  std::uint64_t total = 0;
  std::uint64_t ways_below = 0;
  for (std::uint32_t multiplier = 1, next = 0; multiplier != UINT32_MAX; multiplier = next) {
    const std::uint64_t ways = ways_up_to(multiplier);
    total += (ways - std::exchange(ways_below, ways)) * multiplier;
    next = UINT32_MAX;
    for (std::size_t reel = 0; reel < length_; ++reel) {
      for (const std::uint32_t value : multipliers_on(reel)) {
        next = value > multiplier ? std::min(next, value) : next;
      }
    }
  }
  return total;
}

std::uint64_t WayCount::sum_of_products() const {
  std::uint64_t total = 1;
  for (std::size_t reel = 0; reel < length_; ++reel) {
    total = saturated_product(total,
                              std::accumulate(multipliers_on(reel).begin(), multipliers_on(reel).end(), plain_[reel]));
  }
  return total;
}

// A multiplier above 1 is in every way through its cell, and a way that has none counts once.
std::uint64_t WayCount::sum_of_sums() const {
  std::uint64_t total = ways_up_to(1);
  const std::uint64_t all = ways();
  for (std::size_t reel = 0; reel < length_; ++reel) {
    for (const std::uint32_t value : multipliers_on(reel)) {
      total += all / (plain_[reel] + counts_[reel]) * value;
    }
  }
  return total;
}

void Ways::read(const ModeKeys& keys, const Mode& /*mode*/) { is_on = pays_by(keys, "ways"); }

// With a wild there, a way of wilds alone would pay for every symbol at once.
void Ways::check(const ModeKeys& keys, const Mode& mode) {
  SymbolSet wild = mode.wilds.symbols;
  for (const Drawn::Entry& revealed : mode.mystery.reveals.entries()) {
    if (mode.mystery.in_use() && mode.wilds.is_wild(static_cast<Symbol>(revealed.value))) {
      wild.set(*mode.mystery.symbol);
    }
  }
  for (const std::vector<Strip>& strips : mode.reels.sets) {
    const std::vector<Symbol>& first = strips.front().symbols();
    if (const auto found = std::ranges::find_if(first, [&](Symbol symbol) { return wild[symbol]; });
        found != first.end()) {
      keys.value_or_table(mode.reels.sets.size() > 1 ? "reel_sets" : "reels")
          .fail(fmt::format("a ways game cannot have a wild on the first reel{}; take {} off reel 1, stop {}",
                            mode.wilds.is_wild(*found) ? "" : ", nor a symbol that may reveal one",
                            in_quotes(keys.file.symbols.list()[*found]), found - first.begin() + 1));
    }
  }
  if (const SymbolSet others = mode.symbols_shown().front() & mode.wilds.symbols;
      others.any() && !mode.modifiers.has_script()) {
    keys.value_or_table("wild").fail(
        fmt::format("a ways game cannot have a wild on the first reel; let no modifier, refill strip or top row bring "
                    "{} to reel 1",
                    in_quotes(keys.file.symbols.list()[*members_of(others)])));
  }
}

std::string Ways::digest(const DigestText& /*text*/) { return "ways\n"; }

std::string Ways::words(const MachineWords& /*wording*/, const Mode& /*mode*/) {
  return "A symbol pays its longest run, times the number of ways\n"
         "A way is one matching cell, in any row, on each reel from the left: 2, 1 and 3 such cells make 6 ways\n";
}

void Ways::bound(WinBound& bound, const Mode& mode) {
  std::vector<ColumnCounts> columns;
  columns.reserve(mode.reel_count());
  for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
    columns.push_back(largest_column_counts(mode, reel));
  }
  const bool compounds = mode.wilds.combine == Wilds::Combine::product;
  for (const PayRow& row : mode.pays.rows) {
    Integer win = Integer(row.largest()) * (compounds ? 1 : mode.wilds.largest_factor(mode.reel_count()));
    for (std::size_t reel = 0; reel < columns.size(); ++reel) {
      std::uint64_t wilds = 0;
      for (const Wild& wild : mode.wilds.list) {
        wilds += wild.stands_for[row.symbol] ? columns[reel][wild.symbol] : 0;
      }
      win *= std::clamp<std::uint64_t>(columns[reel][row.symbol] + wilds, 1, mode.heights.rows(reel)) *
                 mode.splits.most_times(row.symbol) +
             (compounds ? wilds * (mode.wilds.largest_factor(1) - 1) : 0);
    }
    bound.symbol_wins += win;
  }
}

void Ways::pay(Spin& spin, const Mode& mode) {
  for (const std::size_t rule : rules_with_runs(mode, spin.paying_window())) {
    pay_ways(spin, mode, rule);
  }
}

}  // namespace longrun::slot
