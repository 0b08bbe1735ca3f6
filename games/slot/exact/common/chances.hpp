#pragma once

#include <functional>
#include <map>

#include "games/slot/exact/common/solve_options.hpp"
#include "games/slot/model/drawn.hpp"
#include "longrun/analysis/exact.hpp"

namespace longrun::slot {

/// Chances or means as whole numbers over one denominator, which adds far faster than fractions do.
template <class Key>
struct Chances {
  std::map<Key, Integer> weights;
  Integer total = 1;

  /// Adds `share` times the other's.
  void mix_in(const Chances& other, const Fraction& share) {
    const Integer other_total = other.total * share.get_den();
    const Integer common = lcm(total, other_total);
    if (const Integer factor = common / total; factor != 1) {
      for (auto& [key, weight] : weights) {
        weight *= factor;
      }
    }
    const Integer factor = common / other_total * share.get_num();
    for (const auto& [key, weight] : other.weights) {
      weights[key] += weight * factor;
    }
    total = common;
  }

  /// The mean of `value(key)`, which is a whole number or a truth.
  template <class Value>
  [[nodiscard]] Fraction mean_of(Value value) const {
    Integer sum;
    for (const auto& [key, weight] : weights) {
      sum += weight * Integer(+value(key));
    }
    return ratio(sum, total);
  }

  /// These two are of keys that are whole numbers.
  [[nodiscard]] Fraction mean() const { return mean_of(std::identity()); }
  [[nodiscard]] Fraction mean_square() const {
    return mean_of([](const Key& key) -> Integer { return Integer(key) * key; });
  }

  [[nodiscard]] Integer weight_of(const Key& key) const {
    const auto found = weights.find(key);
    return found != weights.end() ? found->second : 0;
  }

  /// It is less than 1 if some keys have been left out.
  [[nodiscard]] Fraction sum() const {
    return mean_of([](const Key& /*key*/) { return 1; });
  }

  /// The chances of `change(key)`.
  template <class Change>
  [[nodiscard]] auto by(Change change) const {
    Chances<std::decay_t<decltype(change(weights.begin()->first))>> changed{.total = total};
    for (const auto& [key, weight] : weights) {
      changed.weights[change(key)] += weight;
    }
    return changed;
  }

  bool operator==(const Chances&) const = default;
  bool operator<(const Chances& other) const {
    return total != other.total ? total < other.total : weights < other.weights;
  }
};

/// About what it costs to add a product into a `Chances`.
inline constexpr std::uint64_t steps_for_weight = 40;

inline Chances<std::uint32_t> chances_of(const Drawn& drawn) {
  Chances<std::uint32_t> chances{.total = drawn.total_weight()};
  for (const auto& [value, weight] : drawn.entries()) {
    chances.weights[value] += weight;
  }
  return chances;
}

/// The chances of `join(a, b)` for independent a and b. They are empty once the budget is spent.
template <class A, class B, class Join>
Chances<A> joined(const Chances<A>& first, const Chances<B>& second, WorkBudget& budget, Join join) {
  Chances<A> both{.total = first.total * second.total};
  if (budget.spend(steps_for_weight * first.weights.size() * second.weights.size())) {
    for (const auto& [a, a_weight] : first.weights) {
      for (const auto& [b, b_weight] : second.weights) {
        mpz_addmul(both.weights[join(a, b)].get_mpz_t(), a_weight.get_mpz_t(), b_weight.get_mpz_t());
      }
    }
  }
  return both;
}

/// The chances of `join(key, sum)`, where the sum is of `count_of(key)` independent draws of `values`. Each such pair
/// costs `extra_steps` more than a weight does. They mean nothing once the budget is spent.
template <class Key, class Value, class CountOf, class Join>
Chances<Key> joined_with_sums(const Chances<Key>& keys, CountOf count_of, const Chances<Value>& values,
                              WorkBudget& budget, Join join, std::uint64_t extra_steps = 0) {
  std::map<std::size_t, Chances<Key>> by_count;
  for (const auto& [key, weight] : keys.weights) {
    by_count[count_of(key)].weights[key] = weight;
  }
  Chances<Key> all;
  Chances<std::uint64_t> sums{.weights = {{0, 1}}};
  for (std::size_t summed = 0; const auto& [count, some] : by_count) {
    for (; summed < count; ++summed) {
      sums = joined(sums, values, budget, std::plus());
    }
    if (budget.spend(extra_steps * some.weights.size() * sums.weights.size())) {
      all.mix_in(joined(some, sums, budget, join), ratio(1, keys.total));
    }
  }
  return all;
}

}  // namespace longrun::slot
