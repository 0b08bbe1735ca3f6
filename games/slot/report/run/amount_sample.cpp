#include "games/slot/report/run/amount_sample.hpp"

#include <algorithm>
#include <cmath>

namespace longrun::slot {
namespace {

double largest_mean_multiplier(const Wilds& wilds) {
  double largest = 0;
  for (const Wild& wild : wilds.list) {
    for (const Drawn& multiplier : wild.multipliers) {
      double sum = 0;
      for (const auto& [value, weight] : multiplier.entries()) {
        sum += static_cast<double>(value) * weight;
      }
      largest = std::max(largest, sum / multiplier.total_weight());
    }
  }
  return largest;
}

}  // namespace

AmountTotals::AmountTotals(const TalliedAmount& amount, const Tally& tally)
    : sum_(to_integer(tally.sums.at(amount.sum))), square_sum_(to_integer(tally.sums.at(amount.square_sum))) {
  const Histogram& sizes = amount.sizes;
  for (std::size_t place = sizes.place_of(1); place < sizes.end(); ++place) {
    if (const std::uint64_t count = tally.counts.at(place); count > 0) {
      const bool is_last = place + 1 == sizes.end();
      sizes_[is_last ? static_cast<double>(max_round_win) : sizes.bin_at(place).high] =
          static_cast<std::int64_t>(count);
    }
  }
}

AmountTotals AmountTotals::replacing(const AmountTotals& old_values, const AmountTotals& new_values) const {
  AmountTotals result = *this;
  result.sum_ += new_values.sum_ - old_values.sum_;
  result.square_sum_ += new_values.square_sum_ - old_values.square_sum_;
  for (const auto& [size, count] : old_values.sizes_) {
    result.sizes_[size] -= count;
  }
  for (const auto& [size, count] : new_values.sizes_) {
    result.sizes_[size] += count;
  }
  std::erase_if(result.sizes_, [](const auto& bin) { return bin.second == 0; });
  return result;
}

double AmountTotals::positive_values() const {
  double total = 0;
  for (const auto& [size, count] : sizes_) {
    total += static_cast<double>(count);
  }
  return total;
}

Sample AmountTotals::sample(std::uint64_t rounds, const Fraction& unit, Ceiling ceiling) const {
  const double scale = to_double(unit);
  SampleTail tail{.ceiling = ceiling};
  tail.ceiling.value *= scale;
  tail.ceiling.proven *= scale;
  for (const auto& [size, count] : sizes_) {
    tail.sizes.push_back({.size = std::min(size, ceiling.value) * scale, .count = static_cast<double>(count)});
  }
  return {.rounds = rounds, .sum = sum_ * unit, .square_sum = Fraction(square_sum_ * unit * unit), .tail = tail};
}

Sample AmountTotals::sample_by_play(const AmountTotals& plays, const WideSum& cross_sum, const Fraction& unit,
                                    Ceiling ceiling) const {
  Sample by_play = sample(plays.sum_.get_ui(), unit, ceiling);
  if (by_play.rounds > 0) {
    const Fraction mean = ratio(sum_, plays.sum_);
    const Fraction spread = square_sum_ - (2 * mean * to_integer(cross_sum)) + (mean * mean * plays.square_sum_);
    by_play.square_sum = (spread + (mean * sum_)) * unit * unit;
  }
  return by_play;
}

Ceiling ceiling_of(const AmountTotals& totals, double bound, UnseenSize unseen) {
  Ceiling assumed = assumed_ceiling(totals.positive_values(), totals.largest(),
                                    unseen.least_ceiling(totals.largest(), totals.positive_mean()));
  assumed.proven = bound;
  return bound <= (std::isfinite(assumed.value) ? assumed.value : unseen.named) ? Ceiling{.value = bound} : assumed;
}

UnseenSize unseen_win(const Mode& mode) {
  Credits pay = 0;
  for (const PayRow& row : mode.pays.rows) {
    pay = std::max(pay, row.largest());
  }
  const std::uint64_t lines = mode.expanding_symbol.in_use() ? mode.lines.paths.size() : 1;
  const Credits expanded = saturated_product(pay, lines);
  for (const Pattern& pattern : mode.patterns.list) {
    pay = std::max(pay, pattern.pay);
  }
  pay = std::max(expanded, saturated_product(pay, mode.wilds.largest_factor(1)));
  const std::uint32_t symbol_factor = mode.multiplier_symbol.in_use() ? mode.multiplier_symbol.values.largest() : 0;
  pay = saturated_product(pay, std::max(symbol_factor, 1U));
  for (const Scatter& scatter : mode.scatters.list) {
    pay = std::max<Credits>(pay, std::ranges::max(scatter.pays));
  }
  if (mode.cash.collectors.any()) {
    pay = std::max(pay, saturated_product(mode.cash.amounts.back(), mode.cash.multiplier));
  }
  return {.named = static_cast<double>(saturated_product(pay, mode.multiplier.value.largest())),
          .wild_factor = mode.wilds.combine == Wilds::Combine::product ? largest_mean_multiplier(mode.wilds) : 0,
          .symbol_factor = static_cast<double>(symbol_factor)};
}

UnseenSize unseen_win(const Feature& feature) {
  if (feature.mode() != nullptr) {
    UnseenSize unseen;
    std::ranges::for_each(feature.modes(), [&](const Mode* mode) { unseen = unseen | unseen_win(*mode); });
    return unseen;
  }
  if (const Mode* mode = feature.script_mode()) {
    return unseen_win(*mode) | UnseenSize{.named = 1};
  }
  const Hold* hold = feature.hold();
  Credits prize_pay = hold != nullptr ? hold->largest_cash.value_or(0) : 0;
  for (const Prize& prize : feature.prizes()) {
    prize_pay = std::max(prize_pay, prize.pay);
  }
  return {.named = static_cast<double>(prize_pay + (hold != nullptr ? hold->full_pay : 0))};
}

std::optional<double> useful_cap(const Machine& machine) {
  constexpr double max_in_bets = 1e6;
  const auto cap = static_cast<double>(machine.max_win);
  return machine.is_capped() && cap <= max_in_bets * static_cast<double>(machine.bet) ? std::optional(cap)
                                                                                      : std::nullopt;
}

}  // namespace longrun::slot
