#include "games/slot/fast/lanes/lane_values.hpp"

#include <algorithm>

namespace longrun::slot::lanes {

LaneValues::LaneValues(const Faces& faces, Isa isa) : faces_(faces), isa_(isa), choices_(faces.size()) {
  const Mode& mode = faces.mode;
  const auto waits = [&](const Tile& tile) { return tile.value == 0 && values_of(mode, tile.symbol, 0) != nullptr; };
  const auto is_multiplier = [&](const Tile& tile) { return tile.symbol == mode.multiplier_symbol.symbol; };
  for (const bool multipliers : {true, false}) {
    const FaceTable table =
        faces.table([&](const Tile& tile) { return waits(tile) && is_multiplier(tile) == multipliers; });
    if (std::ranges::max(table.bytes) != 0) {
      waiting_.push_back(table);
    }
  }
  for (Face face = 0; face < faces.size(); ++face) {
    const Tile tile = faces[face];
    for (std::size_t reel = 0; waits(tile) && reel < faces.reels; ++reel) {
      choices_[face].emplace_back(*values_of(mode, tile.symbol, reel), [&](std::uint32_t value) {
        return faces.of({.symbol = tile.symbol, .value = value});
      });
    }
    if (is_multiplier(tile)) {
      first_multiplier_ = std::min(first_multiplier_, face);
      multipliers_[face] = tile.value;
    }
  }
  for (std::size_t plane = 0; plane < faces.cells(); ++plane) {
    reel_of_plane_.push_back(plane / faces.rows);
  }
}

void LaneValues::draw(RoundDraws draws, Batch& batch) {
  BatchSpins& spins = batch.spins;
  for (const FaceTable& waiting : waiting_) {
    find_cells(isa_, waiting, std::span(batch.faces).first(faces_.cells()), batch.count, found_);
    for (const auto [lane, cell] : found_) {
      Face& face = batch.faces[cell][lane];
      const Choice& choice = choices_[face][reel_of_plane_[cell]];
      std::uint32_t drawn = 0;
      if (!choice.is_fixed()) {
        const std::size_t spin = batch.spin_of(lane);
        draws.go_to(spins.rounds[spin], spins.steps[spin], spins.drawn[spin]++);
        drawn = draws.below(choice.range());
      }
      face = static_cast<Face>(choice.value_of(drawn));
    }
  }
}

void LaneValues::sum_multipliers(Batch& batch) const {
  if (first_multiplier_ == no_face) {
    return;
  }
  const std::span window = std::span(batch.faces).first(faces_.cells());
  LaneBits bits{};
  find_last_faces(isa_, first_multiplier_, window, batch.goes_on, batch.count, bits);
  LaneList list;
  for (const std::size_t lane : list_lanes(bits, batch.count, list)) {
    std::uint32_t sum = 0;
    for (const Plane& cell : window) {
      sum += multipliers_[cell[lane]];
    }
    batch.record_of(lane).multiplier_sum = sum;
  }
}

}  // namespace longrun::slot::lanes
