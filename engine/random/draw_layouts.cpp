#include "engine/random/draw_layouts.hpp"

#include <algorithm>
#include <span>

#include "engine/random/rejection.hpp"

namespace longrun {

std::uint32_t PackedDraws::below(std::uint32_t range) {
  if (range == 1) {
    return 0;
  }
  if (range_left_ == 1) {
    digits_ = source_->below(product_);
    range_left_ = product_;
  }
  const std::uint32_t digit = digits_ % range;
  digits_ /= range;
  range_left_ /= range;
  return digit;
}

std::uint32_t LaneDraws::below(std::uint32_t range) {
  return draw_below(range, [this] { return next_byte(); });
}

std::uint32_t LaneDraws::next_byte() {
  constexpr std::size_t row_words = lane_count / sizeof(std::uint32_t);
  constexpr std::size_t rows_a_refill = 256;
  if (rows_used_[lane_] * row_words == words_.size()) {
    const std::size_t spent_rows = std::ranges::min(rows_used_);
    words_.erase(words_.begin(), words_.begin() + static_cast<std::ptrdiff_t>(spent_rows * row_words));
    for (std::size_t& rows : rows_used_) {
      rows -= spent_rows;
    }
    words_.resize(words_.size() + (rows_a_refill * row_words));
    stream_.fill(std::span(words_).last(rows_a_refill * row_words));
  }
  return std::to_integer<std::uint32_t>(std::as_bytes(std::span(words_))[(rows_used_[lane_]++ * lane_count) + lane_]);
}

}  // namespace longrun
