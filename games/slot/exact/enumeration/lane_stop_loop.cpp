// An enumeration that plays its windows in batches, but for those that their first reels show to lose.

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <vector>

#include "games/slot/exact/enumeration/stop_loop.hpp"
#include "games/slot/exact/enumeration/stop_sieve.hpp"
#include "games/slot/fast/lanes/batch_player.hpp"
#include "games/slot/fast/lanes/result_counts.hpp"
#include "games/slot/fast/lanes/small_results.hpp"

namespace longrun::slot {
namespace {

bool has_weights_of_one(const Strip& strip) {
  for (std::size_t stop = 0; stop < strip.size(); ++stop) {
    if (strip.weight(stop) != 1) {
      return false;
    }
  }
  return true;
}

class LaneStopLoop final : public StopLoop {
 public:
  LaneStopLoop(const Mode& mode, Isa isa)
      : mode_(mode),
        strips_(mode.reels.sets.front()),
        wins_(mode),
        player_(mode, isa, &wins_),
        sieve_(player_.layout()),
        small_(mode, isa),
        plain_([this](const SpinResult& result, std::uint64_t weight) { outcomes_[{.result = result}] += weight; }) {
    weights_.fill(1);
    wins_.weights = std::ranges::all_of(strips_, has_weights_of_one) ? nullptr : weights_.data();
    if (mode.expanding_symbol.in_use()) {
      spins_.expanding_symbols.fill(static_cast<Symbol>(mode.expanding_symbol.choice->largest()));
    }
    for (std::size_t reel = strips_.size() - 1; reel > 0; --reel) {
      later_[reel - 1] = {.windows = later_[reel].windows * strips_[reel].size(),
                          .weight = later_[reel].weight * strips_[reel].total_weight()};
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
    small_.hand_in([&](const SpinResult& result, std::uint64_t weight) { plain_.hand_in(result, weight); });
    StopSums sums{.outcomes = std::move(outcomes_)};
    const auto add_wins = [&](const PayKey& key, const StopSums::Wins& wins) {
      sums.wins[key].count += wins.count;
      sums.wins[key].credits += wins.credits;
    };
    wins_.hand_in([&](const Combination& won, const lanes::WinSums::Sum& sum) {
      add_wins(PayKey::of(won), {.count = sum.weight, .credits = sum.credits});
    });
    for (const auto& [windows_paid, loop] : handed_over_) {
      const StopSums by_rules = loop->take_sums();
      for (const auto& [outcome, weight] : by_rules.outcomes) {
        sums.outcomes[outcome] += weight;
      }
      for (const auto& [key, wins] : by_rules.wins) {
        add_wins(key, wins);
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
        stops_[reel] = static_cast<std::uint32_t>(stop);
        add_reel(reel + 1, window, with_stop);
      }
    }
  }

  void add_last_reel(std::size_t stop, std::size_t end, std::uint64_t start, std::uint64_t weight) {
    lanes::BatchSpins& spins = spins_;
    const std::size_t last = strips_.size() - 1;
    while (stop < end) {
      const std::size_t first = spins.count;
      const std::size_t count = std::min(end - stop, lanes::batch_lanes - first);
      for (std::size_t reel = 0; reel < last; ++reel) {
        std::fill_n(&spins.stops[reel][first], count, std::uint32_t{stops_[reel]});
      }
      std::iota(&spins.stops[last][first], &spins.stops[last][first + count], static_cast<std::uint32_t>(stop));
      std::iota(&windows_[first], &windows_[first + count], start + stop);
      for (std::size_t spin = 0; wins_.weights != nullptr && spin < count; ++spin) {
        weights_[first + spin] = weight * strips_[last].weight(stop + spin);
      }
      stop += count;
      spins.count += count;
      if (spins.count == lanes::batch_lanes) {
        play();
      }
    }
  }

  void play() {
    lanes::BatchSpins& spins = spins_;
    player_.play_from_stops();
    lost_ += unrecorded_weight();
    const std::span<const std::uint16_t> others = small_.add_batch(spins, max_round_win, wins_.weights);
    plain_.add(others.size(), [&](std::size_t item, const auto& add_plain) {
      const std::size_t place = others[item];
      const lanes::SpinDetails& details = spins.details(place);
      if (details.award.count > 0 || details.multiplier_sum > 0 || details.is_handed_over) [[unlikely]] {
        add_special(details, spins.result(place), spins.recorded[place]);
      } else {
        add_plain(spins.result(place), weights_[spins.recorded[place]]);
      }
    });
    spins.count = 0;
  }

  [[nodiscard]] std::uint64_t unrecorded_weight() const {
    const lanes::BatchSpins& spins = spins_;
    if (wins_.weights == nullptr) {
      return spins.count - spins.recorded_count;
    }
    std::uint64_t weight = std::accumulate(weights_.begin(), weights_.begin() + spins.count, std::uint64_t{0});
    for (const std::size_t spin : std::span(spins.recorded).first(spins.recorded_count)) {
      weight -= weights_[spin];
    }
    return weight;
  }

  void add_special(const lanes::SpinDetails& details, const SpinResult& result, std::size_t spin) {
    if (details.is_handed_over) {
      std::unique_ptr<StopLoop>& loop = handed_over_[details.windows_paid];
      if (!loop) {
        loop = make_rules_stop_loop(mode_, nullptr, details.windows_paid);
      }
      loop->add(windows_[spin], windows_[spin] + 1);
    } else if (weights_[spin] > 0) {
      const lanes::CountedAward& award = details.award;
      outcome_.result = result;
      outcome_.multiplier_symbols = details.multiplier_sum;
      outcome_.awards.assign(award.count > 0 ? 1 : 0,
                             {.feature = award.feature, .count = award.count, .cells = award.cells});
      outcomes_[outcome_] += weights_[spin];
    }
  }

  const Mode& mode_;
  const std::vector<Strip>& strips_;
  lanes::WinSums wins_;
  lanes::BatchPlayer player_;
  lanes::BatchSpins& spins_ = player_.spins();
  StopSieve sieve_;
  /// The rules play the spins that are handed over, and add their wins but for those of this many windows.
  std::map<std::uint32_t, std::unique_ptr<StopLoop>> handed_over_;
  std::array<Later, max_reels> later_{};

  std::uint64_t first_ = 0;
  std::uint64_t end_ = 0;
  std::array<std::uint32_t, max_reels> stops_{};
  lanes::PerLane<std::uint64_t> weights_{};
  lanes::PerLane<std::uint64_t> windows_{};
  SpinOutcome outcome_;

  std::uint64_t lost_ = 0;
  lanes::SmallResults small_;
  lanes::ResultCounts<std::function<void(const SpinResult&, std::uint64_t)>> plain_;
  std::map<SpinOutcome, std::uint64_t> outcomes_;
};

}  // namespace

std::unique_ptr<StopLoop> make_lane_stop_loop(const Mode& mode, Isa isa) {
  return std::make_unique<LaneStopLoop>(mode, isa);
}

}  // namespace longrun::slot
