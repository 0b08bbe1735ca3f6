#pragma once

#include <string>
#include <vector>

#include "games/slot/tune/search.hpp"
#include "longrun/games/tune.hpp"

namespace longrun::slot::tune {

/// One set of targets, and the reels that came nearest to them.
struct Variant {
  std::vector<Target> targets;
  ReelList reels;
  Values before;
  /// Each has its exact value, or else an estimate from a seed that the search did not use.
  std::vector<Metric> after;
  std::uint64_t confirming_rounds = 0;
  std::uint64_t passes = 0;
};

/// Its exact value, or else its estimate.
inline std::optional<double> figure_of(const Metric& metric) {
  return metric.exact ? metric.exact->value : metric.observed;
}

/// Takes a game through the stages of tuning: strips that keep to the constraints, the features' odds, and the rest.
class Tuner {
 public:
  /// Throws InputError for a bad request. The request must outlive it.
  explicit Tuner(const TuneRequest& request);

  [[nodiscard]] const ReelLayout& layout() const { return layout_; }
  [[nodiscard]] const std::vector<std::vector<Target>>& families() const { return families_; }
  /// The reels from which changes are counted.
  [[nodiscard]] const ReelList& first() const { return first_; }
  [[nodiscard]] bool has_fixed_lengths() const;

  /// A later variant starts from the first, so that the two look alike.
  Variant tune(std::vector<Target> targets);

 private:
  [[nodiscard]] Evaluator evaluator_of(const std::vector<Target>& targets) const;
  [[nodiscard]] SearchResult search(const Evaluator& evaluator, const std::vector<Target>& targets, ReelList start,
                                    const SymbolSet& about, MoveSource& source) const;
  [[nodiscard]] SearchResult tune_odds(const std::vector<Target>& odds, MoveSource& source) const;
  void confirm(const Evaluator& evaluator, const Values& searched, Variant& variant) const;

  const TuneRequest& request_;
  ReelLayout layout_;
  std::vector<std::vector<Target>> families_;
  std::vector<ReelLimits> limits_;
  ReelList first_;
  /// The first reels, changed to keep to the limits, or else the first variant's.
  ReelList start_;
  bool has_variant_ = false;
};

}  // namespace longrun::slot::tune
