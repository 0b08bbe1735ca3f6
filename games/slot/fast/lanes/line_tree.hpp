#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "games/slot/fast/lanes/batch.hpp"

namespace longrun::slot::lanes {

/// The planes of a line's cells, in the order in which it is read.
using LinePlanes = std::array<std::size_t, max_reels>;

/// What lines pay in one direction. It is a tree with a branch for each face, which ends where no run can go on. The
/// readable rules are asked about each leaf when a line first reaches it, so it costs nothing to set up.
class LineTree {
 public:
  LineTree(const Faces& faces, bool from_right);

  /// Pays one line in one lane or more, and marks its winning cells if the mode tumbles.
  void pay(Batch& batch, const LinePlanes& line, std::span<const std::uint16_t> lanes);

 private:
  struct Leaf {
    Combination combination;
    /// 1 for each of the line's cells that takes part.
    std::array<std::uint8_t, max_reels> marks{};

    auto operator<=>(const Leaf&) const = default;
  };

  template <std::size_t reels, bool marks>
  void pay_lanes(Batch& batch, const LinePlanes& line, std::span<const std::uint16_t> lanes);
  void clear();
  std::uint32_t add_node();
  std::uint32_t leaf_node(const Leaf& leaf);
  [[nodiscard]] Leaf leaf_of(std::span<const Face> shown) const;
  /// Adds the branch that a lane's line takes, and returns its leaf's node.
  std::uint32_t learn(const Batch& batch, const LinePlanes& line, std::size_t lane);

  const Faces& faces_;
  bool from_right_;
  /// For each face, the rows of the paytable that it counts for.
  std::vector<SymbolSet> rules_;
  /// A node is the place of its first step, and has 2^shift of them. Node 0 stands for all that is yet unknown. It
  /// leads only to itself, as each leaf does.
  unsigned shift_;
  std::vector<std::uint32_t> steps_;
  std::vector<Leaf> leaves_;
  std::map<Leaf, std::uint32_t> leaf_nodes_;
};

}  // namespace longrun::slot::lanes
