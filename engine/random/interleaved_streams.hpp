#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "longrun/engine/stream.hpp"

namespace longrun {

/// A word in turn from the main streams of a run's first blocks, which lets a test battery look for ties between them.
class InterleavedStreams {
 public:
  static constexpr std::uint64_t max_streams = 65536;

  InterleavedStreams(std::uint64_t seed, std::uint64_t stream_count, Isa isa);

  /// The next bytes, valid until the next call.
  std::string_view next();

 private:
  std::vector<Stream> streams_;
  std::vector<std::uint32_t> column_;
  std::vector<std::uint32_t> words_;
};

}  // namespace longrun
