// A cell has a bit for each rule that it does not rule out, and a line may win if some bit is in all of its first few
// cells. Only such lines go down the tree.

#include <algorithm>
#include <map>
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

// The loops over lines and cells are short, so each turn of them takes two vectors.
constexpr std::size_t step_lanes = 2 * width;

struct Step {
  Bytes first;
  Bytes second;

  static HWY_INLINE Step at(const std::uint8_t* bytes) {
    return {hn::Load(ByteTag(), bytes), hn::Load(ByteTag(), bytes + width)};
  }
  HWY_INLINE void store_at(std::uint8_t* bytes) const {
    hn::Store(first, ByteTag(), bytes);
    hn::Store(second, ByteTag(), bytes + width);
  }
  HWY_INLINE Step operator|(const Step& other) const { return {first | other.first, second | other.second}; }
  HWY_INLINE Step operator&(const Step& other) const { return {first & other.first, second & other.second}; }
};

// The lines, as they are read from one side.
class Side {
 public:
  Side(const Faces& faces, bool from_right) : faces_(faces), from_right_(from_right), tree_(faces, from_right) {
    const Mode& mode = faces.mode;
    const bool has_patterns = mode.patterns.in_use() && !from_right;
    for (const PayRow& row : mode.pays.rows) {
      depth_ = std::max(depth_, least_count(row.by_count));
    }
    depth_ = has_patterns ? 1 : depth_;
    bytes_ = faces.groups() > 1 ? 2 : 1;
    for (std::size_t place = 0; place < depth_; ++place) {
      for (std::size_t byte = 0; byte < bytes_; ++byte) {
        tables_.push_back(faces.table([&](const Tile& tile) { return has_patterns ? 1 : bits(tile, place, byte); }));
      }
    }
    find_starts();
  }

  // Adds to what the plane has.
  void sift(const Batch& batch, Plane& may_win) {
    for (std::size_t first = 0; first < batch.count; first += step_lanes) {
      look_up_cells(batch, first);
      Step found = Step::at(&may_win[first]);
      for (const Start& start : starts_) {
        found = found | shared_bits(start);
      }
      found.store_at(&may_win[first]);
    }
  }

  void pay(Batch& batch) {
    for (std::size_t first = 0; first < batch.count; first += step_lanes) {
      look_up_cells(batch, first);
      for (Start& start : starts_) {
        const Step shared = shared_bits(start);
        store(is_set(shared.first), start.may_win, first);
        store(is_set(shared.second), start.may_win, first + width);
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
  static constexpr std::size_t usual_depth = 3;

  // The lines that share their first few cells. The first cell fills the places past those.
  struct Start {
    LinePlanes planes{};
    std::vector<LinePlanes> lines;
    LaneBits may_win{};
  };

  [[nodiscard]] std::size_t reel_at(std::size_t place) const { return from_right_ ? faces_.reels - 1 - place : place; }

  // Rules beyond the 16th share bits with earlier ones, which lets more lines through and loses none.
  [[nodiscard]] unsigned bits(const Tile& tile, std::size_t place, std::size_t byte) const {
    unsigned found = 0;
    for (std::size_t group = byte; group < faces_.groups(); group += bytes_) {
      found |= faces_.rule_bits(group, [&](std::size_t rule) {
        return place >= least_count(faces_.mode.pays.rows[rule].by_count) || faces_.counts_for(tile, rule);
      });
    }
    return found;
  }

  void find_starts() {
    std::map<LinePlanes, std::vector<LinePlanes>> by_start;
    for (const Line& path : faces_.mode.lines.paths) {
      LinePlanes line{};
      for (std::size_t place = 0; place < faces_.reels; ++place) {
        line[place] = (reel_at(place) * faces_.rows) + path[reel_at(place)];
      }
      LinePlanes start{};
      start.fill(line.front());
      std::copy_n(line.begin(), depth_, start.begin());
      by_start[start].push_back(line);
    }
    for (const auto& [planes, lines] : by_start) {
      starts_.push_back({.planes = planes, .lines = lines});
    }
  }

  HWY_INLINE void look_up_cells(const Batch& batch, std::size_t lane) {
    const std::size_t rows = faces_.rows;
    const std::size_t depth = depth_;
    const std::size_t bytes = bytes_;
    const std::size_t first_reel = from_right_ ? faces_.reels - depth : 0;
    const Plane* const window = batch.paying;
    for (std::size_t reel = first_reel; reel < first_reel + depth; ++reel) {
      for (std::size_t byte = 0; byte < bytes; ++byte) {
        const Lookup look_up(tables_[(reel_at(reel) * bytes) + byte]);
        for (std::size_t cell = reel * rows; cell < (reel + 1) * rows; ++cell) {
          const Step shown = Step::at(&window[cell][lane]);
          Step{look_up(shown.first), look_up(shown.second)}.store_at(cells_[cell][byte].data());
        }
      }
    }
  }

  [[nodiscard]] HWY_INLINE Step shared_bits(const Start& start, std::size_t byte) const {
    const auto bits_at = [&](std::size_t place) HWY_ATTR { return Step::at(cells_[start.planes[place]][byte].data()); };
    Step shared = bits_at(0) & bits_at(1) & bits_at(2);
    for (std::size_t place = usual_depth; place < depth_; ++place) {
      shared = shared & bits_at(place);
    }
    return shared;
  }

  [[nodiscard]] HWY_INLINE Step shared_bits(const Start& start) const {
    return bytes_ == 1 ? shared_bits(start, 0) : shared_bits(start, 0) | shared_bits(start, 1);
  }

  const Faces& faces_;
  bool from_right_;
  LineTree tree_;
  /// How many cells of a line can rule anything out, and how many bytes the bits take.
  std::size_t depth_ = 1;
  std::size_t bytes_ = 1;
  std::vector<FaceTable> tables_;
  std::vector<Start> starts_;
  alignas(width) std::array<std::array<std::array<std::uint8_t, step_lanes>, 2>, max_cells> cells_{};
};

class LinePayer final : public LanePayer {
 public:
  explicit LinePayer(const Faces& faces)
      : left_(faces, false), right_(faces.mode.lines.both_directions ? std::make_unique<Side>(faces, true) : nullptr) {}

  void sift(Batch& batch) override {
    std::fill_n(batch.may_win[0].begin(), batch.count, 0);
    left_.sift(batch, batch.may_win[0]);
    if (right_) {
      right_->sift(batch, batch.may_win[0]);
    }
  }

  void pay(Batch& batch) override {
    left_.pay(batch);
    if (right_) {
      right_->pay(batch);
    }
  }

 private:
  Side left_;
  std::unique_ptr<Side> right_;
};

std::unique_ptr<LanePayer> line_payer(const Faces& faces) { return std::make_unique<LinePayer>(faces); }

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

std::unique_ptr<LanePayer> make_line_payer(const Faces& faces, Isa isa) {
  return LONGRUN_LANES_FOR_ISA(isa, line_payer)(faces);
}

}  // namespace longrun::slot::lanes
#endif
