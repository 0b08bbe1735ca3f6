#include "longrun/engine/draws.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "engine/random/rejection.hpp"

namespace longrun {

std::uint32_t StreamDraws::below(std::uint32_t range) {
  if (range == 0) {
    throw std::out_of_range("a draw needs a range of at least 1");
  }
  return draw_below(range, [this] { return next_byte(); });
}

std::uint32_t StreamDraws::next_byte() {
  if (bytes_used_ == sizeof(words_)) {
    stream_.fill(words_);
    bytes_used_ = 0;
  }
  return std::to_integer<std::uint32_t>(std::as_bytes(std::span(words_))[bytes_used_++]);
}

std::uint32_t ScriptedDraws::below(std::uint32_t range) {
  if (remaining() == 0) {
    throw std::out_of_range("the script of draws has run out");
  }
  if (values_[used_] >= range) {
    throw std::out_of_range(
        fmt::format("scripted draw {} is {}, which is not below {}", used_ + 1, values_[used_], range));
  }
  return values_[used_++];
}

}  // namespace longrun
