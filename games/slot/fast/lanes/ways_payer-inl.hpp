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
  explicit WaysPayer(const Layout& layout)
      : layout_(layout), rows_(layout.mode.pays.rows), wilds_(layout.showing(layout.mode.wilds.symbols)) {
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
    splits_add_.size = layout.symbol_count;
    for (const Split& split : layout.mode.splits.list) {
      splits_add_.bytes[split.symbol] = static_cast<std::uint8_t>(split.times - 1);
      has_large_splits_ = has_large_splits_ || split.times * layout.rows > UINT8_MAX;
    }
    if (compounds_by_reel()) {
      for (const Drawn& multiplier : layout.mode.wilds.list.front().multipliers) {
        reel_multipliers_.push_back(multiplier.largest());
      }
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
  using Factors = std::array<Stored, max_reels>;

  struct Group {
    ByteTable members;
    std::size_t first_rule = 0;
    /// The rules that pay for a run that ends on each reel.
    std::array<std::uint8_t, max_reels> paying{};
  };

  // Whether the wilds' multipliers compound, and a reel's number of wilds says all about them.
  [[nodiscard]] bool compounds_by_reel() const {
    const Wilds& wilds = layout_.mode.wilds;
    const auto is_stood_for = [&](const PayRow& row) { return wilds.all_stand_for[row.symbol]; };
    return wilds.list.size() == 1 && wilds.combine == Wilds::Combine::product && layout_.carried_wilds.none() &&
           std::ranges::all_of(rows_, is_stood_for);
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
    const std::uint64_t wild_multiplier = layout_.wild_multiplier;
    const bool counts_wilds = wild_multiplier > 1 || layout_.has_varied_wilds || !reel_multipliers_.empty();
    // A reel beyond the run has a factor of 1 in both of these.
    Factors all;
    Factors natural;
    Bytes length = zeros();
    Bytes any_wilds = zeros();
    for (std::size_t reel = 0; reel < reels; ++reel) {
      Bytes count = each(rows);
      for (const Stored& cell : std::span(&in_runs_[reel * rows], rows)) {
        count += ones_where(is_zero(load(cell) & chosen));
      }
      length += hn::Min(count, each(1));
      if (layout_.mode.splits.in_use()) {
        count += added_by_splits(batch, lane, reel, chosen);
      }
      store(hn::Max(count, each(1)), all[reel]);
      if (counts_wilds) {
        const Bytes wilds = hn::IfThenZeroElse(is_zero(count), wilds_on(batch, lane, reel));
        store(hn::Max(count, each(1)) - wilds, natural[reel]);
        any_wilds |= wilds;
      }
    }
    Stored rules;
    Stored lengths;
    Stored has_wild;
    store(any_wilds, has_wild);
    store(chosen, rules);
    store(length, lengths);
    for (const std::size_t place : lanes_where(is_set(chosen))) {
      const std::size_t rule = group.first_rule + *SetLanes{rules[place]};
      std::uint64_t ways = product(all, reels, place);
      if (has_large_splits_ || (has_wild[place] != 0 && wild_multiplier == 1 && reel_multipliers_.empty())) {
        ways = batch.multiplied_ways(layout_, rows_[rule].symbol, lengths[place], lane + place);
      } else if (wild_multiplier > 1) {
        ways += (ways - product(natural, reels, place)) * (wild_multiplier - 1);
      } else if (!reel_multipliers_.empty()) {
        ways = 1;
        for (std::size_t reel = 0; reel < reels; ++reel) {
          const std::uint64_t naturals = natural[reel][place];
          ways = saturated_product(ways, naturals + ((all[reel][place] - naturals) * reel_multipliers_[reel]));
        }
      }
      batch.add_win(lane + place, rule, lengths[place], saturated_product(rows_[rule].by_count[lengths[place]], ways));
    }
  }

  static HWY_INLINE std::uint64_t product(const Factors& factors, std::size_t reels, std::size_t place) {
    std::uint64_t ways = 1;
    for (std::size_t reel = 0; reel < reels; ++reel) {
      ways *= factors[reel][place];
    }
    return ways;
  }

  [[nodiscard]] Bytes wilds_on(const Batch& batch, std::size_t lane, std::size_t reel) const {
    const Lookup is_wild(wilds_);
    Bytes count = zeros();
    for (const Plane& cell : std::span(batch.paying + (reel * layout_.rows), layout_.rows)) {
      count += is_wild(load(cell, lane));
    }
    return count;
  }

  [[nodiscard]] Bytes added_by_splits(const Batch& batch, std::size_t lane, std::size_t reel, Bytes chosen) const {
    const Lookup adds(splits_add_);
    Bytes count = zeros();
    for (std::size_t cell = reel * layout_.rows; cell < (reel + 1) * layout_.rows; ++cell) {
      count += hn::IfThenZeroElse(is_zero(load(in_runs_[cell]) & chosen), adds(load(batch.paying[cell], lane)));
    }
    return count;
  }

  const Layout& layout_;
  const std::vector<PayRow>& rows_;
  ByteTable wilds_;
  /// How many cells more than one each symbol is, and whether a reel's count may then be too large for a byte.
  ByteTable splits_add_;
  bool has_large_splits_ = false;
  std::vector<Group> groups_;
  /// It is empty unless wilds compound by reel.
  std::vector<std::uint64_t> reel_multipliers_;
  /// Every rule's shortest paying run is within these.
  std::size_t sifted_reels_ = 0;
  /// For each cell, the rules whose runs it is in.
  std::array<Stored, max_cells> in_runs_;
};

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
