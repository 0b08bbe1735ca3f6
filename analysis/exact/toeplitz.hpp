#pragma once

#include <cstddef>
#include <vector>

namespace longrun {

/// Solves T x = `right` by Levinson's recursion, in time that grows as the square of the size n. Row i and column j of
/// T hold `diagonals[n - 1 + i - j]`. No leading block of T may be singular.
template <class Number>
std::vector<Number> solve_toeplitz(const std::vector<Number>& diagonals, const std::vector<Number>& right) {
  const std::size_t size = right.size();
  const std::size_t middle = size - 1;
  // These solve the leading block for its first and its last unit vector. The second grows leftward from its end.
  std::vector<Number> forward(size);
  std::vector<Number> backward(size);
  std::vector<Number> solution(size);
  forward.front() = backward.back() = Number(1) / diagonals[middle];
  solution.front() = right.front() * forward.front();
  for (std::size_t known = 1; known < size; ++known) {
    Number* const back = &backward[middle - known];
    Number forward_error = 0;
    Number backward_error = 0;
    Number missing = right[known];
    for (std::size_t i = 0; i < known; ++i) {
      forward_error += diagonals[middle + known - i] * forward[i];
      backward_error += diagonals[middle - 1 - i] * back[i + 1];
      missing -= diagonals[middle + known - i] * solution[i];
    }
    const Number scale = Number(1) / (Number(1) - (forward_error * backward_error));
    for (std::size_t i = 0; i <= known; ++i) {
      const Number first = forward[i];
      forward[i] = scale * (first - (forward_error * back[i]));
      back[i] = scale * (back[i] - (backward_error * first));
      solution[i] += missing * back[i];
    }
  }
  return solution;
}

}  // namespace longrun
