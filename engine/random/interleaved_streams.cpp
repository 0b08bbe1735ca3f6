#include "engine/random/interleaved_streams.hpp"

#include <algorithm>

namespace longrun {

InterleavedStreams::InterleavedStreams(std::uint64_t seed, std::uint64_t stream_count, Isa isa)
    : column_(std::max<std::uint64_t>(32, max_streams / stream_count)), words_(column_.size() * stream_count) {
  for (std::uint64_t index = 0; index < stream_count; ++index) {
    streams_.emplace_back(Block{.seed = seed, .index = index}, 0, isa);
  }
}

std::string_view InterleavedStreams::next() {
  for (std::size_t stream = 0; stream < streams_.size(); ++stream) {
    streams_[stream].fill(column_);
    for (std::size_t row = 0; row < column_.size(); ++row) {
      words_[(row * streams_.size()) + stream] = column_[row];
    }
  }
  return {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof(std::uint32_t)};
}

}  // namespace longrun
