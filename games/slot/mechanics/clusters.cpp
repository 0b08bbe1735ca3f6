#include "games/slot/mechanics/clusters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

Cells cluster_of(std::size_t cell, Cells members) {
  Cells cluster = Cells::only(cell);
  for (Cells before; cluster != before;) {
    before = std::exchange(cluster, cluster.with_neighbours() & members);
  }
  return cluster;
}

}  // namespace

void Clusters::read(const ModeKeys& keys, const Mode& /*mode*/) { is_on = pays_by(keys, "clusters"); }

void Clusters::check(const ModeKeys& keys, const Mode& mode) {
  if (!mode.heights.are_uniform()) {
    keys.value_or_table("rows").fail("clusters do not go with reels of different heights; write one number of rows");
  }
  for (const PayRow& row : mode.pays.rows) {
    if (mode.wilds.is_wild(row.symbol)) {
      keys.value_or_table("pays").fail(fmt::format("a cluster of wilds alone does not pay; take {} out of [pays]",
                                                   in_quotes(keys.file.symbols.list()[row.symbol])));
    }
  }
}

std::string Clusters::digest(const DigestText& /*text*/) { return "clusters\n"; }

std::string Clusters::words(const MachineWords& /*wording*/, const Mode& /*mode*/) {
  return "Each cluster of one symbol, joined by sides, pays by its size\n";
}

// One symbol's clusters do not overlap, and without wilds no two clusters do.
void Clusters::bound(WinBound& bound, const Mode& mode) {
  const std::size_t cells = mode.heights.cells().count();
  Integer total;
  for (const PayRow& row : mode.pays.rows) {
    Integer best;
    for (std::size_t size = 1; size <= cells; ++size) {
      best = std::max<Integer>(best, ((Integer(row.by_count[size]) * cells) + size - 1) / size);
    }
    total = mode.wilds.in_use() ? Integer(total + best) : std::max(total, best);
  }
  bound.symbol_wins += total * mode.wilds.largest_factor(cells);
}

void Clusters::pay(Spin& spin, const Mode& mode) {
  const Window& window = spin.paying_window();
  for (std::size_t rule = 0; rule < mode.pays.rows.size(); ++rule) {
    const Symbol symbol = mode.pays.rows[rule].symbol;
    const Cells naturals = window.showing(symbol);
    const Cells wilds = window.showing(mode.wilds.standing_for(symbol));
    for (Cells left = naturals; left.any();) {
      const Cells cluster = cluster_of(*left.begin(), naturals | wilds);
      left = left - cluster;
      const Combination combination =
          mode.pays.combination(rule, cluster.count(), mode.wilds.factor(window, cluster & wilds));
      if (combination.pay > 0) {
        spin.add(Win{.combination = combination, .cells = cluster, .credits = combination.pay});
      }
    }
  }
}

}  // namespace longrun::slot
