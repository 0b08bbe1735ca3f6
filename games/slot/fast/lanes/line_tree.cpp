#include "games/slot/fast/lanes/line_tree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "games/slot/fast/batch.hpp"

namespace longrun::slot::lanes {
namespace {

// A tree that grows past this starts again.
constexpr std::size_t max_tree_steps = 1U << 21U;

}  // namespace

LineTree::LineTree(const Faces& faces, bool from_right)
    : faces_(faces),
      from_right_(from_right),
      rules_(faces.size()),
      shift_(static_cast<unsigned>(std::bit_width(faces.size() - 1))) {
  for (Face face = 0; face < static_cast<Face>(faces.size()); ++face) {
    for (std::size_t rule = 0; rule < faces.mode.pays.rows.size(); ++rule) {
      rules_[face][rule] = faces.counts_for(faces[face], rule);
    }
  }
  clear();
}

void LineTree::pay(Batch& batch, const LinePlanes& line, std::span<const std::uint16_t> lanes) {
  if (steps_.size() > max_tree_steps) {
    clear();
  }
  with_reel_count(faces_.reels, [&](auto reels) {
    if (faces_.mode.tumble.in_use()) {
      pay_lanes<reels(), true>(batch, line, lanes);
    } else {
      pay_lanes<reels(), false>(batch, line, lanes);
    }
  });
}

template <std::size_t reels, bool marks>
void LineTree::pay_lanes(Batch& batch, const LinePlanes& line, std::span<const std::uint16_t> lanes) {
  std::array<const Face*, reels> shown{};
  std::array<std::uint8_t*, reels> won{};
  for (std::size_t place = 0; place < reels; ++place) {
    shown[place] = batch.paying[line[place]].data();
    won[place] = batch.won[line[place]].data();
  }
  const unsigned shift = shift_;
  const std::uint32_t* const steps = steps_.data();
  Words nodes;
  for (std::size_t item = 0; item < lanes.size(); ++item) {
    std::uint32_t node = 1U << shift;
    for (const Face* const cell : shown) {
      node = steps[std::size_t{node} + cell[lanes[item]]];
    }
    nodes[item] = node >> shift;
  }

  const Leaf* leaves = leaves_.data();
  const bool lists_wins = batch.wins != nullptr;
  std::size_t next = lanes.front();
  for (std::size_t item = 0; item < lanes.size(); ++item) {
    const std::size_t lane = std::exchange(next, lanes[std::min(item + 1, lanes.size() - 1)]);
    if (nodes[item] == 0) [[unlikely]] {
      nodes[item] = learn(batch, line, lane) >> shift;
      leaves = leaves_.data();
    }
    const Leaf& leaf = leaves[nodes[item]];
    batch.credits[lane] = saturated_sum(batch.credits[lane], leaf.combination.pay);
    for (std::size_t place = 0; marks && place < reels; ++place) {
      won[place][lane] |= leaf.marks[place];
    }
    if (lists_wins) [[unlikely]] {
      batch.list_win(lane, leaf.combination, leaf.combination.pay);
    }
  }
}

void LineTree::clear() {
  steps_.clear();
  leaves_.clear();
  leaf_nodes_.clear();
  // The second node is the root.
  add_node();
  add_node();
}

std::uint32_t LineTree::add_node() {
  const auto node = static_cast<std::uint32_t>(steps_.size());
  leaves_.emplace_back();
  steps_.resize(leaves_.size() << shift_);
  return node;
}

std::uint32_t LineTree::leaf_node(const Leaf& leaf) {
  std::uint32_t& node = leaf_nodes_[leaf];
  if (node == 0) {
    node = add_node();
    leaves_.back() = leaf;
    std::fill(steps_.begin() + node, steps_.end(), node);
  }
  return node;
}

LineTree::Leaf LineTree::leaf_of(std::span<const Face> shown) const {
  const auto reel_at = [&](std::size_t place) { return from_right_ ? shown.size() - 1 - place : place; };
  std::array<Tile, max_reels> tiles;
  for (std::size_t place = 0; place < shown.size(); ++place) {
    tiles[reel_at(place)] = faces_[shown[place]];
  }
  const LineWin win = line_wins(faces_.mode, std::span(tiles).first(shown.size()))[from_right_ ? 1 : 0];
  if (win.combination.pay == 0) {
    return {};
  }
  Leaf leaf{.combination = win.combination};
  for (std::size_t place = 0; place < shown.size(); ++place) {
    leaf.marks[place] = (win.reels >> reel_at(place)) & 1U;
  }
  return leaf;
}

std::uint32_t LineTree::learn(const Batch& batch, const LinePlanes& line, std::size_t lane) {
  std::array<Face, max_reels> shown{};
  for (std::size_t place = 0; place < faces_.reels; ++place) {
    shown[place] = batch.paying[line[place]][lane];
  }
  const std::uint32_t leaf = leaf_node(leaf_of(std::span(shown).first(faces_.reels)));

  const bool reads_every_cell = faces_.mode.patterns.in_use() && !from_right_;
  SymbolSet runs = rules_[shown[0]];
  std::size_t step = (std::size_t{1} << shift_) + shown[0];
  for (std::size_t place = 1; place < faces_.reels && (runs.any() || reads_every_cell); ++place) {
    if (steps_[step] == 0) {
      const std::uint32_t node = add_node();
      steps_[step] = node;
    }
    step = steps_[step] + shown[place];
    runs &= rules_[shown[place]];
  }
  steps_[step] = leaf;
  return leaf;
}

}  // namespace longrun::slot::lanes
