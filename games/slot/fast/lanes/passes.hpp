#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/batch.hpp"
#include "games/slot/play/philox.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot::lanes {

/// One output of Philox for each spin.
using Layer = std::array<Words, 4>;

/// The draws that a layer is for.
struct LayerPlaces {
  std::size_t count = 0;
  /// As in `BatchSpins`.
  std::optional<std::uint32_t> first_paid_round;
  const std::uint32_t* rounds = nullptr;
  const std::uint32_t* steps = nullptr;
  /// It is null if they are all of one group.
  const std::uint32_t* groups = nullptr;
};

/// Cells that fill from one strip and fall one way: a reel from its top, or the top row from its right.
struct Track {
  /// They are places in `Batch::cells`.
  std::array<std::uint8_t, max_rows> cells{};
  std::size_t size = 0;
  /// Places among the short strips: for the first window, and after a tumble.
  std::size_t strip = 0;
  std::size_t refill = 0;
  /// If this is set, the passes leave its cells for the caller to draw.
  bool is_independent = false;
};

/// A mode's strips, laid out to fill windows.
struct Strips {
  /// Each strip is repeated as far up as a batch follows tumbles, and a window's height down, so nothing wraps.
  std::vector<Symbol> joined;
  /// Or else a byte is a stop, and has its symbol in its low half and the next stop's in its high half. Each strip is
  /// repeated until it is as long as a window is high, and then runs on for that height.
  std::vector<ByteTable> short_strips;
  /// The reels come first.
  std::vector<Track> tracks;
  Symbol mystery = no_symbol;
};

/// A sighting, ready to be counted.
struct SightingTable {
  SightingTable(const Layout& layout, const Sighting& sighting);

  ByteTable symbols;
  std::vector<Symbol> listed;
  /// The reels that may show one, and the first plane of each.
  std::vector<std::size_t> reels;
  std::vector<std::size_t> tops;
  std::size_t rows;
  std::size_t most_on_reel;
  std::size_t least;
};

/// The passes over a batch that are written in vectors, but for the payers'. There is one for each instruction set.
class Passes {
 public:
  static const Passes& of(Isa isa);
  virtual ~Passes() = default;

  /// Each output puts its own round, step and group in the counter.
  virtual void fill_layer(const LayerPlaces& places, PhiloxWords counter, PhiloxKey key, Layer& layer) const = 0;
  /// These give each spin its first try at a range of up to 256, or `first` plus that at a short range. They return how
  /// many spins they list as rejected.
  virtual std::size_t try_byte(const Words& words, std::size_t count, std::uint32_t draw, std::uint32_t range,
                               Plane& values, LaneList& rejected) const = 0;
  virtual std::size_t try_short(const Words& words, std::size_t count, std::uint32_t draw, std::uint32_t range,
                                std::uint32_t first, Words& values, LaneList& rejected) const = 0;
  /// The same at a range that takes the bits of two layers.
  virtual std::size_t try_long(const Words& low, const Words& high, std::size_t count, std::uint32_t draw,
                               std::uint32_t range, Words& values, LaneList& rejected) const = 0;
  /// `changes` has the places whose bytes differ from the ones before them.
  virtual void look_up(const ByteTable& table, std::span<const std::uint8_t> changes, std::size_t count,
                       Plane& values) const = 0;
  virtual void narrow(const Words& words, std::size_t count, Plane& bytes) const = 0;

  /// Fills the first windows, from the stops or tops and the heights.
  virtual void fill(const Strips& strips, Batch& batch) const = 0;
  /// Takes out the cells that won, drops those above them with what they carry, and fills the gaps.
  virtual void tumble(const Strips& strips, Batch& batch) const = 0;
  /// Shows the wilds that have stuck over what has landed, and adds to them those that stick now.
  virtual void stick(const ByteTable& sticky, Batch& batch) const = 0;
  /// Sets `covered` and its values, in which each reel that has one of these wilds shows the topmost throughout.
  virtual void cover(const ByteTable& expanding, std::size_t rows, Batch& batch) const = 0;

  /// Gives each lane one more than its count if that reaches the least, and otherwise 0.
  virtual void sight(const SightingTable& sighting, const Batch& batch, Plane& seen) const = 0;
  /// The same for the reels that show each lane's expanding symbol. The table has the least for each symbol.
  virtual void sight_expanding(const ByteTable& least, std::size_t rows, const Batch& batch, Plane& seen) const = 0;
  /// Adds to `cued_lines` the lines that have all the sightings. It may pass over lanes that are 0 in `wanted`.
  virtual void sight_on_lines(std::span<const SightingTable> sightings, std::span<const Line> lines,
                              const Plane& wanted, Batch& batch) const = 0;
  /// Adds to `lines` a bit for each line that passes the sieve.
  virtual void sift_lines(const Layout& layout, const LineSieve& sieve, const Batch& batch, Plane* lines) const = 0;
  /// Gives each lane that is `wanted` a bit for each cell that shows one of these symbols and is 0 in `values`.
  virtual void mark_undrawn(const ByteTable& symbols, const Plane* values, const Plane& wanted, const Batch& batch,
                            std::span<Plane> marks) const = 0;

  /// Gives each record `tumbles * stride + credits`, and 0 to those that have details or reach one of the limits.
  /// Returns those, held in `others`.
  virtual std::span<const std::uint16_t> number_results(const BatchSpins& spins, Credits limit, std::uint8_t tumbles,
                                                        std::uint16_t stride, LaneList& numbers,
                                                        LaneList& others) const = 0;

  /// The lanes that are not 0 in one of the planes, held in `list`.
  virtual std::span<const std::uint16_t> list_set(std::span<const Plane> planes, std::size_t count,
                                                  LaneList& list) const = 0;
  virtual std::span<const std::uint16_t> list_bit(const Plane& plane, std::size_t bit, std::size_t count,
                                                  LaneList& list) const = 0;
  /// Keeps the lanes that are not 0 both in `open` and in one of `sieves`, and clears `open` for the others. In the
  /// `moved` planes the kept lanes move down over the others, in order. Returns where they were, held in `list`.
  virtual std::span<const std::uint16_t> keep(std::span<const std::span<Plane>> sieves, Plane& open, std::size_t count,
                                              std::span<const std::span<Plane>> moved, LaneList& list) const = 0;
};

}  // namespace longrun::slot::lanes
