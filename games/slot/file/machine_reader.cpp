#include "games/slot/file/machine_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/file/limits.hpp"
#include "games/slot/file/pay_rules.hpp"
#include "games/slot/file/strips.hpp"

namespace longrun::slot {
namespace {

constexpr std::int64_t largest_bet = 1'000'000'000;
constexpr std::int64_t largest_cap = 1'000'000'000;

class MachineReader {
 public:
  explicit MachineReader(const GameFile& file) : file_(file), root_(file.root) {}

  Machine read() {
    file_.allow_only({"reels", "weights", "rows", "lines", "ways", "bet", "pays", "groups", "patterns", "wild",
                      "scatter", "free_spins", "max_win"});
    const FileValue* free_table = root_.find("free_spins");
    Mode& base = machine_.base;
    Mode free;

    // Reels and [pays] bring symbols in. The other rules can then be checked against them.
    static_cast<void>(root_.require("reels", R"([["A", "B"], ["A", "B"]] or reels = "reels.csv")"));
    read_reels_and_pays(root_, base);
    if (free_table != nullptr) {
      allow_in_table(*free_table, {"awards", "multiplier", "retrigger", "reels", "weights", "pays", "wild", "scatter"});
      free = base;
      read_reels_and_pays(*free_table, free);
    }
    names_.read_groups(root_.find("groups"));

    if (const FileValue* rows = root_.find("rows")) {
      machine_.rows = static_cast<std::size_t>(rows->whole(1, max_rows));
    }
    if (const FileValue* patterns = root_.find("patterns")) {
      machine_.patterns = read_patterns(*patterns, machine_, names_);
    }
    read_wild_and_scatter(root_, base);
    if (free_table != nullptr) {
      free.wild = base.wild;
      free.scatter = base.scatter;
      read_wild_and_scatter(*free_table, free);
      read_feature(*free_table, free);
    }
    read_lines_or_ways();
    read_stakes();
    if (root_.find("pays") == nullptr && machine_.patterns.empty() && !base.scatter) {
      root_.fail("this game has no wins; add [pays], [[patterns]] or a [scatter]");
    }

    machine_.symbols = names_.list();
    finish_mode(root_, base);
    if (free_table != nullptr) {
      finish_mode(*free_table, free);
      check_free_spins_end(machine_, free, *free_table);
      machine_.free = std::move(free);
    }
    return std::move(machine_);
  }

 private:
  void read_reels_and_pays(const FileValue& table, Mode& mode) {
    const FileValue* pays = table.find("pays");
    // Numbered first, so that reports list symbols in the order of the paytable.
    if (pays != nullptr) {
      for (const FileValue& row : pays->entries()) {
        names_.add(std::string(trimmed(row.key())), row);
      }
    }
    if (const FileValue* reels = table.find("reels")) {
      mode.reels = read_strips(*reels, file_, names_);
      if (mode.reels.size() != machine_.reel_count()) {
        reels->fail(fmt::format("the free spins have {}, but the base game has {}; give both the same number",
                                counted(mode.reels.size(), "reel"), machine_.reel_count()));
      }
    }
    if (const FileValue* weights = table.find("weights")) {
      mode.reels = with_weights(mode.reels, *weights, file_);
    }
    if (pays != nullptr) {
      mode.pays = read_pays(*pays, machine_, names_);
    }
  }

  void read_wild_and_scatter(const FileValue& table, Mode& mode) {
    const FileValue* wild = table.find("wild");
    const FileValue* scatter = table.find("scatter");
    if (wild != nullptr) {
      mode.wild = read_wild(*wild, names_);
    }
    if (scatter != nullptr) {
      mode.scatter = read_scatter(*scatter, machine_, names_);
    }
    if (mode.scatter && mode.is_wild(mode.scatter->symbol)) {
      (scatter != nullptr ? *scatter : table)
          .fail("the wild cannot also be the scatter; give each a symbol of its own");
    }
  }

  void read_feature(const FileValue& table, Mode& free) {
    if (!machine_.base.scatter) {
      table.fail(R"(free spins are won by scatters; add a [scatter] table with symbol = "...")");
    }
    machine_.base.awards = read_awards(table.require("awards", "{ 3 = 10 }"), machine_);
    free.multiplier = read_multiplier(table);
    if (read_switch(table, "retrigger")) {
      free.awards = machine_.base.awards;
    }
  }

  void read_lines_or_ways() {
    const FileValue* lines = root_.find("lines");
    if (read_switch(root_, "ways")) {
      if (lines != nullptr) {
        lines->fail("a ways game has no lines; keep either 'lines' or 'ways = true'");
      }
      if (const FileValue* patterns = root_.find("patterns"); patterns != nullptr && !machine_.patterns.empty()) {
        patterns->fail("patterns pay on lines, and a ways game has none; use [pays], or 'lines' in place of 'ways'");
      }
    } else if (lines != nullptr) {
      if (lines->kind() != FileValue::Kind::list || lines->list(1, max_lines).front().kind() != FileValue::Kind::list) {
        lines->fail("list the lines, each with a row for each reel, as in [[2, 2, 2], [1, 2, 3]]");
      }
      for (const FileValue& line : lines->list(1, max_lines)) {
        machine_.lines.push_back(read_line(line, machine_.lines.size() + 1));
      }
    } else if (machine_.rows == 1) {
      machine_.lines = {Line(machine_.reel_count())};
    } else {
      root_.require("rows", "3")
          .fail("a window of several rows needs 'lines' or 'ways = true'; add one above the first [table]");
    }
  }

  [[nodiscard]] Line read_line(const FileValue& value, std::size_t number) const {
    const std::vector<FileValue>& items = value.list(0, SIZE_MAX);
    if (items.size() != machine_.reel_count()) {
      value.fail(fmt::format("payline {} gives {}, but the game has {}; give one row for each reel", number,
                             counted(items.size(), "row"), counted(machine_.reel_count(), "reel")));
    }
    const auto rows = static_cast<std::int64_t>(machine_.rows);
    Line line;
    for (const FileValue& item : items) {
      const std::int64_t row =
          item.kind() == FileValue::Kind::whole ? item.whole(INT64_MIN, INT64_MAX) : item.whole(1, rows);
      if (row < 1 || row > rows) {
        item.fail(fmt::format("payline {} has row {}, outside the window of {}; {}", number, row,
                              counted(machine_.rows, "row"),
                              row < 1 ? "count rows from 1 at the top" : "fix the line or raise 'rows'"));
      }
      line.push_back(static_cast<std::uint8_t>(row - 1));
    }
    return line;
  }

  void read_stakes() {
    machine_.bet = machine_.lines.size();
    if (const FileValue* bet = root_.find("bet")) {
      machine_.bet = static_cast<std::uint64_t>(bet->whole(1, largest_bet));
    } else if (machine_.pays_ways()) {
      root_.require("ways", "true").fail("a ways game must give its 'bet'; add the credits staked, as in bet = 25");
    }
    if (const FileValue* cap = root_.find("max_win")) {
      machine_.max_win = static_cast<std::uint64_t>(cap->whole(1, largest_cap)) * machine_.bet;
    }
  }

  void finish_mode(const FileValue& table, Mode& mode) const {
    const auto key_or_table = [&](std::string_view key) -> const FileValue& {
      const FileValue* value = table.find(key);
      return value != nullptr ? *value : table;
    };
    settle_wild(mode, machine_.symbols.size());
    const std::vector<Symbol>& first = mode.reels.front().symbols();
    const auto wild = std::ranges::find_if(first, [&](Symbol symbol) { return mode.is_wild(symbol); });
    if (machine_.pays_ways() && wild != first.end()) {
      key_or_table("reels").fail(
          fmt::format("a ways game cannot have a wild on the first reel; take {} off reel 1, stop {}",
                      in_quotes(machine_.symbols[*wild]), wild - first.begin() + 1));
    }
    check_largest_win(machine_, mode, key_or_table(table.find("pays") != nullptr ? "pays" : "patterns"));
  }

  const GameFile& file_;
  const FileValue& root_;
  SymbolNames names_;
  Machine machine_;
};

}  // namespace

Machine read_machine(const GameFile& file) { return MachineReader(file).read(); }

}  // namespace longrun::slot
