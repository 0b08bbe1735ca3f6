#pragma once

#include <cstdint>

#include "longrun/engine/draws.hpp"

namespace longrun::slot {

/// The draw layout of a slot that is not classic. Every draw is a hash of the block's stream seed and of its place: the
/// round, the step within the round, and its number within the step. So any round can be played at once, and a kernel
/// may play rounds and steps in any order, or leave out draws that cannot matter. It is part of the stream format.
class RoundDraws final : public Draws {
 public:
  /// `round` counts from the block's first.
  explicit RoundDraws(Block block, std::uint64_t round = 0) : seed_(stream_seed(block, 0)) { start(round, 0); }

  std::uint32_t below(std::uint32_t range) override {
    for (;;) {
      const std::uint64_t product = (mix(state_ += golden_gamma) >> 32U) * range;
      if (const auto low = static_cast<std::uint32_t>(product); low >= range || low >= (0 - range) % range) {
        return static_cast<std::uint32_t>(product >> 32U);
      }
    }
  }

  void end_round() override { start(round_ + 1, 0); }

  /// Moves on to the round's next step. The paid spin is step 0.
  RoundDraws& bonus() override {
    start(round_, step_ + 1);
    return *this;
  }

 private:
  static constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
  }

  void start(std::uint64_t round, std::uint64_t step) {
    round_ = round;
    step_ = step;
    state_ = mix(seed_.state + (((step << 32U) | round) * golden_gamma)) ^ seed_.sequence;
  }

  StreamSeed seed_;
  std::uint64_t round_ = 0;
  std::uint64_t step_ = 0;
  std::uint64_t state_ = 0;
};

}  // namespace longrun::slot
