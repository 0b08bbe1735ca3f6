#pragma once

// Sparse Gaussian elimination for x = c + A x, where no term is negative. That is the system for the visits to a
// chain's states, and for the plays of features that start each other.

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

namespace longrun {

/// An unknown is a constant plus multiples of the unknowns at other places, or at its own.
template <class Number>
struct Equation {
  Number constant;
  std::map<std::size_t, Number> multiples;
};

/// Leaves each unknown's value in its `constant`. If the unknowns are infinite, it stops and returns the place of the
/// first that repeats itself at least once on average, whose own multiple then says how often.
///
/// `arithmetic` has `add_product(sum, a, b)`, `multiply(number, factor)`, `geometric_sum(ratio)`, which gives
/// 1 / (1 - ratio) or nothing for a ratio that is not below 1, and `is_spent()`, which leaves the work unfinished.
template <class Number, class Arithmetic>
std::optional<std::size_t> eliminate(std::vector<Equation<Number>>& equations, Arithmetic& arithmetic) {
  for (std::size_t place = 0; place < equations.size(); ++place) {
    std::map<std::size_t, Number>& multiples = equations[place].multiples;
    while (!multiples.empty() && multiples.begin()->first < place && !arithmetic.is_spent()) {
      const auto term = multiples.extract(multiples.begin());
      const Equation<Number>& earlier = equations[term.key()];
      arithmetic.add_product(equations[place].constant, term.mapped(), earlier.constant);
      for (const auto& [other, multiple] : earlier.multiples) {
        arithmetic.add_product(multiples[other], term.mapped(), multiple);
      }
    }
    if (arithmetic.is_spent()) {
      return std::nullopt;
    }
    if (const auto own = multiples.find(place); own != multiples.end()) {
      const std::optional<Number> repeats = arithmetic.geometric_sum(own->second);
      if (!repeats) {
        return place;
      }
      multiples.erase(own);
      arithmetic.multiply(equations[place].constant, *repeats);
      for (auto& [other, multiple] : multiples) {
        arithmetic.multiply(multiple, *repeats);
      }
    }
  }
  for (std::size_t place = equations.size(); place-- > 0 && !arithmetic.is_spent();) {
    for (const auto& [later, multiple] : equations[place].multiples) {
      arithmetic.add_product(equations[place].constant, multiple, equations[later].constant);
    }
  }
  return std::nullopt;
}

}  // namespace longrun
