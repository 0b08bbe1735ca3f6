// Paid spins are played in batches, and most rounds end there and are only counted by their results. The others wait.
// A `FeaturePlayer` finishes most of those that have one award. The rest are played in order by a `RoundPlayer`, so an
// error names the earliest round.

#include <algorithm>
#include <optional>
#include <variant>
#include <vector>

#include "games/slot/fast/feature_player.hpp"
#include "games/slot/fast/kernels.hpp"
#include "games/slot/fast/lanes/batch_player.hpp"
#include "games/slot/fast/lanes/small_results.hpp"
#include "games/slot/machine/warnings.hpp"

namespace longrun::slot {
namespace {

// Rounds with features wait until there are this many.
constexpr std::size_t waiting_rounds = lanes::batch_lanes - (lanes::batch_lanes / 16);

// A paid spin that is known to fill the meter is played again from this count.
constexpr std::uint32_t nearly_full_meter = UINT32_MAX / 2;

struct WaitingRound {
  /// It counts from the block's first.
  std::uint32_t round = 0;
  /// Its paid spin's award, if there is just one, and then that spin's result.
  lanes::CountedAward award;
  SpinResult paid_spin;
  /// The first of its awards, if it has several.
  lanes::CountedAward first_award;
  /// Whether the paid spin has no award at all, and so is in `paid_spin` too.
  bool has_no_award = false;
  bool is_counted = false;
  bool fills_meter = false;
};

// The first feature of spins in a round, once it has been played side by side with those of other rounds.
struct PlayedFeature {
  /// The steps of its spins are after the first of these, and up to the last.
  std::uint32_t start = 0;
  std::uint32_t last = 0;
  std::span<const PlayedSpin> spins;
};

// Gives a round the spins that batches have played, and plays the others by the rules.
class KnownSpins {
 public:
  explicit KnownSpins(const Machine& machine) : machine_(machine) {}

  void start(const RoundDraws& draws, const WaitingRound& round, const PlayedFeature& played) {
    draws_ = draws;
    draws_.go_to(round.round, 0);
    round_ = &round;
    played_ = played;
    rules_.meter = round.fills_meter ? &(meter_ = nearly_full_meter) : nullptr;
  }

  RoundDraws& next_draws() { return draws_.bonus(); }
  FeatureMemory start_spins(const Mode& mode) { return rules_.start_spins(mode); }
  [[nodiscard]] std::optional<LandedWindow> last_window(const Mode& mode) const { return rules_.last_window(mode); }

  SpinResult paid_spin(const Mode& mode, Awards& awards) {
    // A batch keeps neither the window nor the cells of an award, which holds and scripts need.
    const lanes::CountedAward& award = round_->award;
    if (round_->has_no_award) {
      return round_->paid_spin;
    }
    if (award.count == 0 || std::holds_alternative<Hold>(machine_.features[award.feature].kind) ||
        machine_.features[award.feature].script_mode() != nullptr) {
      return rules_.paid_spin(mode, awards);
    }
    awards.push_back({.feature = award.feature, .count = award.count});
    return round_->paid_spin;
  }

  SpinResult feature_spin(std::size_t feature, const Mode& mode, FeatureMemory& memory, Awards& awards) {
    if (draws_.step() < played_.start || draws_.step() >= played_.last) {
      return rules_.feature_spin(feature, mode, memory, awards);
    }
    const std::uint32_t step = next_draws().step();
    if (played_.spins.empty() || played_.spins.front().step != step) {
      return {};
    }
    const PlayedSpin& spin = played_.spins.front();
    played_.spins = played_.spins.subspan(1);
    if (spin.spins_awarded > 0) {
      awards.push_back({.feature = feature, .count = static_cast<std::uint32_t>(spin.spins_awarded)});
    }
    return {.credits = spin.credits, .tumbles = spin.tumbles, .metered = spin.metered};
  }

 private:
  const Machine& machine_;
  RoundDraws draws_{Block()};
  RulesSource rules_{.draws = draws_};
  const WaitingRound* round_ = nullptr;
  PlayedFeature played_;
  std::uint32_t meter_ = 0;
};

// A dry run of a round finds its first feature of spins, and the step at which that starts. It plays none of the spins.
struct DryRun : RoundObserver {
  KnownSpins& known;
  Award last_started;
  std::optional<FeaturePlay> found;

  void on_feature_start(const Award& award) { last_started = award; }

  RoundDraws& next_draws() { return known.next_draws(); }
  SpinResult paid_spin(const Mode& mode, Awards& awards) { return known.paid_spin(mode, awards); }
  FeatureMemory start_spins(const Mode& /*mode*/) {
    found = found.value_or(FeaturePlay{.award = lanes::CountedAward::of(last_started), .step = next_draws().step()});
    return {};
  }
  static SpinResult feature_spin(std::size_t /*feature*/, const Mode& /*mode*/, FeatureMemory& /*memory*/,
                                 Awards& /*awards*/) {
    return {};
  }
};

class LaneKernel final : public WinKernel {
 public:
  LaneKernel(const SlotGame& game, Isa isa)
      : game_(game), isa_(isa), small_(game.bet().paid_spin, isa), features_(machine_.features.size()) {
    if (!game.bet().bought) {
      paid_ = std::make_unique<lanes::BatchPlayer>(game.bet().paid_spin, isa);
    }
    if (game.bet().has_meter()) {
      meter_counter_.emplace(game.bet().paid_spin);
    }
    for (std::size_t first = 0; first < features_.size() && !has_script(machine_); ++first) {
      const std::vector<bool> reached = machine_.features_in_reach({.bought = Award{.feature = first}});
      for (std::size_t feature = 0; feature < features_.size(); ++feature) {
        features_[first].leads_to_spins |= reached[feature] && machine_.features[feature].mode() != nullptr;
      }
      features_[first].leads_to_spins &= machine_.features[first].mode() == nullptr;
    }
  }

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    start_state(block, watch);
    play_on(block, 0, rounds, tally, watch);
  }

  bool play_on(Block block, std::uint64_t first, std::uint64_t end, Tally& tally, BlockWatch& watch) override {
    // A carried state needs the wins in order.
    own_wins_.assign(game_.carries() ? end - first : 0, 0);
    wins_ = own_wins_;
    first_listed_ = first;
    small_.clear();
    RoundCounter counter(game_, tally);
    play_rounds(block, first, end, counter, watch);
    small_.hand_in([&](const SpinResult& result, std::uint64_t times) { counter.add_without_feature(result, times); });
    tally.largest.offer(largest_);
    return true;
  }

  void list_wins(Block block, std::uint64_t first, std::span<Credits> wins) override {
    BlockWatch unwatched;
    if (game_.carries() &&
        (first == 0 || block.seed != state_seed_ || state_.round != (block.index * game_.block_rounds()) + first)) {
      own_wins_.resize(first);
      start_state(block, unwatched);
      list_next_wins(block, 0, own_wins_);
    }
    list_next_wins(block, first, wins);
  }

 private:
  void start_state(Block block, BlockWatch& watch) {
    if (game_.carries()) {
      state_ = game_.start_block(block, watch)->state<CarriedState>();
      state_seed_ = block.seed;
    }
  }

  void list_next_wins(Block block, std::uint64_t first, std::span<Credits> wins) {
    wins_ = wins;
    first_listed_ = first;
    std::ranges::fill(wins, 0);
    if (unused_.counts.empty()) {
      unused_ = game_.empty_tally();
    }
    RoundCounter counter(game_, unused_);
    BlockWatch unwatched;
    play_rounds(block, first, first + wins.size(), counter, unwatched);
  }

  struct FeaturePlays {
    /// Whether it is not of spins itself but can lead to some, which a dry run can find.
    bool leads_to_spins = false;
    /// It is made when it is first needed, and is then null if the feature is not one that it can play.
    std::optional<std::unique_ptr<FeaturePlayer>> player;
    std::vector<FeaturePlay> plays;
    std::vector<PlayedSpin> log;
  };

  void play_rounds(Block block, std::uint64_t first, std::uint64_t end, RoundCounter& counter, BlockWatch& watch) {
    draws_ = RoundDraws(block);
    first_round_ = block.index * game_.block_rounds();
    largest_ = {.round = first_round_};
    waiting_.clear();
    for (auto round = static_cast<std::uint32_t>(first); round < end;) {
      watch.check_stop();
      const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(lanes::batch_lanes, end - round));
      if (paid_) {
        play_paid_spins(round, count, counter);
      }
      for (std::uint32_t place = 0; !paid_ && place < count; ++place) {
        waiting_.push_back({.round = round + place, .award = lanes::CountedAward::of(*game_.bet().bought)});
      }
      round += count;
      if (waiting_.size() >= waiting_rounds || round == end) {
        play_sole_features(counter);
        play_waiting(counter, watch);
      }
    }
    for (std::size_t done = 0; game_.carries() && done < wins_.size();) {
      done += state_.advance(game_.growing(), wins_.subspan(done));
      counter.add_carried(state_, wins_[done - 1], state_.round - 1);
      wins_[done - 1] += state_.paid();
    }
  }

  // The rounds that fill the meter go to wait, and their records are marked so that they are not counted as settled.
  // It returns how many of them have no record.
  std::size_t fill_meter(std::uint32_t first) {
    lanes::BatchSpins& spins = paid_->spins();
    for (std::size_t place = 0; place < spins.recorded_count; ++place) {
      if (spins.details(place).is_handed_over) {
        spins.metered[spins.recorded[place]] = count_by_rules(spins.recorded[place]);
      }
    }
    const CarriedMeter& meter = game_.bet().paid_spin.carried_meter;
    lanes::LaneList fills;
    std::size_t fill_count = 0;
    std::uint32_t held = state_.meter;
    for (std::size_t spin = 0, count = spins.count; spin < count; ++spin) {
      fills[fill_count] = static_cast<std::uint16_t>(spin);
      fill_count += meter.add(held, std::max<std::size_t>(spins.metered[spin], 1) - 1) ? 1U : 0U;
    }
    state_.meter = held;
    fills_meter_.fill(0);
    std::size_t unrecorded = 0;
    std::size_t place = 0;
    const auto award = lanes::CountedAward::of({.feature = meter.feature, .count = meter.award});
    for (const std::uint32_t spin : std::span(fills).first(fill_count)) {
      while (place < spins.recorded_count && spins.recorded[place] < spin) {
        ++place;
      }
      WaitingRound round{.round = first + spin, .award = award, .fills_meter = true};
      if (place < spins.recorded_count && spins.recorded[place] == spin) {
        const lanes::SpinDetails& details = spins.add_details(place);
        round.paid_spin = spins.result(place);
        round.award = details.is_handed_over || details.award.count > 0 ? lanes::CountedAward() : award;
        fills_meter_[place] = 1;
      } else {
        ++unrecorded;
      }
      waiting_.push_back(round);
    }
    return unrecorded;
  }

  std::uint8_t count_by_rules(std::size_t spin) {
    try {
      return static_cast<std::uint8_t>(meter_counter_ ? meter_counter_->count(paid_->draws().draws_of(spin)) + 1 : 0);
    } catch (const RoundLimitError&) {
      // The round is played again in its turn, and that stops the run.
      return 0;
    }
  }

  void list_win(std::uint32_t round, Credits win) {
    if (!wins_.empty()) {
      wins_[round - first_listed_] = win;
    }
  }

  void play_paid_spins(std::uint32_t first, std::uint32_t count, RoundCounter& counter) {
    lanes::BatchSpins& spins = paid_->spins();
    spins.count = count;
    spins.first_paid_round = first;
    paid_->play(draws_);
    for (std::size_t place = 0; !wins_.empty() && place < spins.recorded_count; ++place) {
      list_win(first + spins.recorded[place], spins.credits[place]);
    }
    small_.add({}, count - spins.recorded_count - (meter_counter_ ? fill_meter(first) : 0));
    // A win that is larger than any so far is seen to by itself, and so is any that reaches the cap.
    for (const std::size_t place : small_.add_batch(spins, largest_.win + 1, nullptr)) {
      if (fills_meter_[place] != 0) {
        continue;
      }
      const lanes::SpinDetails& details = spins.details(place);
      // It is filled in place, since g++ would build it on the stack and then wait to copy it.
      WaitingRound& round = waiting_.emplace_back();
      round.round = first + spins.recorded[place];
      round.award = details.award;
      round.paid_spin = spins.result(place);
      const bool is_simple = !details.is_handed_over || play_by_rules(spins.recorded[place], round);
      if (!is_simple || round.award.count > 0 || round.paid_spin.credits >= machine_.max_win) {
        round.has_no_award = is_simple && round.award.count == 0;
        continue;
      }
      list_win(round.round, round.paid_spin.credits);
      largest_.offer({.win = round.paid_spin.credits, .round = first_round_ + round.round});
      if (!small_.add(round.paid_spin, 1)) {
        counter.add_without_feature(round.paid_spin, 1);
      }
      waiting_.pop_back();
    }
  }

  // Returns false if the paid spin wins several awards or passes a limit. It is then played again in its round's turn.
  bool play_by_rules(std::size_t spin, WaitingRound& round) {
    awards_.clear();
    round.award = {};
    try {
      round.paid_spin = play_spin(game_.bet().paid_spin, {.draws = paid_->draws().draws_of(spin), .awards = awards_});
    } catch (const RoundLimitError&) {
      return false;
    }
    if (!awards_.empty()) {
      (awards_.size() == 1 ? round.award : round.first_award) = lanes::CountedAward::of(awards_.front());
    }
    return awards_.size() <= 1;
  }

  // Calls `take(feature, plays, player)` for each batch of plays that it has played, and then forgets them all.
  template <class Take>
  void play_side_by_side(bool logs, Take take) {
    for (std::size_t feature = 0; feature < features_.size(); ++feature) {
      auto& [leads_to_spins, player, plays, log] = features_[feature];
      if (!plays.empty() && !player) {
        player = make_feature_player(game_, feature, isa_);
      }
      log.clear();
      for (std::size_t first = 0; first < plays.size() && *player; first += lanes::batch_lanes) {
        const std::span batch = std::span(plays).subspan(first, std::min(lanes::batch_lanes, plays.size() - first));
        const std::size_t logged = log.size();
        (*player)->play(batch, draws_, logs ? &log : nullptr);
        // The log goes on to name a spin's round by its place among those that wait.
        std::ranges::for_each(std::span(log).subspan(logged),
                              [&](PlayedSpin& spin) { spin.play = batch[spin.play].place; });
        take(feature, batch, **player);
      }
      plays.clear();
    }
  }

  // The rounds that it does not finish stay waiting, in order.
  void play_sole_features(RoundCounter& counter) {
    for (std::uint32_t place = 0; place < waiting_.size(); ++place) {
      if (const WaitingRound& round = waiting_[place]; round.award.count > 0) {
        FeaturePlay& play = features_[round.award.feature].plays.emplace_back();
        play.award = round.award;
        play.round = round.round;
        play.place = place;
      }
    }
    play_side_by_side(false, [&](std::size_t feature, std::span<FeaturePlay> plays, const FeaturePlayer& player) {
      sole_plays_.clear();
      for (FeaturePlay& play : plays) {
        WaitingRound& round = waiting_[play.place];
        const Credits win = round.paid_spin.credits + play.credits;
        round.is_counted = play.is_finished = play.is_finished && win < machine_.max_win;
        if (round.is_counted) {
          list_win(round.round, win);
          // It is filled in place, since g++ would build it on the stack and then wait to copy it.
          RoundCounter::SolePlay& counted = sole_plays_.emplace_back();
          counted.round = first_round_ + round.round;
          counted.paid_credits = round.paid_spin.credits;
          counted.feature_credits = play.credits;
          counted.paid_tumbles = round.paid_spin.tumbles;
          counted.steps = play.steps;
        }
      }
      counter.add_sole_plays(feature, sole_plays_);
      player.count_details(plays, counter);
    });
    std::erase_if(waiting_, [](const WaitingRound& round) { return round.is_counted; });
  }

  void play_waiting(RoundCounter& counter, BlockWatch& watch) {
    if (meter_counter_) {
      std::ranges::sort(waiting_, {}, &WaitingRound::round);
    }
    play_features_behind_others();
    RoundPlayer player(machine_, game_.bet(), known_, counter, game_.step_limit());
    for (std::size_t place = 0; place < waiting_.size(); ++place) {
      watch.check_stop();
      const std::uint64_t round = first_round_ + waiting_[place].round;
      known_.start(draws_, waiting_[place], played_[place]);
      const RoundResult result = naming_round(round, [&] { return player.play(); });
      counter.add(result, round);
      list_win(waiting_[place].round, result.credits);
    }
    waiting_.clear();
  }

  // Free spins that a wheel or a pick awards, or that are the first of several awards, are played side by side too.
  // Their rounds take the spins from a log.
  void play_features_behind_others() {
    for (std::uint32_t place = 0; place < waiting_.size(); ++place) {
      const WaitingRound& round = waiting_[place];
      if (const lanes::CountedAward& first = round.first_award;
          first.count > 0 && machine_.features[first.feature].mode() != nullptr) {
        features_[first.feature].plays.push_back({.award = first, .round = round.round, .place = place});
      }
      if (round.award.count == 0 || !features_[round.award.feature].leads_to_spins) {
        continue;
      }
      if (std::optional<FeaturePlay> play = dry_run(round)) {
        play->round = round.round;
        play->place = place;
        features_[play->award.feature].plays.push_back(*play);
      }
    }
    played_.assign(waiting_.size(), {});
    play_side_by_side(
        true, [&](std::size_t /*feature*/, std::span<FeaturePlay> plays, const FeaturePlayer& /*player*/) {
          for (const FeaturePlay& play : plays) {
            played_[play.place] = {.start = play.step, .last = play.step + (play.is_finished ? play.steps : 0)};
          }
        });
    for (FeaturePlays& feature : features_) {
      std::ranges::stable_sort(feature.log, {}, &PlayedSpin::play);
      for (const PlayedSpin& spin : feature.log) {
        std::span<const PlayedSpin>& spins = played_[spin.play].spins;
        spins = {spins.empty() ? &spin : spins.data(), spins.size() + 1};
      }
    }
  }

  std::optional<FeaturePlay> dry_run(const WaitingRound& round) {
    known_.start(draws_, round, {});
    DryRun run{.known = known_};
    try {
      RoundPlayer(machine_, game_.bet(), run, run, max_dry_steps).play();
    } catch (const RoundLimitError&) {
      // Only the round that is played in earnest can tell whether it passes a limit.
      return std::nullopt;
    }
    return run.found;
  }

  static constexpr std::uint64_t max_dry_steps = 1000;

  const SlotGame& game_;
  const Machine& machine_ = game_.machine();
  Isa isa_;
  /// A bought feature has none.
  std::unique_ptr<lanes::BatchPlayer> paid_;
  lanes::SmallResults small_;
  std::vector<FeaturePlays> features_;
  KnownSpins known_{machine_};

  RoundDraws draws_{Block()};
  std::uint64_t first_round_ = 0;
  LargestWin largest_;
  std::vector<WaitingRound> waiting_;
  /// There is one for each round that waits.
  std::vector<PlayedFeature> played_;
  std::vector<RoundCounter::SolePlay> sole_plays_;
  Awards awards_;

  /// While wins are listed, they go here, and the rounds are counted in a tally that nobody reads.
  std::span<Credits> wins_;
  std::uint64_t first_listed_ = 0;
  Tally unused_;

  CarriedState state_;
  std::uint64_t state_seed_ = 0;
  std::vector<Credits> own_wins_;
  std::optional<MeterCounter> meter_counter_;
  /// By the place of a spin's record.
  lanes::Plane fills_meter_{};
};

}  // namespace

std::unique_ptr<WinKernel> make_lane_kernel(const SlotGame& game, Isa isa) {
  if (!game.bet().bought && !lanes::BatchPlayer::suits(game.bet().paid_spin)) {
    return nullptr;
  }
  return std::make_unique<LaneKernel>(game, isa);
}

}  // namespace longrun::slot
