#include "games/slot/exact/windows/reel_sweep.hpp"

#include <tsl/robin_map.h>

#include <algorithm>

namespace longrun::slot {
namespace {

// A step is about the cost of advancing one open line.
constexpr std::size_t steps_for_lookup = 12;
constexpr std::size_t max_partials = 2'000'000;
constexpr std::size_t max_state_bytes = 100'000'000;
constexpr std::size_t state_overhead_bytes = 150;

// The windows so far that leave one state open and have banked one amount.
struct Partial {
  std::uint32_t state = 0;
  // In a move this is the column's class.
  std::uint32_t counts = 0;
  std::uint64_t banked = 0;

  auto operator<=>(const Partial&) const = default;
};

struct PartialHash {
  std::size_t operator()(const Partial& partial) const {
    const std::uint64_t mixed =
        ((partial.banked << 10U) + partial.counts + (std::uint64_t{partial.state} << 38U)) * 0x9e3779b97f4a7c15;
    return mixed ^ (mixed >> 32U) ^ (mixed >> 47U);
  }
};

template <class Weight>
class Sweep {
 public:
  Sweep(const std::vector<SweptReel>& reels, const ReelStepper& stepper, WorkBudget& budget, Credits most)
      : reels_(reels), stepper_(stepper), budget_(budget), most_(most), states_(1) {
    partials_.emplace_back(Partial{.banked = stepper.start(states_.front())}, 1);
  }

  std::optional<std::vector<SweptWindows>> solve() {
    for (std::size_t reel = 0; reel < reels_.size(); ++reel) {
      if (!add_reel(reel)) {
        return std::nullopt;
      }
    }
    std::vector<SweptWindows> windows;
    for (const auto& [partial, weight] : partials_) {
      if (partial.banked <= most_) {
        windows.push_back({.credits = partial.banked, .counts = partial.counts, .weight = weight});
      }
    }
    return windows;
  }

 private:
  using Move = std::pair<Partial, std::uint64_t>;

  bool add_reel(std::size_t reel) {
    const SweptReel& swept = reels_[reel];
    next_states_.clear();
    state_bytes_ = 0;
    tsl::robin_map<Partial, Weight, PartialHash> next_partials;
    for (auto first = partials_.begin(); first != partials_.end();) {
      const std::uint32_t state = first->first.state;
      const auto last =
          std::find_if(first, partials_.end(), [&](const auto& entry) { return entry.first.state != state; });
      for (const auto& [move, move_weight] : moves_from(reel, states_[state])) {
        for (auto entry = first; entry != last; ++entry) {
          const Partial& before = entry->first;
          next_partials[{.state = move.state,
                         .counts = swept.next_counts[(before.counts * swept.class_count) + move.counts],
                         .banked = before.banked + move.banked}] += entry->second * move_weight;
        }
        if (!budget_.spend(steps_for_lookup * static_cast<std::size_t>(last - first)) ||
            next_partials.size() > max_partials || state_bytes_ > max_state_bytes) {
          return false;
        }
      }
      first = last;
    }
    partials_.assign(next_partials.begin(), next_partials.end());
    std::ranges::sort(partials_, {}, [](const auto& entry) { return entry.first.state; });
    states_.assign(next_states_.size(), {});
    for (const auto& [open, state] : next_states_) {
      states_[state] = open;
    }
    return true;
  }

  // Where the reel's columns lead from one state, with the columns that lead to the same place merged.
  const std::vector<Move>& moves_from(std::size_t reel, const OpenWins& open) {
    moves_.clear();
    for (const SweptReel::Column& column : reels_[reel].columns) {
      if (const std::uint64_t credits = stepper_.step(reel, open, column.letters, scratch_); credits <= most_) {
        moves_.emplace_back(Partial{.state = state_of(reel, scratch_), .counts = column.count_class, .banked = credits},
                            column.weight);
      }
    }
    std::ranges::sort(moves_, {}, &Move::first);
    std::size_t kept = 0;
    for (std::size_t i = 1; i < moves_.size(); ++i) {
      if (moves_[i].first == moves_[kept].first) {
        moves_[kept].second += moves_[i].second;
      } else {
        moves_[++kept] = moves_[i];
      }
    }
    moves_.resize(std::min(kept + 1, moves_.size()));
    return moves_;
  }

  // A new state is charged for the next reel at once, so that a game that is too large is given up early.
  std::uint32_t state_of(std::size_t reel, const OpenWins& open) {
    const auto [place, is_new] = next_states_.try_emplace(open, static_cast<std::uint32_t>(next_states_.size()));
    if (is_new && reel + 1 < reels_.size()) {
      budget_.spend(reels_[reel + 1].columns.size() * (open.size() + (2 * steps_for_lookup)));
      state_bytes_ += state_overhead_bytes + (open.size() * sizeof(char32_t));
    }
    return place->second;
  }

  const std::vector<SweptReel>& reels_;
  const ReelStepper& stepper_;
  WorkBudget& budget_;
  Credits most_;

  std::vector<OpenWins> states_;
  std::vector<std::pair<Partial, Weight>> partials_;
  tsl::robin_map<OpenWins, std::uint32_t> next_states_;
  std::vector<Move> moves_;
  OpenWins scratch_;
  std::size_t state_bytes_ = 0;
};

}  // namespace

std::optional<std::vector<SweptWindows>> sweep_reels(const std::vector<SweptReel>& reels, const ReelStepper& stepper,
                                                     WorkBudget& budget, Credits most) {
  Integer cycle = 1;
  for (const SweptReel& reel : reels) {
    std::uint64_t total = 0;
    std::ranges::for_each(reel.columns, [&](const SweptReel::Column& column) { total += column.weight; });
    cycle *= total;
  }
  return cycle.fits_ulong_p() ? Sweep<std::uint64_t>(reels, stepper, budget, most).solve()
                              : Sweep<Integer>(reels, stepper, budget, most).solve();
}

}  // namespace longrun::slot
