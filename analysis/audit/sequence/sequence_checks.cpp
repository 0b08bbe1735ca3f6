#include "analysis/audit/sequence/sequence_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "analysis/audit/sequence/table_fits.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

// A congruential generator whose modulus is a power of two, up to 2^32, takes equal steps between values this far
// apart. That shows even in their top bits.
constexpr std::size_t spacing = 16'384;
constexpr std::size_t spaced_length = 4;
constexpr std::size_t values_in_block = spaced_length * spacing;
// The products of the scores in one part of a block add up within 32 bits.
constexpr std::size_t values_in_part = 1024;
constexpr double top_score = 1000;
constexpr double max_long_tuples = 65'536;

}  // namespace

class SequenceChecks::Tallies {
 public:
  explicit Tallies(ValueClasses classes);

  // Only the last block may be short.
  void add(std::span<const std::uint8_t> block);

  [[nodiscard]] std::vector<Check> checks(double level) const;
  [[nodiscard]] const Copies& copies() const { return copies_; }

 private:
  static constexpr std::size_t lags = 16;
  static constexpr std::size_t max_bands = 10;
  // Longer gaps, and longer waits for a full set, count as this long.
  static constexpr std::size_t max_wait = 120;

  using Waits = std::array<std::uint64_t, max_wait + 1>;

  void add_products(std::span<const std::uint8_t> values);
  template <class GoesOn>
  void add_runs(std::span<const std::uint8_t> values, std::size_t direction, GoesOn goes_on);
  void add_waits(std::span<const std::uint8_t> values);
  void add_spaced(std::span<const std::uint8_t> block);

  [[nodiscard]] Check check_correlation(double level) const;
  [[nodiscard]] Check check_runs(double level) const;
  [[nodiscard]] Check check_gaps(double level) const;
  [[nodiscard]] Check check_coupons(double level) const;

  ValueClasses classes_;
  std::uint64_t count_ = 0;
  TupleCounts pairs_;
  TupleCounts triples_;
  // A narrow range hides a generator's lattice from pairs and triples.
  std::vector<TupleCounts> long_tuples_;
  Copies copies_;

  // A class's score is its rank about the middle. Whole numbers keep the sums free of rounding.
  std::array<std::int16_t, max_classes> scores_{};
  std::array<std::int16_t, lags> last_scores_{};
  std::array<std::int64_t, lags> products_{};

  // These are for runs up and runs down. The open run starts after so many values.
  std::array<std::vector<std::uint64_t>, 2> runs_;
  std::array<std::uint64_t, 2> run_starts_{};
  std::uint8_t last_ = 0;

  // Spaced tuples, gaps and sets are of a few bands of neighbouring classes.
  ValueClasses bands_;
  std::array<std::uint8_t, max_classes> band_of_{};
  TupleCounts spaced_;
  std::array<Waits, max_bands> gaps_{};
  std::array<std::uint64_t, max_bands> last_seen_{};
  Waits sets_{};
  unsigned full_set_ = 0;
  unsigned collected_ = 0;
  std::uint64_t set_start_ = 0;
};

SequenceChecks::Tallies::Tallies(ValueClasses classes)
    : classes_(std::move(classes)),
      pairs_(classes_.size(), 2),
      triples_(classes_.size(), 3),
      copies_(std::ranges::max(classes_.chances)),
      bands_(classes_.joined(std::min(classes_.size(), max_bands))),
      spaced_(bands_.size(), spaced_length) {
  for (std::size_t length = 4; std::pow(std::max<std::size_t>(classes_.size(), 2), length) <= max_long_tuples;
       length *= 2) {
    long_tuples_.emplace_back(classes_.size(), length);
  }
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

void SequenceChecks::Tallies::add(std::span<const std::uint8_t> block) {
  for (std::size_t start = 0; start < block.size(); start += values_in_part) {
    const auto part = block.subspan(start, std::min(values_in_part, block.size() - start));
    pairs_.add(part);
    triples_.add(part);
    for (TupleCounts& tuples : long_tuples_) {
      tuples.add(part);
    }
    copies_.add(part);
    add_products(part);
    add_runs(part, 0, std::greater());
    add_runs(part, 1, std::less());
    add_waits(part);
    count_ += part.size();
    last_ = part.back();
  }
  add_spaced(block);
}

void SequenceChecks::Tallies::add_products(std::span<const std::uint8_t> values) {
  std::array<std::int16_t, lags + values_in_part> room{};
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

// The value that ends a run starts no other, which makes the runs independent. Listing the ends first spares the loop
// its branches.
template <class GoesOn>
void SequenceChecks::Tallies::add_runs(std::span<const std::uint8_t> values, std::size_t direction, GoesOn goes_on) {
  std::array<std::uint16_t, values_in_part> ends{};
  std::size_t count = 0;
  std::uint64_t start = run_starts_[direction];
  unsigned has_ended = start == count_ ? 1 : 0;
  std::uint8_t last = last_;
  for (std::size_t at = 0; at < values.size(); ++at) {
    has_ended = ~has_ended & static_cast<unsigned>(!goes_on(values[at], last));
    ends[count] = static_cast<std::uint16_t>(at);
    count += has_ended;
    last = values[at];
  }
  std::uint64_t* const lengths = runs_[direction].data();
  for (const std::uint64_t before = count_; const std::uint16_t end : std::span(ends).first(count)) {
    ++lengths[before + end - start];
    start = before + end + 1;
  }
  run_starts_[direction] = start;
}

void SequenceChecks::Tallies::add_waits(std::span<const std::uint8_t> values) {
  std::uint64_t now = count_;
  unsigned lacking = full_set_ & ~collected_;
  std::uint64_t start = set_start_;
  for (const std::uint8_t value : values) {
    const std::uint8_t band = band_of_[value];
    ++gaps_[band][std::min<std::uint64_t>(now - last_seen_[band], max_wait)];
    last_seen_[band] = ++now;
    lacking &= ~(1U << band);
    if (lacking == 0 || now - start == max_wait) {
      ++sets_[now - start];
      start = now;
      lacking = full_set_;
    }
  }
  collected_ = full_set_ & ~lacking;
  set_start_ = start;
}

void SequenceChecks::Tallies::add_spaced(std::span<const std::uint8_t> block) {
  const std::size_t tuples = block.size() - std::min(block.size(), values_in_block - spacing);
  std::array<std::uint8_t, values_in_part> bands{};
  for (std::size_t first = 0; first < tuples;) {
    std::size_t filled = 0;
    for (; first < tuples && filled < bands.size(); ++first) {
      for (std::size_t place = 0; place < spaced_length; ++place) {
        bands[filled++] = band_of_[block[first + (place * spacing)]];
      }
    }
    spaced_.add<std::uint8_t>(std::span(bands).first(filled));
  }
}

// The products are uncorrelated, so their sum is near normal once it has enough terms for their skew and tails.
Check SequenceChecks::Tallies::check_correlation(double level) const {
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
                 .detail = p_value <= share ? fmt::format("values {} apart have a correlation of {:.2g}", look + 1,
                                                          std::clamp(correlation, -1.0, 1.0))
                                            : "could have detected a correlation of " + show_rough(detectable)};
  });
}

// A run has r values or more with the chance that r values rise, the r-th symmetric polynomial of the chances.
Check SequenceChecks::Tallies::check_runs(double level) const {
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

Check SequenceChecks::Tallies::check_gaps(double level) const {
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
Check SequenceChecks::Tallies::check_coupons(double level) const {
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

std::vector<Check> SequenceChecks::Tallies::checks(double level) const {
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
  if (!long_tuples_.empty()) {
    const auto check_length = [&](std::size_t look, double share) {
      return long_tuples_[look].check(classes_, "tuple", share);
    };
    checks.push_back(asking("tuples", "Does each row of four or more values come up as often as it should?",
                            most_extreme(long_tuples_.size(), level, check_length)));
  }
  if (count_ >= values_in_block) {
    checks.push_back(asking("spaced_tuples",
                            fmt::format("Are four values that lie {} apart unrelated?", with_commas(spacing)),
                            spaced_.check(bands_, "tuple", level)));
  }
  checks.push_back(
      asking("copies", "Is the whole log free of long stretches that come up twice?", copies_.check(level)));
  for (Check& check : checks) {
    check.detail = count_ == 0 ? "the log gives no outcomes in their order" : check.detail;
  }
  return checks;
}

SequenceChecks::SequenceChecks(ValueClasses classes) : classes_(std::move(classes)) {}

SequenceChecks::~SequenceChecks() = default;

void SequenceChecks::add(std::span<const std::uint8_t> values) {
  while (!values.empty()) {
    const auto taken = values.first(std::min(values.size(), values_in_block - block_.size()));
    block_.insert(block_.end(), taken.begin(), taken.end());
    values = values.subspan(taken.size());
    if (block_.size() == values_in_block) {
      if (!tallies_) {
        tallies_ = std::make_unique<Tallies>(classes_);
      }
      tallies_->add(block_);
      block_.clear();
    }
  }
}

std::vector<Check> SequenceChecks::checks(double level) const {
  Tallies all = tallies_ ? *tallies_ : Tallies(classes_);
  all.add(block_);
  return all.checks(level);
}

Copies SequenceChecks::copies() const {
  Copies all = tallies_ ? tallies_->copies() : Copies(std::ranges::max(classes_.chances));
  all.add(block_);
  return all;
}

}  // namespace longrun
