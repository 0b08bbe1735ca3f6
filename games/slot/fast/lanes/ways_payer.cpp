// A cell has a bit for each rule that it counts for. A rule's run goes as far as its bit is somewhere on every reel.

#include <algorithm>
#include <vector>

#include "games/slot/fast/lanes/lane_payer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/ways_payer.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

class WaysPayer final : public LanePayer {
 public:
  explicit WaysPayer(const Faces& faces)
      : faces_(faces),
        rows_(faces.mode.pays.rows),
        multiplies_(faces.mode.wilds.largest_factor(1) > 1),
        multiplying_(
            faces.table([&](const Tile& tile) { return faces.mode.wilds.is_wild(tile.symbol) && tile.value > 1; })) {
    for (std::size_t number = 0; number < faces.groups(); ++number) {
      Group& group = groups_.emplace_back(Group{.members = faces.members(number), .first_rule = number * group_rules});
      for (std::size_t reel = 0; reel < faces.reels; ++reel) {
        group.paying[reel] =
            faces.rule_bits(number, [&](std::size_t rule) { return rows_[rule].by_count[reel + 1] > 0; });
      }
    }
    for (const PayRow& row : rows_) {
      sifted_reels_ = std::max(sifted_reels_, least_count(row.by_count));
    }
  }

  void sift(Batch& batch) override {
    const std::size_t rows = faces_.rows;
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
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
      for (const Group& group : groups_) {
        Bytes rules = find_runs(batch, lane, group);
        if (faces_.mode.tumble.in_use()) {
          mark(batch, lane, rules);
        }
        for (; any_set(rules); rules = rules ^ lowest_bit(rules)) {
          pay_chosen(batch, lane, group, lowest_bit(rules));
        }
      }
    }
  }

 private:
  struct Group {
    FaceTable members;
    std::size_t first_rule = 0;
    /// The rules that pay for a run that ends on each reel.
    std::array<std::uint8_t, max_reels> paying{};
  };

  // Returns the rules that win.
  Bytes find_runs(const Batch& batch, std::size_t lane, const Group& group) {
    const Lookup look_up(group.members);
    const Plane* const window = batch.paying;
    const std::size_t rows = faces_.rows;
    Bytes run = each(UINT8_MAX);
    Bytes rules = zeros();
    for (std::size_t reel = 0; reel < faces_.reels; ++reel) {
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
    for (std::size_t cell = 0, cells = faces_.cells(); cell < cells; ++cell) {
      store(load(batch.won[cell], lane) | (load(in_runs_[cell]) & rules), batch.won[cell], lane);
    }
  }

  // Pays one rule in each lane that has one.
  void pay_chosen(Batch& batch, std::size_t lane, const Group& group, Bytes chosen) const {
    const std::size_t reels = faces_.reels;
    const std::size_t rows = faces_.rows;
    std::array<Stored, max_reels> factors;
    Bytes length = zeros();
    for (std::size_t reel = 0; reel < reels; ++reel) {
      Bytes count = each(rows);
      for (const Stored& cell : std::span(&in_runs_[reel * rows], rows)) {
        count += ones_where(is_zero(load(cell) & chosen));
      }
      length += hn::Min(count, each(1));
      store(hn::Max(count, each(1)), factors[reel]);
    }
    Stored rules;
    Stored lengths;
    Stored multiplied;
    store(chosen, rules);
    store(length, lengths);
    store(multiplies_ ? chosen & multiplied_rules(batch, lane) : zeros(), multiplied);
    for (const std::size_t place : lanes_where(is_set(chosen))) {
      const std::size_t rule = group.first_rule + *SetBits{rules[place]};
      std::uint64_t ways = 1;
      for (std::size_t reel = 0; reel < reels; ++reel) {
        ways *= factors[reel][place];
      }
      ways = multiplied[place] != 0 ? multiplied_ways(batch, lane + place, rule, lengths[place]) : ways;
      batch.add_win(lane + place, rule, lengths[place], saturated_product(rows_[rule].by_count[lengths[place]], ways));
    }
  }

  // The rules whose runs have a wild that multiplies.
  [[nodiscard]] Bytes multiplied_rules(const Batch& batch, std::size_t lane) const {
    const Lookup look_up(multiplying_);
    Bytes rules = zeros();
    for (std::size_t cell = 0; cell < faces_.cells(); ++cell) {
      rules |= hn::IfThenZeroElse(is_zero(look_up(load(batch.paying[cell], lane))), load(in_runs_[cell]));
    }
    return rules;
  }

  [[nodiscard]] std::uint64_t multiplied_ways(const Batch& batch, std::size_t lane, std::size_t rule,
                                              std::size_t length) const {
    WayCount count(faces_.mode.wilds, rows_[rule].symbol);
    for (std::size_t reel = 0; reel < length; ++reel) {
      std::array<Tile, max_rows> tiles;
      std::size_t found = 0;
      for (std::size_t cell = reel * faces_.rows; cell < (reel + 1) * faces_.rows; ++cell) {
        tiles[found] = faces_[batch.paying[cell][lane]];
        found += (in_runs_[cell][lane % width] >> (rule % group_rules)) & 1U;
      }
      count.extend(std::span(tiles).first(found));
    }
    return count.multiplied();
  }

  const Faces& faces_;
  const std::vector<PayRow>& rows_;
  bool multiplies_;
  FaceTable multiplying_;
  std::vector<Group> groups_;
  /// Every rule's shortest paying run is within these.
  std::size_t sifted_reels_ = 0;
  /// For each cell, the rules whose runs it is in.
  std::array<Stored, max_cells> in_runs_;
};

std::unique_ptr<LanePayer> ways_payer(const Faces& faces) { return std::make_unique<WaysPayer>(faces); }

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

std::unique_ptr<LanePayer> make_ways_payer(const Faces& faces, Isa isa) {
  return LONGRUN_LANES_FOR_ISA(isa, ways_payer)(faces);
}

}  // namespace longrun::slot::lanes
#endif
