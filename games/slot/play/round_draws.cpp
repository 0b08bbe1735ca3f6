#include "games/slot/play/round_draws.hpp"

#include <bit>

namespace longrun::slot {

RoundDraws::Tries RoundDraws::tries_in(std::uint32_t layer) const {
  return std::bit_cast<Tries>(philox(counter(round_, step_, group_, layer), key()));
}

std::uint32_t RoundDraws::below_from_layers(std::uint32_t range) {
  const std::uint32_t draw = draw_++;
  if (draw / group_draws != group_) {
    group_ = draw / group_draws;
    first_tries_ = tries_in(0);
    second_tries_.reset();
  }
  const auto bits_in = [&](std::uint32_t layer) -> std::uint32_t {
    if (layer == 1 && !second_tries_) {
      second_tries_ = tries_in(1);
    }
    if (layer < 2) {
      return (layer == 0 ? first_tries_ : *second_tries_)[draw % group_draws];
    }
    return tries_in(layer)[draw % group_draws];
  };
  for (std::uint32_t tries = 0;; ++tries) {
    const std::optional<std::uint32_t> value =
        range <= largest_short_range ? accept<16>(bits_in(tries), range)
                                     : accept<32>(bits_in(2 * tries) | (bits_in((2 * tries) + 1) << 16U), range);
    if (value) {
      return *value;
    }
  }
}

void RoundDraws::end_round() {
  go_to(round_ + 1, 0);
  if (!ahead_from_ || round_ - *ahead_from_ >= ahead_.size()) {
    look_ahead();
  }
  take_first_layer(ahead_[round_ - *ahead_from_]);
}

// The compiler makes vector code of this loop.
void RoundDraws::look_ahead() {
  const PhiloxWords first = counter(round_, 0, 0, 0);
  const PhiloxKey shared_key = key();
  for (std::uint32_t later = 0; later < ahead_.size(); ++later) {
    ahead_[later] = philox({first[0] + later, first[1], first[2], first[3]}, shared_key);
  }
  ahead_from_ = round_;
}

}  // namespace longrun::slot
