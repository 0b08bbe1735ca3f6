#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/tune/search.hpp"
#include "longrun/games/tune.hpp"

namespace longrun::slot::tune {

/// One set of targets, and the design that came nearest to them.
struct Variant {
  std::vector<Target> targets;
  Design design;
  Values before;
  /// Each has its exact value, or else an estimate from a seed that had no say in the design.
  std::vector<Metric> after;
  std::optional<std::uint64_t> confirming_seed;
  std::uint64_t passes = 0;
};

/// Whether the figure is in the target's range, as far as its interval shows once it is stretched by this factor.
Verdict verdict_on(const Target& target, const Metric& figure, double stretch = 1);

void show_progress(const TuneRequest& request, const std::string& line);

/// Takes a game through the stages of tuning: strips that keep to the constraints, the features' odds, the other
/// targets, and the confirmation of what was simulated.
class Tuner {
 public:
  /// Throws InputError for a bad request. The request must outlive it.
  explicit Tuner(const TuneRequest& request);

  [[nodiscard]] const DesignSpace& space() const { return space_; }
  [[nodiscard]] const std::vector<std::vector<Target>>& families() const { return families_; }
  /// The design from which changes are counted.
  [[nodiscard]] const Design& first() const { return first_; }
  [[nodiscard]] bool has_fixed_lengths() const;

  /// The targets are one of the families. A later variant starts from the first, so that the two look alike.
  Variant tune(const std::vector<Target>& targets);

 private:
  Tuner(const TuneRequest& request, const GameDefinition& game);

  void lay_out_strips();
  void prepare();
  void find_decimals(std::size_t knob);
  [[nodiscard]] SearchPlan plan_for(const Evaluator& evaluator, const std::vector<Target>& targets,
                                    const SymbolSet& about) const;
  [[nodiscard]] SearchResult tune_odds(const std::vector<Target>& odds, MoveSource& source) const;
  bool confirm(Variant& variant, bool may_search_again);

  const TuneRequest& request_;
  std::vector<std::vector<Target>> families_;
  DesignSpace space_;
  Design first_;
  /// The first design, changed to keep to the limits, or else the first variant's.
  Design start_;
  bool has_variant_ = false;
  std::optional<Evaluator> evaluator_;
  Values before_;
  /// It plays the first seed that no design has been chosen by.
  std::unique_ptr<PartSampler> fresh_;
  /// The last design that a long run sent back to the search.
  std::optional<SearchResult> anchor_;
};

}  // namespace longrun::slot::tune
