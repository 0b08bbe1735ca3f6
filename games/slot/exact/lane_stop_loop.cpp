// A listing that plays its windows in batches, but for those that their first reels show to lose.

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>

#include <vector>

#include "games/slot/exact/stop_loop.hpp"
#include "games/slot/exact/stop_sieve.hpp"
#include "games/slot/fast/lanes/batch_player.hpp"
#include "games/slot/fast/lanes/result_counts.hpp"

namespace longrun::slot {
namespace {

class LaneStopLoop final : public StopLoop {
 public:
  LaneStopLoop(const Mode& mode, Isa isa)
      : mode_(mode),
        strips_(mode.reels.sets.front()),
        player_(mode, *batch_, isa),
        sieve_(player_.faces()),
        long_spins_(make_rules_stop_loop(mode)),
        plain_([this](const SpinResult& result, std::uint64_t weight) { outcomes_[{.result = result}] += weight; }) {
    batch_->wins = &listed_;
    if (mode.expanding_symbol.in_use()) {
      batch_->spins.expanding_symbols.fill(static_cast<Symbol>(mode.expanding_symbol.choice->largest()));
    }
    for (std::size_t reel = strips_.size() - 1; reel > 0; --reel) {
      later_[reel - 1] = {.windows = later_[reel].windows * strips_[reel].size(),
                          .weight = later_[reel].weight * strips_[reel].total_weight()};
    }
    for (std::uint32_t tumbles = 0; tumbles < multipliers_.size(); ++tumbles) {
      multipliers_[tumbles] = mode.tumble.multiplier_after(tumbles);
    }
  }

  void add(std::uint64_t first, std::uint64_t end) override {
    first_ = first;
    end_ = end;
    add_reel(0, 0, 1);
    play();
  }

  StopSums take_sums() override {
    plain_.hand_in({}, lost_);
    plain_.hand_in_all();
    StopSums sums = long_spins_->take_sums();
    for (const auto& [outcome, weight] : outcomes_) {
      sums.outcomes[outcome] += weight;
    }
    for (std::size_t kind = 0; kind < wins_.size(); ++kind) {
      for (std::size_t place = 0; place < wins_[kind].size(); ++place) {
        if (const StopSums::Wins& wins = wins_[kind][place]; wins.count > 0) {
          StopSums::Wins& all = (*sums.wins)[{
              .kind = static_cast<Combination::Kind>(kind), .rule = place / counts_, .count = place % counts_}];
          all.count += wins.count;
          all.credits += wins.credits;
        }
      }
    }
    return sums;
  }

 private:
  // What the reels after one come to.
  struct Later {
    std::uint64_t windows = 1;
    std::uint64_t weight = 1;
  };

  // The earlier reels' stops have this weight, and `start` is the first window that has them.
  void add_reel(std::size_t reel, std::uint64_t start, std::uint64_t weight) {
    const Later& later = later_[reel];
    const std::size_t first_stop = first_ > start ? (first_ - start) / later.windows : 0;
    const std::size_t end_stop =
        std::min<std::uint64_t>(strips_[reel].size(), ((end_ - start - 1) / later.windows) + 1);
    if (reel + 1 == strips_.size()) {
      add_last_reel(first_stop, end_stop, start, weight);
      return;
    }
    for (std::size_t stop = first_stop; stop < end_stop; ++stop) {
      const std::uint64_t window = start + (stop * later.windows);
      const std::uint64_t with_stop = weight * strips_[reel].weight(stop);
      if (sieve_.loses_with(reel, stop) && window >= first_ && window + later.windows <= end_) {
        lost_ += with_stop * later.weight;
      } else if (with_stop > 0) {
        tops_[reel] = player_.reels().first_top(0, reel) + static_cast<std::uint32_t>(stop);
        add_reel(reel + 1, window, with_stop);
      }
    }
  }

  void add_last_reel(std::size_t stop, std::size_t end, std::uint64_t start, std::uint64_t weight) {
    lanes::BatchSpins& spins = batch_->spins;
    const std::size_t last = strips_.size() - 1;
    const std::uint32_t first_top = player_.reels().first_top(0, last);
    while (stop < end) {
      const std::size_t first = spins.count;
      const std::size_t count = std::min(end - stop, lanes::batch_lanes - first);
      for (std::size_t reel = 0; reel < last; ++reel) {
        std::fill_n(&spins.tops[reel][first], count, std::uint32_t{tops_[reel]});
      }
      for (std::size_t spin = first; spin < first + count; ++spin, ++stop) {
        spins.tops[last][spin] = first_top + static_cast<std::uint32_t>(stop);
        weights_[spin] = weight * strips_[last].weight(stop);
        windows_[spin] = start + stop;
      }
      spins.count += count;
      if (spins.count == lanes::batch_lanes) {
        play();
      }
    }
  }

  void play() {
    lanes::BatchSpins& spins = batch_->spins;
    player_.play_from_tops(log_);
    std::uint64_t lost = std::accumulate(weights_.begin(), weights_.begin() + spins.count, std::uint64_t{0});
    plain_.add(spins.recorded_count, [&](std::size_t place, const auto& add_plain) {
      const lanes::SpinRecord& record = spins.records[place];
      const std::size_t spin = spins.recorded[place];
      lost -= weights_[spin];
      if (record.last_award != 0 || record.multiplier_sum != 0 || record.is_unfinished) [[unlikely]] {
        add_special(record, spin);
      } else {
        add_plain(result_of(record), weights_[spin]);
      }
    });
    lost_ += lost;
    add_wins();
    log_.clear();
    spins.count = 0;
  }

  void add_special(const lanes::SpinRecord& record, std::size_t spin) {
    if (record.is_unfinished) {
      // The readable rules count its wins too.
      weights_[spin] = 0;
      long_spins_->add(windows_[spin], windows_[spin] + 1);
    } else if (weights_[spin] > 0) {
      awards_.clear();
      log_.hand_over(record, awards_);
      outcome_.result = result_of(record);
      outcome_.multiplier_symbols = record.symbol_credits > 0 ? record.multiplier_sum : 0;
      outcome_.awards.clear();
      std::ranges::transform(awards_, std::back_inserter(outcome_.awards), AwardSize::of);
      outcomes_[outcome_] += weights_[spin];
    }
  }

  void add_wins() {
    for (const lanes::ListedWin& win : listed_) {
      std::vector<StopSums::Wins>& of_kind = wins_[static_cast<std::size_t>(win.kind)];
      const std::size_t place = (win.rule * counts_) + win.count;
      if (place >= of_kind.size()) [[unlikely]] {
        of_kind.resize(place + 1);
      }
      const std::uint64_t multiplier = win.kind == Combination::Kind::scatter ? 1 : multipliers_[win.tumbles];
      of_kind[place].count += weights_[win.spin];
      of_kind[place].credits += Uint128{weights_[win.spin]} * saturated_product(win.credits, multiplier);
    }
    listed_.clear();
  }

  const Mode& mode_;
  const std::vector<Strip>& strips_;
  std::unique_ptr<lanes::Batch> batch_ = std::make_unique<lanes::Batch>();
  lanes::BatchPlayer player_;
  StopSieve sieve_;
  /// This plays the spins that tumble for longer than a batch follows.
  std::unique_ptr<StopLoop> long_spins_;
  std::array<Later, max_reels> later_{};
  std::array<std::uint64_t, lanes::followed_tumbles + 1> multipliers_{};

  std::uint64_t first_ = 0;
  std::uint64_t end_ = 0;
  std::array<std::uint32_t, max_reels> tops_{};
  std::array<std::uint64_t, lanes::batch_lanes> weights_{};
  std::array<std::uint64_t, lanes::batch_lanes> windows_{};
  lanes::SpinLog log_;
  std::vector<lanes::ListedWin> listed_;
  Awards awards_;
  SpinOutcome outcome_;

  std::uint64_t lost_ = 0;
  lanes::ResultCounts<std::function<void(const SpinResult&, std::uint64_t)>> plain_;
  std::map<SpinOutcome, std::uint64_t> outcomes_;
  /// For each kind, by rule and then by count.
  std::array<std::vector<StopSums::Wins>, static_cast<std::size_t>(Combination::Kind::nothing)> wins_;
  std::size_t counts_ = mode_.heights.cells().count() + 1;
};

}  // namespace

std::unique_ptr<StopLoop> make_lane_stop_loop(const Mode& mode, Isa isa) {
  return std::make_unique<LaneStopLoop>(mode, isa);
}

}  // namespace longrun::slot
