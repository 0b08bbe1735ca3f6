#include "games/slot/fast/feature_player.hpp"

#include <algorithm>
#include <numeric>
#include <variant>

#include "games/slot/fast/lanes/batch_player.hpp"

namespace longrun::slot {
namespace {

using lanes::BatchSpins;
using lanes::LaneList;
using lanes::Plane;

constexpr std::uint32_t max_steps_in_lanes = 10'000;
static_assert(max_steps_in_lanes < max_round_steps);

// The plays that go on, each in a lane of a batch, at its next step.
class OpenPlays {
 public:
  OpenPlays(BatchSpins& spins, const lanes::Passes& passes) : spins_(spins), passes_(passes) {}

  [[nodiscard]] std::size_t count() const { return spins_.count; }
  [[nodiscard]] std::size_t play_in(std::size_t lane) const { return plays_[lane]; }

  void open(std::span<const FeaturePlay> plays) {
    spins_.count = plays.size();
    std::iota(plays_.begin(), plays_.begin() + plays.size(), std::uint16_t{0});
    std::ranges::transform(plays, spins_.rounds.begin(), &FeaturePlay::round);
    std::ranges::transform(plays, spins_.steps.begin(), &FeaturePlay::step);
  }

  // Ends the plays whose lanes are 0 in `goes_on`. The others move down, in these planes too, and take so many steps.
  void keep(Plane& goes_on, std::span<const std::span<Plane>> planes, std::uint32_t steps) {
    LaneList list;
    const std::span<const std::uint16_t> kept =
        passes_.keep(std::array{std::span(&goes_on, 1)}, goes_on, spins_.count, planes, list);
    for (std::size_t lane = 0; kept.size() < spins_.count && lane < kept.size(); ++lane) {
      const std::size_t from = kept[lane];
      plays_[lane] = plays_[from];
      spins_.rounds[lane] = spins_.rounds[from];
      spins_.steps[lane] = spins_.steps[from];
    }
    spins_.count = kept.size();
    for (std::uint32_t& step : std::span(spins_.steps).first(kept.size())) {
      step += steps;
    }
  }

  void leave_unfinished(std::span<FeaturePlay> plays) const {
    for (const std::size_t play : std::span(plays_).first(spins_.count)) {
      plays[play].is_finished = false;
    }
  }

 private:
  BatchSpins& spins_;
  const lanes::Passes& passes_;
  LaneList plays_{};
};

class SpinsInLanes final : public FeaturePlayer {
 public:
  SpinsInLanes(const Machine& machine, std::size_t feature, Isa isa)
      : cap_(machine.max_win),
        feature_(feature),
        rules_(std::get<Spins>(machine.features[feature].kind)),
        player_(mode_, isa),
        open_(spins_, lanes::Passes::of(isa)),
        moved_{spins_.stuck,
               spins_.stuck_carried,
               {&spins_.expanding_symbols, mode_.expanding_symbol.in_use() ? 1U : 0U}} {}

  void play(std::span<FeaturePlay> plays, const RoundDraws& draws, std::vector<PlayedSpin>* log) override {
    chains_.clear();
    if (plays.size() < least_lanes) {
      return;
    }
    start(plays, draws);
    for (std::uint32_t spin = 1; open_.count() >= least_lanes && spin <= max_steps_in_lanes; ++spin) {
      play_step(plays, draws, log);
      Plane goes_on;
      for (std::size_t lane = 0, count = open_.count(); lane < count; ++lane) {
        goes_on[lane] = awarded_[open_.play_in(lane)] > spin ? 1 : 0;
      }
      open_.keep(goes_on, moved_, 1);
    }
    open_.leave_unfinished(plays);
    for (std::size_t play = 0; play < plays.size(); ++play) {
      plays[play].steps = awarded_[play];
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

  // The spins that a play has been awarded stop short of overflow.
  [[nodiscard]] std::uint32_t limited(std::uint64_t spins) const {
    constexpr std::uint64_t too_many = max_steps_in_lanes + 1;
    return static_cast<std::uint32_t>(std::min({spins, rules_.max_spins, too_many}));
  }

  void start(std::span<FeaturePlay> plays, RoundDraws draws) {
    open_.open(plays);
    memories_.resize(std::max(memories_.size(), remembers_ ? plays.size() : 0));
    for (std::size_t play = 0; play < plays.size(); ++play) {
      plays[play].is_finished = true;
      awarded_[play] = limited(plays[play].award.count);
      ++spins_.steps[play];
      if (remembers_) {
        draws.go_to(plays[play].round, plays[play].step);
        memories_[play] = start_spins(mode_, draws);
        spins_.expanding_symbols[play] = memories_[play].expanding_symbol;
      }
    }
    std::ranges::for_each(spins_.stuck, [](Plane& cell) { cell.fill(lanes::no_symbol); });
  }

  void play_step(std::span<FeaturePlay> plays, const RoundDraws& draws, std::vector<PlayedSpin>* log) {
    for (std::size_t lane = 0; keeps_ && lane < open_.count(); ++lane) {
      spins_.memories[lane] = &memories_[open_.play_in(lane)];
    }
    player_.play(draws);
    for (std::size_t place = 0, count = spins_.recorded_count; place < count; ++place) {
      const std::size_t lane = spins_.recorded[place];
      PlayedSpin spin{.play = static_cast<std::uint32_t>(open_.play_in(lane)),
                      .step = spins_.steps[lane],
                      .tumbles = spins_.tumbles[place],
                      .credits = spins_.credits[place]};
      FeaturePlay& play = plays[spin.play];
      if (spins_.has_details[place] != 0) [[unlikely]] {
        play.is_finished = take_details(spins_.details(place), lane, spin);
        awarded_[spin.play] = play.is_finished ? limited(awarded_[spin.play] + spin.spins_awarded) : 0;
      } else if (mode_.tumble.keeps) {
        memories_[spin.play].tumbles += spin.tumbles;
      }
      play.credits = saturated_sum(play.credits, spin.credits);
      if (play.credits >= cap_) [[unlikely]] {
        awarded_[spin.play] = 0;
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
  bool take_details(const lanes::SpinDetails& details, std::size_t lane, PlayedSpin& spin) {
    if (details.is_handed_over) {
      // The batch has changed the stuck wilds or the cell multipliers, so the spin cannot be played again.
      return !mode_.sticky_wilds.in_use() && !mode_.cell_multipliers.keeps && play_by_rules(lane, spin);
    }
    if (remembers_) {
      memories_[spin.play].tumbles += mode_.tumble.keeps ? spin.tumbles : 0;
      memories_[spin.play].multiplier_total += details.multiplier_sum;
    }
    spin.spins_awarded = details.award.count;
    return details.award.count == 0 || details.award.feature == feature_;
  }

  bool play_by_rules(std::size_t lane, PlayedSpin& spin) {
    awards_.clear();
    try {
      const SpinResult result = play_spin(mode_, {.draws = player_.draws().draws_of(lane),
                                                  .awards = awards_,
                                                  .memory = remembers_ ? &memories_[spin.play] : &no_memory_});
      spin.credits = result.credits;
      spin.tumbles = result.tumbles;
    } catch (const RoundLimitError&) {
      // The round meets the limit again when it is played in its turn.
      return false;
    }
    std::ranges::for_each(awards_, [&](const Award& award) { spin.spins_awarded += award.count; });
    return std::ranges::all_of(awards_, [&](const Award& award) { return award.feature == feature_; });
  }

  Credits cap_;
  std::size_t feature_;
  const Spins& rules_;
  const Mode& mode_ = rules_.mode;
  bool keeps_ = mode_.remembers();
  bool remembers_ = keeps_ || mode_.expanding_symbol.in_use();
  lanes::BatchPlayer player_;
  BatchSpins& spins_ = player_.spins();
  OpenPlays open_;
  std::array<std::span<Plane>, 3> moved_;
  /// These two are by play.
  lanes::Words awarded_{};
  std::vector<FeatureMemory> memories_;
  FeatureMemory no_memory_;
  Awards awards_;
  /// The spins that have tumbled.
  std::vector<Chain> chains_;
};

// A hold's course depends only on how many cells are free, and not on which.
class HoldInLanes final : public FeaturePlayer {
 public:
  HoldInLanes(const Hold& hold, std::size_t cells, Isa isa)
      : hold_(hold),
        cells_(cells),
        passes_(lanes::Passes::of(isa)),
        takes_(Drawn({{.value = 1, .weight = hold.chances[0].times},
                      {.value = 0, .weight = hold.chances[0].out_of - hold.chances[0].times}})),
        prize_(hold.prizes.choice),
        prizes_(cells) {
    // No sum of pays overflows, as a pay and a jackpot are each at most `max_spin_win`.
    static_assert(2 * max_spin_win * (max_cells + 1) < has_jackpot);
    for (const Prize& prize : hold.prizes.list) {
      marked_pays_.push_back(prize.pay | (prize.jackpot ? has_jackpot : 0) | (prize.award ? has_award : 0));
    }
  }

  void play(std::span<FeaturePlay> plays, const RoundDraws& draws, std::vector<PlayedSpin>* /*log*/) override {
    play_respins(plays, draws);
    draw_prizes(plays, draws);
  }

  void count_details(std::span<const FeaturePlay> plays, RoundCounter& counter) const override {
    for (const std::size_t play : with_jackpots_) {
      for (std::size_t cell = 0; plays[play].is_finished && cell < held_[play]; ++cell) {
        counter.on_prize(hold_.prizes.list[prizes_[cell][play]]);
      }
      counter.add_jackpots();
    }
  }

 private:
  static constexpr Credits has_jackpot = Credits{1} << 62U;
  static constexpr Credits has_award = Credits{1} << 63U;

  void play_respins(std::span<FeaturePlay> plays, const RoundDraws& draws) {
    open_.open(plays);
    held_.fill(0);
    // These have each lane's free cells, its award and the respins that it has left.
    std::array<Plane, 3> state{};
    auto& [free, award, left] = state;
    for (std::size_t lane = 0; lane < plays.size(); ++lane) {
      const lanes::CountedAward& won = plays[lane].award;
      const std::size_t held = won.cells > 0 ? won.cells : hold_.start_cells.value_or(0);
      free[lane] = static_cast<std::uint8_t>(cells_ - std::min(held, cells_));
      plays[lane].is_finished = won.count <= UINT8_MAX;
      left[lane] = award[lane] = static_cast<std::uint8_t>(won.count);
    }
    for (std::uint32_t respins = 0;; ++respins) {
      const std::size_t count = open_.count();
      Plane goes_on;
      Plane ends;
      for (std::size_t lane = 0; lane < count; ++lane) {
        goes_on[lane] = std::min(free[lane], left[lane]);
        ends[lane] = goes_on[lane] == 0 ? 1 : 0;
      }
      LaneList list;
      for (const std::size_t lane : passes_.list_set({&ends, 1}, count, list)) {
        held_[open_.play_in(lane)] = static_cast<std::uint8_t>(cells_ - free[lane]);
        plays[open_.play_in(lane)].steps = respins;
      }
      open_.keep(goes_on, std::array{std::span<Plane>(state)}, respins > 0 ? 1 : 0);
      if (open_.count() == 0 || respins == max_steps_in_lanes) {
        break;
      }
      respin(draws, free, award, left);
    }
    open_.leave_unfinished(plays);
  }

  void respin(const RoundDraws& draws, Plane& free, const Plane& award, Plane& left) {
    const std::size_t count = open_.count();
    draws_.start(draws);
    Plane taken{};
    Plane takes;
    std::uint8_t most_free = 0;
    for (std::size_t lane = 0; lane < count; ++lane) {
      most_free = std::max(most_free, free[lane]);
    }
    for (std::uint8_t cell = 0; cell < most_free; ++cell) {
      draws_.choose(takes_, takes);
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

  void draw_prizes(std::span<FeaturePlay> plays, const RoundDraws& draws) {
    open_.open(plays);
    for (std::size_t play = 0; play < plays.size(); ++play) {
      spins_.steps[play] += plays[play].steps;
    }
    draws_.start(draws);
    for (lanes::Words& drawn : std::span(prizes_).first(std::ranges::max(held_))) {
      draws_.choose(prize_, drawn);
    }
    with_jackpots_.clear();
    for (std::size_t play = 0; play < plays.size(); ++play) {
      Credits credits = held_[play] == cells_ ? hold_.full_pay : 0;
      Credits marks = 0;
      for (const lanes::Words& drawn : std::span(prizes_).first(held_[play])) {
        credits += marked_pays_[drawn[play]];
        marks |= marked_pays_[drawn[play]];
      }
      plays[play].credits = credits % has_jackpot;
      plays[play].is_finished &= (marks & has_award) == 0;
      if ((marks & has_jackpot) != 0) {
        with_jackpots_.push_back(play);
      }
    }
  }

  const Hold& hold_;
  std::size_t cells_;
  const lanes::Passes& passes_;
  BatchSpins spins_{};
  OpenPlays open_{spins_, passes_};
  lanes::BatchDraws draws_{spins_, passes_};
  lanes::Choice takes_;
  lanes::Choice prize_;
  /// Each prize's pay, with a high bit each for a jackpot and for an award.
  std::vector<Credits> marked_pays_;
  /// For each play, how many cells it holds at the end, and their prizes.
  Plane held_{};
  std::vector<lanes::Words> prizes_;
  std::vector<std::size_t> with_jackpots_;
};

}  // namespace

std::unique_ptr<FeaturePlayer> make_feature_player(const SlotGame& game, std::size_t feature, Isa isa) {
  const Feature& played = game.machine().features[feature];
  if (const Hold* hold = std::get_if<Hold>(&played.kind); hold != nullptr && !hold->lands_prizes()) {
    return std::make_unique<HoldInLanes>(*hold, game.bet().paid_spin.heights.cells().count(), isa);
  }
  if (played.mode() != nullptr && !played.mode()->meter.in_use() && lanes::BatchPlayer::suits(*played.mode())) {
    return std::make_unique<SpinsInLanes>(game.machine(), feature, isa);
  }
  return nullptr;
}

}  // namespace longrun::slot
