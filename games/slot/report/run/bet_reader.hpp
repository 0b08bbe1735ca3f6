#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/stats/tally_reader.hpp"
#include "games/slot/play/slot_game.hpp"
#include "games/slot/report/run/bet_samples.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::slot {

/// Turns the tally of a bet into its run's report.
class BetReader final : public TallyReader {
 public:
  using Sampler = std::function<Sample(const BetSamples&, const Tally&)>;

  BetReader(const SlotGame& game, const BetFigures& known) : samples(game, known) {}

  [[nodiscard]] Sample sample(const Measure& measure, const Tally& tally) const override;
  void complete(Report& report, const Model& expected, const Tally& tally, double level,
                double confidence) const override;
  [[nodiscard]] bool trusts_assumed_ceiling() const override;

  BetSamples samples;
  /// Each measure that is not an event has one, under its name.
  std::map<std::string, Sampler> samplers;

  /// A metric that is no mean over the rounds. It is 1 over the measure `inverse_of`, or else the mean of a sample.
  struct Figure {
    Metric metric;
    std::string inverse_of;
    Sampler sampler;
    /// Its value in every play that the cap does not end early, if the rules give it just one.
    std::optional<double> fixed{};
  };
  std::vector<Figure> figures;
  /// The metrics in the order in which they are shown, and the name and label of each that the return adds up from.
  std::vector<std::string> order;
  std::vector<std::pair<std::string, std::string>> sources;

  /// What is known exactly, besides the model's own measures and figures.
  std::vector<Exact> paid_tumbles;
  std::optional<Exact> return_before_cap;
  /// It is exact or estimated, and is given only if this is another bet, whose own return is not known.
  std::optional<Metric> base_return;
  /// These are the same as in `BetFigures`.
  bool cap_matters = false;
  std::optional<std::uint64_t> rounds_for_more;

 private:
  void add_tables(Report& report, const BetReader* known, const Tally& tally, double confidence) const;
  void add_notes(Report& report, const Model& expected, const Tally& tally) const;
};

/// The return from a short run with a fixed seed, with an interval that all but surely holds if it has one at all.
Metric quick_estimate_of_return(const SlotGame& game);

/// Warns if a bet's return is clearly far from the base game's. Each is an exact value or an estimate.
void warn_if_mispriced(const Bet& bet, const Metric& rtp, const Metric& base_rtp, std::vector<std::string>& warnings);

}  // namespace longrun::slot
