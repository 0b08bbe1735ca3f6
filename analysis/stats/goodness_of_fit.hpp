#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

struct FitCell {
  std::string name;
  std::uint64_t count = 0;
  double probability = 0;
};

/// Pools the rarest cells until each is expected at least `min_expected` times. Cells that cannot happen stay apart.
std::vector<FitCell> pool_rare_cells(std::vector<FitCell> cells, double min_expected = 5);

/// Pearson's chi-square test, whose p-value is to be judged at about `level`. `noun` names a cell, as in "bin".
/// With small expected counts the p-value comes from seeded Monte Carlo, since the chi-square tail is too thin there.
/// That stops at `enough_extremes` samples as extreme as the data; fewer give a rougher p-value that is no less valid.
Check check_fit(const std::string& name, const std::vector<FitCell>& cells, double level, const std::string& noun,
                std::uint64_t enough_extremes = 100);

}  // namespace longrun
