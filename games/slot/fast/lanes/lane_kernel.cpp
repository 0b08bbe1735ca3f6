#include "games/slot/fast/lanes/lane_kernel.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "games/slot/fast/lanes/feature_player.hpp"
#include "games/slot/fast/lanes/planned_source.hpp"
#include "games/slot/fast/lanes/small_results.hpp"
#include "games/slot/play/round_counter.hpp"

namespace longrun::slot::lanes {
namespace {

// Rounds with features wait until there are this many, and then share plans of about this many spins.
constexpr std::size_t waiting_rounds = batch_lanes - (batch_lanes / 16);
constexpr std::size_t spins_in_plan = 2 * batch_lanes;
// A round that goes on for longer is finished by the readable rules.
constexpr std::size_t max_rehearsals = 64;
constexpr std::uint64_t max_rehearsed_steps = 30'000;

// For each feature, whether it is one of spins or can lead to one.
std::vector<bool> features_with_spins(const Machine& machine) {
  std::vector<bool> found(machine.features.size());
  for (std::size_t first = 0; first < found.size(); ++first) {
    const std::vector<bool> reached = machine.features_in_reach({.bought = Award{.feature = first}});
    for (std::size_t feature = 0; feature < found.size(); ++feature) {
      found[first] = found[first] || (reached[feature] && machine.features[feature].mode() != nullptr);
    }
  }
  return found;
}

// Paid spins are played in batches, and most rounds end there and are only counted by their results. The others wait.
// A `FeaturePlayer` finishes most of those that have one award. The rest have their features' spins planned in batches,
// and are then played in order, so an error names the earliest round.
class LaneKernel final : public Kernel {
 public:
  LaneKernel(const SlotGame& game, Isa isa)
      : game_(game),
        source_(game.machine(), *batch_, isa),
        has_spins_(features_with_spins(game.machine())),
        small_(game.bet().paid_spin, isa) {
    if (!game.bet().bought) {
      paid_.emplace(game.bet().paid_spin, *batch_, isa);
    }
    for (std::size_t feature = 0; feature < game.machine().features.size(); ++feature) {
      features_.push_back({.player = make_feature_player(game, feature, *batch_, isa)});
    }
  }

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    draws_ = RoundDraws(block);
    first_round_ = block.index * game_.block_rounds();
    largest_ = {.round = first_round_};
    waiting_.clear();
    log_.clear();
    RoundCounter counter(game_, tally);
    small_.clear();
    for (std::uint32_t first = 0; first < rounds; first += batch_lanes) {
      const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(batch_lanes, rounds - first));
      if (paid_) {
        play_paid_spins(first, count, counter);
      }
      for (std::uint32_t round = first; !paid_ && round < first + count; ++round) {
        waiting_.push_back({.round = round});
      }
      if (waiting_.size() >= waiting_rounds) {
        play_waiting(counter);
      }
    }
    play_waiting(counter);
    small_.hand_in([&](const SpinResult& result, std::uint64_t times) { counter.add_without_feature(result, times); });
    tally.largest.offer(largest_);
  }

 private:
  using RoundPlan = PlannedSource::RoundPlan;

  struct WaitingRound {
    SpinRecord paid;
    std::uint32_t round = 0;
    bool is_counted = false;
  };

  struct FeaturePlays {
    /// Null if the feature is not one that it can play.
    std::unique_ptr<FeaturePlayer> player;
    std::vector<FeaturePlay> plays;
  };

  void play_paid_spins(std::uint32_t first, std::uint32_t count, RoundCounter& counter) {
    BatchSpins& spins = batch_->spins;
    spins.count = count;
    spins.first_paid_round = first;
    paid_->play(draws_, log_);
    spins.first_paid_round.reset();
    small_.add({}, count - spins.recorded_count);
    // A win that is larger than any so far is seen to by itself, and so is any that reaches the cap.
    for (const std::size_t place : small_.add_batch(spins, largest_.win + 1, nullptr)) {
      add_paid_spin(spins.record(place), first + spins.recorded[place], counter);
    }
  }

  void add_paid_spin(const SpinRecord& record, std::uint32_t round, RoundCounter& counter) {
    const SpinResult result = result_of(record);
    if (record.last_award != 0 || record.is_unfinished || result.credits >= game_.machine().max_win) {
      waiting_.push_back({.paid = record, .round = round});
      return;
    }
    if (result.credits > largest_.win) {
      largest_ = {.win = result.credits, .round = first_round_ + round};
    }
    if (!small_.add(result, 1)) {
      counter.add_without_feature(result, 1);
    }
  }

  // The award of a round that has just one.
  [[nodiscard]] const Award* sole_award(const SpinRecord& paid) const {
    if (!paid_) {
      return &*game_.bet().bought;
    }
    const SpinLog::LoggedAward& last = log_.awards[paid.last_award];
    return paid.last_award != 0 && last.previous == 0 && !paid.is_unfinished ? &last.award : nullptr;
  }

  // The rounds that it does not finish stay waiting, in order.
  void play_sole_features(RoundCounter& counter) {
    for (std::size_t place = 0; place < waiting_.size(); ++place) {
      const WaitingRound& round = waiting_[place];
      if (const Award* award = sole_award(round.paid); award != nullptr && features_[award->feature].player) {
        FeaturePlay& play = features_[award->feature].plays.emplace_back();
        play.award = award;
        play.paid_spin = result_of(round.paid);
        play.round = round.round;
        play.place = place;
      }
    }
    for (auto& [player, plays] : features_) {
      for (std::size_t first = 0; first < plays.size(); first += batch_lanes) {
        player->play(std::span(plays).subspan(first, std::min(batch_lanes, plays.size() - first)), draws_, first_round_,
                     counter);
      }
      for (const FeaturePlay& play : plays) {
        waiting_[play.place].is_counted = play.is_counted;
      }
      plays.clear();
    }
    std::erase_if(waiting_, [](const WaitingRound& round) { return round.is_counted; });
  }

  void play_waiting(RoundCounter& counter) {
    play_sole_features(counter);
    RoundPlayer player(game_.machine(), game_.bet(), source_, counter, game_.step_limit());
    for (std::size_t first = 0; first < waiting_.size(); first += plans_.size()) {
      plan(std::span(waiting_).subspan(first));
      for (std::size_t place = 0; place < plans_.size(); ++place) {
        const std::uint64_t round = first_round_ + waiting_[first + place].round;
        source_.start(plans_[place], false);
        counter.add(naming_round(round, [&] { return player.play(); }), round);
      }
    }
    waiting_.clear();
    log_.clear();
  }

  // Plans the first few of these rounds.
  void plan(std::span<const WaitingRound> rounds) {
    source_.clear(draws_, log_);
    plans_.clear();
    while (plans_.size() < rounds.size() && source_.size() < spins_in_plan) {
      const WaitingRound& round = rounds[plans_.size()];
      plans_.push_back(source_.add_round(round.round, round.paid));
      if (may_have_spins(round.paid)) {
        rehearse(plans_.back());
      }
    }
    std::vector<RoundPlan> awarded = source_.play_requests();
    for (std::size_t rehearsals = 1; rehearsals < max_rehearsals && !awarded.empty(); ++rehearsals) {
      std::ranges::for_each(awarded, [&](RoundPlan round) { rehearse(round); });
      awarded = source_.play_requests();
    }
  }

  [[nodiscard]] bool may_have_spins(const SpinRecord& paid) const {
    bool found = !paid_ && has_spins_[game_.bet().bought->feature];
    for (std::uint32_t place = paid.last_award; place != 0; place = log_.awards[place].previous) {
      found = found || has_spins_[log_.awards[place].award.feature];
    }
    return found && !paid.is_unfinished;
  }

  void rehearse(RoundPlan round) {
    if (!rehearsal_) {
      rehearsal_.emplace(game_.machine(), game_.bet(), source_, nobody_, max_rehearsed_steps);
    }
    source_.start(round, true);
    try {
      rehearsal_->play();
    } catch (const RoundLimitError&) {
      // Only the round that is played in earnest can tell whether it passes a limit.
      rehearsal_.reset();
    }
  }

  const SlotGame& game_;
  std::unique_ptr<Batch> batch_ = std::make_unique<Batch>();
  /// A bought feature has none.
  std::optional<BatchPlayer> paid_;
  PlannedSource source_;
  std::vector<bool> has_spins_;
  SmallResults small_;
  std::vector<FeaturePlays> features_;
  RoundObserver nobody_;
  std::optional<RoundPlayer<PlannedSource, RoundObserver>> rehearsal_;

  RoundDraws draws_{Block()};
  std::uint64_t first_round_ = 0;
  LargestWin largest_;
  SpinLog log_;
  std::vector<WaitingRound> waiting_;
  std::vector<RoundPlan> plans_;
};

}  // namespace

std::unique_ptr<Kernel> make_lane_kernel(const SlotGame& game, Isa isa) {
  if (!game.bet().bought && !BatchPlayer::covers(game.bet().paid_spin)) {
    return game.SlotGame::make_kernel(isa);
  }
  return std::make_unique<LaneKernel>(game, isa);
}

}  // namespace longrun::slot::lanes
