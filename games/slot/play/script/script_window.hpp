#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "games/slot/play/script/cell_masks.hpp"
#include "games/slot/play/script/script_play.hpp"

namespace longrun::slot {

/// The sum of those of these awards that are of this feature.
std::uint64_t total_award(std::span<const Award> awards, std::size_t feature);

/// A window in a script's hands. It goes through the same steps as a spin does, as the script asks for them. Each is
/// used again by later calls, so that its lists keep their room.
class ScriptWindow final : private SpinObserver {
 public:
  ScriptWindow() = default;
  ScriptWindow(const ScriptWindow&) = delete;
  ScriptWindow& operator=(const ScriptWindow&) = delete;
  ~ScriptWindow() override = default;

  /// One of these comes first. They land a window by the mode's rules, or take up one that has been played already.
  void land(const Mode& mode, Draws& draws, ScriptObserver* observer);
  void take_up(const LandedWindow& landed, Draws& draws, ScriptObserver* observer);

  [[nodiscard]] const Mode& mode() const { return *mode_; }
  [[nodiscard]] const Window& tiles() const { return spin_->window; }
  [[nodiscard]] CellMasks masks() const { return {tiles(), mode_->reel_count()}; }
  [[nodiscard]] LandedWindow landed() const { return spin_->landed_window(*mode_); }

  /// The value is a cash symbol's cash, or else a multiplier. With none, the symbol takes what it would land with.
  void set(std::size_t cell, Symbol symbol, std::optional<std::uint64_t> value);
  /// From now on, `set` leaves these cells as they are.
  void lock(Cells cells) { locked_ = cells; }
  /// The cells that have been set since it last fell.
  [[nodiscard]] Cells changed() const { return changed_; }

  std::span<const Win> wins();
  /// What the window adds to its spin's win. Multiplier symbols also multiply what the windows before it won.
  Credits pay();
  /// Takes out these cells, or else those that won. Returns whether there were any.
  bool tumble(std::optional<Cells> cells);
  /// Adds the awards of the mode's triggers, with those whose cells went in a tumble.
  void add_awards(std::vector<Award>& awards);
  /// How much of those awards is of this feature. The observer is shown nothing.
  std::uint64_t award_of(std::size_t feature);

  /// Shows it to the observer, unless it has been shown as it is.
  void show() {
    if (observer_ != nullptr && !is_shown_) {
      show_afresh();
    }
  }

 private:
  void start(const Mode& mode, ScriptObserver* observer);
  void show_afresh();
  void on_win(const Spin& /*spin*/, const Win& win) override { wins_.push_back(win); }
  void on_award(const Spin& /*spin*/, const Award& award, std::size_t symbols_counted) override {
    judged_awards_.emplace_back(award, symbols_counted);
  }
  void judge();
  void forget_wins();

  const Mode* mode_ = nullptr;
  ScriptObserver* observer_ = nullptr;
  Awards awards_;
  std::optional<Spin> spin_;
  std::vector<Win> wins_;
  /// Each has the number of symbols that were counted for it.
  std::vector<std::pair<Award, std::size_t>> judged_awards_;
  std::vector<Award> earlier_awards_;
  /// What the symbols of the spin's earlier windows won.
  Credits earlier_credits_ = 0;
  Cells locked_;
  Cells changed_;
  bool is_judged_ = false;
  bool is_shown_ = false;
};

}  // namespace longrun::slot
