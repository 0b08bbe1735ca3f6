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
      waiting_.push_back({.table = table, .planes = faces.planes_showing(table)});
    }
  }
  for (Face face = 0; face < static_cast<Face>(faces.size()); ++face) {
    const Tile tile = faces[face];
    for (std::size_t reel = 0; waits(tile) && reel < faces.reels; ++reel) {
      choices_[face].emplace_back(*values_of(mode, tile.symbol, reel), [&](std::uint32_t value) {
        return faces.of({.symbol = tile.symbol, .value = value});
      });
    }
    if (is_multiplier(tile)) {
      multipliers_[face] = tile.value;
    } else {
      first_summed_ = face;
    }
  }
  for (std::size_t face = first_summed_; face < faces.size(); ++face) {
    small_multipliers_.table.bytes[face - first_summed_] =
        static_cast<std::uint8_t>(std::min(multipliers_[face], 255U));
  }
  small_multipliers_.planes = faces.planes_showing(faces.table(is_multiplier));
  small_multipliers_.table.slices = ((faces.size() - first_summed_) / FaceTable::slice_size) + 1;
  for (std::size_t plane = 0; plane < faces.cells(); ++plane) {
    reel_of_plane_.push_back(plane / faces.rows);
  }
}

void LaneValues::draw(LaneDraws& draws, Batch& batch) {
  BatchSpins& spins = batch.spins;
  for (const SoughtFaces& waiting : waiting_) {
    find_cells(isa_, waiting, batch, found_);
    for (const auto [lane, cell] : found_) {
      Face& face = batch.faces[cell][lane];
      const Choice& choice = choices_[face][reel_of_plane_[cell]];
      std::uint32_t drawn = 0;
      if (!choice.is_fixed()) {
        const std::size_t spin = batch.spin_of(lane);
        drawn = draws.draw_for(spin, spins.drawn[spin]++, choice.range());
      }
      face = static_cast<Face>(choice.value_of(drawn));
    }
  }
}

void LaneValues::sum_multipliers(Batch& batch) const {
  if (!faces_.mode.multiplier_symbol.in_use()) {
    return;
  }
  const std::span window = std::span(batch.faces).first(faces_.cells());
  const bool only_records = faces_.mode.multiplier_symbol.keeps || faces_.mode.tumble.keeps || batch.wins != nullptr;
  Plane sums;
  sum_cells(isa_, small_multipliers_, first_summed_, batch, sums);
  LaneList list;
  for (const std::size_t lane : list_set_lanes(isa_, sums, batch.count, list)) {
    std::uint32_t sum = sums[lane];
    if (sum == UINT8_MAX) [[unlikely]] {
      sum = 0;
      for (const Plane& cell : window) {
        sum += multipliers_[cell[lane]];
      }
    }
    if (only_records) {
      batch.details_of(lane).multiplier_sum = sum;
    } else {
      Credits& credits = batch.spins.symbol_credits[batch.place_of[lane]];
      credits = saturated_product(credits, sum);
    }
  }
}

}  // namespace longrun::slot::lanes
