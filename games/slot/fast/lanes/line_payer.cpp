// A cell has a bit for each rule that it does not rule out, and a line may win if some bit is in all of its first few
// cells. A `RunPayer` pays most windows that have such lines. In the others, those lines go down the tree.

#include <algorithm>
#include <vector>

#include "games/slot/fast/lanes/lane_payer.hpp"
#include "games/slot/fast/lanes/line_tree.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/line_payer.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

// The lines, as they are read from one side.
class Side {
 public:
  Side(const Faces& faces, bool from_right) : faces_(faces), from_right_(from_right), tree_(faces, from_right) {
    const bool has_patterns = faces.mode.patterns.in_use() && !from_right;
    sieves_.resize(faces.groups() > 1 && !has_patterns ? 2 : 1);
    for (std::size_t byte = 0; byte < sieves_.size(); ++byte) {
      for (std::size_t place = 0; place < depth_; ++place) {
        sieves_[byte][place] =
            faces.table([&](const Tile& tile) { return has_patterns ? 1 : bits(tile, place, byte); });
      }
    }
    find_starts();
  }

  // Adds to what the plane has.
  void sift(const Batch& batch, Plane& may_win) {
    for (std::size_t first = 0; first < batch.count; first += turn_lanes) {
      Turn found = turn_of_zeros();
      for (std::size_t byte = 0; byte < sieves_.size(); ++byte) {
        look_up_cells(batch, first, byte);
        for (const Start& start : starts_) {
          add_shared_bits(start, byte, found);
        }
      }
      for (std::size_t part = 0; part < turn_vectors; ++part) {
        store(load(may_win, first + (part * width)) | found[part], may_win, first + (part * width));
      }
    }
  }

  void pay(Batch& batch, const Plane& unpaid) {
    for (std::size_t first = 0; first < batch.count; first += turn_lanes) {
      for (std::size_t byte = 0; byte < sieves_.size(); ++byte) {
        look_up_cells(batch, first, byte);
      }
      for (Start& start : starts_) {
        Turn found = turn_of_zeros();
        for (std::size_t byte = 0; byte < sieves_.size(); ++byte) {
          add_shared_bits(start, byte, found);
        }
        for (std::size_t part = 0; part < turn_vectors; ++part) {
          const std::size_t lane = first + (part * width);
          store(is_set(found[part] & load(unpaid, lane)), start.may_win, lane);
        }
      }
    }
    LaneList list;
    for (const Start& start : starts_) {
      const std::span<const std::uint16_t> lanes = list_lanes(start.may_win, batch.count, list);
      for (const LinePlanes& line : std::span(start.lines).first(lanes.empty() ? 0 : start.lines.size())) {
        tree_.pay(batch, line, lanes);
      }
    }
  }

 private:
  // The sieve reads this many cells of a line, and has up to two bytes of bits for each.
  static constexpr std::size_t max_depth = 3;
  using CellBits = std::array<std::array<Stored, turn_vectors>, 2>;

  // The lines that share their first few cells. The last cell fills the places past those.
  struct Start {
    std::array<const CellBits*, max_depth> cells{};
    std::vector<LinePlanes> lines;
    LaneBits may_win{};
  };

  [[nodiscard]] std::size_t reel_at(std::size_t place) const { return from_right_ ? faces_.reels - 1 - place : place; }

  // Rules beyond the 16th share bits with earlier ones, which lets more lines through and loses none.
  [[nodiscard]] unsigned bits(const Tile& tile, std::size_t place, std::size_t byte) const {
    unsigned found = 0;
    for (std::size_t group = byte; group < faces_.groups(); group += sieves_.size()) {
      found |= faces_.rule_bits(group, [&](std::size_t rule) {
        return place >= least_count(faces_.mode.pays.rows[rule].by_count) || faces_.counts_for(tile, rule);
      });
    }
    return found;
  }

  void find_starts() {
    for (const Line& path : faces_.mode.lines.paths) {
      LinePlanes line{};
      for (std::size_t place = 0; place < faces_.reels; ++place) {
        line[place] = (reel_at(place) * faces_.rows) + path[reel_at(place)];
      }
      Start start;
      for (std::size_t place = 0; place < max_depth; ++place) {
        const std::size_t read = std::min(place, depth_ - 1);
        start.cells[place] = &cells_[read][path[reel_at(read)]];
      }
      const auto same = std::ranges::find(starts_, start.cells, &Start::cells);
      (same == starts_.end() ? starts_.emplace_back(start) : *same).lines.push_back(line);
    }
  }

  HWY_INLINE void look_up_cells(const Batch& batch, std::size_t lane, std::size_t byte) {
    const std::size_t rows = faces_.rows;
    for (std::size_t place = 0; place < depth_; ++place) {
      const Lookup look_up(sieves_[byte][place]);
      const Plane* const column = batch.paying + (reel_at(place) * rows);
      for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t part = 0; part < turn_vectors; ++part) {
          store(look_up(load(column[row], lane + (part * width))), cells_[place][row][byte][part]);
        }
      }
    }
  }

  static HWY_INLINE void add_shared_bits(const Start& start, std::size_t byte, Turn& found) {
    const auto& [first, second, third] = start.cells;
    for (std::size_t part = 0; part < turn_vectors; ++part) {
      found[part] |= load((*first)[byte][part]) & load((*second)[byte][part]) & load((*third)[byte][part]);
    }
  }

  const Faces& faces_;
  bool from_right_;
  LineTree tree_;
  std::size_t depth_ = std::min(max_depth, faces_.reels);
  /// For each byte, a table for each place in a line.
  std::vector<std::array<FaceTable, max_depth>> sieves_;
  std::vector<Start> starts_;
  std::array<std::array<CellBits, max_rows>, max_depth> cells_{};
};

class LinePayer final : public LanePayer {
 public:
  LinePayer(const Faces& faces, Isa isa)
      : runs_(make_run_payer(faces, isa)),
        left_(faces, false),
        right_(faces.mode.lines.both_directions ? std::make_unique<Side>(faces, true) : nullptr) {
    unpaid_.fill(UINT8_MAX);
  }

  void sift(Batch& batch) override {
    std::fill_n(batch.may_win[0].begin(), batch.count, 0);
    left_.sift(batch, batch.may_win[0]);
    if (right_) {
      right_->sift(batch, batch.may_win[0]);
    }
  }

  void pay(Batch& batch) override {
    if (runs_ && !runs_->pay(batch, unpaid_)) {
      return;
    }
    left_.pay(batch, unpaid_);
    if (right_) {
      right_->pay(batch, unpaid_);
    }
  }

 private:
  std::unique_ptr<RunPayer> runs_;
  Plane unpaid_;
  Side left_;
  std::unique_ptr<Side> right_;
};

std::unique_ptr<LanePayer> line_payer(const Faces& faces, Isa isa) { return std::make_unique<LinePayer>(faces, isa); }

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

std::unique_ptr<LanePayer> make_line_payer(const Faces& faces, Isa isa) {
  return LONGRUN_LANES_FOR_ISA(isa, line_payer)(faces, isa);
}

}  // namespace longrun::slot::lanes
#endif
