#include "games/slot/exact/feature_fractions.hpp"

#include <algorithm>
#include <set>

namespace longrun::slot {
namespace {

constexpr std::size_t max_packed_words = 100'000;
constexpr std::size_t max_award_sizes = 6;
constexpr std::size_t word_bits = 64;

// Polynomials cut off at `count` terms, each packed into one integer with a fixed number of words a term.
// GMP's fast multiplication then convolves them.
class PackedPolynomials {
 public:
  PackedPolynomials(std::size_t count, std::size_t term_words) : count_(count), term_words_(term_words) {}

  [[nodiscard]] Integer pack(const SpinDistribution& distribution, std::uint32_t award, std::uint64_t step) const {
    std::vector<std::uint64_t> words(count_ * term_words_);
    for (const WeightedResult& result : distribution.results) {
      if (result.award == award && result.credits / step < count_) {
        mpz_export(&words[result.credits / step * term_words_], nullptr, -1, sizeof(std::uint64_t), 0, 0,
                   result.weight.get_mpz_t());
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

  [[nodiscard]] Integer raised(const Integer& base, std::uint32_t exponent) const {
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

}  // namespace

Integer power(const Integer& base, std::uint32_t exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

std::optional<FeatureMasses> feature_fractions(const SpinDistribution& triggers, const SpinDistribution& free,
                                               std::uint64_t step, std::size_t count) {
  std::set<std::uint32_t> awards;
  std::ranges::transform(triggers.results, std::inserter(awards, awards.end()), &WeightedResult::award);
  const std::uint32_t longest = *awards.rbegin();
  // No term can pass the denominator, so none overflows into the next.
  const Integer denominator = triggers.cycle * power(free.cycle, longest);
  const std::size_t term_words = (mpz_sizeinbase(denominator.get_mpz_t(), 2) / word_bits) + 1;
  if (count * term_words * std::max<std::size_t>(1, awards.size() / max_award_sizes) > max_packed_words) {
    return std::nullopt;
  }
  const PackedPolynomials polynomials(count, term_words);
  const Integer one_spin = polynomials.pack(free, 0, step);
  Integer spins = 1;
  std::uint32_t spin_count = 0;
  Integer total;
  for (const std::uint32_t award : awards) {
    spins = polynomials.product(spins, polynomials.raised(one_spin, award - spin_count));
    spin_count = award;
    total += polynomials.product(polynomials.pack(triggers, award, step), spins) * power(free.cycle, longest - award);
  }
  return FeatureMasses{.step = step, .weights = polynomials.unpack(total), .denominator = denominator};
}

}  // namespace longrun::slot
