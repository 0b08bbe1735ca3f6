#include "analysis/stats/volatility.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/run_fields.hpp"
#include "analysis/stats/sum_distribution.hpp"

namespace longrun {

namespace {

constexpr std::array usual_confidences{0.9, 0.95};

Metric index_at(const Measure& rtp, double confidence, std::string name) {
  check_confidence(confidence);
  Metric index{.name = std::move(name), .label = fmt::format("Volatility index at {}%", show_number(100 * confidence))};
  if (rtp.variance) {
    const Exact deviation = square_root(*rtp.variance);
    const double z = rounded(confidence_z(confidence), 14);
    index.exact = Exact::numeric(z * deviation.value, z * deviation.error_bound);
  }
  return index;
}

}  // namespace

Metric volatility_index(const Measure& rtp, double confidence) {
  Metric index = index_at(rtp, confidence, "volatility_index");
  // People are shown the usual ones already.
  if (std::ranges::count(usual_confidences, confidence) > 0) {
    index.label.clear();
  }
  return index;
}

std::vector<Metric> usual_volatility_indexes(const Measure& rtp) {
  std::vector<Metric> indexes;
  indexes.reserve(usual_confidences.size());
  for (const double confidence : usual_confidences) {
    indexes.push_back(index_at(rtp, confidence, fmt::format("volatility_index_{:.0f}", 100 * confidence)));
  }
  return indexes;
}

double return_at(double mean, double excess) {
  constexpr double rounding_error = 1e-11;
  return mean + excess < rounding_error * mean ? 0 : mean + excess;
}

Table return_ranges(const Measure& rtp, double confidence) {
  Table table{.key = "return_ranges",
              .title = fmt::format("The return to expect, {}% of the time", show_number(100 * confidence)),
              .columns = {{"rounds", "Rounds", Style::count},
                          {"low", "From", Style::percent},
                          {"high", "To", Style::percent},
                          {"normal_margin", "Normal margin each way", Style::percent}}};
  const double mean = rtp.mean.value_or(Exact()).value;
  const double index = volatility_index(rtp, confidence).exact.value_or(Exact()).value;
  for (std::int64_t rounds = 1000; rounds <= 1'000'000'000; rounds *= 10) {
    const SumDistribution sums(rtp.distribution, static_cast<std::uint64_t>(rounds));
    const auto n = static_cast<double>(rounds);
    const double tail = (1 - confidence) / 2;
    table.rows.push_back({rounds, estimate_cell(return_at(mean, -sums.last_within(tail, false) / n)),
                          estimate_cell(return_at(mean, sums.last_within(tail, true) / n)),
                          estimate_cell(index / std::sqrt(n))});
  }
  return table;
}

}  // namespace longrun
