#include "games/slot/fast/lanes/scalar_payers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/passes.hpp"

namespace longrun::slot::lanes {
namespace {

// `may_win` has a bit for each line from each side, and only the lines that have theirs are read.
class ScalarLinePayer final : public Payer {
 public:
  explicit ScalarLinePayer(const Layout& layout) : layout_(layout), runs_(start_cells * layout.rows) {
    for (std::size_t place = 0; place < start_cells; ++place) {
      const ByteTable low = layout.open_runs(place, 0);
      const ByteTable high = layout.open_runs(place, 1);
      for (std::size_t symbol = 0; symbol < layout.symbol_count; ++symbol) {
        open_runs_[place][symbol] = static_cast<std::uint16_t>(low.bytes[symbol] | (high.bytes[symbol] << 8U));
      }
    }
    for (std::size_t rule = 0; rule < layout.mode.pays.rows.size(); ++rule) {
      if (const PayRow& row = layout.mode.pays.rows[rule]; !layout.mode.wilds.is_wild(row.symbol)) {
        rule_of_[row.symbol] = rule;
        std::copy_n(row.by_count.begin(), layout.reels + 1, pays_[row.symbol].begin());
      }
    }
  }

  [[nodiscard]] std::size_t sieve_planes() const override { return sides_ * side_planes_; }
  [[nodiscard]] bool pays_from_sieve() const override { return true; }

  void sift(Batch& batch) override {
    std::ranges::for_each(batch.may_win, [&](Plane& plane) { std::fill_n(plane.begin(), batch.count, 0); });
    for (std::size_t side = 0; side < sides_; ++side) {
      sift_from_side(batch, side);
    }
  }

  void pay(Batch& batch) override {
    std::fill_n(batch.credits, batch.count, 0);
    if (layout_.has_varied_wilds || layout_.multiplies_cells) {
      const unsigned any_run = layout_.multiplies_cells ? 1 : 0;
      for_each_run(batch, [&](const Run& run, std::size_t lane) {
        batch.cued_lines[run.line / plane_lines][lane] |=
            static_cast<std::uint8_t>((run.has_wild | any_run) << (run.line % plane_lines));
      });
    }
    for_each_run(batch, [&](const Run& run, std::size_t lane) { pay_run(run, batch, lane); });
  }

 private:
  struct Run {
    std::size_t line = 0;
    bool from_right = false;
    Symbol symbol = 0;
    std::size_t length = 0;
    unsigned has_wild = 0;
  };

  // It leaves out the lines that are for the rules.
  template <class Take>
  void for_each_run(const Batch& batch, Take take) const {
    LaneList list;
    for (std::size_t plane = 0; plane < batch.may_win.size(); ++plane) {
      const std::size_t group = plane % side_planes_;
      const Plane& lines = batch.may_win[plane];
      for (const std::size_t lane : passes_.list_set({&lines, 1}, batch.count, list)) {
        const unsigned left_to_rules = batch.cued_lines.empty() ? 0 : batch.cued_lines[group][lane];
        for (unsigned rest = lines[lane] & ~left_to_rules; rest != 0; rest &= rest - 1) {
          const std::size_t line = (group * plane_lines) + static_cast<std::size_t>(std::countr_zero(rest));
          take(read_run({.line = line, .from_right = plane >= side_planes_}, batch, lane), lane);
        }
      }
    }
  }

  // The loop over each line's lanes is simple enough for a compiler to make vectors of it.
  void sift_from_side(Batch& batch, std::size_t side) {
    const std::size_t count = batch.count;
    const std::size_t rows = layout_.rows;
    const std::array reels = layout_.start_reels(side == 1);
    for (std::size_t cell = 0; cell < runs_.size(); ++cell) {
      const Plane& symbols = batch.paying[(reels[cell / rows] * rows) + (cell % rows)];
      const auto& open_runs = open_runs_[cell / rows];
      PerLane<std::uint16_t>& runs = runs_[cell];
#pragma GCC unroll 4
      for (std::size_t lane = 0; lane < count; ++lane) {
        runs[lane] = open_runs[symbols[lane]];
      }
    }
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      const auto runs_at = [&](std::size_t place) { return runs_[(place * rows) + lines_[line][reels[place]]].data(); };
      const std::array runs{runs_at(0), runs_at(1), runs_at(2)};
      const auto bit = static_cast<std::uint8_t>(1U << (line % plane_lines));
      Plane& may_win = batch.may_win[(side * side_planes_) + (line / plane_lines)];
      for (std::size_t lane = 0; lane < count; ++lane) {
        may_win[lane] |= (runs[0][lane] & runs[1][lane] & runs[2][lane]) != 0 ? bit : std::uint8_t{0};
      }
    }
  }

  [[nodiscard]] std::size_t cell_of(const Run& run, std::size_t place) const {
    const std::size_t reel = run.from_right ? layout_.reels - 1 - place : place;
    return (reel * layout_.rows) + lines_[run.line][reel];
  }

  [[nodiscard, gnu::always_inline]] Run read_run(Run run, const Batch& batch, std::size_t lane) const {
    const std::size_t reels = layout_.reels;
    // Bits stand in for branches, which chance would defeat.
    std::array<Symbol, max_reels> shown{};
    unsigned wilds = 0;
    for (std::size_t place = 0; place < reels; ++place) {
      shown[place] = batch.paying[cell_of(run, place)][lane];
      wilds |= unsigned{wilds_.bytes[shown[place]]} << place;
    }
    run.symbol = shown[std::min(static_cast<std::size_t>(std::countr_one(wilds)), reels - 1)];
    unsigned matches = wilds;
    for (std::size_t place = 0; place < reels; ++place) {
      matches |= static_cast<unsigned>(shown[place] == run.symbol) << place;
    }
    run.length = static_cast<std::size_t>(std::countr_one(matches));
    run.has_wild = static_cast<unsigned>((wilds & ((1U << run.length) - 1)) != 0);
    return run;
  }

  void pay_run(const Run& run, Batch& batch, std::size_t lane) const {
    // A run that covers every reel pays only from the left.
    const Credits pay = run.from_right && run.length == layout_.reels ? 0 : pays_[run.symbol][run.length];
    batch.add_win(lane, rule_of_[run.symbol], run.length, pay * (1 + (run.has_wild * (layout_.wild_multiplier - 1))));
    for (std::size_t place = 0; !batch.won.empty() && pay > 0 && place < run.length; ++place) {
      batch.won[cell_of(run, place)][lane] = 1;
    }
  }

  const Layout& layout_;
  const Passes& passes_ = Passes::of(Isa::scalar);
  const std::vector<Line>& lines_ = layout_.mode.lines.paths;
  std::size_t sides_ = layout_.mode.lines.both_directions ? 2 : 1;
  std::size_t side_planes_ = layout_.line_planes();
  /// These are by symbol. A wild has no pays here.
  ByteTable wilds_ = layout_.showing(layout_.mode.wilds.symbols);
  std::array<std::size_t, max_symbols> rule_of_{};
  std::array<std::array<Credits, max_reels + 1>, max_symbols> pays_{};
  std::array<std::array<std::uint16_t, ByteTable::max_size>, start_cells> open_runs_{};
  /// The open runs of each cell of the first reels.
  std::vector<PerLane<std::uint16_t>> runs_;
};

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

  void find_runs(const Group& group, const Batch& batch) {
    const std::size_t count = batch.count;
    std::fill_n(going_.begin(), count, lowest_bits >> field_bits);
    std::fill_n(winning_.begin(), count, 0);
    for (std::size_t reel = 0; reel < layout_.reels; ++reel) {
      PerLane<std::uint64_t>& shown = shown_[reel];
      std::fill_n(shown.begin(), count, 0);
      for (const Plane& cell : std::span(batch.paying + (reel * layout_.rows), layout_.rows)) {
#pragma GCC unroll 4
        for (std::size_t lane = 0; lane < count; ++lane) {
          shown[lane] += group.counts[cell[lane]];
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
    std::uint64_t ways = 1;
    std::size_t length = layout_.reels;
    for (const PerLane<std::uint64_t>& shown : shown_) {
      const std::uint64_t count = (shown[lane] >> shift) & field;
      const auto is_beyond = static_cast<std::uint64_t>(count == 0);
      ways *= count + is_beyond;
      length -= is_beyond;
    }
    std::uint64_t wilds = 0;
    if (layout_.wild_multiplier > 1 || layout_.has_varied_wilds) {
      std::uint64_t natural_ways = 1;
      for (const PerLane<std::uint64_t>& shown : shown_) {
        const std::uint64_t count = (shown[lane] >> shift) & field;
        const auto is_beyond = static_cast<std::uint64_t>(count == 0);
        const std::uint64_t wilds_on_reel = (shown[lane] >> wilds_shift) & (is_beyond - 1);
        natural_ways *= count + is_beyond - wilds_on_reel;
        wilds |= wilds_on_reel;
      }
      ways += (ways - natural_ways) * (layout_.wild_multiplier - 1);
    }
    const std::size_t rule = group.first_rule + (shift / field_bits);
    if ((layout_.has_varied_wilds && wilds != 0) || layout_.mode.splits.in_use()) {
      ways = batch.multiplied_ways(layout_, rows_[rule].symbol, length, lane);
    }
    batch.add_win(lane, rule, length, saturated_product(rows_[rule].by_count[length], ways));
    for (std::size_t cell = 0; !batch.won.empty() && cell < length * layout_.rows; ++cell) {
      batch.won[cell][lane] |= static_cast<std::uint8_t>((group.counts[batch.paying[cell][lane]] >> shift) & 1U);
    }
  }

  const Layout& layout_;
  const std::vector<PayRow>& rows_ = layout_.mode.pays.rows;
  std::vector<Group> groups_;
  /// These have a group's fields: what each reel shows of each run, the runs that have not ended, and those that win.
  std::vector<PerLane<std::uint64_t>> shown_ = std::vector<PerLane<std::uint64_t>>(layout_.reels);
  PerLane<std::uint64_t> going_{};
  PerLane<std::uint64_t> winning_{};
};

}  // namespace

std::unique_ptr<Payer> make_scalar_line_payer(const Layout& layout) {
  return std::make_unique<ScalarLinePayer>(layout);
}
std::unique_ptr<Payer> make_scalar_ways_payer(const Layout& layout) {
  return std::make_unique<ScalarWaysPayer>(layout);
}

}  // namespace longrun::slot::lanes
