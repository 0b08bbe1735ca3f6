#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "games/slot/machine/machine.hpp"
#include "games/slot/play/carried_state.hpp"
#include "games/slot/play/play_spin.hpp"
#include "games/slot/play/script/script_play.hpp"

namespace longrun::slot {

/// What a round came to.
struct RoundResult {
  /// After the cap, and with any growing jackpots, which are outside it.
  Credits credits = 0;
  /// It is empty for a bought feature.
  SpinResult paid_spin;
  bool plays_feature = false;
  /// The state that it leaves, in a game that carries one. It lasts until the next round.
  const CarriedState* carried = nullptr;

  [[nodiscard]] Credits without_jackpots() const { return credits - (carried != nullptr ? carried->paid() : 0); }
};

/// Is shown a round as it is played. An observer derives from this and hides the calls that it wants. To see inside the
/// spins as well, it also derives from `SpinObserver`.
struct RoundObserver {
  static void on_feature_start(const Award& /*award*/) {}
  static void on_feature_end() {}
  /// A feature's spin, turn, pick or respin begins. `total` is 0 if the feature has no set length.
  static void on_step(std::uint64_t /*number*/, std::uint64_t /*total*/) {}
  static void on_spin_start(const Mode& /*mode*/) {}
  static void on_spin_end(const SpinResult& /*result*/) {}
  /// It gives the place of the prize that the player takes.
  static std::size_t on_choice(const PrizeChoice& choice) { return choice.taken(); }
  static void on_prize(const Prize& /*prize*/) {}
  /// A spin of a feature with a meter, and all that it started, are over. It has added so much to the count.
  static void on_meter(const Spins& /*feature*/, const Spins::Progress& /*progress*/, std::uint32_t /*added*/) {}
  /// The level in `progress` holds from the next spin on.
  static void on_level(const Spins& /*feature*/, const Spins::Progress& /*progress*/) {}
  /// A cell has drawn its prize, which has had its effect. It comes only if `Hold::lands_prizes`, and before `on_hold`.
  static void on_landed_prize(const HeldWindow& /*hold*/, std::size_t /*cell*/) {}
  /// A hold has started, or a respin is over.
  static void on_hold(const HeldWindow& /*hold*/) {}
  static void on_full_window(Credits /*pay*/) {}
  /// A call of a feature's script has won this much.
  static void on_script_win(Credits /*credits*/) {}
  /// The round's win grows by this much, which is what the cap leaves of a spin's win or a prize.
  static void on_pay(Credits /*credits*/) {}
};

[[noreturn]] void refuse_long_round();
[[noreturn]] void refuse_deep_features();
[[noreturn]] void refuse_large_win(const Machine& machine);

/// Calls `play`, and puts the round's number, which is given from 0, in any error for a limit that it passes.
template <class Play>
auto naming_round(std::uint64_t round, Play play) {
  try {
    return play();
  } catch (const RoundLimitError& error) {
    throw InputError("in round " + std::to_string(round + 1) + ", " + error.what());
  }
}

/// A source of a machine that is not classic, and so may have scripts.
template <class Source>
concept ScriptSource = requires(Source source, const Mode& mode) { source.last_window(mode); };

/// The one round: the order of features, and the cap. It takes its spins and draws from a `Source`, which is the
/// readable rules or a kernel. It allocates nothing unless dozens of awards wait at once or one carries cash, and it
/// can play many rounds in turn.
template <class Source, class Observer>
class RoundPlayer {
 public:
  /// A round of more than `step_limit` spins, turns, picks and respins throws RoundLimitError.
  RoundPlayer(const Machine& machine, const Bet& bet, Source& source, Observer& observer, std::uint64_t step_limit)
      : machine_(machine), bet_(bet), source_(source), observer_(observer), step_limit_(step_limit) {
    awards_.reserve(awards_in_place);
  }

  RoundResult play() {
    credits_ = 0;
    steps_ = 0;
    awards_.clear();
    script_windows_.clear();
    RoundResult result;
    if (bet_.bought) {
      awards_.push_back(*bet_.bought);
    } else {
      observer_.on_spin_start(bet_.paid_spin);
      result.paid_spin = paid_spin();
      observer_.on_spin_end(result.paid_spin);
      pay(result.paid_spin.credits);
    }
    if (!awards_.empty()) {
      result.plays_feature = !is_over();
      play_awards(0, SIZE_MAX, bet_.bought ? nullptr : &bet_.paid_spin);
    }
    result.credits = credits_;
    return result;
  }

  // The rest is for the features to call.

  [[nodiscard]] bool is_over() const { return credits_ == machine_.max_win; }
  [[nodiscard]] Cells paid_window() const { return bet_.paid_spin.heights.cells(); }
  Observer& observer() { return observer_; }

  /// The draws of one more step of a feature. They last until the next are asked for.
  auto& next_draws() { return source_.next_draws(); }

  void begin_step(std::uint64_t number, std::uint64_t total) {
    if (++steps_ > step_limit_) {
      refuse_long_round();
    }
    observer_.on_step(number, total);
  }

  FeatureMemory start_spins(const Mode& mode) { return source_.start_spins(mode); }

  /// Plays a spin of `feature` and the other features that it starts. Returns the spins that it adds to its own,
  /// and what it adds to its meter.
  std::pair<std::uint64_t, std::uint32_t> spin(const Mode& mode, FeatureMemory& memory, std::size_t feature) {
    const std::size_t first_award = awards_.size();
    observer_.on_spin_start(mode);
    const SpinResult result = source_.feature_spin(feature, mode, memory, awards_);
    observer_.on_spin_end(result);
    pay(result.credits);
    return {awards_.size() == first_award ? 0 : play_awards(first_award, feature, &mode), result.metered};
  }

  void play_script(const Mode& mode, const Award& award) {
    if constexpr (ScriptSource<Source>) {
      ScriptPlay play(
          {.machine = &machine_, .mode = &mode, .award = award.count, .window = trigger_, .cells = award.cells},
          script_observer());
      for (std::uint64_t number = 1; !play.is_over() && !is_over(); ++number) {
        const std::size_t first_award = awards_.size();
        const Credits credits = call_script(play, number);
        observer_.on_script_win(credits);
        pay(credits);
        play_awards(first_award, SIZE_MAX, &mode);
      }
    }
  }

  void give(const Prize& prize) {
    if (is_over()) {
      return;
    }
    observer_.on_prize(prize);
    pay(prize.pay);
    if (prize.award) {
      play_feature(*prize.award, nullptr);
    }
  }

  void pay(Credits credits) {
    const Credits paid = std::min(credits, machine_.max_win - credits_);
    credits_ += paid;
    if (credits_ == max_round_win) {
      refuse_large_win(machine_);
    }
    observer_.on_pay(paid);
  }

 private:
  using Windows = std::vector<std::optional<LandedWindow>>;

  static constexpr std::size_t awards_in_place = 32;

  ScriptObserver* script_observer() {
    if constexpr (std::is_base_of_v<ScriptObserver, Observer>) {
      return &observer_;
    }
    return nullptr;
  }

  SpinResult paid_spin() {
    if constexpr (ScriptSource<Source>) {
      if (bet_.paid_spin.script.in_use()) [[unlikely]] {
        ScriptPlay play({.machine = &machine_, .mode = &bet_.paid_spin}, script_observer());
        SpinResult result;
        for (std::uint64_t number = 1; !play.is_over(); ++number) {
          result.credits = saturated_sum(result.credits, call_script(play, number));
        }
        return result;
      }
    }
    return source_.paid_spin(bet_.paid_spin, awards_);
  }

  // Each call is a step of the round, with draws of its own.
  Credits call_script(ScriptPlay& play, std::uint64_t number) {
    if (steps_ == step_limit_ && number > step_limit_ / 2) {
      play.refuse_endless();
    }
    begin_step(number, 0);
    const ScriptResult& result = play.call(next_draws());
    if (!result.awards.empty()) {
      awards_.insert(awards_.end(), result.awards.begin(), result.awards.end());
      script_windows_.resize(script_windows_.size() + result.awards.size(), play.last_window());
    }
    return result.credits;
  }

  // `mode` is that of the spin or the script that won the awards.
  std::uint64_t play_awards(std::size_t first, std::size_t own_feature, const Mode* mode) {
    if constexpr (ScriptSource<Source>) {
      // The windows are this call's own, since the features that come first land others.
      if (!script_windows_.empty()) [[unlikely]] {
        return play_awards_from(std::exchange(script_windows_, {}), first, own_feature);
      }
      if (mode != nullptr && needs_window(first)) [[unlikely]] {
        return play_awards_from(Windows(awards_.size() - first, source_.last_window(*mode)), first, own_feature);
      }
    }
    return play_awards_from({}, first, own_feature);
  }

  bool needs_window(std::size_t first) {
    return std::ranges::any_of(std::span(awards_).subspan(first), [&](const Award& award) {
      const Mode* script = machine_.features[award.feature].script_mode();
      return script != nullptr &&
             (script_observer() != nullptr || ScriptPlay::may_read_window(machine_, *script, award.count));
    });
  }

  std::uint64_t play_awards_from(std::span<const std::optional<LandedWindow>> windows, std::size_t first,
                                 std::size_t own_feature) {
    std::uint64_t own_spins = 0;
    for (std::size_t place = first, end = awards_.size(); place < end; ++place) {
      // It is taken out, since the list may move while the feature plays.
      const Award award = std::move(awards_[place]);
      if (award.feature == own_feature) {
        own_spins += award.count;
      } else {
        play_feature(award, !windows.empty() && windows[place - first] ? &*windows[place - first] : nullptr);
      }
    }
    awards_.resize(first);
    return own_spins;
  }

  void play_feature(const Award& award, const LandedWindow* window) {
    if (is_over()) {
      return;
    }
    if (++depth_ > max_feature_depth) {
      refuse_deep_features();
    }
    observer_.on_feature_start(award);
    trigger_ = window;
    std::visit([&](const auto& kind) { kind.play(*this, award); }, machine_.features[award.feature].kind);
    observer_.on_feature_end();
    --depth_;
  }

  const Machine& machine_;
  const Bet& bet_;
  Source& source_;
  Observer& observer_;
  std::uint64_t step_limit_;
  Credits credits_ = 0;
  std::uint64_t steps_ = 0;
  std::size_t depth_ = 0;
  /// The window that triggered the feature that is starting.
  const LandedWindow* trigger_ = nullptr;
  /// One for each award that a script has won and that has yet to be played.
  Windows script_windows_;
  alignas(Award) std::array<std::byte, awards_in_place * sizeof(Award)> room_;
  std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
  Awards awards_{&memory_};
};

/// Spins by the readable rules. The paid spin takes `draws`, and each later step asks for `draws.bonus()` afresh.
struct RulesSource {
  Draws& draws;
  SpinObserver* observer = nullptr;
  /// The paid spin's stops, unless they are left to chance.
  std::span<const std::uint32_t> given_stops;
  std::optional<LandedWindow> kept;
  std::uint32_t* meter = nullptr;

  Draws& next_draws() { return draws.bonus(); }
  FeatureMemory start_spins(const Mode& mode) { return slot::start_spins(mode, next_draws()); }

  SpinResult paid_spin(const Mode& mode, Awards& awards) {
    return play_spin(mode, {.draws = draws,
                            .awards = awards,
                            .observer = observer,
                            .given_stops = given_stops,
                            .kept = &kept,
                            .meter = meter});
  }
  SpinResult feature_spin(std::size_t /*feature*/, const Mode& mode, FeatureMemory& memory, Awards& awards) {
    return play_spin(mode,
                     {.draws = next_draws(), .awards = awards, .memory = &memory, .observer = observer, .kept = &kept});
  }
  /// The window of the spin that has just won awards.
  [[nodiscard]] std::optional<LandedWindow> last_window(const Mode& /*mode*/) const { return kept; }
};

}  // namespace longrun::slot
