#include "longrun/engine/raw_streams.hpp"

#include <fmt/format.h>

#include "engine/random/interleaved_streams.hpp"
#include "engine/random/rejection.hpp"
#include "engine/support/option_range.hpp"

namespace longrun {

static_assert(RawStreamRequest::interleave_limit == InterleavedStreams::max_streams);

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
