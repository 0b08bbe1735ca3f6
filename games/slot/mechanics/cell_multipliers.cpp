#include "games/slot/mechanics/cell_multipliers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_cell_steps = 256;

}  // namespace

void CellMultipliers::read(const ModeKeys& keys, const Mode& mode) {
  const FileValue* table = keys.find("cell_multipliers");
  if (table == nullptr) {
    return;
  }
  allow_in_table(*table, {"steps", "keep"});
  if (mode.ways.in_use()) {
    table->fail("cell multipliers do not go with ways; pay by lines, clusters or pay_anywhere");
  }
  for (const FileValue& step : table->require("steps", "[1, 2, 4, 8]").list(1, max_cell_steps)) {
    steps.push_back(static_cast<std::uint32_t>(step.whole(1, max_multiplier)));
  }
  const bool asks_to_keep = read_switch(*table, "keep");
  keeps = asks_to_keep && keys.role == ModeKeys::Role::feature;
  if (!mode.tumble.in_use() && !keeps) {
    if (!asks_to_keep && !keys.is_inherited("cell_multipliers")) {
      table->fail("these multiply later wins, and the spin has none; set tumble = true, or in a feature keep = true");
    }
    steps.clear();
  }
}

std::string CellMultipliers::digest(const DigestText& /*text*/) const {
  return fmt::format("cell multipliers {}{}\n", fmt::join(steps, ","), keeps ? " kept" : "");
}

std::string CellMultipliers::words(const MachineWords& /*wording*/, const Mode& /*mode*/) const {
  return fmt::format(
      "Win by win, a cell's multiplier becomes {}, and stays in that cell until the {} ends\n"
      "A win, but not a scatter's, is multiplied by the sum of those above 1 that its cells had before it\n",
      fmt::join(steps, ", then "), keeps ? "feature" : "spin");
}

void CellMultipliers::bound(WinBound& bound, const Mode& mode) const {
  bound.symbol_factor *= Integer(std::ranges::max(steps)) * mode.heights.cells().count();
}

void CellMultipliers::fill(Spin& spin, const Mode& /*mode*/) const {
  if (spin.tumbles > 0) {
    spin.cell_multipliers.raise(spin.paid, steps);
  } else if (keeps) {
    spin.cell_multipliers = spin.memory->cell_multipliers;
  }
}

void CellMultipliers::close(Spin& spin, const Mode& /*mode*/) const {
  if (keeps) {
    spin.memory->cell_multipliers = spin.cell_multipliers;
    spin.memory->cell_multipliers.raise(spin.paid, steps);
  }
}

}  // namespace longrun::slot
