#include "games/slot/play/round.hpp"

#include <fmt/format.h>

#include "engine/support/text.hpp"

namespace longrun::slot {

void refuse_long_round() {
  throw RoundLimitError(
      fmt::format("its features have gone on for {} spins, turns, picks and respins, so they may never end; "
                  "award fewer, or set max_spins",
                  with_commas(max_round_steps)));
}

void refuse_deep_features() {
  throw RoundLimitError(
      fmt::format("features have started each other {} deep, so they may never end; let them start fewer",
                  with_commas(max_feature_depth)));
}

void refuse_large_win(const Machine& machine) {
  throw RoundLimitError(
      fmt::format("the win has reached the limit of {} credits; set max_win, or lower the multipliers",
                  with_commas(max_round_win / machine.credit)));
}

}  // namespace longrun::slot
