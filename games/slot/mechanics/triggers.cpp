#include "games/slot/mechanics/triggers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_triggers = 64;

std::vector<std::size_t> all_reels(const Mode& mode) {
  std::vector<std::size_t> reels(mode.reel_count());
  std::iota(reels.begin(), reels.end(), 0);
  return reels;
}

ByCount read_awards(const FileValue& table, const Trigger& trigger, const Mode& mode, bool is_inherited) {
  CountLimit limit = mode.heights.cell_limit(is_inherited);
  if (trigger.count != Trigger::Count::cells) {
    limit.count = trigger.reels.size();
    limit.reason = "this trigger counts on " + counted(limit.count, "reel");
  }
  ByCount awards = read_by_count(table.require("awards", "{ 3 = 10 }"), limit, [](const FileValue& value) {
    return static_cast<std::uint64_t>(value.whole(0, max_award));
  });
  if (std::ranges::max(awards) == 0 && !is_inherited) {
    table.find("awards")->fail("no count wins a free spin or any other award; write one, as in { 3 = 10 }");
  }
  return awards;
}

Trigger read_trigger(const FileValue& table, const ModeKeys& keys, const Mode& mode) {
  allow_in_table(table, {"symbol", "feature", "awards", "count", "on_reels"});
  const FileValue* on_reels = table.find("on_reels");
  Trigger trigger{.symbols = keys.file.symbols.symbol_or_group(table.require("symbol", R"("BONUS")")),
                  .reels = on_reels != nullptr ? read_reel_numbers(*on_reels, mode.reel_count(), 1) : all_reels(mode),
                  .feature = keys.file.feature(table.require("feature", R"("free")"))};
  if (const FileValue* count = table.find("count")) {
    trigger.count = static_cast<Trigger::Count>(count->choice({"cells", "reels", "lines"}));
    if (trigger.count == Trigger::Count::lines && !mode.lines.in_use()) {
      count->fail(R"(this spin has no lines to count on; write "cells" or "reels")");
    }
  }
  trigger.awards = read_awards(table, trigger, mode, keys.is_inherited("triggers"));
  return trigger;
}

// [free_spins] is short for a trigger by the spin's one scatter, of the first feature.
Trigger read_short_form(const ModeKeys& keys, const Mode& mode) {
  if (mode.scatters.list.size() != 1) {
    keys.free_spins->fail(
        mode.scatters.in_use()
            ? "it is not clear which scatter wins these free spins; use [[triggers]] and [features.NAME]"
            : R"(free spins are won by scatters; add a [scatter] table with symbol = "...")");
  }
  Trigger trigger{.symbols = mode.scatters.symbols(), .reels = all_reels(mode)};
  trigger.awards = read_awards(*keys.free_spins, trigger, mode, !keys.is_top_level());
  return trigger;
}

void award_for(const Trigger& trigger, Cells cells, std::size_t count, Spin& spin) {
  if (const std::uint64_t award = trigger.awards[count]; award > 0) {
    spin.add(award_of_cells(trigger.feature, static_cast<std::uint32_t>(award), cells, spin.window), count);
  }
}

Cells columns_of(std::span<const std::size_t> reels) {
  Cells cells;
  std::ranges::for_each(reels, [&](std::size_t reel) { cells |= Cells::column(reel); });
  return cells;
}

Cells run_on_line(const Trigger& trigger, const Line& line, Cells showing) {
  Cells run;
  for (const std::size_t reel : trigger.reels) {
    if (!showing.contains(cell_at(reel, line[reel]))) {
      break;
    }
    run |= Cells::only(cell_at(reel, line[reel]));
  }
  return run;
}

}  // namespace

void Triggers::read(const ModeKeys& keys, const Mode& mode) {
  if (keys.free_spins != nullptr) {
    list.push_back(read_short_form(keys, mode));
  }
  for (const FileValue& table : one_or_more_tables(keys.find_uninherited("triggers"), max_triggers)) {
    list.push_back(read_trigger(table, keys, mode));
  }
}

std::string Triggers::digest(const DigestText& text) const {
  std::string digest;
  for (const Trigger& trigger : list) {
    digest += fmt::format("trigger {} count {} reels {} feature {} awards{}\n", text.symbols(trigger.symbols),
                          static_cast<int>(trigger.count), fmt::join(trigger.reels, ","), trigger.feature,
                          DigestText::steps(trigger.awards));
  }
  return digest;
}

std::string Triggers::words(const MachineWords& wording, const Mode& mode) const {
  constexpr std::array places{"anywhere", "by the reels that show it", "on a line from the left"};
  std::string words;
  for (const Trigger& trigger : list) {
    std::vector<std::size_t> reels = trigger.reels;
    std::ranges::for_each(reels, [](std::size_t& reel) { ++reel; });
    words += fmt::format("{} {}{} gives {}: {}\n", wording.any_of(trigger.symbols),
                         places.at(static_cast<std::size_t>(trigger.count)),
                         reels.size() < mode.reel_count() ? fmt::format(", on reels {},", fmt::join(reels, ", ")) : "",
                         wording.awards(trigger.feature), MachineWords::by_count(trigger.awards));
  }
  return words;
}

void Triggers::bound(WinBound& /*bound*/, const Mode& /*mode*/) const {}

void Triggers::count(Spin& spin, const Mode& mode) const {
  for (const Trigger& trigger : list) {
    const Cells showing = spin.window.showing(trigger.symbols);
    const Cells cells = trigger.reels.size() == mode.reel_count() ? showing : showing & columns_of(trigger.reels);
    if (trigger.count != Trigger::Count::lines) {
      award_for(trigger, cells, trigger.count == Trigger::Count::cells ? cells.count() : cells.reel_count(), spin);
      continue;
    }
    if (cells.rows_on(trigger.reels.front()) == 0) {
      continue;
    }
    for (const Line& line : mode.lines.paths) {
      const Cells run = run_on_line(trigger, line, cells);
      award_for(trigger, run, run.count(), spin);
    }
  }
}

}  // namespace longrun::slot
