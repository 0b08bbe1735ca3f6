#include "games/slot/rules/ways.hpp"

namespace longrun::slot {
namespace {

bool multiplies_once(const Mode& mode) { return mode.wild && !mode.wild->compound && mode.wild->multiplier > 1; }

}  // namespace

ColumnCount count_in_column(const Mode& mode, Symbol symbol, std::span<const Symbol> column) {
  ColumnCount count;
  for (const Symbol face : column) {
    count.naturals += face == symbol ? 1U : 0U;
    count.wilds += mode.stands_in(face, symbol) ? 1U : 0U;
  }
  return count;
}

void WayCount::extend(const Mode& mode, const ColumnCount& column) {
  all *= column.naturals + (column.wilds * (multiplies_once(mode) ? 1 : mode.wild_factor(1)));
  natural *= multiplies_once(mode) ? column.naturals : 0;
}

std::uint64_t WayCount::multiplied(const Mode& mode) const {
  return multiplies_once(mode) ? natural + ((all - natural) * mode.wild_factor(1)) : all;
}

}  // namespace longrun::slot
