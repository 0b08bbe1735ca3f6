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
  for (std::size_t rule = 0; rule < mode.pays.rows.size(); ++rule) {
    const Symbol symbol = mode.pays.rows[rule].symbol;
    const Cells naturals = window.showing(symbol);
    const Cells wilds = window.showing(mode.wilds.standing_for(symbol));
    const Combination combination =
        mode.pays.combination(rule, (naturals | wilds).count(), mode.wilds.factor(window, wilds));
    if (naturals.any() && combination.pay > 0) {
      spin.add(Win{.combination = combination, .cells = naturals | wilds, .credits = combination.pay});
    }
  }
}

}  // namespace longrun::slot
