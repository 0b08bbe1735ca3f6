#include "games/slot/fast/feature_player.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <tuple>
#include <variant>

#include "games/slot/fast/lanes/batch_player.hpp"
#include "games/slot/fast/open_plays.hpp"

namespace longrun::slot {
namespace {

// Whether a play can go from the lanes of one level to those of the next. A new expanding symbol would take a step.
bool can_follow(const Mode& before, const Mode& next) {
  const auto stuck_in = [](const Mode& mode) {
    const lanes::Layout layout(mode);
    return std::tuple(mode.heights, mode.wilds, mode.sticky_wilds, mode.cash.symbols, mode.cash.amounts,
                      layout.carried_wilds, layout.carries_multipliers, layout.carries_cash);
  };
  // A reel may show it only in the top row, and a batch then expects no sync to copy it from there.
  const bool may_copy_unseen = next.top_row.in_use() && next.modifiers.in_use();
  return lanes::BatchPlayer::suits(next) && shows_stuck_wilds(before, next) &&
         next.expanding_symbol == before.expanding_symbol &&
         (!before.sticky_wilds.in_use() || (stuck_in(before) == stuck_in(next) && !may_copy_unseen));
}

// The plays that are at one level of a meter, or that have none.
struct LevelLanes {
  LevelLanes(const Mode& played, Isa isa) : mode(played), player(played, isa), open(spins, lanes::Passes::of(isa)) {}

  const Mode& mode;
  lanes::BatchPlayer player;
  lanes::BatchSpins& spins = player.spins();
  OpenPlays open;
  std::array<std::span<lanes::Plane>, 3> moved{
      spins.stuck, spins.stuck_carried, {&spins.expanding_symbols, mode.expanding_symbol.in_use() ? 1U : 0U}};
};

// Levels only rise, so each is played out in turn, and passes some plays on to later ones.
class SpinsInLanes final : public FeaturePlayer {
 public:
  SpinsInLanes(const Machine& machine, std::size_t feature, Isa isa)
      : cap_(machine.max_win),
        feature_(feature),
        rules_(std::get<Spins>(machine.features[feature].kind)),
        isa_(isa),
        levels_(rules_.levels.size() + 1) {
    for (std::size_t level = 0; level < levels_.size(); ++level) {
      const Mode& mode = rules_.mode_at(level);
      remembers_ = remembers_ || keeps_numbers(mode);
      can_enter_.push_back(level == 0 || can_follow(rules_.mode_at(level - 1), mode));
    }
  }

  void play(std::span<FeaturePlay> plays, const RoundDraws& draws, std::vector<PlayedSpin>* log) override {
    chains_.clear();
    if (plays.size() < least_lanes) {
      return;
    }
    start(plays, draws);
    for (const std::unique_ptr<LevelLanes>& level : levels_) {
      for (std::uint32_t spin = 0; level && level->open.count() >= least_lanes && spin < max_steps_in_lanes; ++spin) {
        play_step(*level, plays, draws, log);
        end_step(*level, plays);
      }
      if (level) {
        level->open.give_up(plays);
      }
    }
    for (std::size_t play = 0; play < plays.size(); ++play) {
      plays[play].steps = static_cast<std::uint32_t>(progress_[play].awarded);
    }
  }

  void count_details(std::span<const FeaturePlay> plays, RoundCounter& counter) const override {
    std::uint64_t untumbled = 0;
    for (const FeaturePlay& play : plays) {
      untumbled += play.is_finished ? play.steps : 0;
    }
    for (const auto [play, tumbles] : chains_) {
      if (plays[play].is_finished) {
        counter.add_feature_spins(feature_, tumbles, 1);
        --untumbled;
      }
    }
    counter.add_feature_spins(feature_, 0, untumbled);
  }

 private:
  // A step costs more than the rules for fewer plays than this.
  static constexpr std::size_t least_lanes = 4;

  struct Chain {
    std::uint16_t play;
    std::uint16_t tumbles;
  };

  // Stuck wilds and the expanding symbol are kept in the lanes, and need no memory.
  static bool keeps_numbers(const Mode& mode) {
    return mode.tumble.keeps || mode.multiplier_symbol.keeps || mode.cell_multipliers.keeps;
  }

  LevelLanes& lanes_of(std::size_t level) {
    if (!levels_[level]) {
      levels_[level] = std::make_unique<LevelLanes>(rules_.mode_at(level), isa_);
    }
    return *levels_[level];
  }

  void start(std::span<FeaturePlay> plays, const RoundDraws& draws) {
    LevelLanes& level = lanes_of(0);
    memories_.resize(std::max(memories_.size(), remembers_ ? plays.size() : 0));
    for (std::size_t place = 0; place < plays.size(); ++place) {
      FeaturePlay& play = plays[place];
      play.is_finished = true;
      rules_.add_spins(progress_[place] = {}, play.award.count);
      plan(play, place);
      level.open.add(place, play.round, play.step);
      if (remembers_) {
        // A memory is large and mostly unwritten, so it is made in its place and not copied there.
        new (&memories_[place]) FeatureMemory;
      }
    }
    if (expanding_) {
      level.player.draws().start(draws);
      level.player.draws().choose_unless_fixed(*expanding_, level.spins.expanding_symbols);
    }
    for (std::uint32_t& step : std::span(level.spins.steps).first(plays.size())) {
      ++step;
    }
    std::ranges::for_each(level.spins.stuck, [](lanes::Plane& cell) { cell.fill(lanes::no_symbol); });
  }

  // A play leaves its lane after its last spin, or at once if it is given up or a level is due.
  void plan(const FeaturePlay& play, std::size_t place) {
    const Spins::Progress& progress = progress_[place];
    const bool is_due = !rules_.is_queued && progress.level < rules_.levels.size() &&
                        progress.count >= rules_.levels[progress.level].at;
    const auto spins = static_cast<std::uint32_t>(std::min(progress.awarded, max_round_steps));
    last_steps_[place] = play.is_finished && !is_due ? play.step + spins : 0;
  }

  void play_step(LevelLanes& level, std::span<FeaturePlay> plays, const RoundDraws& draws,
                 std::vector<PlayedSpin>* log) {
    lanes::BatchSpins& spins = level.spins;
    for (std::size_t lane = 0, count = keeps_numbers(level.mode) ? spins.count : 0; lane < count; ++lane) {
      spins.memories[lane] = &memories_[level.open.play_in(lane)];
    }
    level.player.play(draws);
    const bool keeps_tumbles = level.mode.tumble.keeps;
    for (std::size_t place = 0, count = spins.recorded_count; place < count; ++place) {
      const std::size_t lane = spins.recorded[place];
      PlayedSpin spin{.play = static_cast<std::uint32_t>(level.open.play_in(lane)),
                      .step = spins.steps[lane],
                      .tumbles = spins.tumbles[place],
                      .credits = spins.credits[place]};
      FeaturePlay& play = plays[spin.play];
      if (spins.has_details[place] != 0) [[unlikely]] {
        const lanes::SpinDetails& details = spins.details(place);
        play.is_finished = details.is_handed_over ? play_by_rules(level, lane, spin) : take(details, level.mode, spin);
        rules_.add_spins(progress_[spin.play], spin.spins_awarded);
        progress_[spin.play].count += spin.metered;
        plan(play, spin.play);
      } else if (keeps_tumbles) {
        memories_[spin.play].tumbles += spin.tumbles;
      }
      play.credits = saturated_sum(play.credits, spin.credits);
      if (play.credits >= cap_) [[unlikely]] {
        play.is_finished = false;
        plan(play, spin.play);
      }
      if (spin.tumbles > 0) {
        chains_.push_back({static_cast<std::uint16_t>(spin.play), static_cast<std::uint16_t>(spin.tumbles)});
      }
      if (log != nullptr) {
        log->push_back(spin);
      }
    }
  }

  // These two return whether the play can go on in its lane.
  bool take(const lanes::SpinDetails& details, const Mode& mode, PlayedSpin& spin) {
    if (keeps_numbers(mode)) {
      memories_[spin.play].tumbles += mode.tumble.keeps ? spin.tumbles : 0;
      memories_[spin.play].multiplier_total += details.multiplier_sum;
    }
    spin.spins_awarded = details.award.count;
    spin.metered = details.metered;
    return details.award.count == 0 || details.award.feature == feature_;
  }

  bool play_by_rules(LevelLanes& level, std::size_t lane, PlayedSpin& spin) {
    // The batch has changed the stuck wilds or the cell multipliers, so the spin cannot be played again.
    if (level.mode.sticky_wilds.in_use() || level.mode.cell_multipliers.keeps) {
      return false;
    }
    awards_.clear();
    FeatureMemory& memory = remembers_ ? memories_[spin.play] : no_memory_;
    memory.expanding_symbol = level.spins.expanding_symbols[lane];
    try {
      const SpinResult result =
          play_spin(level.mode, {.draws = level.player.draws().draws_of(lane), .awards = awards_, .memory = &memory});
      spin.credits = result.credits;
      spin.tumbles = result.tumbles;
      spin.metered = result.metered;
    } catch (const RoundLimitError&) {
      // The round meets the limit again when it is played in its turn.
      return false;
    }
    std::ranges::for_each(awards_, [&](const Award& award) { spin.spins_awarded += award.count; });
    return std::ranges::all_of(awards_, [&](const Award& award) { return award.feature == feature_; });
  }

  void end_step(LevelLanes& level, std::span<FeaturePlay> plays) {
    lanes::Plane goes_on;
    lanes::Plane leaves;
    const std::size_t count = level.open.count();
    for (std::size_t lane = 0; lane < count; ++lane) {
      goes_on[lane] = last_steps_[level.open.play_in(lane)] > level.spins.steps[lane] ? 1 : 0;
    }
    if (!rules_.levels.empty()) {
      std::transform(goes_on.begin(), goes_on.begin() + count, leaves.begin(), std::logical_not());
      lanes::LaneList list;
      for (const std::size_t lane : lanes::Passes::of(isa_).list_set({&leaves, 1}, count, list)) {
        move_up(level, lane, plays[level.open.play_in(lane)]);
      }
    }
    level.open.keep(goes_on, level.moved, 1);
  }

  // Starts the levels that are due, and gives the play a lane in the last of them if it has spins left.
  void move_up(const LevelLanes& from, std::size_t lane, FeaturePlay& play) {
    const std::size_t place = from.open.play_in(lane);
    const std::uint32_t step = from.spins.steps[lane];
    Spins::Progress& progress = progress_[place];
    while (play.is_finished && rules_.start_level(progress, step - play.step)) {
      play.is_finished = can_enter_[progress.level];
      if (remembers_) {
        rules_.carry_into(progress.level, memories_[place]);
      }
    }
    if (!play.is_finished || step - play.step == progress.awarded) {
      return;
    }
    plan(play, place);
    LevelLanes& to = lanes_of(progress.level);
    const std::size_t new_lane = to.open.add(place, play.round, step + 1);
    to.spins.expanding_symbols[new_lane] = from.spins.expanding_symbols[lane];
    for (std::size_t cell = 0; cell < to.spins.stuck.size(); ++cell) {
      to.spins.stuck[cell][new_lane] = from.spins.stuck.empty() ? lanes::no_symbol : from.spins.stuck[cell][lane];
    }
    for (std::size_t plane = 0; plane < from.spins.stuck_carried.size(); ++plane) {
      to.spins.stuck_carried[plane][new_lane] = from.spins.stuck_carried[plane][lane];
    }
  }

  Credits cap_;
  std::size_t feature_;
  const Spins& rules_;
  Isa isa_;
  /// Each is made when a play first gets to it.
  std::vector<std::unique_ptr<LevelLanes>> levels_;
  std::vector<bool> can_enter_;
  bool remembers_ = false;
  std::optional<lanes::Choice> expanding_{rules_.mode_at(0).expanding_symbol.choice};
  /// These three are by play.
  std::array<Spins::Progress, lanes::batch_lanes> progress_;
  lanes::Words last_steps_{};
  std::vector<FeatureMemory> memories_;
  FeatureMemory no_memory_;
  Awards awards_;
  /// The spins that have tumbled.
  std::vector<Chain> chains_;
};

}  // namespace

bool shows_stuck_wilds(const Mode& before, const Mode& next) {
  const auto keeps = [&](const SymbolSet& shown, const SymbolSet& shown_next) {
    return (shown & before.sticky_wilds.symbols & ~shown_next).none();
  };
  return std::ranges::equal(before.symbols_shown(), next.symbols_shown(), keeps);
}

std::unique_ptr<FeaturePlayer> make_feature_player(const SlotGame& game, std::size_t feature, Isa isa) {
  const Feature& played = game.machine().features[feature];
  if (const Hold* hold = std::get_if<Hold>(&played.kind)) {
    return make_hold_player(game, *hold, isa);
  }
  if (played.mode() != nullptr && lanes::BatchPlayer::suits(*played.mode())) {
    return std::make_unique<SpinsInLanes>(game.machine(), feature, isa);
  }
  return nullptr;
}

}  // namespace longrun::slot
