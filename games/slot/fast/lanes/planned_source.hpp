#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "games/slot/fast/lanes/batch_player.hpp"
#include "games/slot/play/round.hpp"

namespace longrun::slot::lanes {

/// A source for `RoundPlayer` whose feature spins are played ahead, in batches that many rounds share.
///
/// A round is first rehearsed: each spin that it asks for is noted, and comes to nothing. Once those have been played,
/// a round to which they gave awards is rehearsed again, and asks for more. A spin is known by its step, its feature
/// and the spin before it in that feature, and these fix its result. Any spin that is not in the plan when the round is
/// played in earnest is played by the readable rules, so the plan bears on speed alone.
class PlannedSource {
 public:
  /// A place in the plan, which stands for one round.
  using RoundPlan = std::uint32_t;

  PlannedSource(const Machine& machine, Batch& batch, Isa isa);

  /// Forgets the plan. `paid_log` holds the paid spins' awards, and must outlive the rounds.
  void clear(const RoundDraws& draws, const SpinLog& paid_log);
  [[nodiscard]] std::size_t size() const { return spins_.size(); }

  /// `round` counts from the block's first.
  RoundPlan add_round(std::uint32_t round, const SpinRecord& paid);
  /// Gets ready for a `RoundPlayer` to play this round.
  void start(RoundPlan plan, bool is_rehearsal);
  /// Plays the spins that rehearsals have asked for. Returns the rounds in which they won awards.
  std::vector<RoundPlan> play_requests();

  // The rest is for `RoundPlayer` to call.

  [[nodiscard]] bool is_rehearsal() const { return is_rehearsal_; }
  RoundDraws& next_draws() { return draws_.bonus(); }
  FeatureMemory start_spins(const Mode& mode);
  SpinResult paid_spin(const Mode& mode, Awards& awards);
  SpinResult feature_spin(std::size_t feature, const Mode& mode, FeatureMemory& memory, Awards& awards);
  /// The window of the spin that has just won awards.
  std::optional<LandedWindow> last_window(const Mode& mode);

 private:
  /// A round's first entry is its paid spin. Place 0 stands for none.
  struct PlannedSpin {
    SpinRecord record;
    std::uint32_t round = 0;
    std::uint32_t step = 0;
    RoundPlan plan = 0;
    /// The round's next spin, and the one before this in the same play of its feature.
    std::uint32_t next = 0;
    std::uint32_t before = 0;
    std::uint8_t feature = 0;
    Symbol expanding_symbol = 0;
  };

  /// A feature of spins that has started.
  struct Play {
    const FeatureMemory* memory = nullptr;
    std::uint32_t last_spin = 0;
  };

  struct FeatureSpins {
    bool is_covered = false;
    /// It is made when it is first needed.
    std::unique_ptr<BatchPlayer> player;
    std::vector<std::uint32_t> requests;
  };

  Play& play_of(const FeatureMemory& memory);
  void request(std::size_t feature, const FeatureMemory& memory, Play& play);
  SpinResult play_by_rules(const Mode& mode, FeatureMemory& memory, Play& play, Awards& awards);
  void play_batch(BatchPlayer& player, std::span<const std::uint32_t> places, std::vector<RoundPlan>& awarded);

  const Machine& machine_;
  Batch& batch_;
  Isa isa_;
  std::vector<FeatureSpins> features_;
  RoundDraws draws_{Block()};
  const SpinLog* paid_log_ = nullptr;
  SpinLog log_;
  std::vector<PlannedSpin> spins_;
  /// What each planned spin leaves stuck, if its wilds are sticky.
  std::vector<StuckFaces> stuck_;

  bool is_rehearsal_ = false;
  /// The present round's last spin that was in the plan.
  std::uint32_t place_ = 0;
  std::vector<Play> plays_;
  std::optional<LandedWindow> kept_;
};

}  // namespace longrun::slot::lanes
