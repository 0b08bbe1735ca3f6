#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "engine/random/rejection.hpp"
#include "longrun/engine/draws.hpp"

namespace longrun {

/// Draws that read 16 bits a try whatever their range, which is at most 65,536. Few tries are then rejected, so a game
/// whose range changes with each card rarely takes a branch. A kernel that knows the type gets the draws inline.
class ShortDraws final : public Draws {
 public:
  explicit ShortDraws(const Stream& stream) : stream_(stream) {}

  std::uint32_t below(std::uint32_t range) override {
    for (;;) {
      const std::size_t place = next_try();
      used_ = place + 1;
      if (const std::size_t product = bits_at(place) * range; !is_rejected(product, range)) [[likely]] {
        return static_cast<std::uint32_t>(product / half_word_values);
      }
    }
  }

  /// Calls `use(range, below(range))` for each range from `range` up to `end`, which is what a shuffle needs.
  template <class Use>
  void each_below(std::size_t range, std::size_t end, Use use) {
    while (range < end) {
      // A try gives at most one draw, so these tries neither pass the end nor leave the buffer.
      const std::size_t first = next_try();
      const std::size_t last = used_ = std::min(tries_a_refill, first + (end - range));
#pragma GCC unroll 4
      for (std::size_t place = first; place < last; ++place) {
        if (const std::size_t product = bits_at(place) * range; !is_rejected(product, range)) [[likely]] {
          use(range++, product / half_word_values);
        }
      }
    }
  }

 private:
  static constexpr std::size_t tries_a_refill = 2048;

  static bool is_rejected(std::size_t product, std::size_t range) {
    if (product % half_word_values < range) [[unlikely]] {
      return product % half_word_values < product_floor(static_cast<std::uint32_t>(range), 16);
    }
    return false;
  }

  std::size_t next_try() {
    if (used_ == tries_a_refill) [[unlikely]] {
      stream_.fill(words_);
      return 0;
    }
    return used_;
  }

  [[nodiscard]] std::size_t bits_at(std::size_t place) const {
    std::uint16_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const std::byte*>(words_.data()) + (sizeof(bits) * place), sizeof(bits));
    return bits;
  }

  Stream stream_;
  std::array<std::uint32_t, tries_a_refill / 2> words_{};
  std::size_t used_ = tries_a_refill;
};

/// The same as `ShortDraws::each_below`, on any draws.
template <class Use>
void each_below(Draws& draws, std::size_t range, std::size_t end, Use use) {
  for (; range < end; ++range) {
    use(range, draws.below(static_cast<std::uint32_t>(range)));
  }
}

template <class Use>
void each_below(ShortDraws& draws, std::size_t range, std::size_t end, Use use) {
  draws.each_below(range, end, use);
}

}  // namespace longrun
