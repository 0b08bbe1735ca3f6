#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace longrun::slot {

/// Follows the number of spins that a feature has been awarded, spin by spin, up to its `max_spins`. Each way for a
/// spin to go has a weight: its chance, or any `Number` that multiplies as independent chances do.
template <class Number>
class SpinCount {
 public:
  /// The spins that a spin adds, and the weight of that.
  using Term = std::pair<std::uint64_t, Number>;

  /// `one` is the weight of a certainty, and `Number()` that of nothing. The terms must outlive the count.
  SpinCount(std::uint64_t award, std::uint64_t max_spins, std::span<const Term> terms, const Number& one)
      : first_(std::min(award, max_spins)), max_spins_(max_spins), terms_(terms), weights_{one} {
    for (const Term& term : terms) {
      stride_ = std::gcd(stride_, term.first);
      longest_ = std::max(longest_, term.first);
    }
    stride_ = std::max<std::uint64_t>(stride_, 1);
    last_ = ((max_spins - first_) / stride_) + ((max_spins - first_) % stride_ > 0 ? 1 : 0);
  }

  [[nodiscard]] std::uint64_t played() const { return played_; }
  /// The weights of the plays that have another spin to come.
  [[nodiscard]] std::span<const Number> going_on() const { return std::span(weights_).subspan(lowest_); }

  /// Plays one more spin, and returns the weight of the plays that end with it.
  Number play() {
    next_.assign(std::min(weights_.size() - 1 + (longest_ / stride_), last_) + 1, Number());
    for (const auto& [added, weight] : terms_) {
      for (std::uint64_t place = lowest_, jump = added / stride_; place < weights_.size(); ++place) {
        next_[std::min(place + jump, last_)] += weights_[place] * weight;
      }
    }
    weights_.swap(next_);
    return ++played_ == std::min(first_ + (lowest_ * stride_), max_spins_) ? weights_[lowest_++] : Number();
  }

 private:
  // The weight at `place` is of the plays that have been awarded `first_ + place * stride_` spins, or all that they
  // may.
  std::uint64_t first_;
  std::uint64_t max_spins_;
  std::span<const Term> terms_;
  std::uint64_t stride_ = 0;
  std::uint64_t longest_ = 0;
  std::uint64_t last_ = 0;
  std::uint64_t lowest_ = 0;
  std::uint64_t played_ = 0;
  std::vector<Number> weights_;
  std::vector<Number> next_;
};

}  // namespace longrun::slot
