#pragma once

#include <cstdint>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// The wins in a log that the game cannot pay.
class UnpayableWins {
 public:
  void add(std::uint64_t line);

  [[nodiscard]] bool any() const { return count_ > 0; }
  /// The check `pays`, which names their first lines.
  [[nodiscard]] Check check() const;

 private:
  std::uint64_t count_ = 0;
  std::vector<std::uint64_t> lines_;
};

}  // namespace longrun
