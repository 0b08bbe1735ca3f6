#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "games/slot/fast/lanes/planes.hpp"
#include "games/slot/model/drawn.hpp"
#include "games/slot/play/round_draws.hpp"

namespace longrun::slot::lanes {

/// A drawn number that is looked up, and not searched for, if its total weight is small.
class Choice {
 public:
  /// Each value of `drawn` is replaced by `value_for` it.
  template <class ValueFor>
  Choice(const Drawn& drawn, ValueFor value_for) {
    std::vector<Drawn::Entry> entries = drawn.entries();
    for (Drawn::Entry& entry : entries) {
      entry.value = value_for(entry.value);
      is_even_ = is_even_ && entry.weight == 1 && entry.value - entries.front().value == &entry - entries.data();
      if (drawn.total_weight() <= RoundDraws::largest_short_range) {
        values_.insert(values_.end(), entry.weight, entry.value);
      }
    }
    drawn_ = Drawn(std::move(entries));
    if (range() <= ByteList::max_size) {
      bytes_.size = range();
      std::ranges::transform(values_, bytes_.bytes.begin(),
                             [](std::uint32_t value) { return static_cast<std::uint8_t>(value); });
    }
  }
  explicit Choice(const Drawn& drawn) : Choice(drawn, [](std::uint32_t value) { return value; }) {}

  [[nodiscard]] std::uint32_t range() const { return drawn_.total_weight(); }
  [[nodiscard]] bool is_short() const { return !values_.empty(); }
  [[nodiscard]] bool is_fixed() const { return drawn_.is_fixed(); }
  /// Whether each value is the first one plus its draw.
  [[nodiscard]] bool is_even() const { return is_even_; }
  /// The value for each draw, if the range is short.
  [[nodiscard]] const std::uint32_t* values() const { return values_.data(); }
  /// The same as bytes. It is empty if the range is too large.
  [[nodiscard]] const ByteList& bytes() const { return bytes_; }

  [[nodiscard]] std::uint32_t value_of(std::uint32_t draw) const {
    return is_short() ? values_[draw] : drawn_.value_of(draw);
  }

 private:
  Drawn drawn_;
  std::vector<std::uint32_t> values_;
  ByteList bytes_;
  bool is_even_ = true;
};

}  // namespace longrun::slot::lanes
