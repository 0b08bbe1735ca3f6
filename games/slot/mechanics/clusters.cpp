#include "games/slot/mechanics/clusters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

// Returns the clusters of `members` that have one of these cells.
Cells flooded_from(Cells cells, Cells members) {
  for (Cells before; cells != before;) {
    before = std::exchange(cells, cells | (cells.neighbours() & members));
  }
  return cells;
}

// Returns cells of which every cluster of `least` or more has one. Most windows have none, and so need no flooding.
Cells cluster_seeds(Cells members, std::size_t least) {
  if (least < 4) {
    return least < 2 ? members : members & members.neighbours();
  }
  // Four cells that are joined have one with three neighbours, or two side by side with two neighbours each.
  const auto [a, b, c, d] = members.neighbours_by_side();
  const Cells with_two = members & ((a & b) | (c & d) | ((a | b) & (c | d)));
  const Cells with_three = members & ((a & b & (c | d)) | (c & d & (a | b)));
  return with_three | (with_two & with_two.neighbours());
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
  const Cells all_wilds = window.showing(mode.wilds.symbols);
  for (std::size_t rule = 0; rule < mode.pays.rows.size(); ++rule) {
    const PayRow& row = mode.pays.rows[rule];
    const Cells naturals = window.showing(row.symbol);
    const Cells wilds = mode.wilds.standing_for(row.symbol, window, all_wilds);
    const Cells members = naturals | wilds;
    for (Cells left = naturals & flooded_from(cluster_seeds(members, row.least), members); left.any();) {
      const Cells cluster = flooded_from(Cells::only(*left.begin()), members);
      left -= cluster;
      if (const std::size_t size = cluster.count(); row.by_count[size] > 0) {
        const Combination combination = mode.pays.combination(rule, size, mode.wilds.factor(window, cluster & wilds));
        spin.add(Win{.combination = combination, .cells = cluster, .credits = combination.pay});
      }
    }
  }
}

}  // namespace longrun::slot
