// A cell has a bit for each rule that it counts for. A rule's run goes as far as its bit is somewhere on every reel.
//
// payers.cpp reads this file once for each instruction set.

#include <algorithm>
#include <vector>

#include "games/slot/fast/lanes/payers.hpp"
#include "games/slot/fast/lanes/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {

class WaysPayer final : public Payer {
 public:
  explicit WaysPayer(const Layout& layout) : layout_(layout), rows_(layout.mode.pays.rows) {
    for (std::size_t number = 0; number < layout.groups(); ++number) {
      Group& group = groups_.emplace_back(Group{.members = layout.members(number), .first_rule = number * group_rules});
      for (std::size_t reel = 0; reel < layout.reels; ++reel) {
        group.paying[reel] =
            layout.rule_bits(number, [&](std::size_t rule) { return rows_[rule].by_count[reel + 1] > 0; });
      }
    }
    for (const PayRow& row : rows_) {
      sifted_reels_ = std::max(sifted_reels_, least_count(row.by_count));
    }
    for (const Split& split : layout.mode.splits.list) {
      times_.bytes[split.symbol] = static_cast<std::uint8_t>(std::min<std::uint32_t>(split.times, UINT8_MAX));
    }
    for (std::size_t reel = 0; (weighs_ || joins_) && reel < layout.reels; ++reel) {
      fixed_.push_back(layout.fixed_multipliers(reel));
    }
  }

  void sift(Batch& batch) override {
    const std::size_t rows = layout_.rows;
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
      Bytes found = zeros();
      for (const Group& group : groups_) {
        const Lookup look_up(group.members);
        Bytes run = each(UINT8_MAX);
        for (std::size_t reel = 0; reel < sifted_reels_; ++reel) {
          Bytes shown = zeros();
          for (const Plane& cell : std::span(batch.paying + (reel * rows), rows)) {
            shown |= look_up(load(cell, lane));
          }
          run &= shown;
          found |= run & each(group.paying[reel]);
        }
      }
      store(found, batch.may_win[0], lane);
    }
  }

  void pay(Batch& batch) override {
    std::fill_n(batch.credits, batch.count, 0);
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
      read_multipliers(batch, lane);
      for (const Group& group : groups_) {
        Bytes rules = find_runs(batch, lane, group);
        if (layout_.mode.tumble.in_use()) {
          mark(batch, lane, rules);
        }
        for (; any_set(rules); rules = rules ^ lowest_bit(rules)) {
          pay_chosen(batch, lane, group, lowest_bit(rules));
        }
      }
    }
  }

 private:
  /// A reel beyond the run has a factor of 1.
  using Factors = std::array<Stored, max_reels>;
  using Ways = std::array<std::uint64_t, width>;

  /// A run's multipliers above some level: the least, and their sum on each reel. The reel's other cells are counted.
  struct Above {
    Bytes least;
    Bytes most_in_sum;
    Factors sums;
    Factors others;
  };

  struct Group {
    ByteTable members;
    std::size_t first_rule = 0;
    /// The rules that pay for a run that ends on each reel.
    std::array<std::uint8_t, max_reels> paying{};
  };

  void read_multipliers(const Batch& batch, std::size_t lane) {
    const Lookup times(times_);
    const bool carries = layout_.carried_wilds.any();
    for (std::size_t reel = 0, rows = layout_.rows; reel < fixed_.size(); ++reel) {
      const Lookup fixed(fixed_[reel]);
      for (std::size_t cell = reel * rows; cell < (reel + 1) * rows; ++cell) {
        const Bytes symbol = load(batch.paying[cell], lane);
        Bytes multiplier = fixed(symbol);
        if (carries) {
          multiplier = hn::IfThenElse(is_zero(multiplier), load(batch.paying_values[cell], lane), multiplier);
        }
        store(multiplier, multipliers_[cell]);
        store(joins_ ? times(symbol) : hn::Max(times(symbol), multiplier), weights_[cell]);
      }
    }
  }

  // Returns the rules that win.
  Bytes find_runs(const Batch& batch, std::size_t lane, const Group& group) {
    const Lookup look_up(group.members);
    const Plane* const window = batch.paying;
    const std::size_t rows = layout_.rows;
    Bytes run = each(UINT8_MAX);
    Bytes rules = zeros();
    for (std::size_t reel = 0; reel < layout_.reels; ++reel) {
      Bytes shown = zeros();
      for (std::size_t cell = reel * rows; cell < (reel + 1) * rows; ++cell) {
        const Bytes in_run = look_up(load(window[cell], lane)) & run;
        store(in_run, in_runs_[cell]);
        shown |= in_run;
      }
      run = shown;
      rules = hn::AndNot(run, rules) | (run & each(group.paying[reel]));
    }
    return rules;
  }

  void mark(Batch& batch, std::size_t lane, Bytes rules) const {
    Plane* const won = batch.won.data();
    for (std::size_t cell = 0, cells = layout_.cells(); cell < cells; ++cell) {
      store(load(won[cell], lane) | (load(in_runs_[cell]) & rules), won[cell], lane);
    }
  }

  // Pays one rule in each lane that has one.
  void pay_chosen(Batch& batch, std::size_t lane, const Group& group, Bytes chosen) const {
    const std::size_t reels = layout_.reels;
    const std::size_t rows = layout_.rows;
    Factors all;
    Bytes length = zeros();
    Bytes most = zeros();
    for (std::size_t reel = 0; reel < reels; ++reel) {
      Bytes count = weighs_ ? zeros() : each(rows);
      for (std::size_t cell = reel * rows; cell < (reel + 1) * rows; ++cell) {
        const Flags is_out = is_zero(load(in_runs_[cell]) & chosen);
        count = weighs_ ? hn::SaturatedAdd(count, hn::IfThenZeroElse(is_out, load(weights_[cell])))
                        : count + ones_where(is_out);
      }
      length += hn::Min(count, each(1));
      most = hn::Max(most, count);
      store(hn::Max(count, each(1)), all[reel]);
    }
    Ways added;
    const Flags is_too_much = at_least(joins_ ? hn::Max(most, join(all, chosen, added)) : most, each(too_much_));
    Stored rules;
    Stored lengths;
    store(chosen, rules);
    store(length, lengths);
    const std::uint64_t for_rules = bits_of(is_too_much);
    for (const std::size_t place : lanes_where(is_set(chosen))) {
      const std::size_t rule = group.first_rule + *SetLanes{rules[place]};
      std::uint64_t ways = product(all, reels, place) + (joins_ ? added[place] : 0);
      if (((for_rules >> place) & 1U) != 0) [[unlikely]] {
        ways = batch.multiplied_ways(layout_, rows_[rule].symbol, lengths[place], lane + place);
      }
      batch.add_win(lane + place, rule, lengths[place], saturated_product(rows_[rule].by_count[lengths[place]], ways));
    }
  }

  // Finds what multipliers that do not compound add to the ways. Returns the largest byte that it has relied on.
  Bytes join(const Factors& all, Bytes chosen, Ways& added) const {
    const std::size_t reels = layout_.reels;
    const bool sums = layout_.mode.wilds.combine == Wilds::Combine::sum;
    added.fill(0);
    Bytes most = zeros();
    // Each way that has a multiplier above one level gains the step to the next.
    for (Bytes level = each(1); any_set(chosen);) {
      const Above above = find_above(level, chosen);
      most = hn::Max(most, above.most_in_sum);
      Stored steps;
      store(above.least - level, steps);
      chosen = hn::IfThenZeroElse(is_zero(above.most_in_sum), chosen);
      for (const std::size_t place : lanes_where(is_set(chosen))) {
        const std::uint64_t ways = product(all, reels, place) - product(above.others, reels, place);
        added[place] += sums ? summed(all, above.sums, reels, place) - ways : ways * steps[place];
      }
      level = above.least;
      chosen = hn::IfThenZeroElse(at_least(level, each(sums ? 0 : largest_)), chosen);
    }
    return most;
  }

  [[nodiscard]] HWY_INLINE Above find_above(Bytes level, Bytes chosen) const {
    Above above;
    above.least = each(UINT8_MAX);
    above.most_in_sum = zeros();
    for (std::size_t reel = 0, rows = layout_.rows; reel < layout_.reels; ++reel) {
      Bytes others = zeros();
      Bytes sum = zeros();
      for (std::size_t cell = reel * rows; cell < (reel + 1) * rows; ++cell) {
        const Flags is_out = is_zero(load(in_runs_[cell]) & chosen);
        const Bytes multiplier = hn::IfThenZeroElse(is_out, load(multipliers_[cell]));
        const Flags is_within = at_least(level, multiplier);
        others += hn::IfThenElseZero(hn::AndNot(is_out, is_within), load(weights_[cell]));
        sum = hn::SaturatedAdd(sum, hn::IfThenZeroElse(is_within, multiplier));
        above.least = hn::Min(above.least, multiplier | ones_where(is_within));
      }
      store(others - ones_where(is_zero(others | sum)), above.others[reel]);
      store(sum, above.sums[reel]);
      above.most_in_sum = hn::Max(above.most_in_sum, sum);
    }
    return above;
  }

  static HWY_INLINE std::uint64_t product(const Factors& factors, std::size_t reels, std::size_t place) {
    std::uint64_t ways = 1;
    for (std::size_t reel = 0; reel < reels; ++reel) {
      ways *= factors[reel][place];
    }
    return ways;
  }

  // A multiplier is in every way through its cell.
  static HWY_INLINE std::uint64_t summed(const Factors& all, const Factors& sums, std::size_t reels,
                                         std::size_t place) {
    std::uint64_t ways = 1;
    std::uint64_t total = 0;
    for (std::size_t reel = 0; reel < reels; ++reel) {
      total = (total * all[reel][place]) + (ways * sums[reel][place]);
      ways *= all[reel][place];
    }
    return total;
  }

  const Layout& layout_;
  const std::vector<PayRow>& rows_;
  std::vector<Group> groups_;
  /// A split symbol counts as several cells, and so does a wild that compounds. Other multipliers are joined.
  bool joins_ = layout_.mode.wilds.multiplies && layout_.mode.wilds.combine != Wilds::Combine::product;
  bool weighs_ = layout_.mode.splits.in_use() || (layout_.mode.wilds.multiplies && !joins_);
  ByteTable times_ = layout_.table([](Symbol /*symbol*/) { return 1U; });
  /// There is one for each reel if either is needed.
  std::vector<ByteTable> fixed_;
  std::size_t largest_ = std::min<std::size_t>(layout_.mode.wilds.largest_factor(1), UINT8_MAX);
  /// A byte from this on may have been cut short, or make a product too large, so the rules count those ways.
  std::size_t too_much_ = layout_.reels <= 7 ? UINT8_MAX : 63;
  /// Every rule's shortest paying run is within these.
  std::size_t sifted_reels_ = 0;
  /// For each cell, the rules whose runs it is in, how many cells it counts as, and its multiplier.
  std::array<Stored, max_cells> in_runs_;
  std::array<Stored, max_cells> weights_;
  std::array<Stored, max_cells> multipliers_;
};

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
