#include "games/slot/exact/spin_distribution.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <map>

#include "games/slot/exact/hits.hpp"
#include "games/slot/machine/classic.hpp"

namespace longrun::slot {
namespace {

// A step is about the cost of advancing one open line.
constexpr std::size_t max_steps = 3'000'000'000;
constexpr std::size_t steps_for_lookup = 12;
constexpr std::size_t max_partials = 2'000'000;
constexpr std::size_t max_state_bytes = 100'000'000;
constexpr std::size_t state_overhead_bytes = 150;

// Credits and scatters share one number, so that adding two of them adds both.
constexpr unsigned scatter_bits = 8;
constexpr std::uint64_t scatter_mask = (1U << scatter_bits) - 1;
static_assert(max_reels * max_rows <= scatter_mask);

// The windows so far that leave one state open and have banked one amount.
struct Partial {
  std::uint32_t state = 0;
  std::uint64_t banked = 0;

  auto operator<=>(const Partial&) const = default;
};

struct PartialHash {
  std::size_t operator()(const Partial& partial) const {
    const std::uint64_t mixed = (partial.banked + (std::uint64_t{partial.state} << 36U)) * 0x9e3779b97f4a7c15;
    return mixed ^ (mixed >> 32U) ^ (mixed >> 47U);
  }
};

// Scatters past this count change neither the pay nor the award.
std::uint64_t max_scatters_that_matter(const ClassicMode& mode) {
  std::size_t count = mode.reel_count() * mode.rows();
  while (count > 0 && mode.award(count) == mode.award(count - 1) &&
         mode.scatter_win(count).pay == mode.scatter_win(count - 1).pay) {
    --count;
  }
  return count;
}

template <class Weight>
class Sweep {
 public:
  Sweep(const ClassicMode& mode, const ReelStepper& stepper)
      : mode_(mode), stepper_(stepper), max_scatters_(max_scatters_that_matter(mode)), states_(1) {
    std::ranges::transform(mode.strips(), std::back_inserter(columns_),
                           [&](const Strip& strip) { return columns_of(strip, mode.rows()); });
    partials_.emplace_back(Partial{.banked = stepper.start(states_.front()) << scatter_bits}, 1);
  }

  std::optional<SpinDistribution> solve() {
    for (std::size_t reel = 0; reel < columns_.size(); ++reel) {
      if (!add_reel(reel)) {
        return std::nullopt;
      }
    }
    std::map<std::pair<std::uint64_t, std::uint32_t>, Integer> weights;
    for (const auto& [partial, weight] : partials_) {
      const std::size_t scatters = partial.banked & scatter_mask;
      const std::uint64_t credits = (partial.banked >> scatter_bits) + mode_.scatter_win(scatters).pay;
      weights[{credits * mode_.multiplier(), mode_.award(scatters)}] += as_integer(weight);
    }
    SpinDistribution distribution{.cycle = cycle_of(mode_)};
    for (const auto& [result, weight] : weights) {
      distribution.results.push_back({.credits = result.first, .award = result.second, .weight = weight});
    }
    return distribution;
  }

 private:
  using Move = std::pair<Partial, std::uint64_t>;

  static Integer as_integer(const Integer& weight) { return weight; }
  static Integer as_integer(std::uint64_t weight) { return weight; }

  bool add_reel(std::size_t reel) {
    next_states_.clear();
    state_bytes_ = 0;
    tsl::robin_map<Partial, Weight, PartialHash> next_partials;
    for (auto first = partials_.begin(); first != partials_.end();) {
      const std::uint32_t state = first->first.state;
      const auto last =
          std::find_if(first, partials_.end(), [&](const auto& entry) { return entry.first.state != state; });
      for (const auto& [move, move_weight] : moves_from(reel, states_[state])) {
        for (auto entry = first; entry != last; ++entry) {
          const std::uint64_t sum = entry->first.banked + move.banked;
          const std::uint64_t banked = (sum & ~scatter_mask) | std::min(sum & scatter_mask, max_scatters_);
          next_partials[{.state = move.state, .banked = banked}] += entry->second * move_weight;
        }
        steps_ += steps_for_lookup * static_cast<std::size_t>(last - first);
        if (steps_ > max_steps || next_partials.size() > max_partials || state_bytes_ > max_state_bytes) {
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
    for (const ReelColumn& column : columns_[reel]) {
      const std::uint64_t credits = stepper_.step(reel, open, column.symbols, scratch_);
      const Partial move{.state = state_of(reel, scratch_),
                         .banked = (credits << scatter_bits) + mode_.count_scatters(column.symbols)};
      moves_.emplace_back(move, column.weight);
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
    moves_.resize(kept + 1);
    return moves_;
  }

  // A new state is charged for the next reel at once, so that a game that is too large is given up early.
  std::uint32_t state_of(std::size_t reel, const OpenWins& open) {
    const auto [place, is_new] = next_states_.try_emplace(open, static_cast<std::uint32_t>(next_states_.size()));
    if (is_new && reel + 1 < columns_.size()) {
      steps_ += columns_[reel + 1].size() * (open.size() + (2 * steps_for_lookup));
      state_bytes_ += state_overhead_bytes + (open.size() * sizeof(char32_t));
    }
    return place->second;
  }

  ClassicMode mode_;
  const ReelStepper& stepper_;
  std::uint64_t max_scatters_;
  std::vector<std::vector<ReelColumn>> columns_;

  std::vector<OpenWins> states_;
  std::vector<std::pair<Partial, Weight>> partials_;
  tsl::robin_map<OpenWins, std::uint32_t> next_states_;
  std::vector<Move> moves_;
  OpenWins scratch_;
  std::size_t steps_ = 0;
  std::size_t state_bytes_ = 0;
};

}  // namespace

std::optional<SpinDistribution> solve_spin(const ClassicMode& mode, const ReelStepper& stepper) {
  return cycle_of(mode).fits_ulong_p() ? Sweep<std::uint64_t>(mode, stepper).solve()
                                       : Sweep<Integer>(mode, stepper).solve();
}

}  // namespace longrun::slot
