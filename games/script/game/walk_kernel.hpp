#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/random/rejection.hpp"
#include "engine/random/stream_buffer.hpp"
#include "games/script/path_graph.hpp"
#include "longrun/engine/job.hpp"

namespace longrun::script {

/// These are the draws of `StreamDraws`, with no virtual call.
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

/// Plays one round, and gives the `result` of its last call.
template <class AnyDraws>
std::uint32_t walk_round(const PathGraph& graph, AnyDraws& draws) {
  PathGraph::Leaf leaf{.next = 0};
  while (leaf.next != PathGraph::none) {
    leaf = graph.follow(leaf.next, draws);
  }
  return leaf.result;
}

/// A kernel that counts rounds by that result. The graph must outlive it.
std::unique_ptr<Kernel> make_walk_kernel(const PathGraph& graph, Isa isa);

}  // namespace longrun::script
