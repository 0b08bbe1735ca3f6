#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/report/table_cells.hpp"
#include "games/slot/machine/machine.hpp"
#include "games/slot/report/sheet/sheet_parts.hpp"

namespace longrun::slot {
namespace {

Table words_table(const Machine& machine, const Bet& bet) {
  Table table{.key = "rules", .title = "Rules", .columns = {{"rule", "In words"}}};
  for (const std::string& line : lines_in(rules_in_words(machine, bet))) {
    table.rows.push_back({line});
  }
  return table;
}

// A count has a column only if some pay changes at it.
Table pay_table(const Machine& machine, const Mode& mode) {
  std::set<std::size_t> counts;
  for (const PayRow& row : mode.pays.rows) {
    for (std::size_t count = 1; count < row.by_count.size(); ++count) {
      if (row.by_count[count] != row.by_count[count - 1]) {
        counts.insert(count);
      }
    }
  }
  Table table{.key = "pay_table", .title = "Pays in credits, from each count up", .columns = {{"name", "Symbol"}}};
  for (const std::size_t count : counts) {
    table.columns.push_back({fmt::format("count_{}", count), std::to_string(count), Style::number});
  }
  for (const PayRow& row : mode.pays.rows) {
    std::vector<Cell>& cells = table.rows.emplace_back(1, machine.symbols[row.symbol]);
    for (const std::size_t count : counts) {
      const Credits pay = row.by_count[count];
      cells.push_back(pay % machine.credit == 0 ? count_cell(pay / machine.credit)
                                                : to_double(ratio(pay, machine.credit)));
    }
  }
  return table;
}

Table lines_table(const Mode& mode) {
  Table table{.key = "lines",
              .title = "Lines, by their rows from the top",
              .columns = with_reel_columns({"line", "Line", Style::count}, mode.reel_count(), Style::count)};
  for (const Line& line : mode.lines.paths) {
    std::vector<Cell>& cells = table.rows.emplace_back(1, std::ssize(table.rows) + 1);
    std::ranges::transform(line, std::back_inserter(cells), [](std::uint8_t row) { return std::int64_t{row + 1}; });
  }
  return table;
}

Table window_table(const Mode& mode) {
  Table table{.key = "window", .columns = {{"reel"}, {"rows"}}};
  for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
    table.rows.push_back({static_cast<std::int64_t>(reel + 1), static_cast<std::int64_t>(mode.heights.rows(reel))});
  }
  return table;
}

template <class CellOf>
Table stop_table(Table table, const std::vector<Strip>& strips, Style style, CellOf cell_of) {
  table.columns = with_reel_columns({"stop", "Stop", Style::count}, strips.size(), style);
  for (std::size_t stop = 0; stop < std::ranges::max(strips, {}, &Strip::size).size(); ++stop) {
    std::vector<Cell>& cells = table.rows.emplace_back(1, static_cast<std::int64_t>(stop + 1));
    std::ranges::transform(strips, std::back_inserter(cells),
                           [&](const Strip& strip) { return stop < strip.size() ? cell_of(strip, stop) : Cell(); });
  }
  return table;
}

class RuleTables {
 public:
  explicit RuleTables(const Machine& machine) : machine_(machine) {}

  void add_spin(const Mode& mode, const std::string& owner) {
    add(pay_table(machine_, mode), owner);
    add(lines_table(mode), owner);
    for (const auto& [set, weight] : mode.reels.choice.entries()) {
      const std::vector<Strip>& strips = mode.reels.sets[set];
      const std::string name = mode.reels.sets.size() > 1 ? fmt::format("{}, set {}", owner, set + 1) : owner;
      add(strip_table({.key = "strips", .title = "Strips"}, strips), name);
      if (std::ranges::any_of(strips, &Strip::is_weighted)) {
        add(stop_table({.key = "weights", .title = "Weights"}, strips, weight_style(strips),
                       [](const Strip& strip, std::size_t stop) { return weight_cell(strip, strip.weight(stop)); }),
            name);
      }
    }
    if (mode.refills.in_use()) {
      add(strip_table({.key = "refill_strips", .title = "Refill strips"}, mode.refills.strips), owner);
    }
    if (mode.top_row.in_use()) {
      Table table = strip_table({.key = "top_row", .title = "The top row's strip"}, {*mode.top_row.strip});
      table.columns.back() = {"symbol", "Symbol"};
      add(std::move(table), owner);
    }
  }

  // The first table of a kind has the plain key, and later ones are numbered from 2.
  [[nodiscard]] std::vector<Table> tables() const {
    std::vector<Table> all;
    std::map<std::string, int> numbers;
    Table owners{.key = "spin_tables", .columns = {{"table"}, {"spin"}}};
    for (auto [table, spins] : shared_) {
      const int number = ++numbers[table.key];
      table.key += number > 1 ? fmt::format("_{}", number) : "";
      for (const std::string& spin : spins) {
        table.title += (&spin == &spins.front() ? ": " : "; ") + spin;
        owners.rows.push_back({table.key, spin});
      }
      all.push_back(std::move(table));
    }
    all.push_back(std::move(owners));
    return all;
  }

 private:
  [[nodiscard]] Table strip_table(Table table, const std::vector<Strip>& strips) const {
    return stop_table(std::move(table), strips, Style::text,
                      [&](const Strip& strip, std::size_t stop) { return Cell(machine_.symbols[strip.at(stop)]); });
  }

  // Spins that have the same table share it.
  void add(Table table, const std::string& owner) {
    const auto same = std::ranges::find_if(shared_, [&](const auto& entry) {
      return entry.first.key == table.key && entry.first.rows == table.rows &&
             std::ranges::equal(entry.first.columns, table.columns, {}, &Column::key, &Column::key);
    });
    if (same != shared_.end()) {
      same->second.push_back(owner);
    } else if (!table.rows.empty()) {
      shared_.emplace_back(std::move(table), std::vector{owner});
    }
  }

  const Machine& machine_;
  std::vector<std::pair<Table, std::vector<std::string>>> shared_;
};

}  // namespace

std::vector<Table> rule_tables(const Machine& machine, const Bet& bet) {
  RuleTables builder(machine);
  const std::vector<NamedSpin> spins = spins_in_reach(machine, bet);
  for (const auto& [mode, name] : spins) {
    builder.add_spin(*mode, name);
  }
  std::vector<Table> tables = builder.tables();
  tables.insert(tables.begin(), words_table(machine, bet));
  // The page draws the first table of lines in this window.
  if (const auto lined = std::ranges::find_if(spins, [](const NamedSpin& spin) { return spin.mode->lines.in_use(); });
      lined != spins.end()) {
    tables.push_back(window_table(*lined->mode));
  }
  return tables;
}

}  // namespace longrun::slot
