#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/play/tally_layout.hpp"

namespace longrun::slot {

/// A slot that plays the same rounds by the readable rules, and also tallies what each combination and each source of
/// return pays. Those amounts are before the cap.
class BreakdownGame : public SlotGame {
 public:
  struct CombinationTally {
    /// One of its wins, with no multiplier.
    Combination example;
    /// The sum that counts its wins. A classic machine counts each way, as its PAR sheet does.
    std::size_t hits = 0;
    TalliedAmount credits;
  };

  struct PrizeTally {
    std::size_t hits = 0;
    TalliedAmount credits;
  };

  /// The paid spin, or a feature.
  struct SourceTally {
    /// All that it pays itself, but for the paid spin's scatters and collectors.
    TalliedAmount whole;
    /// The part of that which multiplier symbols add to the combinations' wins.
    TalliedAmount multiplied;
  };

  /// Throws InputError if the machine has too many combinations.
  explicit BreakdownGame(const SlotGame& game);
  BreakdownGame(const BreakdownGame&) = delete;
  BreakdownGame& operator=(const BreakdownGame&) = delete;
  ~BreakdownGame() override = default;

  [[nodiscard]] TallyShape tally_shape() const override { return shape_; }
  void tally_rounds(Draws& draws, std::uint64_t first, std::uint64_t end, Tally& tally,
                    BlockWatch& watch) const override;

  /// Patterns have one key each, whatever their count.
  static CombinationKey key_of(CombinationKey key);

  [[nodiscard]] const std::map<CombinationKey, CombinationTally>& combinations() const { return combinations_; }
  /// The keys are those of `CombinationKey::feature`, for all that the bet can lead to.
  [[nodiscard]] const std::map<std::optional<std::size_t>, SourceTally>& sources() const { return sources_; }
  /// Where a win of this feature and level is tallied.
  [[nodiscard]] const CombinationTally& tally_of(const CombinationKey& source, const Combination& won) const;
  [[nodiscard]] const std::map<PrizeKey, PrizeTally>& prizes() const { return prizes_; }
  /// The sum that counts the rounds whose prizes were tallied, since a saved run may have begun without them.
  [[nodiscard]] std::size_t prize_rounds() const { return prize_rounds_; }
  [[nodiscard]] const TalliedAmount& paid_scatters() const { return paid_scatters_; }
  /// What the cap takes from a round.
  [[nodiscard]] const TalliedAmount& cut() const { return cut_; }

 private:
  void add_source(std::optional<std::size_t> feature);
  /// `source` has the feature and the level.
  void add_combinations(const CombinationKey& source, const Mode& mode);
  void add_combination(const CombinationKey& source, const Combination& combination);
  void add_prizes(std::size_t feature);

  TallyShape shape_;
  TalliedAmount paid_scatters_;
  TalliedAmount cut_;
  std::map<std::optional<std::size_t>, SourceTally> sources_;
  std::map<CombinationKey, CombinationTally> combinations_;
  /// The same again, for a look-up with no search: by level, source and kind, then by rule, then by count.
  std::vector<std::vector<std::vector<const CombinationTally*>>> index_;
  std::map<PrizeKey, PrizeTally> prizes_;
  std::size_t prize_rounds_ = 0;
};

}  // namespace longrun::slot
