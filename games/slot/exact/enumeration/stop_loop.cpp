#include "games/slot/exact/enumeration/stop_loop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "games/slot/fast/lanes/batch_player.hpp"
#include "games/slot/play/play_spin.hpp"

namespace longrun::slot {
namespace {

class RulesStopLoop final : public StopLoop, SpinObserver {
 public:
  RulesStopLoop(const Mode& mode, Draws* draws, std::uint32_t skipped_windows)
      : mode_(mode),
        skipped_windows_(skipped_windows),
        draws_(draws != nullptr ? *draws : no_draws_),
        memory_(start_spins(mode, no_draws_)) {}

  void add(std::uint64_t first, std::uint64_t end) override {
    const std::vector<Strip>& strips = mode_.reels.sets.front();
    std::array<std::uint32_t, max_reels> stops{};
    for (std::uint64_t window = first; window < end; ++window) {
      weight_ = 1;
      std::uint64_t digits = window;
      for (std::size_t reel = strips.size(); reel-- > 0; digits /= strips[reel].size()) {
        stops[reel] = static_cast<std::uint32_t>(digits % strips[reel].size());
        weight_ *= strips[reel].weight(stops[reel]);
      }
      if (weight_ > 0) {
        play(std::span(stops).first(strips.size()));
      }
    }
  }

  StopSums take_sums() override { return {.outcomes = std::exchange(outcomes_, {}), .wins = std::exchange(wins_, {})}; }

 private:
  void play(std::span<const std::uint32_t> stops) {
    awards_.clear();
    try {
      outcome_.result = play_spin(
          mode_, {.draws = draws_, .awards = awards_, .memory = &memory_, .observer = this, .given_stops = stops});
    } catch (const RoundLimitError& error) {
      std::string numbers;
      std::ranges::for_each(stops, [&](std::uint32_t stop) { numbers += fmt::format(" {}", stop + 1); });
      throw RoundLimitError(fmt::format("at the stops{}, {}", numbers, error.what()));
    }
    outcome_.awards.clear();
    std::ranges::transform(awards_, std::back_inserter(outcome_.awards), AwardSize::of);
    outcomes_[outcome_] += weight_;
  }

  void on_win(const Spin& spin, const Win& win) override {
    if (spin.tumbles < skipped_windows_) {
      return;
    }
    StopSums::Wins& sums = wins_[PayKey::of(win.combination)];
    sums.count += weight_;
    sums.credits += Uint128{weight_} * win.credits;
  }

  void on_window(const Spin& spin) override {
    const std::optional<Symbol>& symbol = mode_.multiplier_symbol.symbol;
    outcome_.multiplier_symbols =
        symbol && spin.symbol_credits > 0 ? static_cast<std::uint32_t>(spin.window.showing(*symbol).count()) : 0;
    outcome_.collection =
        Collection::of(spin.window.showing(mode_.cash.collectors).count(), spin.window.with_cash().count());
  }

  const Mode& mode_;
  std::uint32_t skipped_windows_;
  ScriptedDraws no_draws_{std::vector<std::uint32_t>()};
  Draws& draws_;
  FeatureMemory memory_;
  Awards awards_;
  std::uint64_t weight_ = 0;
  SpinOutcome outcome_;
  std::map<SpinOutcome, std::uint64_t> outcomes_;
  std::map<PayKey, StopSums::Wins> wins_;
};

}  // namespace

std::unique_ptr<StopLoop> make_rules_stop_loop(const Mode& mode, Draws* draws, std::uint32_t skipped_windows) {
  return std::make_unique<RulesStopLoop>(mode, draws, skipped_windows);
}

bool needs_rules_loop(const Machine& machine, const Mode& mode) {
  const auto needs_reels = [&](const Trigger& trigger) {
    const Hold* hold = machine.features[trigger.feature].hold();
    return hold != nullptr && hold->differs_by_reel();
  };
  return std::ranges::any_of(mode.triggers.list, needs_reels) ||
         !mode.uses_only<Reels, Heights, Paytable, Mystery, Ways, PayAnywhere, Clusters, Lines, Patterns, Scatters,
                         ExpandingSymbol, MultiplierSymbol, Wilds, ExpandingWilds, SpinMultiplier, Tumble, Triggers>();
}

std::unique_ptr<StopLoop> make_stop_loop(const Machine& machine, const Mode& mode) {
  // The rules play this many windows in the time that batches take to set up.
  constexpr double few_windows = 200;
  double windows = 1;
  for (const Strip& strip : mode.reels.sets.front()) {
    windows *= static_cast<double>(strip.size());
  }
  return windows > few_windows && !needs_rules_loop(machine, mode) && lanes::BatchPlayer::suits(mode)
             ? make_lane_stop_loop(mode, best_isa())
             : make_rules_stop_loop(mode);
}

}  // namespace longrun::slot
