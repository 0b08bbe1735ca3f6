#pragma once

#include <map>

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
      sum += weight * Integer(value(key));
    }
    return ratio(sum, total);
  }

  /// The chances of `change(key)`.
  template <class Change>
  [[nodiscard]] auto by(Change change) const {
    Chances<decltype(change(weights.begin()->first))> changed{.total = total};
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

}  // namespace longrun::slot
