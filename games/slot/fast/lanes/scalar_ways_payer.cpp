#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/payers.hpp"

namespace longrun::slot::lanes {
namespace {

// Returns the multiplier that all the wilds have, unless they add up or their product may be too large, and else 0.
std::uint32_t shared_on_ways(const Layout& layout) {
  const Wilds& wilds = layout.mode.wilds;
  const std::uint32_t shared = shared_multiplier(wilds);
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
    }
    list_factors();
    blank_.fill(no_symbol);
  }

  void sift(Batch& batch) override {
    Plane& may_win = batch.may_win[0];
    std::fill_n(may_win.begin(), batch.count, 0);
    for (const Group& group : groups_) {
      find_runs(group, batch);
      for (std::size_t lane = 0, count = batch.count; lane < count; ++lane) {
        may_win[lane] |= static_cast<std::uint8_t>(winning_[lane] != 0);
      }
    }
  }

  // Each sweep pays one run in every lane that has one left, so that no branch depends on chance.
  void pay(Batch& batch) override {
    std::fill_n(batch.credits, batch.count, 0);
    for (const Group& group : groups_) {
      find_runs(group, batch);
      LaneList lanes;
      std::iota(lanes.begin(), lanes.begin() + batch.count, std::uint16_t{0});
      for (std::span open = winners_among({lanes.data(), batch.count}); !open.empty(); open = winners_among(open)) {
        for (const std::size_t lane : open) {
          pay_run(group, static_cast<std::size_t>(std::countr_zero(winning_[lane])), batch, lane);
          winning_[lane] &= winning_[lane] - 1;
        }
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
    /// The rules that pay for a run that ends on each reel.
    std::array<std::uint64_t, max_reels> paying{};
  };

  // What a reel does to a run. One that is beyond the run does nothing.
  struct Factors {
    std::uint32_t all = 1;
    std::uint8_t natural = 1;
    std::uint8_t reels = 0;
  };

  void list_factors() {
    const Wilds& wilds = layout_.mode.wilds;
    const std::uint32_t shared = shared_on_ways(layout_);
    const std::uint32_t compounding = wilds.combine == Wilds::Combine::product ? std::max(shared, 1U) : 1;
    once_ = std::max(shared, 1U) / compounding;
    if (shared > 0 && !layout_.mode.splits.in_use()) {
      is_counted_ = wilds.multiplies ? wilds.all_stand_for : ~SymbolSet();
    }
    for (std::uint32_t on_reel = 0; on_reel <= max_rows; ++on_reel) {
      for (std::uint32_t count = 1; count <= max_rows; ++count) {
        const std::uint32_t in_run = std::min(on_reel, count);
        factors_[on_reel][count] = {.all = count + (in_run * (compounding - 1)),
                                    .natural = static_cast<std::uint8_t>(count - in_run),
                                    .reels = 1};
      }
    }
  }

  void find_runs(const Group& group, const Batch& batch) {
    const std::size_t count = batch.count;
    std::fill_n(going_.begin(), count, lowest_bits >> field_bits);
    std::fill_n(winning_.begin(), count, 0);
    for (std::size_t reel = 0; reel < layout_.reels; ++reel) {
      PerLane<std::uint64_t>& shown = shown_[reel];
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
      const std::uint64_t paying = group.paying[reel];
      for (std::size_t lane = 0; lane < count; ++lane) {
        const std::uint64_t folded = shown[lane] | (shown[lane] >> 2U);
        const std::uint64_t going = going_[lane] &= folded | (folded >> 1U);
        shown[lane] &= (going * field) | (field << wilds_shift);
        winning_[lane] = (winning_[lane] & ~going) | (going & paying);
      }
    }
  }

  [[nodiscard]] std::span<std::uint16_t> winners_among(std::span<std::uint16_t> lanes) const {
    std::size_t kept = 0;
    for (const std::uint16_t lane : lanes) {
      lanes[kept] = lane;
      kept += winning_[lane] != 0 ? 1U : 0U;
    }
    return lanes.first(kept);
  }

  void pay_run(const Group& group, std::size_t shift, Batch& batch, std::size_t lane) const {
    const std::size_t rule = group.first_rule + (shift / field_bits);
    const Symbol symbol = rows_[rule].symbol;
    std::uint64_t all = 1;
    std::uint64_t natural = 1;
    std::size_t length = 0;
    for (const PerLane<std::uint64_t>& shown : shown_) {
      const Factors& factors = factors_[shown[lane] >> wilds_shift][(shown[lane] >> shift) & field];
      all *= factors.all;
      natural *= factors.natural;
      length += factors.reels;
    }
    std::uint64_t ways = natural + ((all - natural) * once_);
    if (!is_counted_[symbol] && (all != natural || layout_.mode.splits.in_use())) [[unlikely]] {
      ways = batch.multiplied_ways(layout_, symbol, length, lane);
    }
    batch.add_win(lane, rule, length, saturated_product(rows_[rule].by_count[length], ways));
    for (std::size_t cell = 0; !batch.won.empty() && cell < length * layout_.rows; ++cell) {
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
  std::vector<Group> groups_;
  /// These have a group's fields: what each reel shows of each run, the runs that have not ended, and those that win.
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
