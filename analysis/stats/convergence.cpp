#include "analysis/stats/convergence.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/report/table_cells.hpp"
#include "analysis/stats/dependence.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/measures.hpp"
#include "analysis/stats/sum_distribution.hpp"

namespace longrun {
namespace {

// Skew cancels between the two tails. What is left moves a 95% band's coverage by under half a point from here on.
constexpr double rounds_for_each_kurtosis = 8;
constexpr double min_steps_in_deviation = 20;
// A larger convolution for every row would take longer than most runs do.
constexpr double max_steps_convolved = 400;

class BandWidths {
 public:
  BandWidths(const Distribution& distribution, double mean, double confidence)
      : distribution_(distribution), confidence_(confidence) {
    double fourth_moment = 0;
    for (const auto& [value, probability] : distribution.point_masses) {
      const double square = (value - mean) * (value - mean);
      variance_ += probability * square;
      fourth_moment += probability * square * square;
      min_ = std::min(min_, value);
      max_ = std::max(max_, value);
    }
    if (variance_ > 0) {
      normal_from_ = std::max(rounds_for_each_kurtosis * fourth_moment / (variance_ * variance_),
                              std::pow(min_steps_in_deviation * distribution.step, 2) / variance_);
    }
  }

  [[nodiscard]] std::optional<double> half_width(std::uint64_t rounds) const {
    const auto n = static_cast<double>(rounds);
    if (n >= normal_from_) {
      return confidence_z(confidence_) * std::sqrt(variance_ / n);
    }
    if (max_ - min_ <= max_steps_convolved * distribution_.step) {
      return SumDistribution(distribution_, rounds).half_width(confidence_) / n;
    }
    return std::nullopt;
  }

  [[nodiscard]] double least() const { return min_; }

 private:
  const Distribution& distribution_;
  double confidence_;
  double variance_ = 0;
  double min_ = HUGE_VAL;
  double max_ = -HUGE_VAL;
  double normal_from_ = 0;
};

// Adds three columns, and their cells in each row. `estimate` gives the last row's band, if it is not null.
void add_series(Table& table, const Measure& played, Measure expected, const RunResult& result, const Metric* estimate,
                double confidence) {
  const std::string band = played.is_event ? played.name + "_band" : "band";
  table.columns.insert(table.columns.end(), {{played.name}, {band + "_low"}, {band + "_high"}});
  const double mean = expected.mean.value_or(Exact()).value;
  if (played.is_event && expected.mean) {
    expected.distribution = {.point_masses = {{.value = 0, .probability = 1 - mean}, {.value = 1, .probability = mean}},
                             .step = 1};
  }
  const bool has_band = expected.mean && !expected.distribution.point_masses.empty();
  const BandWidths widths(expected.distribution, mean, confidence);
  // The whole run says best how its rounds depend on each other.
  Sample whole = sample_of(played, result.total);
  whole.dependence = dependence_of(played, result.total);
  for (std::size_t place = 0; place < table.rows.size(); ++place) {
    const bool is_last = place == result.doublings.size();
    const Tally& tally = is_last ? result.total : result.doublings[place];
    std::optional<double> half;
    if (is_last && estimate != nullptr) {
      half = estimate->interval ? std::optional(estimate->interval->high - whole.mean()) : std::nullopt;
    } else if (const auto rounds = effective_rounds(expected, whole, 1 - confidence, tally.rounds)) {
      half = widths.half_width(*rounds);
    }
    std::vector<Cell>& row = table.rows[place];
    row.emplace_back(sample_of(played, tally).mean());
    if (has_band && half) {
      row.insert(row.end(), {estimate_cell(std::max(widths.least(), mean - *half)),
                             estimate_cell(std::min(played.is_event ? 1 : HUGE_VAL, mean + *half))});
    }
    row.resize(table.columns.size());
  }
}

}  // namespace

Table convergence_table(const Model& played, const Model& expected, const RunResult& result, const Metric& rtp,
                        double confidence) {
  Table table{.key = "convergence", .columns = {{"rounds"}}};
  for (const Tally& tally : result.doublings) {
    table.rows.push_back({static_cast<std::int64_t>(tally.rounds)});
  }
  if (rtp.observed) {
    table.rows.push_back({static_cast<std::int64_t>(result.total.rounds)});
  }
  add_series(table, played.measures.front(), expected.measures.front(), result, &rtp, confidence);
  for (const Measure& measure : played.measures) {
    if (measure.is_event && (measure.name == "hit_frequency" || measure.name == "win_probability")) {
      const auto other = std::ranges::find(expected.measures, measure.name, &Measure::name);
      add_series(table, measure, other == expected.measures.end() ? Measure() : *other, result, nullptr, confidence);
    }
  }
  return table;
}

}  // namespace longrun
