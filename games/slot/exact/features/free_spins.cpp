#include "games/slot/exact/features/free_spins.hpp"

#include <algorithm>
#include <functional>
#include <span>

namespace longrun::slot {
namespace {

using Yield = FreeSpins::Yield;

constexpr std::size_t max_packed_words = 100'000;
constexpr std::size_t max_award_sizes = 6;
constexpr std::size_t word_bits = 64;

// Polynomials cut off at `count` terms, each packed into one integer with a fixed number of words a term.
// GMP's fast multiplication then convolves them.
class PackedPolynomials {
 public:
  PackedPolynomials(std::size_t count, std::size_t term_words) : count_(count), term_words_(term_words) {}

  [[nodiscard]] Integer pack(const Chances<Yield>& yields, std::uint64_t spins, std::uint64_t step) const {
    std::vector<std::uint64_t> words(count_ * term_words_);
    for (const auto& [yield, weight] : yields.weights) {
      if (yield.spins == spins && yield.credits / step < count_) {
        mpz_export(&words[yield.credits / step * term_words_], nullptr, -1, sizeof(std::uint64_t), 0, 0,
                   weight.get_mpz_t());
      }
    }
    return from_words(words);
  }

  [[nodiscard]] std::vector<Integer> unpack(const Integer& packed) const {
    std::vector<std::uint64_t> words(count_ * term_words_);
    mpz_export(words.data(), nullptr, -1, sizeof(std::uint64_t), 0, 0, packed.get_mpz_t());
    std::vector<Integer> terms;
    terms.reserve(count_);
    for (std::size_t term = 0; term < count_; ++term) {
      terms.push_back(from_words(std::span(words).subspan(term * term_words_, term_words_)));
    }
    return terms;
  }

  [[nodiscard]] Integer product(const Integer& a, const Integer& b) const {
    Integer result = a * b;
    mpz_fdiv_r_2exp(result.get_mpz_t(), result.get_mpz_t(), count_ * term_words_ * word_bits);
    return result;
  }

  [[nodiscard]] Integer raised(const Integer& base, std::uint64_t exponent) const {
    if (exponent == 1) {
      return base;
    }
    const Integer root = raised(base, exponent / 2);
    return exponent % 2 == 0 ? product(root, root) : product(product(root, root), base);
  }

 private:
  static Integer from_words(std::span<const std::uint64_t> words) {
    Integer value;
    mpz_import(value.get_mpz_t(), words.size(), -1, sizeof(std::uint64_t), 0, 0, words.data());
    return value;
  }

  std::size_t count_;
  std::size_t term_words_;
};

Integer power(const Integer& base, std::uint64_t exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

Fraction mean_credits(const Chances<Yield>& yields) { return yields.mean_of(std::mem_fn(&Yield::credits)); }

Fraction mean_spins(const Chances<Yield>& yields) { return yields.mean_of(std::mem_fn(&Yield::spins)); }

// This is the mean square of a spin's win when each free spin that it awards adds `worth`.
Fraction mean_square_with(const Chances<Yield>& yields, const Fraction& worth) {
  const Fraction scaled = yields.mean_of([&](const Yield& yield) -> Integer {
    const Integer value = yield.credits * worth.get_den() + yield.spins * worth.get_num();
    return value * value;
  });
  return scaled / (worth.get_den() * worth.get_den());
}

}  // namespace

Fraction FreeSpins::spins_in_round() const { return mean_spins(start) / (1 - mean_spins(spin)); }

// One free spin is worth its own win and that of the free spins it awards, which ties the win to the award.
Moments FreeSpins::moments() const {
  const Fraction not_renewed = 1 - mean_spins(spin);
  const Fraction worth = mean_credits(spin) / not_renewed;
  const Fraction variance = (mean_square_with(spin, worth) - worth * worth) / not_renewed;
  return {start.sum(), Fraction(mean_credits(start) + mean_spins(start) * worth),
          Fraction(mean_square_with(start, worth) + mean_spins(start) * variance)};
}

std::optional<Fraction> FreeSpins::chance_of_nothing() const {
  const Fraction dry = spin.mean_of([](const Yield& yield) { return yield.credits == 0; });
  const Fraction dry_and_last = spin.mean_of([](const Yield& yield) { return yield == Yield(); });
  Fraction chance;
  for (const auto& [yield, weight] : start.weights) {
    if (yield.credits > 0 || dry_and_last == 0) {
      break;
    }
    if (dry != dry_and_last && dry != 1) {
      return std::nullopt;
    }
    chance += ratio(weight * power(dry.get_num(), yield.spins), start.total * power(dry.get_den(), yield.spins));
  }
  return chance;
}

std::optional<FeatureMasses> FreeSpins::masses(std::uint64_t step, std::size_t count) const {
  if (mean_spins(spin) > 0) {
    return std::nullopt;
  }
  const std::map<std::uint64_t, Integer> awards = start.by(std::mem_fn(&Yield::spins)).weights;
  const std::uint64_t longest = awards.rbegin()->first;
  // No term can pass the denominator, so none overflows into the next.
  const Integer denominator = start.total * power(spin.total, longest);
  const std::size_t term_words = (mpz_sizeinbase(denominator.get_mpz_t(), 2) / word_bits) + 1;
  if (count * term_words * std::max<std::size_t>(1, awards.size() / max_award_sizes) > max_packed_words) {
    return std::nullopt;
  }
  const PackedPolynomials polynomials(count, term_words);
  const Integer one_spin = polynomials.pack(spin, 0, step);
  Integer spins = 1;
  std::uint64_t spin_count = 0;
  Integer total;
  for (const auto& [award, weight] : awards) {
    spins = polynomials.product(spins, polynomials.raised(one_spin, award - spin_count));
    spin_count = award;
    total += polynomials.product(polynomials.pack(start, award, step), spins) * power(spin.total, longest - award);
  }
  return FeatureMasses{.step = step, .weights = polynomials.unpack(total), .denominator = denominator};
}

}  // namespace longrun::slot
