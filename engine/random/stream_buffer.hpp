#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "longrun/engine/stream.hpp"

namespace longrun {

/// A stretch of a stream for a kernel to read: small enough to stay in the first-level cache.
class StreamBuffer {
 public:
  static constexpr std::size_t byte_count = 8192;

  std::span<const std::uint8_t, byte_count> refill(Stream& stream) {
    stream.fill(words_);
    return std::span<const std::uint8_t, byte_count>(reinterpret_cast<const std::uint8_t*>(words_.data()), byte_count);
  }

 private:
  alignas(64) std::array<std::uint32_t, byte_count / sizeof(std::uint32_t)> words_{};
};

}  // namespace longrun
