#include "games/slot/play/tally_layout.hpp"

#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {
namespace {

// A bin is at most an eighth wider at one end than at the other.
constexpr unsigned size_bits = 4;

TumbleCounts add_tumble_counts(TallySize& size, const Mode* mode) {
  const std::size_t lengths = mode != nullptr && mode->tumble.in_use() && !mode->script.in_use() ? max_tumbles + 1 : 1;
  return {.first = size.add_counts(lengths), .size = lengths};
}

}  // namespace

Histogram TallySize::add_histogram(unsigned bits) {
  const Histogram histogram(counts, bits, false);
  counts = histogram.end();
  return histogram;
}

TalliedAmount TallySize::add_amount(unsigned bits) {
  return {.sum = add_sum(), .square_sum = add_sum(), .sizes = add_histogram(bits)};
}

Tally TallySize::empty_tally() const {
  return {.counts = std::vector<std::uint64_t>(counts), .sums = std::vector<WideSum>(sums)};
}

TallyLayout::TallyLayout(const Machine& machine, const Bet& bet)
    : size{.counts = bucket_count, .sums = counter_sum(round_counters)},
      win{.sum = win_sum, .square_sum = win_square_sum, .sizes = size.add_histogram(size_bits)},
      paid_tumbles(add_tumble_counts(size, &bet.paid_spin)),
      capped_rounds(size.add_sum()),
      special_win(size.add_amount(size_bits)),
      special_paid(size.add_amount(size_bits)),
      special_paid_before_cap(size.add_amount(size_bits)) {
  for (const Feature& feature : machine.features) {
    features.push_back({.rounds = size.add_sum(),
                        .plays = size.add_amount(size_bits),
                        .steps = size.add_amount(size_bits),
                        .credits = size.add_amount(size_bits),
                        .plays_by_steps = size.add_sum(),
                        .plays_by_credits = size.add_sum(),
                        .tumbles = add_tumble_counts(size, feature.mode())});
  }
  while (jackpots.size() < machine.jackpots.size()) {
    jackpots.push_back(size.add_amount(size_bits));
  }
}

}  // namespace longrun::slot
