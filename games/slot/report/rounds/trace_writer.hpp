#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "games/play/narration.hpp"
#include "games/slot/play/slot_game.hpp"

namespace longrun::slot {

/// The observer that tells a round, step by step.
class TraceWriter final : public RoundObserver, public ScriptObserver {
 public:
  TraceWriter(const SlotGame& game, const MachineWords& wording) : game_(game), wording_(wording) {}

  RoundTrace finish(const RoundResult& result);

  void on_feature_start(const Award& award);
  void on_feature_end();
  void on_step(std::uint64_t number, std::uint64_t total);
  void on_spin_start(const Mode& mode);
  void on_spin_end(const SpinResult& result);
  void on_prize(const Prize& prize);
  void on_meter(const Spins& feature, const Spins::Progress& progress, std::uint32_t added);
  void on_level(const Spins& feature, const Spins::Progress& progress);
  void on_landed_prize(const HeldWindow& hold, std::size_t cell);
  void on_hold(const HeldWindow& hold);
  void on_full_window(Credits pay);
  void on_pay(Credits credits);

  void on_win(const Spin& spin, const Win& win) override;
  void on_award(const Spin& spin, const Award& award, std::size_t symbols_counted) override;
  void on_window(const Spin& spin) override;
  void on_modifier(const Spin& spin, std::size_t modifier, const Window& before, Cells changed) override;
  void on_script_window(const Mode& mode) override;
  void on_script_line(std::string line) override { step().events.push_back(std::move(line)); }
  void on_script_total(Credits credits) override;

 private:
  struct OpenFeature {
    Award award;
    Credits credits_before = 0;
    bool is_announced = false;
    /// A hold's last window, and its held cells that have yet to show a prize.
    std::vector<std::vector<Face>> hold_window;
    Cells without_prize;
    std::vector<Face> picked;
  };

  void add_step(std::string title);
  void add_win(std::string text, Cells cells, const Line& line = {});
  /// Gives the latest step the totals, with what has been won but not yet paid.
  void show_totals(Credits pending);
  void show_prize(const Wheel& wheel, const Prize& prize);
  void show_prize(const Pick& pick, const Prize& prize);
  void show_prize(const Hold& hold, const Prize& prize);
  static void show_prize(const auto& /*kind_without_prizes*/, const Prize& /*prize*/) {}
  /// The step for what the innermost feature does next.
  Step& step();
  [[nodiscard]] std::string titled(std::string_view words) const;

  const SlotGame& game_;
  const MachineWords& wording_;
  RoundTrace trace_;
  std::vector<OpenFeature> features_;
  const Mode* mode_ = nullptr;
  std::string spin_title_;
  /// How many windows the script's present call has shown.
  std::size_t script_windows_ = 0;
  Credits script_credits_ = 0;
  Credits credits_ = 0;
  /// It is false once a feature has begun or ended since the last step.
  bool step_is_current_ = false;
};

}  // namespace longrun::slot
