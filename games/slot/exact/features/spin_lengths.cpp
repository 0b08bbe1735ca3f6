#include "games/slot/exact/features/spin_lengths.hpp"

#include <algorithm>
#include <map>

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

}  // namespace longrun::slot
