#include "games/slot/export/strata.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "longrun/analysis/report.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun::slot {
namespace {

constexpr int max_calibration_sweeps = 5000;

}  // namespace

Strata::Stratum& Strata::of(const RoundSummary& round) {
  // A payout's band is its length in bits and its second bit, so there are two to each doubling.
  const auto length = static_cast<std::uint64_t>(std::bit_width(round.payout));
  const std::uint64_t band = length < 2 ? length : (2 * length) + ((round.payout >> (length - 2)) & 1U);
  Stratum& stratum = strata_[(round.features << 8U) | band];
  stratum.features = round.features;
  return stratum;
}

void Strata::set_rates(double share) {
  double low = 0;
  double high = 1e9;
  for (int halving = 0; halving < 100; ++halving) {
    const double scale = (low + high) / 2;
    double surplus = 0;
    for (auto& [key, stratum] : strata_) {
      const auto seen = static_cast<double>(stratum.seen);
      stratum.rate = std::min(1.0, scale / std::sqrt(seen));
      surplus += seen * (stratum.rate - share);
    }
    (surplus > 0 ? high : low) = scale;
  }
  for (auto& [key, stratum] : strata_) {
    stratum.seen = 0;
  }
}

bool Strata::take(const RoundSummary& round) {
  Stratum& stratum = of(round);
  ++stratum.seen;
  const bool is_taken = stratum.due >= 1;
  stratum.due += is_taken ? stratum.rate - 1 : stratum.rate;
  if (is_taken) {
    ++stratum.books;
    stratum.payouts += static_cast<double>(round.payout);
  }
  return is_taken;
}

// This is raking: it meets one target at a time, until none moves the others.
void Strata::calibrate(const std::vector<Figure>& figures) {
  std::erase_if(strata_, [](const auto& entry) { return entry.second.books == 0; });
  double seen = 0;
  for (const auto& [key, stratum] : strata_) {
    seen += static_cast<double>(stratum.seen);
  }
  for (auto& [key, stratum] : strata_) {
    stratum.chance = static_cast<double>(stratum.seen) / seen;
  }
  double largest_miss = 1;
  for (int sweep = 0; sweep < max_calibration_sweeps && largest_miss > 1e-12; ++sweep) {
    largest_miss = 0;
    for (const Figure& figure : figures) {
      largest_miss = std::max(largest_miss, figure.target ? tilt(figure, *figure.target) : 0);
    }
  }
}

// A factor that is linear in the figure keeps the chances' sum, and changes them least by the chi-square distance.
double Strata::tilt(const Figure& figure, double target) {
  const auto value = [&](const Stratum& stratum) {
    return figure.value(stratum.payouts / static_cast<double>(stratum.books), stratum.features);
  };
  double mean = 0;
  Interval range{.low = HUGE_VAL, .high = 0};
  for (const auto& [key, stratum] : strata_) {
    mean += stratum.chance * value(stratum);
    range = {.low = std::min(range.low, value(stratum)), .high = std::max(range.high, value(stratum))};
  }
  if (target <= range.low || target >= range.high) {
    return 0;
  }
  double variance = 0;
  for (const auto& [key, stratum] : strata_) {
    variance += stratum.chance * (value(stratum) - mean) * (value(stratum) - mean);
  }
  // No chance loses more than half at once, so all stay above 0.
  const double slope = std::clamp((target - mean) / variance, -0.5 / (range.high - mean), 0.5 / (mean - range.low));
  double sum = 0;
  for (auto& [key, stratum] : strata_) {
    sum += stratum.chance *= 1 + (slope * (value(stratum) - mean));
  }
  for (auto& [key, stratum] : strata_) {
    stratum.chance /= sum;
  }
  return std::abs(target - mean) / target;
}

std::uint64_t Strata::next_weight(const RoundSummary& round) {
  Stratum& stratum = of(round);
  const Uint128 weight =
      std::max(stratum.books, static_cast<std::uint64_t>(std::llround(stratum.chance * total_weight)));
  const std::uint64_t before = stratum.books_weighted++;
  return static_cast<std::uint64_t>((weight * (before + 1) / stratum.books) - (weight * before / stratum.books));
}

}  // namespace longrun::slot
