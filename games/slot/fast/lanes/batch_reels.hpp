#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/batch_draws.hpp"

namespace longrun::slot::lanes {

/// A mode's strips, the draws that place them, and the symbols that they put in a batch's cells.
class BatchReels {
 public:
  /// It gives the batch the planes that the reels need.
  BatchReels(const Layout& layout, const Passes& passes, Batch& batch, BatchDraws& draws);

  /// Whether there is one set of strips, each so short that a byte is its stop and half a byte is a symbol.
  [[nodiscard]] bool are_short() const { return are_short_; }

  /// Draws the set of reels, their stops and the top row's.
  void draw_stops();
  /// Takes the stops that the spins are given, on the first set of reels.
  void take_stops();
  void draw_heights_and_mystery();

  void fill();
  void tumble();

  [[nodiscard]] const Track& track(std::size_t reel) const { return strips_.tracks[reel]; }
  [[nodiscard]] std::size_t set_of(std::size_t spin) const { return set_.is_fixed() ? set_.value_of(0) : sets_[spin]; }
  /// These two are for first windows, before any lane has moved.
  [[nodiscard]] std::uint32_t stop(std::size_t reel, std::size_t lane) const {
    return are_short_ ? batch_.stops[reel][lane] : batch_.tops[reel][lane] - first_tops_[reel][set_of(lane)];
  }
  void set_stop(std::size_t reel, std::size_t lane, std::uint32_t stop) {
    set_top(reel, lane, first_tops_[reel][set_of(lane)] + stop);
  }

 private:
  void add_reels();
  void add_top_row();
  /// Returns the top of a track that stops at the strip's first stop.
  std::uint32_t add_strip(const Strip& strip, const Track& track);

  void set_top(std::size_t track, std::size_t lane, std::uint32_t top);
  void draw_refill_stops();
  void draw_whole_windows();
  /// Draws as many of each reel's first cells as `counts` says.
  void draw_cells(std::span<const Plane> counts, bool are_refills);
  /// The lanes that have more `rows` to draw move to the front. It returns how many those are.
  std::size_t draw_row(std::size_t reel, std::size_t row, bool are_refills, const Plane& rows,
                       std::span<std::uint16_t> lanes);

  const Layout& layout_;
  const Mode& mode_ = layout_.mode;
  const Passes& passes_;
  Batch& batch_;
  BatchDraws& draws_;
  bool are_short_;
  Strips strips_;
  Choice set_{mode_.reels.choice};
  Words sets_{};
  /// By track and then by set: the top at its first stop, and the choice of its top, or of an independent cell's
  /// symbol.
  std::vector<std::vector<std::uint32_t>> first_tops_;
  std::vector<std::vector<Choice>> tops_;
  /// The same choice for each reel's refills.
  std::vector<Choice> refills_;
  /// It is empty unless heights are drawn.
  std::vector<Choice> heights_;
  Choice revealed_{mode_.mystery.reveals};
};

}  // namespace longrun::slot::lanes
