#pragma once

// Ways to lay a block's streams out as draws, which let a vector kernel and the readable rules see the same rounds.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "longrun/engine/draws.hpp"

namespace longrun {

/// Draws one number below `product`, and hands out its mixed-radix digits, lowest first, until they are used up.
/// The ranges asked for must multiply to `product`.
class PackedDraws final : public Draws {
 public:
  PackedDraws(std::unique_ptr<Draws> source, std::uint32_t product) : source_(std::move(source)), product_(product) {}

  std::uint32_t below(std::uint32_t range) override;
  void end_round() override { source_->end_round(); }

 private:
  std::unique_ptr<Draws> source_;
  std::uint32_t product_;
  std::uint32_t digits_ = 0;
  std::uint32_t range_left_ = 1;
};

inline constexpr std::size_t lane_count = 64;

/// For rounds of varying length. Round r is played on lane r mod 64, and lane l owns bytes l, l + 64... of the stream.
class LaneDraws final : public Draws {
 public:
  explicit LaneDraws(const Stream& stream) : stream_(stream) {}

  std::uint32_t below(std::uint32_t range) override;
  void end_round() override { lane_ = (lane_ + 1) % lane_count; }

 private:
  std::uint32_t next_byte();

  Stream stream_;
  std::vector<std::uint32_t> words_;
  std::array<std::size_t, lane_count> rows_used_{};
  std::size_t lane_ = 0;
};

/// How many of a block's first `rounds` rounds fall on `lane`.
constexpr std::uint64_t lane_quota(std::uint64_t rounds, std::size_t lane) {
  return (rounds + lane_count - 1 - lane) / lane_count;
}

}  // namespace longrun
