#include "analysis/audit/sequence/sequence_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/audit/sequence/table_fits.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

// The products of a block of scores add up within 32 bits.
constexpr std::size_t block_of_scores = 1024;
constexpr double top_score = 1000;

}  // namespace

SequenceChecks::SequenceChecks(ValueClasses classes, std::uint64_t limit)
    : classes_(std::move(classes)),
      limit_(limit),
      pairs_(classes_.size(), 2),
      triples_(classes_.size(), 3),
      bands_(classes_.joined(std::min(classes_.size(), max_bands))) {
  runs_.fill(std::vector<std::uint64_t>(classes_.size() + 1));
  double below = 0;
  for (std::size_t place = 0; place < classes_.size(); ++place) {
    const double chance = classes_.chances[place];
    scores_.at(place) = static_cast<std::int16_t>(std::lround(top_score * ((2 * below) + chance - 1)));
    below += chance;
    band_of_.at(place) = static_cast<std::uint8_t>(place * bands_.size() / classes_.size());
    full_set_ |= chance > 0 ? 1U << band_of_.at(place) : 0;
  }
}

void SequenceChecks::add(std::span<const std::uint8_t> values) {
  while (!values.empty() && count_ < limit_) {
    const auto block = values.first(std::min<std::uint64_t>({values.size(), block_of_scores, limit_ - count_}));
    pairs_.add(block);
    triples_.add(block);
    add_products(block);
    add_runs(block);
    add_waits(block);
    count_ += block.size();
    values = values.subspan(block.size());
  }
}

void SequenceChecks::add_products(std::span<const std::uint8_t> values) {
  std::array<std::int16_t, lags + block_of_scores> room{};
  std::int16_t* const scores = std::ranges::copy(last_scores_, room.data()).out;
  std::ranges::transform(values, scores, [&](std::uint8_t value) { return scores_[value]; });
  for (std::size_t lag = 1; lag <= lags; ++lag) {
    const std::int16_t* const earlier = scores - lag;
    std::int32_t sum = 0;
    for (std::size_t at = 0; at < values.size(); ++at) {
      sum += scores[at] * earlier[at];
    }
    products_[lag - 1] += sum;
  }
  std::copy_n(&room[values.size()], lags, last_scores_.begin());
}

// The value that ends a run starts no other, which makes the runs independent. Masks spare the loops their branches.
void SequenceChecks::add_runs(std::span<const std::uint8_t> values) {
  const auto step = [](std::uint64_t* counts, std::size_t length, bool goes_on) {
    const std::size_t ends = static_cast<std::size_t>(length > 0) & static_cast<std::size_t>(!goes_on);
    counts[length] += ends;
    return (length + 1) & (ends - 1);
  };
  auto [up, down] = run_lengths_;
  std::uint8_t last = last_;
  for (const std::uint8_t value : values) {
    up = step(runs_[0].data(), up, value > last);
    down = step(runs_[1].data(), down, value < last);
    last = value;
  }
  run_lengths_ = {up, down};
  last_ = last;
}

void SequenceChecks::add_waits(std::span<const std::uint8_t> values) {
  std::uint64_t now = count_;
  unsigned collected = collected_;
  std::size_t length = set_length_;
  for (const std::uint8_t value : values) {
    const std::uint8_t band = band_of_[value];
    ++gaps_[band][std::min<std::uint64_t>(now - last_seen_[band], max_wait)];
    last_seen_[band] = ++now;
    collected |= 1U << band;
    ++length;
    const unsigned ends =
        static_cast<unsigned>((collected & full_set_) == full_set_) | static_cast<unsigned>(length == max_wait);
    sets_[length] += ends;
    length &= std::size_t{ends} - 1;
    collected &= ends - 1;
  }
  collected_ = collected;
  set_length_ = length;
}

// The products are uncorrelated, so their sum is near normal once it has enough terms for their skew and tails.
Check SequenceChecks::check_correlation(double level) const {
  const auto moment = [&](double centre, int power) {
    double sum = 0;
    for (std::size_t place = 0; place < classes_.size(); ++place) {
      sum += classes_.chances[place] * std::pow(scores_.at(place) - centre, power);
    }
    return sum;
  };
  const double mean = moment(0, 1);
  const double variance = moment(mean, 2);
  const auto n = static_cast<double>(count_);
  if (variance < 1 || n < 100 * std::pow(moment(mean, 4) / (variance * variance), 2) ||
      n < 2500 * std::pow(moment(mean, 3), 4) / std::pow(variance, 6)) {
    return too_little_data();
  }
  return most_extreme(lags, level, [&](std::size_t look, double share) {
    const double terms = n - static_cast<double>(look + 1);
    const double correlation = ((static_cast<double>(products_.at(look)) / terms) - (mean * mean)) / variance;
    const double p_value = 2 * normal_upper_tail(std::abs(correlation) * std::sqrt(terms));
    const double detectable =
        (normal_upper_quantile(share / 2) + normal_upper_quantile(1 - detection_power)) / std::sqrt(terms);
    return Check{.method = "normal",
                 .statistic = correlation * std::sqrt(terms),
                 .p_value = p_value,
                 .detectable_error = detectable,
                 .detail = p_value <= share
                               ? fmt::format("values {} apart have a correlation of {:.2g}", look + 1, correlation)
                               : "could have detected a correlation of " + show_rough(detectable)};
  });
}

// A run has r values or more with the chance that r values rise, the r-th symmetric polynomial of the chances.
Check SequenceChecks::check_runs(double level) const {
  std::vector<double> at_least(classes_.size() + 2);
  at_least[0] = 1;
  for (const double chance : classes_.chances) {
    for (std::size_t length = classes_.size(); length > 0; --length) {
      at_least[length] += chance * at_least[length - 1];
    }
  }
  std::vector<double> chances(classes_.size() + 1);
  for (std::size_t length = 1; length < chances.size(); ++length) {
    chances[length] = at_least[length] - at_least[length + 1];
  }
  return most_extreme(runs_.size(), level, [&](std::size_t look, double share) {
    return check_lengths(runs_.at(look), chances, look == 0 ? "runs up of length" : "runs down of length", "run",
                         share);
  });
}

Check SequenceChecks::check_gaps(double level) const {
  return most_extreme(bands_.size(), level, [&](std::size_t band, double share) {
    std::vector<double> chances{bands_.chances[band]};
    while (chances.size() <= max_wait) {
      chances.push_back(chances.back() * (1 - chances.front()));
    }
    return check_lengths(gaps_.at(band), chances, fmt::format("waits for {} of length", bands_.name_of(band, band)),
                         "wait", share);
  });
}

// The chance that a set is still open is found by inclusion and exclusion, over the bands that it lacks.
Check SequenceChecks::check_coupons(double level) const {
  std::vector<double> chances(max_wait + 1);
  for (unsigned lacking = full_set_; lacking != 0; lacking = (lacking - 1) & full_set_) {
    double chance = 0;
    for (std::size_t band = 0; band < bands_.size(); ++band) {
      chance += ((lacking >> band) & 1U) != 0 ? bands_.chances[band] : 0;
    }
    double term = std::popcount(lacking) % 2 == 1 ? chance : -chance;
    for (std::size_t length = 1; length <= max_wait; ++length, term *= 1 - chance) {
      chances[length] += term;
    }
  }
  return check_lengths(sets_, chances, "full sets of length", "wait", level);
}

std::vector<Check> SequenceChecks::checks(double level) const {
  const char* band = bands_.are_bands ? "band of values" : "value";
  std::vector<Check> checks{
      asking("pairs", "Does each pair of values in a row come up as often as it should?",
             pairs_.check(classes_, "pair", level)),
      asking("triples", "Does each triple of values in a row come up as often as it should?",
             triples_.check(classes_, "triple", level)),
      asking("serial_correlation", fmt::format("Is a value unrelated in size to each of the {} before it?", lags),
             check_correlation(level)),
      asking("runs_up_down", "Do the values keep rising, or keep falling, for as long as chance makes them?",
             check_runs(level)),
      asking("gaps", fmt::format("Does each {} stay away for as long as chance makes it?", band), check_gaps(level)),
      asking("coupon_collector", fmt::format("Does it take as long as it should to see every {}?", band),
             check_coupons(level))};
  for (Check& check : checks) {
    if (count_ == 0) {
      check.detail = "the log gives no outcomes in their order";
    } else if (count_ == limit_) {
      check.detail += fmt::format(", in the first {} outcomes", with_commas(limit_));
    }
  }
  return checks;
}

}  // namespace longrun
