#include "games/slot/play/tally_layout.hpp"

#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {
namespace {

// A bin is at most an eighth wider at one end than at the other.
constexpr unsigned size_bits = 4;

TumbleCounts add_tumble_counts(TallyShape& shape, const std::string& name, const Mode* mode) {
  const std::size_t lengths = mode != nullptr && mode->tumble.in_use() && !mode->script.in_use() ? max_tumbles + 1 : 1;
  return {.first = shape.add_counts(name, lengths), .size = lengths};
}

Histogram add_histogram(TallyShape& shape, const std::string& name, unsigned bits) {
  return {shape.add_counts(name, Histogram(0, bits, false).end()), bits, false};
}

}  // namespace

TalliedAmount add_amount(TallyShape& shape, const std::string& name, unsigned bits) {
  const std::size_t sum = shape.add_sums(name, 2);
  return {.sum = sum, .square_sum = sum + 1, .sizes = add_histogram(shape, name, bits)};
}

TallyShape slot_tally_shape(std::size_t outcome_count) {
  TallyShape shape;
  shape.add_counts("outcomes", outcome_count);
  shape.add_sums("win", first_own_sum);
  shape.add_sums("base_hits");
  shape.add_sums("feature_rounds");
  return shape;
}

TallyLayout::TallyLayout(const Machine& machine, const Bet& bet)
    : shape(slot_tally_shape(bucket_count)),
      win{.sum = win_sum, .square_sum = win_square_sum, .sizes = add_histogram(shape, "win", size_bits)},
      paid_tumbles(add_tumble_counts(shape, "paid_tumbles", &bet.paid_spin)),
      capped_rounds(shape.add_sums("capped_rounds")),
      special_win(add_amount(shape, "special_win", size_bits)),
      special_paid(add_amount(shape, "special_paid", size_bits)),
      special_paid_before_cap(add_amount(shape, "special_paid_before_cap", size_bits)) {
  for (const Feature& feature : machine.features) {
    const std::string name = "feature_" + std::to_string(features.size() + 1);
    const Mode* tumbling = nullptr;
    for (const Mode* mode : feature.modes()) {
      tumbling = mode->tumble.in_use() ? mode : tumbling;
    }
    features.push_back({.rounds = shape.add_sums(name + ".rounds"),
                        .plays = add_amount(shape, name + ".plays", size_bits),
                        .steps = add_amount(shape, name + ".steps", size_bits),
                        .credits = add_amount(shape, name + ".credits", size_bits),
                        .plays_by_steps = shape.add_sums(name + ".plays_by_steps"),
                        .plays_by_credits = shape.add_sums(name + ".plays_by_credits"),
                        .tumbles = add_tumble_counts(shape, name + ".tumbles", tumbling)});
  }
  while (jackpots.size() < machine.jackpots.size()) {
    jackpots.push_back(add_amount(shape, "jackpot_" + std::to_string(jackpots.size() + 1), size_bits));
  }
  if (machine.carries(bet)) {
    batches.emplace(shape, "batches");
  }
  for (const GrowingJackpot& jackpot : growing_jackpots(machine, bet)) {
    growing.push_back(
        {jackpot.place, add_amount(shape, "jackpot_" + std::to_string(jackpot.place + 1) + ".credits", size_bits)});
  }
}

}  // namespace longrun::slot
