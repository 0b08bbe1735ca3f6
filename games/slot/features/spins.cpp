#include "games/slot/features/spins.hpp"

#include <fmt/format.h>

#include <array>
#include <iterator>
#include <tuple>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_levels = 32;

// Calls `read(keys, place)` for each level, whose keys lie over those of the level before.
template <class Read>
void read_each_level(const ModeKeys& feature, Read read) {
  const FileValue* meter = feature.find_uninherited("meter");
  if (meter == nullptr) {
    return;
  }
  allow_in_table(*meter, {"symbol", "levels", "queued"});
  std::vector<ModeKeys> layers{feature};
  for (const FileValue& table : meter->require("levels", "[{ at = 4, spins = 10 }]").list(1, max_levels)) {
    layers.push_back(layers.back().within(table));
    read_inheriting(meter->path(), fmt::format("level {} of [{}]", layers.size() - 1, meter->path()),
                    [&] { read(layers.back(), layers.size() - 2); });
  }
}

void check_level_keys(const FileValue& table) {
  std::vector<std::string> names{"at", "spins"};
  std::ranges::move(mode_key_names(), std::back_inserter(names));
  allow_in_table(table, names);
  for (const FileValue& entry : table.entries()) {
    if (entry.key() == "meter" || entry.key() == "script") {
      entry.fail(fmt::format("a level cannot have a {} of its own; remove it", entry.key()));
    }
    if ((entry.key() == "pays" || entry.key() == "lines") && entry.kind() == FileValue::Kind::text) {
      entry.fail(fmt::format("a level cannot take its {} from another file; write them out here", entry.key()));
    }
  }
}

bool keeps_cells(const Mode& mode) { return mode.sticky_wilds.in_use() || mode.cell_multipliers.keeps; }

// The lines of each mechanic, of which one that is not in use has none.
std::vector<std::vector<std::string>> lines_by_mechanic(const Mode& mode, const MachineWords& wording) {
  std::vector<std::vector<std::string>> all;
  for_each_mechanic(mode, [&](const auto& mechanic) {
    all.push_back(lines_in(mechanic.in_use() ? mechanic.words(wording, mode) : ""));
  });
  return all;
}

}  // namespace

void Spins::declare_levels(const ModeKeys& keys) {
  read_each_level(keys, [&](const ModeKeys& own, std::size_t /*place*/) {
    check_level_keys(own.table);
    Level& level = levels.emplace_back();
    declare_symbols(own, level.mode);
    if (level.mode.reel_count() != mode.reel_count()) {
      own.value_or_table("reels").fail(
          fmt::format("this level has {}, but its feature has {}; give both the same number",
                      counted(level.mode.reel_count(), "reel"), mode.reel_count()));
    }
  });
}

void Spins::read(const ModeKeys& keys) {
  read_mode(keys, mode);
  keys.table.read_whole("max_spins", max_spins, 1, max_round_steps);
  is_queued = !levels.empty() && read_switch(*keys.table.find("meter"), "queued");
  read_each_level(keys, [&](const ModeKeys& own, std::size_t place) {
    Level& level = levels[place];
    const FileValue& at = own.table.require("at", "4");
    level.at = static_cast<std::uint32_t>(at.whole(1, max_award));
    if (place > 0 && level.at <= levels[place - 1].at) {
      at.fail(fmt::format("'at' counts from the start of the feature, so it must rise; write more than {}",
                          levels[place - 1].at));
    }
    own.table.read_whole("spins", level.spins, 0, max_award);
    read_mode(own, level.mode);
    if (const Mode& before = mode_at(place);
        keeps_cells(before) && keeps_cells(level.mode) && before.top_row.cells != level.mode.top_row.cells) {
      own.value_or_table("top_row").fail(
          "sticky wilds and kept cell multipliers do not go with a top row that comes or goes; keep its 'on_reels'");
    }
  });
}

std::string Spins::digest(const DigestText& text) const {
  std::string digest = mode_digest(mode, text) + DigestText::unless_default("max_spins", max_spins, UINT64_MAX);
  for (const Level& level : levels) {
    digest += fmt::format("level at {} spins {}{}\n{}", level.at, level.spins, is_queued ? " queued" : "",
                          mode_digest(level.mode, text));
  }
  return digest;
}

std::string Spins::words(const MachineWords& wording) const {
  std::string words = mode_in_words(mode, wording);
  for (std::size_t level = 1; level <= levels.size(); ++level) {
    words += fmt::format("When the meter reaches {}{}, level {} starts:\n", levels[level - 1].at,
                         is_queued ? " and no spins are left" : "", level);
    for (const std::string& line : level_words(level, wording)) {
      words += fmt::format("  {}\n", line);
    }
  }
  return words + (max_spins == UINT64_MAX ? "" : fmt::format("It ends after {} at most\n", counted(max_spins, "spin")));
}

std::vector<std::string> Spins::level_words(std::size_t level, const MachineWords& wording) const {
  const Mode& before = mode_at(level - 1);
  const Mode& after = mode_at(level);
  std::vector<std::string> lines;
  const auto add_if = [&](bool applies, std::string line) {
    if (applies) {
      lines.push_back(std::move(line));
    }
  };
  add_if(levels[level - 1].spins > 0, "It adds " + counted(levels[level - 1].spins, "spin"));
  add_if(before.reels != after.reels || before.refills != after.refills || before.top_row.strip != after.top_row.strip,
         "The strips change");
  add_if(before.heights != after.heights && after.heights.are_uniform(),
         "Each reel shows " + counted(after.heights.rows(0), "row"));
  add_if(before.lines.paths != after.lines.paths && after.lines.in_use(), "The lines change");
  const auto old_lines = lines_by_mechanic(before, wording);
  for (auto old = old_lines.begin(); const std::vector<std::string>& own : lines_by_mechanic(after, wording)) {
    const std::size_t told = lines.size();
    std::ranges::for_each(own, [&](const std::string& line) { add_if(std::ranges::count(*old, line) == 0, line); });
    const bool is_replaced = lines.size() > told;
    for (const std::string& line : *old++) {
      add_if(!is_replaced && std::ranges::count(own, line) == 0, "No longer: " + line);
    }
  }
  add_if(lines.empty(), "Nothing changes");
  return lines;
}

std::size_t Spins::first_paying_as(std::size_t level) const {
  const auto tables_of = [&](std::size_t place) {
    const Mode& own = mode_at(place);
    // A scatter's table is as long as the window is large, even if it pays nothing.
    const bool scatters_pay = std::ranges::any_of(
        own.scatters.list, [](const Scatter& scatter) { return std::ranges::max(scatter.pays) > 0; });
    return std::tuple(own.pays, own.patterns, scatters_pay ? own.scatters : Scatters(), own.cash.symbols,
                      own.cash.collectors);
  };
  const auto tables = tables_of(level);
  std::size_t first = 0;
  while (first < level && tables_of(first) != tables) {
    ++first;
  }
  return first;
}

void Spins::carry_into(std::size_t level, FeatureMemory& memory) const {
  const Mode& next = mode_at(level);
  const Cells window = next.heights.cells();
  for (const std::size_t cell : memory.sticky_cells) {
    const Symbol symbol = memory.stuck.symbol(cell);
    if (!window.contains(cell) || !next.sticky_wilds.symbols[symbol] ||
        next.cash.symbols[symbol] != memory.stuck.with_cash().contains(cell)) {
      memory.sticky_cells -= Cells::only(cell);
    }
  }
  if (!next.cell_multipliers.keeps) {
    memory.cell_multipliers = MultiplierGrid();
  }
  memory.tumbles = next.tumble.keeps ? memory.tumbles : 0;
  memory.multiplier_total = next.multiplier_symbol.keeps ? memory.multiplier_total : 0;
}

}  // namespace longrun::slot
