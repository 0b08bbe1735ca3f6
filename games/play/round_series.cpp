#include "games/play/round_series.hpp"

namespace longrun {

RoundSeries::RoundSeries(const Narrator& narrator, std::uint64_t seed, std::uint64_t first_round)
    : narrator_(narrator),
      seed_(seed),
      rounds_before_(first_round - 1),
      draws_(narrator.draws_at(seed, rounds_before_)) {}

RoundTrace RoundSeries::next() {
  RoundTrace trace = tell_round(narrator_, *draws_, rounds_before_ + 1);
  end_round();
  return trace;
}

void RoundSeries::end_round() {
  draws_->end_round();
  if (++rounds_before_ % narrator_.game().block_rounds() == 0) {
    draws_ = narrator_.draws_at(seed_, rounds_before_);
  }
}

}  // namespace longrun
