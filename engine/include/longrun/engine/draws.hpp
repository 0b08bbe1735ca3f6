#pragma once

#include <algorithm>
#include <any>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "longrun/engine/stream.hpp"

namespace longrun {

/// The only source of chance that a game's rules see, and all that they see of earlier rounds.
class Draws {
 public:
  virtual ~Draws() = default;

  /// A whole number from 0 to `range` - 1, each as likely as the others.
  virtual std::uint32_t below(std::uint32_t range) = 0;

  /// A place in a list of weights, given their running sums. It takes one draw below the last, which is above 0.
  virtual std::size_t weighted(std::span<const std::uint32_t> sums) {
    return static_cast<std::size_t>(std::ranges::upper_bound(sums, below(sums.back())) - sums.begin());
  }

  /// Called after each round, for sources that give each round a lane.
  virtual void end_round() {}

  /// The source for bonus play, kept apart so that a bonus never shifts the draws of later rounds.
  virtual Draws& bonus() { return *this; }

  /// What a game carries from one round on these draws to the next. `State{}` is its reset state.
  template <class State>
  State& state() {
    auto* found = std::any_cast<State>(&carried);
    return found != nullptr ? *found : carried.emplace<State>();
  }

  /// It is empty until a game asks for its state.
  std::any carried;
};

/// Unbiased draws from one stream, by rejection.
class StreamDraws final : public Draws {
 public:
  explicit StreamDraws(const Stream& stream) : stream_(stream) {}

  std::uint32_t below(std::uint32_t range) override;

 private:
  std::uint32_t next_byte();

  Stream stream_;
  std::array<std::uint32_t, 64> words_{};
  std::size_t bytes_used_ = sizeof(words_);
};

/// Hands out the given values in order. Throws std::out_of_range when they run out or one does not fit its range.
class ScriptedDraws final : public Draws {
 public:
  explicit ScriptedDraws(std::vector<std::uint32_t> values) : values_(std::move(values)) {}

  std::uint32_t below(std::uint32_t range) override;

  [[nodiscard]] std::size_t remaining() const { return values_.size() - used_; }

 private:
  std::vector<std::uint32_t> values_;
  std::size_t used_ = 0;
};

}  // namespace longrun
