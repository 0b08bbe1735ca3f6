#pragma once

#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// A second base for a `Game` whose runs are reported with tables that describe it, such as the order of its bins.
class DescribedGame {
 public:
  virtual ~DescribedGame() = default;

  [[nodiscard]] virtual std::vector<Table> description() const = 0;
};

}  // namespace longrun
