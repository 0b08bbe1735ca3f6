#include "games/slot/fast/lanes/feature_player.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <variant>
#include <vector>

#include "games/slot/fast/lanes/batch_player.hpp"
#include "games/slot/fast/lanes/compaction.hpp"
#include "games/slot/fast/lanes/lane_draws.hpp"

namespace longrun::slot::lanes {
namespace {

constexpr std::uint64_t max_steps_in_lanes = 10'000;

// What the players of both kinds keep: the plays that go on, and what each has come to.
class FeatureLanes : public FeaturePlayer {
 protected:
  struct Total {
    Credits credits = 0;
    std::uint32_t steps = 0;
    bool is_left = false;
  };

  FeatureLanes(const SlotGame& game, std::size_t feature, Batch& batch, Isa isa)
      : game_(game), feature_(feature), batch_(batch), isa_(isa) {}

  [[nodiscard]] std::uint64_t max_steps() const { return std::min(game_.step_limit(), max_steps_in_lanes); }

  // Gives every play a lane.
  void open_lanes(std::span<const FeaturePlay> plays) {
    batch_.spins.count = plays.size();
    std::iota(play_of_.begin(), play_of_.begin() + plays.size(), std::uint16_t{0});
    std::ranges::transform(plays, batch_.spins.rounds.begin(), &FeaturePlay::round);
  }

  void go_to_step(std::uint32_t step) { std::fill_n(batch_.spins.steps.begin(), batch_.spins.count, step); }

  // Ends the plays whose lanes are 0 in `goes_on`, and moves the others down, in these planes too.
  void keep_lanes(Plane& goes_on, std::span<const std::span<Plane>> planes) {
    BatchSpins& spins = batch_.spins;
    LaneBits kept{};
    choose_lanes(isa_, std::array{&goes_on}, spins.count, goes_on, kept);
    LaneList list;
    const std::span<const std::uint16_t> lanes = list_lanes(kept, spins.count, list);
    if (lanes.size() == spins.count) {
      return;
    }
    compact(isa_, kept, spins.count, planes);
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      const std::size_t from = lanes[lane];
      play_of_[lane] = play_of_[from];
      spins.rounds[lane] = spins.rounds[from];
    }
    spins.count = lanes.size();
  }

  void leave_open_lanes() {
    for (const std::size_t play : std::span(play_of_).first(batch_.spins.count)) {
      totals_[play].is_left = true;
    }
  }

  // Counts the rounds that have ended below the cap, but for their spins and jackpots.
  void count_rounds(std::span<FeaturePlay> plays, std::uint64_t first_round, RoundCounter& counter) {
    counted_.clear();
    const Credits cap = game_.machine().max_win;
    for (std::size_t place = 0; place < plays.size(); ++place) {
      FeaturePlay& play = plays[place];
      const Total& total = totals_[place];
      play.is_counted = !total.is_left && play.paid_spin.credits + total.credits < cap;
      if (play.is_counted) {
        RoundCounter::SolePlay& counted = counted_.emplace_back();
        counted.round = first_round + play.round;
        counted.paid_credits = play.paid_spin.credits;
        counted.feature_credits = total.credits;
        counted.paid_tumbles = play.paid_spin.tumbles;
        counted.steps = total.steps;
      }
    }
    counter.add_sole_plays(feature_, counted_);
  }

  const SlotGame& game_;
  std::size_t feature_;
  Batch& batch_;
  Isa isa_;
  LaneList play_of_;
  std::vector<Total> totals_;
  std::vector<RoundCounter::SolePlay> counted_;
};

class SpinsInLanes final : public FeatureLanes {
 public:
  SpinsInLanes(const SlotGame& game, std::size_t feature, const Spins& spins, Batch& batch, Isa isa)
      : FeatureLanes(game, feature, batch, isa), spins_(spins), mode_(spins.mode) {}

  void play(std::span<FeaturePlay> plays, const RoundDraws& draws, std::uint64_t first_round,
            RoundCounter& counter) override {
    if (plays.size() < least_lanes) {
      return;
    }
    start(plays, draws);
    for (std::uint32_t spin = 1; batch_.spins.count >= least_lanes && spin <= max_steps(); ++spin) {
      play_step(draws, spin);
    }
    batch_.stuck = nullptr;
    leave_open_lanes();

    count_rounds(plays, first_round, counter);
    std::uint64_t untumbled = 0;
    for (const RoundCounter::SolePlay& play : counted_) {
      untumbled += play.steps;
    }
    for (const auto [play, tumbles] : chains_) {
      if (plays[play].is_counted) {
        counter.add_feature_spins(feature_, tumbles, 1);
        --untumbled;
      }
    }
    counter.add_feature_spins(feature_, 0, untumbled);
  }

 private:
  // A step costs too much for fewer plays than this, and a plan can batch the spins of one play.
  static constexpr std::size_t least_lanes = 8;

  struct Kept {
    std::uint64_t tumbles = 0;
    std::uint64_t multiplier_total = 0;
  };
  struct Chain {
    std::uint16_t play;
    std::uint16_t tumbles;
  };

  // A total's steps are the spins that it has been awarded, which stop short of overflow.
  [[nodiscard]] std::uint32_t awarded(std::uint64_t spins) const {
    return static_cast<std::uint32_t>(std::min({spins, spins_.max_spins, max_steps_in_lanes + 1}));
  }

  void start(std::span<const FeaturePlay> plays, const RoundDraws& draws) {
    if (!player_) {
      player_.emplace(mode_, batch_, isa_);
    }
    open_lanes(plays);
    totals_.assign(plays.size(), {});
    for (std::size_t place = 0; place < plays.size(); ++place) {
      totals_[place].steps = awarded(plays[place].award->count);
    }
    kept_.assign(plays.size(), {});
    chains_.clear();
    moved_.clear();
    if (mode_.expanding_symbol.in_use()) {
      go_to_step(1);
      LaneDraws(draws, batch_.spins, isa_)
          .choose(Choice(*mode_.expanding_symbol.choice), batch_.spins.expanding_symbols);
      moved_.emplace_back(&batch_.spins.expanding_symbols, 1);
    }
    if (mode_.sticky_wilds.in_use()) {
      stuck_.resize(1);
      batch_.stuck = stuck_.data();
      for (Plane& cell : moved_.emplace_back(batch_.stuck->data(), player_->faces().cells())) {
        cell.fill(no_face);
      }
    }
  }

  void play_step(const RoundDraws& draws, std::uint32_t spin) {
    const BatchSpins& spins = batch_.spins;
    go_to_step(spin + 1);
    log_.clear();
    player_->play(draws, log_);
    const Credits cap = game_.machine().max_win;
    for (std::size_t place = 0; place < spins.recorded_count; ++place) {
      const std::uint16_t play = play_of_[spins.recorded[place]];
      Total& total = totals_[play];
      Credits credits = spins.symbol_credits[place];
      if (spins.has_details[place] != 0 || spins.fixed_multiplier != 1) {
        const SpinRecord record = spins.record(place);
        credits = log_.result_of(record, mode_, kept_[play].tumbles, kept_[play].multiplier_total).credits;
        for (std::uint32_t award = record.last_award; award != 0; award = log_.awards[award].previous) {
          total.steps = awarded(std::uint64_t{total.steps} + log_.awards[award].award.count);
        }
        total.is_left = record.is_unfinished;
      }
      total.credits = saturated_sum(total.credits, credits);
      if (total.is_left || total.credits >= cap) [[unlikely]] {
        total.steps = 0;
      }
      if (spins.tumbles[place] > 0) {
        chains_.push_back({play, spins.tumbles[place]});
      }
    }
    Plane goes_on{};
    for (std::size_t lane = 0; lane < spins.count; ++lane) {
      goes_on[lane] = totals_[play_of_[lane]].steps > spin ? 1 : 0;
    }
    keep_lanes(goes_on, moved_);
  }

  const Spins& spins_;
  const Mode& mode_;
  /// These two are made when they are first needed.
  std::optional<BatchPlayer> player_;
  std::vector<Batch::Planes> stuck_;
  std::vector<std::span<Plane>> moved_;
  SpinLog log_;
  std::vector<Kept> kept_;
  /// The spins that have tumbled. They are counted once their rounds are.
  std::vector<Chain> chains_;
};

// A hold's course depends only on how many cells are free, and not on which.
class HoldInLanes final : public FeatureLanes {
 public:
  HoldInLanes(const SlotGame& game, std::size_t feature, const Hold& hold, Batch& batch, Isa isa)
      : FeatureLanes(game, feature, batch, isa),
        hold_(hold),
        cells_(game.bet().paid_spin.heights.cells().count()),
        takes_(Drawn({{.value = 1, .weight = hold.chances}, {.value = 0, .weight = hold.out_of - hold.chances}})),
        prize_(hold.prizes.choice) {}

  void play(std::span<FeaturePlay> plays, const RoundDraws& draws, std::uint64_t first_round,
            RoundCounter& counter) override {
    play_respins(plays, draws);
    draw_prizes(plays, draws);
    count_rounds(plays, first_round, counter);
    LaneList list;
    for (const std::size_t place : list_set_lanes(isa_, has_jackpot_, plays.size(), list)) {
      for (std::size_t cell = 0; plays[place].is_counted && cell < held_[place]; ++cell) {
        counter.on_prize(hold_.prizes.list[prizes_[cell][place]]);
      }
      counter.add_jackpots();
    }
  }

 private:
  void play_respins(std::span<const FeaturePlay> plays, const RoundDraws& draws) {
    open_lanes(plays);
    totals_.assign(plays.size(), {});
    held_.fill(0);
    // These have each lane's free cells, its award and the respins that it has left.
    std::array<Plane, 3> state{};
    auto& [free, award, left] = state;
    for (std::size_t lane = 0; lane < plays.size(); ++lane) {
      const Award& won = *plays[lane].award;
      const std::size_t held = won.cells.any() ? won.cells.count() : hold_.start_cells.value_or(0);
      free[lane] = static_cast<std::uint8_t>(cells_ - std::min(held, cells_));
      totals_[lane].is_left = won.count > UINT8_MAX;
      left[lane] = award[lane] = static_cast<std::uint8_t>(won.count);
    }
    for (std::uint32_t respins = 0;; ++respins) {
      const std::size_t count = batch_.spins.count;
      Plane goes_on{};
      Plane ends{};
      for (std::size_t lane = 0; lane < count; ++lane) {
        goes_on[lane] = std::min(free[lane], left[lane]);
        ends[lane] = goes_on[lane] == 0 ? 1 : 0;
      }
      LaneList list;
      for (const std::size_t lane : list_set_lanes(isa_, ends, count, list)) {
        held_[play_of_[lane]] = static_cast<std::uint8_t>(cells_ - free[lane]);
        totals_[play_of_[lane]].steps = respins;
      }
      keep_lanes(goes_on, std::array{std::span<Plane>(state)});
      if (batch_.spins.count == 0 || respins == max_steps()) {
        break;
      }
      go_to_step(respins + 1);
      respin(draws, free, award, left);
    }
    leave_open_lanes();
  }

  void respin(const RoundDraws& draws, Plane& free, const Plane& award, Plane& left) const {
    const std::size_t count = batch_.spins.count;
    LaneDraws lanes(draws, batch_.spins, isa_);
    Plane taken{};
    Plane takes{};
    std::uint8_t most_free = 0;
    for (std::size_t lane = 0; lane < count; ++lane) {
      most_free = std::max(most_free, free[lane]);
    }
    for (std::uint8_t cell = 0; cell < most_free; ++cell) {
      lanes.choose(takes_, takes);
      for (std::size_t lane = 0; lane < count; ++lane) {
        taken[lane] += static_cast<std::uint8_t>(takes[lane] & (cell < free[lane] ? 1 : 0));
      }
    }
    for (std::size_t lane = 0; lane < count; ++lane) {
      const std::uint8_t renewed = award[lane];
      const auto one_less = static_cast<std::uint8_t>(left[lane] - 1);
      free[lane] -= taken[lane];
      left[lane] = taken[lane] > 0 ? renewed : one_less;
    }
  }

  void draw_prizes(std::span<const FeaturePlay> plays, const RoundDraws& draws) {
    open_lanes(plays);
    for (std::size_t place = 0; place < plays.size(); ++place) {
      batch_.spins.steps[place] = totals_[place].steps + 1;
    }
    LaneDraws lanes(draws, batch_.spins, isa_);
    prizes_.resize(std::ranges::max(std::span(held_).first(plays.size())));
    for (Words& drawn : prizes_) {
      lanes.choose(prize_, drawn);
    }
    for (std::size_t place = 0; place < plays.size(); ++place) {
      // No sum overflows, as a pay and a jackpot are each at most `max_spin_win`.
      Credits credits = held_[place] == cells_ ? hold_.full_pay : 0;
      unsigned has_award = 0;
      unsigned has_jackpot = 0;
      for (const Words& drawn : std::span(prizes_).first(held_[place])) {
        const Prize& prize = hold_.prizes.list[drawn[place]];
        credits += prize.pay;
        has_award |= prize.award ? 1U : 0U;
        has_jackpot |= prize.jackpot ? 1U : 0U;
      }
      totals_[place].credits = credits;
      totals_[place].is_left |= has_award != 0;
      has_jackpot_[place] = static_cast<std::uint8_t>(has_jackpot);
    }
  }

  const Hold& hold_;
  std::size_t cells_;
  Choice takes_;
  Choice prize_;
  /// For each play: how many cells it holds at the end, their prizes, and whether one of those is a jackpot.
  Plane held_{};
  std::vector<Words> prizes_;
  Plane has_jackpot_{};
};

}  // namespace

std::unique_ptr<FeaturePlayer> make_feature_player(const SlotGame& game, std::size_t feature, Batch& batch, Isa isa) {
  const auto& kind = game.machine().features[feature].kind;
  if (const Hold* hold = std::get_if<Hold>(&kind)) {
    return std::make_unique<HoldInLanes>(game, feature, *hold, batch, isa);
  }
  const Spins* spins = std::get_if<Spins>(&kind);
  const auto is_own = [&](const Trigger& trigger) { return trigger.feature == feature; };
  if (spins != nullptr && BatchPlayer::covers(spins->mode) && std::ranges::all_of(spins->mode.triggers.list, is_own)) {
    return std::make_unique<SpinsInLanes>(game, feature, *spins, batch, isa);
  }
  return nullptr;
}

}  // namespace longrun::slot::lanes
