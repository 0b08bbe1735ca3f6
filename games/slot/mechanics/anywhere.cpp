#include "games/slot/mechanics/anywhere.hpp"

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {

void PayAnywhere::read(const ModeKeys& keys, const Mode& /*mode*/) { is_on = pays_by(keys, "pay_anywhere"); }

std::string PayAnywhere::digest(const DigestText& /*text*/) { return "anywhere\n"; }

std::string PayAnywhere::words(const MachineWords& /*wording*/, const Mode& /*mode*/) {
  return "A symbol pays by its count anywhere in the window\n";
}

void PayAnywhere::bound(WinBound& bound, const Mode& mode) {
  for (const PayRow& row : mode.pays.rows) {
    bound.symbol_wins += Integer(row.largest()) * mode.wilds.largest_factor(mode.heights.cells().count());
  }
}

void PayAnywhere::pay(Spin& spin, const Mode& mode) {
  const Window& window = spin.paying_window();
  const Cells all_wilds = window.showing(mode.wilds.symbols);
  const std::size_t wild_count = all_wilds.count();
  const SymbolCounter counter(window);
  for (const PayRow& row : mode.pays.rows) {
    // Most symbols fall short even with every wild, and so need no mask.
    if (counter.count(row.symbol) + wild_count < row.least) {
      continue;
    }
    const Cells naturals = window.showing(row.symbol);
    const Cells wilds = mode.wilds.standing_for(row.symbol, window, all_wilds);
    const std::size_t count = (naturals | wilds).count();
    if (row.by_count[count] > 0 && naturals.any()) {
      const auto rule = static_cast<std::size_t>(&row - mode.pays.rows.data());
      const Combination combination = mode.pays.combination(rule, count, mode.wilds.factor(window, wilds));
      spin.add(Win{.combination = combination, .cells = naturals | wilds, .credits = combination.pay});
    }
  }
}

}  // namespace longrun::slot
