#include "games/slot/play/round_draws.hpp"

namespace longrun::slot {

void RoundDraws::start_group(std::uint32_t group) {
  group_ = group;
  first_layer_ = philox(counter(round_, step_, group, 0), key());
}

void RoundDraws::end_round() {
  go_to(round_ + 1, 0);
  if (!ahead_from_ || round_ - *ahead_from_ >= ahead_.size()) {
    ahead_from_ = round_;
    for (std::uint32_t later = 0; later < ahead_.size(); ++later) {
      ahead_[later] = philox(counter(round_ + later, 0, 0, 0), key());
    }
  }
  group_ = 0;
  first_layer_ = ahead_[round_ - *ahead_from_];
}

std::uint32_t RoundDraws::below_from_layers(std::uint32_t draw, std::uint32_t range) const {
  const auto bits_in = [&](std::uint32_t layer) {
    const PhiloxWords words = layer == 0 ? first_layer_ : philox(counter(round_, step_, group_, layer), key());
    return half_of(words[word_of(draw)], draw);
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

}  // namespace longrun::slot
