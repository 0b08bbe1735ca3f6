#include "games/script/game/walk_kernel.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "engine/random/rejection.hpp"
#include "engine/random/stream_buffer.hpp"

namespace longrun::script {
namespace {

// The table of a graph with more nodes would not stay in the second-level cache.
constexpr std::size_t max_table_nodes = 256;

// These are the draws of `StreamDraws`, with no virtual call.
class BufferedDraws {
 public:
  BufferedDraws(const Stream& stream, StreamBuffer& buffer, BlockWatch& watch)
      : stream_(stream), buffer_(buffer), watch_(watch) {}

  std::uint8_t next_byte() {
    if (bytes_.empty()) {
      watch_.check_stop();
      bytes_ = buffer_.refill(stream_);
    }
    const std::uint8_t byte = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return byte;
  }

  std::uint32_t below(std::uint32_t range) {
    return draw_below(range, [this] { return next_byte(); });
  }

 private:
  Stream stream_;
  StreamBuffer& buffer_;
  BlockWatch& watch_;
  std::span<const std::uint8_t> bytes_;
};

class NodeKernel final : public Kernel {
 public:
  NodeKernel(const PathGraph& graph, Isa isa) : graph_(graph), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    BufferedDraws draws(Stream(block, 0, isa_), buffer_, watch);
    for (std::uint64_t round = 0; round < rounds; ++round) {
      ++tally.counts[walk_round(graph_, draws)];
    }
  }

 private:
  StreamBuffer buffer_;
  const PathGraph& graph_;
  Isa isa_;
};

// If every draw takes one byte, a table gives the next node for each byte, and play has no branch to mispredict.
class ByteTableKernel final : public Kernel {
 public:
  ByteTableKernel(const PathGraph& graph, Isa isa) : isa_(isa) {
    const auto settled = [&](PathGraph::Target target) {
      while (target >= PathGraph::leaf_bit && graph.leaves[target - PathGraph::leaf_bit].next != PathGraph::none) {
        target = graph.roots[graph.leaves[target - PathGraph::leaf_bit].next];
      }
      return target;
    };
    const auto row_of = [](PathGraph::Target node) { return static_cast<std::uint16_t>(node * byte_values); };
    // A graph with a node has one on the way from its start.
    first_row_ = row_of(settled(graph.roots.front()));
    for (PathGraph::Target number = 0; number < graph.nodes.size(); ++number) {
      const PathGraph::Node& node = graph.nodes[number];
      for (std::uint32_t byte = 0; byte < byte_values; ++byte) {
        const PathGraph::Target next =
            byte < byte_limit(node.range) ? settled(graph.child(node, byte % node.range)) : number;
        const bool ends = next >= PathGraph::leaf_bit;
        rows_.push_back(ends ? first_row_ : row_of(next));
        outcomes_.push_back(ends ? static_cast<std::uint16_t>(graph.leaves[next - PathGraph::leaf_bit].result)
                                 : goes_on);
      }
    }
  }

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    Stream stream(block, 0, isa_);
    std::size_t row = first_row_;
    for (std::uint64_t left = rounds; left > 0;) {
      watch.check_stop();
      std::size_t ended = 0;
      for (const std::uint8_t byte : buffer_.refill(stream)) {
        const std::uint16_t outcome = outcomes_[row + byte];
        row = rows_[row + byte];
        ended_[ended] = outcome;
        ended += outcome != goes_on ? 1 : 0;
      }
      const std::span counted = std::span(ended_).first(std::min<std::uint64_t>(ended, left));
      std::ranges::for_each(counted, [&](std::uint16_t outcome) { ++tally.counts[outcome]; });
      left -= counted.size();
    }
  }

 private:
  static constexpr std::uint16_t goes_on = UINT16_MAX;

  StreamBuffer buffer_;
  std::array<std::uint16_t, StreamBuffer::byte_count> ended_{};
  /// Each has 256 entries for each node.
  std::vector<std::uint16_t> rows_;
  std::vector<std::uint16_t> outcomes_;
  std::uint16_t first_row_ = 0;
  Isa isa_;
};

}  // namespace

std::unique_ptr<Kernel> make_walk_kernel(const PathGraph& graph, Isa isa) {
  if (!graph.nodes.empty() && graph.nodes.size() <= max_table_nodes &&
      std::ranges::max(graph.nodes, {}, &PathGraph::Node::range).range <= byte_values) {
    return std::make_unique<ByteTableKernel>(graph, isa);
  }
  return std::make_unique<NodeKernel>(graph, isa);
}

}  // namespace longrun::script
