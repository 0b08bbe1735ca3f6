#include "longrun/engine/raw_streams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "engine/random/rejection.hpp"
#include "engine/support/option_range.hpp"
#include "longrun/engine/stream.hpp"

namespace longrun {
namespace {

/// A word in turn from the main streams of a run's first blocks, which lets a test battery look for ties between them.
class InterleavedStreams {
 public:
  InterleavedStreams(std::uint64_t seed, std::uint64_t stream_count, Isa isa)
      : column_(std::max<std::uint64_t>(32, RawStreamRequest::interleave_limit / stream_count)),
        words_(column_.size() * stream_count) {
    for (std::uint64_t index = 0; index < stream_count; ++index) {
      streams_.emplace_back(Block{.seed = seed, .index = index}, 0, isa);
    }
  }

  /// The next bytes, valid until the next call.
  std::string_view next() {
    for (std::size_t stream = 0; stream < streams_.size(); ++stream) {
      streams_[stream].fill(column_);
      for (std::size_t row = 0; row < column_.size(); ++row) {
        words_[(row * streams_.size()) + stream] = column_[row];
      }
    }
    return {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof(std::uint32_t)};
  }

 private:
  std::vector<Stream> streams_;
  std::vector<std::uint32_t> column_;
  std::vector<std::uint32_t> words_;
};

}  // namespace

void write_raw_streams(const RawStreamRequest& request, const std::function<void(std::string_view)>& write) {
  check_range("interleave", request.interleave, 1, RawStreamRequest::interleave_limit);
  InterleavedStreams streams(request.seed, request.interleave, request.isa);
  for (std::uint64_t left = request.bytes; left > 0;) {
    const std::string_view piece = streams.next().substr(0, left);
    write(piece);
    left -= piece.size();
  }
}

void write_draws(const DrawRequest& request, const std::function<void(std::string_view)>& write) {
  constexpr std::size_t piece_bytes = 65536;
  check_range("interleave", request.interleave, 1, RawStreamRequest::interleave_limit);
  if (request.high < request.low || request.high - request.low >= DrawRequest::values_limit) {
    throw InputError(fmt::format("{} cannot be {}..{}; give the lower end first, and at most {} values",
                                 option_words("range"), request.low, request.high,
                                 with_commas(DrawRequest::values_limit)));
  }
  const auto range = static_cast<std::uint32_t>(request.high - request.low + 1);
  InterleavedStreams streams(request.seed, request.interleave, request.isa);
  std::string_view bytes;
  const auto next_byte = [&]() -> std::uint32_t {
    bytes = bytes.empty() ? streams.next() : bytes;
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    return byte;
  };
  std::string lines;
  for (std::uint64_t left = request.draws; left > 0;) {
    for (lines.clear(); left > 0 && lines.size() < piece_bytes; --left) {
      lines.append(fmt::format_int(request.low + draw_below(range, next_byte)).c_str()).push_back('\n');
    }
    write(lines);
  }
}

}  // namespace longrun
