#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/payers.hpp"

namespace longrun::slot::lanes {
namespace {

// Returns the multiplier that all the wilds have, unless they add up or their product may be too large, and else 0.
std::uint32_t shared_on_ways(const Layout& layout) {
  const Wilds& wilds = layout.mode.wilds;
  const std::uint32_t shared = wilds.shared_multiplier;
  const bool fits = 2 * std::pow(static_cast<double>(layout.rows * shared), static_cast<double>(layout.reels)) <
                    static_cast<double>(max_round_win);
  return wilds.combine == Wilds::Combine::largest || (wilds.combine == Wilds::Combine::product && fits) ? shared : 0;
}

// A word has a field of four bits for each of 15 rules, and a last one for the wilds. One sum counts a reel for them
// all.
class ScalarWaysPayer final : public Payer {
 public:
  explicit ScalarWaysPayer(const Layout& layout)
      : layout_(layout), groups_((rows_.size() + word_rules - 1) / word_rules) {
    for (std::size_t rule = 0; rule < rows_.size(); ++rule) {
      Group& group = groups_[rule / word_rules];
      group.first_rule = rule - (rule % word_rules);
      const std::uint64_t one = std::uint64_t{1} << (field_bits * (rule % word_rules));
      for (std::size_t symbol = 0; symbol < layout.symbol_count; ++symbol) {
        group.counts[symbol] |= layout.counting_for(rule)[symbol] ? one : 0;
        group.counts[symbol] |= layout.mode.wilds.symbols[symbol] ? std::uint64_t{1} << wilds_shift : 0;
      }
      for (std::size_t reel = 0; reel < layout.reels; ++reel) {
        group.paying[reel] |= rows_[rule].by_count[reel + 1] > 0 ? one : 0;
      }
      sifted_reels_ = std::clamp(least_count(rows_[rule].by_count), sifted_reels_, layout.reels);
    }
    std::ranges::for_each(groups_, [&](Group& group) { list_counts_by_stop(group); });
    list_factors();
    blank_.fill(no_symbol);
  }

  void sift(Batch& batch) override {
    Plane& may_win = batch.may_win[0];
    std::fill_n(may_win.begin(), batch.count, 0);
    for (const Group& group : groups_) {
      find_runs(group, sifted_reels_, batch);
      for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
        may_win[lane] |= static_cast<std::uint8_t>(winning_[lane] != 0);
      }
    }
  }

  // Each sweep pays one run in every lane that has one left, so that no branch depends on chance.
  void pay(Batch& batch) override {
    std::fill_n(batch.credits, batch.count, 0);
    for (const Group& group : groups_) {
      find_runs(group, layout_.reels, batch);
      LaneList lanes;
      std::size_t open = 0;
      for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
        lanes[open] = static_cast<std::uint16_t>(lane);
        open += (winning_[lane] != 0 ? 1U : 0U) & (batch.cued[lane] == 0 ? 1U : 0U);
      }
      while (open > 0) {
        open = pay_runs(group, std::span(lanes).first(open), batch);
      }
    }
  }

 private:
  static constexpr std::size_t field_bits = 4;
  static constexpr std::uint64_t field = 15;
  static constexpr std::size_t word_rules = 15;
  static constexpr std::size_t wilds_shift = field_bits * word_rules;
  static constexpr std::uint64_t lowest_bits = UINT64_MAX / field;
  static_assert(max_rows <= field);

  struct Group {
    std::size_t first_rule = 0;
    std::array<std::uint64_t, ByteTable::max_size> counts{};
    /// The sum of those for each reel and stop, if that is what a first window shows.
    std::vector<std::array<std::uint64_t, ByteTable::max_size>> by_stop;
    /// The rules that pay for a run that ends on each reel.
    std::array<std::uint64_t, max_reels> paying{};
  };

  // What a reel does to a run. One that is beyond the run does nothing.
  struct Factors {
    std::uint32_t all = 1;
    std::uint8_t natural = 1;
    std::uint8_t reels = 0;
    /// The bits of the next reel's count that the run reads.
    std::uint8_t next_mask = 0;
  };

  struct Run {
    std::uint64_t all = 1;
    std::uint64_t natural = 1;
    std::size_t length = 0;
  };

  void list_counts_by_stop(Group& group) const {
    for (std::size_t reel = 0; layout_.shows_strips() && reel < layout_.reels; ++reel) {
      const Strip& strip = layout_.mode.reels.sets.front()[reel];
      auto& sums = group.by_stop.emplace_back();
      for (std::size_t stop = 0; stop < std::min(strip.size(), sums.size()); ++stop) {
        for (const Symbol symbol : strip.view_from(stop).first(layout_.rows)) {
          sums[stop] += group.counts[symbol];
        }
      }
    }
  }

  void list_factors() {
    const Wilds& wilds = layout_.mode.wilds;
    const std::uint32_t shared = shared_on_ways(layout_);
    const std::uint32_t compounding = wilds.combine == Wilds::Combine::product ? std::max(shared, 1U) : 1;
    once_ = std::max(shared, 1U) / compounding;
    if (shared > 0 && !layout_.mode.splits.in_use()) {
      is_counted_ = wilds.multiplies ? wilds.all_stand_for : ~SymbolSet();
    }
    WinBound bound;
    Ways::bound(bound, layout_.mode);
    is_plain_ = bound.symbol_wins <= max_round_win && !layout_.mode.tumble.in_use() &&
                std::ranges::all_of(rows_, [&](const PayRow& row) { return is_counted_[row.symbol]; });
    for (std::uint32_t on_reel = 0; on_reel <= max_rows; ++on_reel) {
      for (std::uint32_t count = 1; count <= max_rows; ++count) {
        const std::uint32_t in_run = std::min(on_reel, count);
        factors_[on_reel][count] = {.all = count + (in_run * (compounding - 1)),
                                    .natural = static_cast<std::uint8_t>(count - in_run),
                                    .reels = 1,
                                    .next_mask = field};
      }
    }
  }

  // Counts the first reels, and finds the runs that are long enough to pay.
  void find_runs(const Group& group, std::size_t reels, const Batch& batch) {
    const std::size_t count = batch.count;
    std::fill_n(going_.begin(), count, lowest_bits >> field_bits);
    std::fill_n(winning_.begin(), count, 0);
    for (std::size_t reel = 0; reel < reels; ++reel) {
      count_reel(group, reel, batch);
      const PerLane<std::uint64_t>& shown = shown_[reel];
      const std::uint64_t paying = group.paying[reel];
      for (std::size_t lane = 0; reel < sifted_reels_ && lane < count; ++lane) {
        const std::uint64_t folded = shown[lane] | (shown[lane] >> 2U);
        winning_[lane] |= paying & (going_[lane] &= folded | (folded >> 1U));
      }
    }
  }

  void count_reel(const Group& group, std::size_t reel, const Batch& batch) {
    const std::size_t count = batch.count;
    PerLane<std::uint64_t>& shown = shown_[reel];
    if (batch.tumbles == 0 && !group.by_stop.empty() && !batch.stops.empty()) {
      const std::uint64_t* const sums = group.by_stop[reel].data();
      const Plane& stops = batch.stops[reel];
#pragma GCC unroll 4
      for (std::size_t lane = 0; lane < count; ++lane) {
        shown[lane] = sums[stops[lane]];
      }
      return;
    }
    std::fill_n(shown.begin(), count, 0);
    const std::span column(batch.paying + (reel * layout_.rows), layout_.rows);
    // Three rows at a time take a third of the stores.
    for (std::size_t top = 0; top < column.size(); top += 3) {
      const auto cell = [&](std::size_t row) { return (row < column.size() ? column[row] : blank_).data(); };
      const std::array cells{cell(top), cell(top + 1), cell(top + 2)};
      for (std::size_t lane = 0; lane < count; ++lane) {
        shown[lane] += group.counts[cells[0][lane]] + group.counts[cells[1][lane]] + group.counts[cells[2][lane]];
      }
    }
  }

  // Pays the first of each lane's runs. The lanes that have more move to the front, and it returns how many those are.
  template <std::size_t reels = 1>
  std::size_t pay_runs(const Group& group, std::span<std::uint16_t> lanes, Batch& batch) {
    if constexpr (reels < max_reels) {
      if (layout_.reels != reels) {
        return pay_runs<reels + 1>(group, lanes, batch);
      }
    }
    const PerLane<std::uint64_t>* const shown = shown_.data();
    const PayRow* const rows = &rows_[group.first_rule];
    Credits* const credits = batch.credits;
    const bool is_plain = is_plain_ && batch.wins == nullptr;
    std::size_t open = 0;
    for (const std::uint16_t lane : lanes) {
      const auto shift = static_cast<std::size_t>(std::countr_zero(winning_[lane]));
      lanes[open] = lane;
      open += (winning_[lane] &= winning_[lane] - 1) != 0 ? 1U : 0U;
      Run run;
      for (std::uint64_t reel = 0, mask = field; reel < reels; ++reel) {
        const std::uint64_t counts = shown[reel][lane];
        const Factors& factors = factors_[counts >> wilds_shift][(counts >> shift) & mask];
        run = {run.all * factors.all, run.natural * factors.natural, run.length + factors.reels};
        mask = factors.next_mask;
      }
      if (is_plain) {
        credits[lane] += rows[shift / field_bits].by_count[run.length] * ways_of(run);
      } else {
        pay_run(group, shift, run, batch, lane);
      }
    }
    return open;
  }

  [[nodiscard]] std::uint64_t ways_of(Run run) const { return run.natural + ((run.all - run.natural) * once_); }

  [[gnu::noinline]] void pay_run(const Group& group, std::size_t shift, Run run, Batch& batch, std::size_t lane) const {
    const std::size_t rule = group.first_rule + (shift / field_bits);
    const Symbol symbol = rows_[rule].symbol;
    if (rows_[rule].by_count[run.length] == 0) {
      return;
    }
    const bool is_known = is_counted_[symbol] || (run.all == run.natural && !layout_.mode.splits.in_use());
    const std::uint64_t ways = is_known ? ways_of(run) : batch.multiplied_ways(layout_, symbol, run.length, lane);
    batch.add_win(lane, rule, run.length, saturated_product(rows_[rule].by_count[run.length], ways));
    for (std::size_t cell = 0; !batch.won.empty() && cell < run.length * layout_.rows; ++cell) {
      batch.won[cell][lane] |= static_cast<std::uint8_t>((group.counts[batch.paying[cell][lane]] >> shift) & 1U);
    }
  }

  const Layout& layout_;
  const std::vector<PayRow>& rows_ = layout_.mode.pays.rows;
  /// By a reel's wilds, and then by its cells in the run.
  std::array<std::array<Factors, field + 1>, field + 1> factors_;
  /// The multiplier of a way with any wild, unless the factors have compounded it.
  std::uint64_t once_ = 1;
  /// The symbols for which those say all.
  SymbolSet is_counted_;
  /// Whether they are all that pay, no cells need marks, and no sum can overflow.
  bool is_plain_ = false;
  /// Every rule's shortest paying run is within these.
  std::size_t sifted_reels_ = 0;
  std::vector<Group> groups_;
  /// These have a group's fields: what each reel shows, the runs that have not ended, and those that may win.
  std::vector<PerLane<std::uint64_t>> shown_ = std::vector<PerLane<std::uint64_t>>(layout_.reels);
  Plane blank_;
  PerLane<std::uint64_t> going_{};
  PerLane<std::uint64_t> winning_{};
};

}  // namespace

std::unique_ptr<Payer> make_scalar_ways_payer(const Layout& layout) {
  return std::make_unique<ScalarWaysPayer>(layout);
}

}  // namespace longrun::slot::lanes
