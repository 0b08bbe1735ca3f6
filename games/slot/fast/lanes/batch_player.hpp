#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/batch_modifiers.hpp"
#include "games/slot/fast/lanes/cell_values.hpp"
#include "games/slot/fast/lanes/counted_symbols.hpp"
#include "games/slot/fast/lanes/payers.hpp"
#include "games/slot/fast/lanes/sieves.hpp"
#include "games/slot/fast/lanes/spin_table.hpp"

namespace longrun::slot::lanes {

/// Plays batches of one mode's spins. On each window, cheap sieves find the spins in which something may happen. Those
/// are moved together, and the rest have ended. Any that meet a cue are handed over, which leaves the caller to play
/// them by the rules. The others are paid and tumbled, and only their cued lines go to the rules.
///
/// It is too large for the stack.
class BatchPlayer {
 public:
  /// Whether batches are of use for this mode, which they are not if they would hand over every spin.
  static bool suits(const Mode& mode);

  /// The mode must outlive it. If `wins` is given, the wins of every window that is not handed over are added to it,
  /// but for collectors'.
  BatchPlayer(const Mode& mode, Isa isa, WinSums* wins = nullptr);
  BatchPlayer(const BatchPlayer&) = delete;
  BatchPlayer& operator=(const BatchPlayer&) = delete;

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const std::optional<SpinTable>& table() const { return table_; }
  BatchSpins& spins() { return batch_.spins; }
  /// They are those of the spins that were played last.
  BatchDraws& draws() { return draws_; }

  /// Plays the spins, which must have their rounds and steps, and what else a feature's spins need.
  void play(const RoundDraws& draws);
  /// Plays spins that are given their stops, in a mode that draws nothing else.
  void play_from_stops();

 private:
  void list_moving_planes();
  void play_windows();
  void fill_first_windows();
  void fill();
  void settle(const Plane& changed);
  void cover();
  void keep_lanes_that_may_pay();
  void count_for_meter();
  void start_records();
  void hand_over_cued();
  void pay_window();
  void bank_first_wins();
  void bank_later_wins();
  void close_records();

  Layout layout_;
  const Mode& mode_ = layout_.mode;
  const Passes& passes_;
  Batch batch_{};
  BatchDraws draws_{batch_.spins, passes_};
  BatchReels reels_{layout_, passes_, batch_, draws_};
  CellValues values_{layout_, passes_, batch_, draws_};
  CueSieve cues_{layout_, passes_};
  CountedSymbols counted_{layout_, passes_};
  std::optional<MultiplierSymbols> multipliers_;
  std::optional<BatchModifiers> modifiers_;
  std::unique_ptr<Payer> payer_;
  std::optional<FirstWindowSieve> first_sieve_;
  std::optional<SpinTable> table_;
  SightingTable metered_{layout_, {.symbols = mode_.carried_meter.symbols}};
  ByteTable sticky_ = layout_.showing(mode_.sticky_wilds.symbols);
  ByteTable expanding_ = layout_.showing(mode_.expanding_wilds.symbols);
  /// A spin's own multiplier, if that is drawn. It is applied when the spin has ended.
  Choice multiplier_{mode_.multiplier.value};
  Words drawn_multipliers_{};
  PerLane<Credits> window_credits_{};

  /// A first window that is quick to fill again moves without its cells.
  bool refills_ = false;
  std::vector<std::span<Plane>> sieves_;
  std::vector<std::span<Plane>> moved_;
  std::vector<std::span<Plane>> moved_before_refill_;
};

}  // namespace longrun::slot::lanes
