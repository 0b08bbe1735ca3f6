// The sieve looks at eight symbols at once, with a byte for each cell and a bit for each symbol. Paying takes one
// symbol in each lane, with a byte for each reel and a bit for each row, and floods its clusters from their seeds. A
// window that is too tall for that is turned on its side, which changes no cluster.
//
// payers.cpp reads this file once for each instruction set.

#include <hwy/cache_control.h>

#include <algorithm>
#include <vector>

#include "games/slot/fast/lanes/payers.hpp"
#include "games/slot/fast/lanes/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {

// Both kinds of grid have a border of zeros, so that every place has four neighbours.
struct ByCell {
  using Grid = std::array<Stored, ((max_rows + 2) * (max_rows + 1)) + 1>;
  static HWY_INLINE Bytes above(const Stored* place) { return load(place[-1]); }
  static HWY_INLINE Bytes below(const Stored* place) { return load(place[1]); }
};

struct ByReel {
  using Grid = std::array<Stored, max_rows + 2>;
  static HWY_INLINE Bytes above(const Stored* place) { return load(*place) + load(*place); }
  static HWY_INLINE Bytes below(const Stored* place) { return hn::ShiftRight<1>(load(*place)); }
};

// Where at least so many of a place's neighbours are set.
struct Neighbours {
  Bytes one;
  Bytes two;
  Bytes three;
  Bytes four;
};

template <class Grids>
HWY_INLINE Neighbours neighbours_of(const Stored* place, std::size_t stride) {
  const Bytes above = Grids::above(place);
  const Bytes below = Grids::below(place);
  const Bytes left = load(*(place - stride));
  const Bytes right = load(*(place + stride));
  const Bytes both_axes = (above | below) & (left | right);
  const Bytes a_whole_axis = (above & below) | (left & right);
  return {above | below | left | right, both_axes | a_whole_axis, both_axes & a_whole_axis,
          above & below & left & right};
}

// Finds cells of which every cluster of `least` or more has one. From five on, no smaller cluster has any. Call a cell
// with two neighbours a link. A cluster of five has a cell with four neighbours, or one with three next to a link, or a
// link between two links. So has a square of four, unless the plain corners at its top do not count as links.
template <class Grids>
struct Seeds {
  typename Grids::Grid members{};
  typename Grids::Grid links{};
  typename Grids::Grid forks{};
  typename Grids::Grid seeds{};

  // `stride` is the distance from one reel to the next. Returns all the seeds' bits together.
  HWY_INLINE Bytes find(std::size_t reels, std::size_t stride, std::size_t least) {
    const std::size_t end = (reels + 1) * stride;
    Bytes found = zeros();
    if (least < 5) {
      for (std::size_t place = stride; place < end; ++place) {
        const Bytes seed =
            load(members[place]) & (least < 3 ? each(UINT8_MAX) : neighbours_of<Grids>(&members[place], stride).two);
        store(seed, seeds[place]);
        found |= seed;
      }
      return found;
    }
    for (std::size_t place = stride; place < end; ++place) {
      const Stored* const member = &members[place];
      const Neighbours around = neighbours_of<Grids>(member, stride);
      const Bytes tops_square = Grids::below(member) & ((load(*(member - stride)) & Grids::below(member - stride)) |
                                                        (load(*(member + stride)) & Grids::below(member + stride)));
      const Bytes own = load(*member);
      store(own & (hn::AndNot(tops_square, around.two) | around.three), links[place]);
      store(own & around.three, forks[place]);
      store(own & around.four, seeds[place]);
    }
    for (std::size_t place = stride; place < end; ++place) {
      const Neighbours around = neighbours_of<Grids>(&links[place], stride);
      const Bytes seed = load(seeds[place]) | (load(forks[place]) & around.one) | (load(links[place]) & around.two);
      store(seed, seeds[place]);
      found |= seed;
    }
    return found;
  }
};

class ClusterPayer final : public Payer {
 public:
  explicit ClusterPayer(const Layout& layout)
      : layout_(layout), rows_(layout.mode.pays.rows), wild_symbols_(layout.showing(layout.mode.wilds.symbols)) {
    if (height_ > max_flooded_side) {
      std::swap(columns_, height_);
      std::swap(column_step_, row_step_);
    }
    for (std::size_t group = 0; group < layout.groups(); ++group) {
      members_.push_back(layout.members(group));
    }
    for (const PayRow& row : rows_) {
      least_ = std::min(least_, least_count(row.by_count));
    }
  }

  [[nodiscard]] bool pays_from_sieve() const override { return true; }
  [[nodiscard]] std::size_t sieve_planes() const override { return members_.size(); }

  void sift(Batch& batch) override {
    for (std::size_t lane = 0; lane < batch.count; lane += width) {
      for (std::size_t group = 0; group < members_.size(); ++group) {
        look_up_cells(batch, lane, members_[group]);
        store(cells_.find(columns_, height_ + 1, least_), batch.may_win[group], lane);
      }
    }
  }

  void pay(Batch& batch) override {
    std::fill_n(batch.credits, batch.count, 0);
    for (std::size_t lane = 0; height_ <= max_flooded_side && lane < batch.count; lane += width) {
      won_ = {};
      if (layout_.multiplies_cells && (batch.tumbles > 0 || layout_.mode.cell_multipliers.keeps)) {
        prefetch_grids(batch, lane);
      }
      if (layout_.mode.wilds.in_use()) {
        look_up_cells(batch, lane, wild_symbols_);
        gather_rows(each(1), wilds_);
      }
      for (std::size_t group = 0; group < members_.size(); ++group) {
        look_up_cells(batch, lane, members_[group]);
        for (Bytes rules = load(batch.may_win[group], lane); any_set(rules); rules = rules ^ lowest_bit(rules)) {
          pay_chosen(batch, lane, group, lowest_bit(rules));
        }
      }
      if (layout_.mode.tumble.in_use()) {
        mark(batch, lane);
      }
    }
  }

 private:
  // A batch's grids are more than the nearer caches hold, so they are fetched while the clusters are flooded.
  HWY_INLINE void prefetch_grids(Batch& batch, std::size_t first) const {
    for (std::size_t lane = first; lane < std::min(first + width, batch.count); ++lane) {
      const auto* const grid = reinterpret_cast<const char*>(&batch.grid_of(layout_, lane));
      for (std::size_t byte = 0; byte < sizeof(MultiplierGrid) * columns_ / max_reels; byte += 64) {
        hwy::Prefetch(grid + byte);
      }
    }
  }

  void look_up_cells(const Batch& batch, std::size_t lane, const ByteTable& table) {
    const Lookup look_up(table);
    const Plane* const window = batch.paying;
    const std::size_t step = row_step_;
    for (std::size_t reel = 1, reels = columns_, rows = height_; reel <= reels; ++reel) {
      std::size_t cell = (reel - 1) * column_step_;
      for (Stored& member : std::span(&cells_.members[reel * (rows + 1)], rows)) {
        store(look_up(load(window[cell], lane)), member);
        cell += step;
      }
    }
  }

  // Turns one bit of each cell into a bit for each row.
  void gather_rows(Bytes bit, ByReel::Grid& grid) const {
    for (std::size_t reel = 1, reels = columns_, rows = height_; reel <= reels; ++reel) {
      const Stored* const column = &cells_.members[reel * (rows + 1)];
      Bytes found = zeros();
      for (std::size_t row = rows; row-- > 0;) {
        found = found + found + ones_where(is_zero(load(column[row]) & bit));
      }
      store(found + each((1U << rows) - 1), grid[reel]);
    }
  }

  // Pays every cluster of one rule in each lane that has one.
  void pay_chosen(Batch& batch, std::size_t lane, std::size_t group, Bytes chosen) {
    const std::size_t reels = columns_;
    Stored rules;
    store(chosen, rules);
    gather_rows(chosen, reels_.members);
    for (Bytes seeds = reels_.find(reels, 1, least_); any_set(seeds);) {
      flood_first_seed();
      seeds = zeros();
      Bytes size = zeros();
      Bytes naturals = zeros();
      Bytes wilds = zeros();
      for (std::size_t reel = 1; reel <= reels; ++reel) {
        const Bytes cluster = load(cluster_[reel]);
        const Bytes left = hn::AndNot(cluster, load(reels_.seeds[reel]));
        store(left, reels_.seeds[reel]);
        seeds |= left;
        size += hn::PopulationCount(cluster);
        naturals |= hn::AndNot(load(wilds_[reel]), cluster);
        wilds |= load(wilds_[reel]) & cluster;
      }
      Stored multiplies;
      store(layout_.has_varied_wilds ? wilds : zeros(), multiplies);
      Stored sizes;
      store(hn::IfThenZeroElse(is_zero(naturals), size), sizes);
      for (const std::size_t place : lanes_where(is_set(naturals))) {
        const std::size_t rule = (group * group_rules) + *SetLanes{rules[place]};
        if (Credits pay = rows_[rule].by_count[sizes[place]]; pay > 0) {
          pay = multiplies[place] == 0 ? pay : saturated_product(pay, wild_factor(batch, lane, place));
          if (layout_.multiplies_cells) {
            pay = saturated_product(pay, batch.win_on_cells(layout_, lane + place, cluster_cells(place)));
          }
          batch.add_win(lane + place, rule, sizes[place], pay);
        } else {
          sizes[place] = 0;
        }
      }
      const Flags is_unpaid = is_zero(load(sizes));
      for (std::size_t reel = 1; reel <= reels; ++reel) {
        store(load(won_[reel]) | hn::IfThenZeroElse(is_unpaid, load(cluster_[reel])), won_[reel]);
      }
    }
  }

  [[nodiscard]] Cells cluster_cells(std::size_t place) const {
    Uint128 cells = 0;
    if (row_step_ == 1) {
      // Five reels fit a word, which shifts more quickly than two.
      constexpr std::size_t word_reels = 64 / max_rows;
      static_assert(max_reels <= 2 * word_reels);
      std::array<std::uint64_t, 2> words{};
      for (std::size_t reel = 0; reel < max_reels; ++reel) {
        words[reel / word_reels] |= std::uint64_t{cluster_[reel + 1][place]} << (max_rows * (reel % word_reels));
      }
      cells = (Uint128{words[1]} << (max_rows * word_reels)) | words[0];
    }
    for (std::size_t row = 0; row_step_ != 1 && row < columns_; ++row) {
      for (const std::size_t reel : SetLanes{cluster_[row + 1][place]}) {
        cells |= Uint128{1} << cell_at(reel, row);
      }
    }
    return Cells(cells);
  }

  // What the wilds of one lane's cluster multiply it by.
  [[nodiscard]] std::uint64_t wild_factor(const Batch& batch, std::size_t lane, std::size_t place) const {
    const bool is_turned = row_step_ != 1;
    std::uint64_t joined = 0;
    for (std::size_t column = 0; column < columns_; ++column) {
      for (const std::size_t bit : SetLanes{std::uint64_t{cluster_[column + 1][place]} & wilds_[column + 1][place]}) {
        const Tile wild = batch.tile(layout_, is_turned ? bit : column, is_turned ? column : bit, lane + place);
        joined = layout_.mode.wilds.join(joined, wild.value);
      }
    }
    return Wilds::factor(joined);
  }

  void flood_first_seed() {
    const std::size_t reels = columns_;
    Bytes earlier = zeros();
    for (std::size_t reel = 1; reel <= reels; ++reel) {
      const Bytes seeds = load(reels_.seeds[reel]);
      store(hn::IfThenElseZero(is_zero(earlier), lowest_bit(seeds)), cluster_[reel]);
      earlier |= seeds;
    }
    for (Bytes added = earlier; any_set(added);) {
      added = zeros();
      Bytes left = zeros();
      for (std::size_t reel = 1; reel <= reels; ++reel) {
        const Bytes members = load(reels_.members[reel]);
        const Bytes before = load(cluster_[reel]);
        // The first seed is near the cluster's left, so the next reel takes these cells in the same sweep.
        const Bytes reached = (before | load(cluster_[reel + 1]) | ByReel::below(&cluster_[reel]) | left) & members;
        // A carry runs down the members that are below a cell.
        left = hn::AndNot(members + reached, members) | reached;
        store(left, cluster_[reel]);
        added |= left ^ before;
      }
    }
  }

  void mark(Batch& batch, std::size_t lane) const {
    for (std::size_t reel = 0, reels = columns_, rows = height_; reel < reels; ++reel) {
      const Bytes won = load(won_[reel + 1]);
      Bytes row = each(1);
      Plane* const top = &batch.won[reel * column_step_];
      for (std::size_t cell = 0, step = row_step_; cell < rows * step; cell += step) {
        store(won & row, top[cell], lane);
        row += row;
      }
    }
  }

  const Layout& layout_;
  const std::vector<PayRow>& rows_;
  ByteTable wild_symbols_;
  /// The window as it is flooded, and how many planes apart its cells are.
  std::size_t columns_ = layout_.reels;
  std::size_t height_ = layout_.rows;
  std::size_t column_step_ = layout_.rows;
  std::size_t row_step_ = 1;
  std::vector<ByteTable> members_;
  std::size_t least_ = max_cells;
  Seeds<ByCell> cells_;
  Seeds<ByReel> reels_;
  ByReel::Grid wilds_{};
  ByReel::Grid cluster_{};
  ByReel::Grid won_{};
};

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
