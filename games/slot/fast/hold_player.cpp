// A hold's course depends only on how many cells are free at each chance, and not on which. Its win is one sum, since
// a prize that doubles and one that collects each add to the window what it paid before.

#include <algorithm>
#include <bit>
#include <utility>

#include "games/slot/fast/lanes/batch_draws.hpp"
#include "games/slot/fast/open_plays.hpp"

namespace longrun::slot {
namespace {

class HoldInLanes final : public FeaturePlayer {
 public:
  HoldInLanes(const SlotGame& game, const Hold& hold, Isa isa)
      : bet_(game.bet()), hold_(hold), passes_(lanes::Passes::of(isa)), prize_(hold.prizes.choice) {
    for (const Hold::Chance& chance : std::span(hold.chances).first(hold.differs_by_reel() ? reels_ : 1)) {
      takes_.emplace_back(
          Drawn({{.value = 1, .weight = chance.times}, {.value = 0, .weight = chance.out_of - chance.times}}));
    }
    state_.resize(takes_.size() + 2);
    // No sum of pays overflows, as a pay and a jackpot are each at most `max_spin_win`.
    static_assert(2 * max_spin_win * (max_cells + 1) < is_special);
    for (const Prize& prize : hold.prizes.list) {
      pays_.push_back(prize.pay | (prize.jackpot || prize.award ? is_special : 0));
    }
  }

  void play(std::span<FeaturePlay> plays, const RoundDraws& draws, std::vector<PlayedSpin>* /*log*/) override {
    jackpots_.clear();
    start(plays, draws);
    for (std::uint32_t respins = 0; respins <= max_steps_in_lanes; ++respins) {
      end_step(plays, respins);
      if (open_.count() == 0) {
        break;
      }
      respin(plays, draws);
    }
    open_.give_up(plays);
    if (!lands_prizes_) {
      draw_prizes_at_end(plays, draws);
    }
    std::ranges::sort(jackpots_);
  }

  void count_details(std::span<const FeaturePlay> plays, RoundCounter& counter) const override {
    for (std::size_t place = 0; place < jackpots_.size(); ++place) {
      const auto [play, prize] = jackpots_[place];
      if (plays[play].is_finished) {
        counter.on_prize(hold_.prizes.list[prize]);
      }
      if (place + 1 == jackpots_.size() || jackpots_[place + 1].first != play) {
        counter.add_jackpots();
      }
    }
  }

 private:
  static constexpr Credits is_special = Credits{1} << 63U;

  // What a play's landed prizes have come to.
  struct Landed {
    Credits pays = 0;
    Credits seeds = 0;
    std::size_t added_rows = 0;
  };

  // A lane's state is its free cells at each chance, then its award and then the respins that it has left.
  std::span<lanes::Plane> free() { return std::span(state_).first(takes_.size()); }
  lanes::Plane& award() { return state_[takes_.size()]; }
  lanes::Plane& left() { return state_.back(); }
  std::uint8_t& free_on(std::size_t reel, std::size_t lane) { return state_[takes_.size() > 1 ? reel : 0][lane]; }

  void start(std::span<FeaturePlay> plays, RoundDraws draws) {
    free_at_end_.fill(0);
    for (std::size_t lane = 0; lane < plays.size(); ++lane) {
      FeaturePlay& play = plays[lane];
      open_.add(lane, play.round, play.step);
      play.is_finished = play.award.count <= UINT8_MAX;
      left()[lane] = award()[lane] = static_cast<std::uint8_t>(play.award.count);
      if (lands_prizes_) {
        start_with_prizes(play, lane, draws);
      } else {
        const std::size_t held = play.award.cells > 0 ? play.award.cells : hold_.start_cells.value_or(0);
        free().front()[lane] = static_cast<std::uint8_t>(cells_ - std::min(held, cells_));
      }
    }
  }

  void start_with_prizes(FeaturePlay& play, std::size_t lane, RoundDraws& draws) {
    // A batch keeps neither the cells of an award nor their cash, so the rules play the paid spin again.
    awards_.clear();
    if (!bet_.bought) {
      draws.go_to(play.round, 0);
      play_spin(bet_.paid_spin, {.draws = draws, .awards = awards_});
    }
    // A hold that is bought, or that a carried meter starts, is given no cells.
    if (awards_.empty()) {
      awards_.push_back({.feature = play.award.feature, .count = play.award.count});
    }
    const HeldWindow first = hold_.start(awards_.front(), window_);
    std::ranges::for_each(free(), [&](lanes::Plane& cells) { cells[lane] = 0; });
    for (std::size_t reel = 0; reel < reels_; ++reel) {
      free_on(reel, lane) += static_cast<std::uint8_t>(std::popcount((window_ - first.held).rows_on(reel)));
    }
    landed_[lane] = {};
    for (const std::size_t cell : first.valued) {
      landed_[lane].pays = saturated_sum(landed_[lane].pays, first.pays[cell]);
    }
    if (first.valued != first.held) {
      draws.go_to(play.round, spins_.steps[lane]++);
      for (std::size_t cells = (first.held - first.valued).count(); cells > 0; --cells) {
        land(hold_.starting_prizes.value().draw(draws), play, lane);
      }
    }
  }

  // Sees to a prize's award or jackpot.
  void note(std::uint32_t prize, FeaturePlay& play, std::size_t number) {
    play.is_finished &= !hold_.prizes.list[prize].award;
    if (hold_.prizes.list[prize].jackpot) [[unlikely]] {
      jackpots_.emplace_back(number, prize);
    }
  }

  void land(std::uint32_t place, FeaturePlay& play, std::size_t lane) {
    const Prize& prize = hold_.prizes.list[place];
    Landed& landed = landed_[open_.play_in(lane)];
    const bool adds_the_rest = prize.effect == Prize::Effect::doubles || prize.effect == Prize::Effect::collects;
    landed.pays = saturated_sum(landed.pays << (adds_the_rest ? 1U : 0U), prize.pay - prize.seed);
    landed.seeds += prize.seed;
    note(place, play, open_.play_in(lane));
    if (prize.effect == Prize::Effect::adds_row) [[unlikely]] {
      for (std::size_t reel = 0; reel < reels_; ++reel) {
        if (bet_.paid_spin.heights.rows(reel) + landed.added_rows < hold_.row_limit) {
          ++free_on(reel, lane);
        }
      }
      ++landed.added_rows;
    }
  }

  void end_step(std::span<FeaturePlay> plays, std::uint32_t respins) {
    const std::size_t count = open_.count();
    lanes::Plane all_free{};
    for (const lanes::Plane& cells : free()) {
      for (std::size_t lane = 0; lane < count; ++lane) {
        all_free[lane] += cells[lane];
      }
    }
    const lanes::Plane& respins_left = left();
    lanes::Plane goes_on;
    lanes::Plane ends;
    for (std::size_t lane = 0; lane < count; ++lane) {
      goes_on[lane] = std::min(all_free[lane], respins_left[lane]);
      ends[lane] = goes_on[lane] == 0 ? 1 : 0;
    }
    lanes::LaneList list;
    for (const std::size_t lane : passes_.list_set({&ends, 1}, count, list)) {
      const std::size_t play = open_.play_in(lane);
      free_at_end_[play] = all_free[lane];
      plays[play].steps = respins;
      plays[play].credits =
          (all_free[lane] == 0 ? hold_.full_pay : 0) + (lands_prizes_ ? landed_[play].pays + landed_[play].seeds : 0);
    }
    open_.keep(goes_on, std::array{std::span(state_)}, respins > 0 ? 1 : 0);
  }

  void respin(std::span<FeaturePlay> plays, const RoundDraws& draws) {
    const std::size_t count = open_.count();
    draws_.start(draws);
    // A lane's cells at one chance take the draws from `first` up to `end`.
    lanes::Plane end{};
    lanes::Plane all_taken{};
    std::array<lanes::Plane, max_reels> first;
    std::array<std::pair<std::uint8_t, std::uint8_t>, max_reels> reach;
    for (std::size_t chance = 0; chance < takes_.size(); ++chance) {
      const lanes::Plane& cells = state_[chance];
      std::uint8_t least = UINT8_MAX;
      std::uint8_t most = 0;
      for (std::size_t lane = 0; lane < count; ++lane) {
        least = std::min(least, first[chance][lane] = end[lane]);
        most = std::max(most, end[lane] += cells[lane]);
      }
      reach[chance] = {least, most};
    }
    std::array<lanes::Plane, max_reels> taken;
    std::for_each_n(taken.begin(), takes_.size(), [&](lanes::Plane& cells) { std::fill_n(cells.begin(), count, 0); });
    for (std::uint8_t draw = 0; draw < reach[takes_.size() - 1].second; ++draw) {
      for (std::size_t chance = 0; chance < takes_.size(); ++chance) {
        if (draw >= reach[chance].first && draw < reach[chance].second) {
          take(chance, draw, first[chance], taken[chance]);
        }
      }
    }
    for (std::size_t chance = 0; chance < takes_.size(); ++chance) {
      lanes::Plane& cells = state_[chance];
      for (std::size_t lane = 0; lane < count; ++lane) {
        cells[lane] -= taken[chance][lane];
        all_taken[lane] += taken[chance][lane];
      }
    }
    const lanes::Plane& renewed = award();
    lanes::Plane& respins_left = left();
    for (std::size_t lane = 0; lane < count; ++lane) {
      const std::uint8_t all = renewed[lane];
      const auto one_less = static_cast<std::uint8_t>(respins_left[lane] - 1);
      respins_left[lane] = all_taken[lane] > 0 ? all : one_less;
    }
    if (lands_prizes_) {
      land_prizes(plays, all_taken, end);
    }
  }

  // Adds to `taken` where this draw is for a cell at this chance, and takes it.
  void take(std::size_t chance, std::uint8_t draw, const lanes::Plane& first, lanes::Plane& taken) {
    lanes::Plane takes;
    draws_.go_to(draw);
    draws_.choose(takes_[chance], takes);
    const lanes::Plane& cells = state_[chance];
    for (std::size_t lane = 0, count = open_.count(); lane < count; ++lane) {
      const auto place = static_cast<std::uint8_t>(draw - first[lane]);
      taken[lane] += static_cast<std::uint8_t>(takes[lane] & (place < cells[lane] ? 1 : 0));
    }
  }

  void land_prizes(std::span<FeaturePlay> plays, const lanes::Plane& taken, const lanes::Plane& first_draws) {
    lanes::LaneList list;
    for (const std::size_t lane : passes_.list_set({&taken, 1}, open_.count(), list)) {
      RoundDraws& draws = draws_.draws_of(lane, first_draws[lane]);
      for (std::size_t cell = 0; cell < taken[lane]; ++cell) {
        land(prize_.is_fixed() ? prize_.value_of(0) : prize_.draw(draws), plays[open_.play_in(lane)], lane);
      }
    }
  }

  // Each sweep draws one cell's prize for the plays that hold so many, so that few branches depend on chance.
  void draw_prizes_at_end(std::span<FeaturePlay> plays, const RoundDraws& draws) {
    lanes::LaneList open;
    for (std::size_t play = 0; play < plays.size(); ++play) {
      open_.add(play, plays[play].round, plays[play].step + plays[play].steps);
    }
    draws_.start(draws);
    lanes::PerLane<Credits> pays;
    std::fill_n(pays.begin(), plays.size(), 0);
    for (std::size_t cell = 0; cell < cells_; ++cell) {
      lanes::Plane holds;
      std::transform(free_at_end_.begin(), free_at_end_.begin() + plays.size(), holds.begin(),
                     [rest = static_cast<std::uint8_t>(cells_ - cell)](std::uint8_t free) { return free < rest; });
      const std::span<const std::uint16_t> holding = passes_.list_set({&holds, 1}, plays.size(), open);
      if (holding.empty()) {
        break;
      }
      lanes::Words drawn;
      draws_.choose(prize_, drawn);
      lanes::for_each_listed(holding, [&, known = pays_.data()](std::size_t /*item*/, std::size_t play) {
        const Credits pay = known[drawn[play]];
        pays[play] += pay & ~is_special;
        if (pay >= is_special) [[unlikely]] {
          note(drawn[play], plays[play], play);
        }
      });
    }
    for (std::size_t play = 0; play < plays.size(); ++play) {
      plays[play].credits += pays[play];
    }
    spins_.count = 0;
  }

  const Bet& bet_;
  const Hold& hold_;
  Cells window_ = bet_.paid_spin.heights.cells();
  std::size_t cells_ = window_.count();
  std::size_t reels_ = bet_.paid_spin.reel_count();
  bool lands_prizes_ = hold_.lands_prizes();
  const lanes::Passes& passes_;
  lanes::BatchSpins spins_{};
  OpenPlays open_{spins_, passes_};
  lanes::BatchDraws draws_{spins_, passes_};
  /// There is one for each reel if their chances differ.
  std::vector<lanes::Choice> takes_;
  lanes::Choice prize_;
  std::vector<lanes::Plane> state_;
  /// Each prize's pay, with the top bit for a jackpot or an award.
  std::vector<Credits> pays_;
  /// These two are by play.
  std::array<Landed, lanes::batch_lanes> landed_;
  lanes::Plane free_at_end_{};
  /// A play and a prize for each jackpot that is won.
  std::vector<std::pair<std::size_t, std::uint32_t>> jackpots_;
  Awards awards_;
};

}  // namespace

std::unique_ptr<FeaturePlayer> make_hold_player(const SlotGame& game, const Hold& hold, Isa isa) {
  return std::make_unique<HoldInLanes>(game, hold, isa);
}

}  // namespace longrun::slot
