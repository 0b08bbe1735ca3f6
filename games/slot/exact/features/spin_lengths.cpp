#include "games/slot/exact/features/spin_lengths.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>
#include <type_traits>
#include <utility>

#include "games/slot/exact/common/exact_means.hpp"
#include "games/slot/exact/features/spin_count.hpp"
#include "games/slot/model/limits.hpp"

namespace longrun::slot {
namespace {

constexpr std::uint64_t max_count_work = 400'000'000;
// Plays this rare add under 1e-16 to a mean, even if they last as long as a round may and carry as much.
constexpr double negligible_plays = 1e-32;

// The first terms of a power series.
struct Series {
  std::vector<double> terms;

  Series operator*(const Series& other) const {
    Series product{std::vector<double>(std::min(terms.size(), other.terms.size()))};
    for (std::size_t i = 0; i < product.terms.size(); ++i) {
      for (std::size_t j = 0; i + j < product.terms.size(); ++j) {
        product.terms[i + j] += terms[i] * other.terms[j];
      }
    }
    return product;
  }
  void operator+=(const Series& other) {
    terms.resize(std::max(terms.size(), other.terms.size()));
    std::ranges::transform(other.terms, terms, terms.begin(), std::plus());
  }
};

// Sums, over a play's spins, the product of the series of the spins before. The sum is empty if it takes too long.
template <class SeriesOf>
std::vector<Exact> sum_over_spins(std::uint64_t award, std::uint64_t max_spins, const Chances<Carry>& carries,
                                  SeriesOf series_of) {
  std::map<std::uint64_t, Series> by_spins;
  for (const auto& [carry, weight] : carries.weights) {
    by_spins[carry.spins] += series_of(carry.count, to_double(ratio(weight, carries.total)));
  }
  const std::vector<SpinCount<Series>::Term> terms(by_spins.begin(), by_spins.end());
  const Series one = series_of(0, 1.0);
  Series sum;
  WorkBudget budget(max_count_work);
  SpinCount<Series> count(award, max_spins, terms, one);
  for (double going_on = 1; going_on > negligible_plays && !count.going_on().empty(); count.play()) {
    going_on = 0;
    for (const Series& weight : count.going_on()) {
      sum += weight;
      going_on += weight.terms.empty() ? 0 : *std::ranges::max_element(weight.terms);
    }
    if (!budget.spend((count.played() + count.going_on().size() * terms.size()) *
                      (10 + (one.terms.size() * one.terms.size() / 4)))) {
      return {};
    }
  }
  // All terms are positive, so relative errors only add up.
  const double error = 4e-16 * static_cast<double>((count.played() + 1) * (carries.weights.size() + one.terms.size()));
  std::vector<Exact> sums;
  sums.reserve(sum.terms.size());
  for (const double term : sum.terms) {
    sums.push_back(Exact::numeric(term, (term * error) + 1e-16));
  }
  return sums;
}

Fraction mean_spins_added(const Chances<Carry>& carries) {
  return carries.mean_of([](const Carry& carry) { return carry.spins; });
}

// Follows a play spin by spin. Its weights are doubles, or whole numbers over a denominator that grows with each spin.
template <class Weight>
class MeterChain {
 public:
  MeterChain(const Spins& rules, std::span<const Chances<Carry>> carries, const Integer& denominator)
      : rules_(rules), carries_(carries), spins_(carries.size()) {
    if constexpr (!is_rounded) {
      scale_ = denominator;
    }
    for (const Chances<Carry>& level : carries) {
      auto& moves = moves_.emplace_back();
      for (const auto& [carry, weight] : level.weights) {
        if constexpr (is_rounded) {
          moves.emplace_back(carry, to_double(ratio(weight, level.total)));
        } else {
          moves.emplace_back(carry, weight * (denominator / level.total));
        }
      }
      most_added_ = std::max(most_added_, mean_spins_added(level).get_d());
    }
  }

  std::optional<std::vector<Exact>> solve(std::uint64_t award, WorkBudget& budget) {
    states_[{.awarded = std::min(award, rules_.max_spins)}] = 1;
    for (std::uint64_t spin = 1; !states_.empty(); ++spin) {
      last_level_spins_ *= scale_;
      for (const auto& [progress, weight] : std::exchange(states_, {})) {
        steps_ += moves_[progress.level].size();
        if (!budget.spend(steps_for_weight * moves_[progress.level].size())) {
          return std::nullopt;
        }
        play(progress, weight, spin);
      }
      std::ranges::for_each(spins_, [&](Weight& spins) { spins *= scale_; });
      total_ *= scale_;
    }
    std::vector<Exact> means;
    std::ranges::transform(spins_, std::back_inserter(means), [&](const Weight& spins) { return mean(spins); });
    if (rules_.max_spins == UINT64_MAX) {
      add_product(means.back(), mean(last_level_spins_), Fraction(1 / (1 - mean_spins_added(carries_.back()))));
    }
    return means;
  }

 private:
  static constexpr bool is_rounded = std::is_same_v<Weight, double>;
  static constexpr double negligible = 1e-20;

  void play(const Spins::Progress& from, const Weight& weight, std::uint64_t spin) {
    if constexpr (is_rounded) {
      if (weight < negligible) {
        left_out_ += weight * most_spins_from(from, spin);
        return;
      }
    }
    spins_[from.level] += weight;
    for (const auto& [carry, chance] : moves_[from.level]) {
      Spins::Progress next = from;
      rules_.add_spins(next, carry.spins);
      next.count = std::min<std::uint64_t>(next.count + carry.count, rules_.levels.back().at);
      while (rules_.start_level(next, spin)) {
      }
      // At the last level and with no limit, each spin that is left leads to as many as any other.
      if (next.level == rules_.levels.size() && rules_.max_spins == UINT64_MAX) {
        last_level_spins_ += weight * chance * static_cast<Weight>(next.awarded - spin);
      } else if (next.awarded > spin) {
        states_[next] += weight * chance;
      }
    }
  }

  // A bound on their mean.
  [[nodiscard]] double most_spins_from(const Spins::Progress& progress, std::uint64_t spin) const {
    if (rules_.max_spins != UINT64_MAX) {
      return static_cast<double>(rules_.max_spins);
    }
    std::uint64_t spins = progress.awarded + 1 - spin;
    std::ranges::for_each(rules_.levels, [&](const Spins::Level& level) { spins += level.spins; });
    return static_cast<double>(spins) / (1 - most_added_);
  }

  [[nodiscard]] Exact mean(const Weight& sum) const {
    if constexpr (is_rounded) {
      return Exact::numeric(
          sum, left_out_ + (4 * sum * static_cast<double>(steps_) * std::numeric_limits<double>::epsilon()));
    } else {
      return shortened(ratio(sum, total_));
    }
  }

  const Spins& rules_;
  std::span<const Chances<Carry>> carries_;
  std::vector<std::vector<std::pair<Carry, Weight>>> moves_;
  double most_added_ = 0;
  Weight scale_ = 1;
  Weight total_ = 1;
  std::map<Spins::Progress, Weight> states_;
  std::vector<Weight> spins_;
  Weight last_level_spins_ = 0;
  double left_out_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::optional<Exact> mean_limited_spins(std::uint64_t award, std::uint64_t max_spins,
                                        const Chances<std::uint64_t>& added) {
  Integer divisor = added.total;
  std::ranges::for_each(added.weights, [&](const auto& entry) { divisor = gcd(divisor, entry.second); });
  const Integer total = added.total / divisor;
  constexpr std::uint64_t max_exact_spins = 500;
  if (max_spins > max_exact_spins || max_spins * mpz_sizeinbase(total.get_mpz_t(), 2) > max_fraction_bits) {
    const std::vector<Exact> spins =
        spins_by_count(award, max_spins, added.by([](std::uint64_t more) { return Carry{.spins = more}; }), 1);
    return spins.empty() ? std::nullopt : std::optional(spins.front());
  }
  std::vector<SpinCount<Integer>::Term> terms;
  terms.reserve(added.weights.size());
  for (const auto& [spins, weight] : added.weights) {
    terms.emplace_back(spins, weight / divisor);
  }
  Integer sum;
  Integer denominator = 1;
  for (SpinCount<Integer> count(award, max_spins, terms, 1); !count.going_on().empty(); denominator *= total) {
    const Integer ending = count.play();
    sum = (sum * total) + (ending * count.played());
  }
  return ratio(sum, denominator);
}

// To first order, (1 + x)^count is 1 + count x.
std::optional<Exact> mean_carried(std::uint64_t award, std::uint64_t max_spins, const Chances<Carry>& carries) {
  const std::vector<Exact> sums = sum_over_spins(award, max_spins, carries, [](std::uint64_t count, double chance) {
    return Series{{chance, chance * static_cast<double>(count)}};
  });
  return sums.empty() ? std::nullopt : std::optional(sums.back());
}

std::vector<Exact> spins_by_count(std::uint64_t award, std::uint64_t max_spins, const Chances<Carry>& carries,
                                  std::size_t counts) {
  return sum_over_spins(award, max_spins, carries, [&](std::uint64_t count, double chance) {
    Series series{std::vector<double>(counts)};
    if (count < counts) {
      series.terms[count] = chance;
    }
    return series;
  });
}

std::optional<std::vector<Exact>> spins_by_level(const Spins& rules, std::uint64_t award,
                                                 std::span<const Chances<Carry>> carries, WorkBudget& budget) {
  const bool is_limited = rules.max_spins != UINT64_MAX;
  Integer denominator = 1;
  std::uint64_t longest = award;
  std::ranges::for_each(rules.levels, [&](const Spins::Level& level) { longest += level.spins; });
  for (const Chances<Carry>& level : carries) {
    const Fraction added = mean_spins_added(level);
    if (added >= 1 && !is_limited) {
      return std::nullopt;
    }
    longest = added > 0 && (is_limited || &level != &carries.back()) ? rules.max_spins : longest;
    denominator = lcm(denominator, level.total);
  }
  const bool is_short =
      std::min(longest, rules.max_spins) <= max_fraction_bits / mpz_sizeinbase(denominator.get_mpz_t(), 2);
  return is_short ? MeterChain<Integer>(rules, carries, denominator).solve(award, budget)
                  : MeterChain<double>(rules, carries, denominator).solve(award, budget);
}

}  // namespace longrun::slot
