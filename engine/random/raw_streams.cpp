#include "longrun/engine/raw_streams.hpp"

#include "engine/random/interleaved_streams.hpp"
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

}  // namespace longrun
