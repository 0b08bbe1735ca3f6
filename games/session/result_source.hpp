#pragma once

#include <algorithm>
#include <array>

#include "engine/random/rejection.hpp"
#include "games/session/player.hpp"

namespace longrun {

/// The rolls or spins of one session. Each is one draw below the total weight of the table's results.
class ResultSource {
 public:
  ResultSource(const BettingTable& table, Isa isa) : stream_({}, 0, isa), isa_(isa) {
    std::uint32_t total = 0;
    for (const TableResult& result : table.results()) {
      edges_.push_back(total += static_cast<std::uint32_t>(result.weight));
    }
    result_of_byte_.fill(rejected);
    for (std::uint32_t byte = 0; total <= byte_values && byte < byte_limit(total); ++byte) {
      result_of_byte_[byte] = static_cast<std::uint8_t>(result_of(byte % total));
    }
  }

  /// Each session of a block has a stream of its own, so strategies can share it.
  void restart(Block block, std::uint64_t session) {
    stream_ = Stream(block, session, isa_);
    bytes_used_ = sizeof(words_);
  }

  TurnResult next(Money /*on_table*/, Money /*bankroll*/) { return {.result = next_result()}; }

 private:
  static constexpr std::uint8_t rejected = 255;

  std::size_t next_result() {
    if (edges_.back() > byte_values) {
      return result_of(draw_below(edges_.back(), [this] { return next_byte(); }));
    }
    for (;;) {
      if (const std::uint8_t result = result_of_byte_[next_byte()]; result != rejected) [[likely]] {
        return result;
      }
    }
  }

  [[nodiscard]] std::size_t result_of(std::uint32_t draw) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(edges_, draw) - edges_.begin());
  }

  std::uint32_t next_byte() {
    if (bytes_used_ == sizeof(words_)) {
      stream_.fill(words_);
      bytes_used_ = 0;
    }
    return std::to_integer<std::uint32_t>(std::as_bytes(std::span(words_))[bytes_used_++]);
  }

  Stream stream_;
  Isa isa_;
  std::vector<std::uint32_t> edges_;
  std::array<std::uint8_t, byte_values> result_of_byte_{};
  std::array<std::uint32_t, 64> words_{};
  std::size_t bytes_used_ = sizeof(words_);
};

}  // namespace longrun
