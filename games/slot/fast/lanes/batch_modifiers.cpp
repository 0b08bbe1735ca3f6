#include "games/slot/fast/lanes/batch_modifiers.hpp"

#include <algorithm>
#include <functional>

#include "games/slot/play/play_spin.hpp"

namespace longrun::slot::lanes {

BatchModifiers::BatchModifiers(const Layout& layout, const Passes& passes)
    : mode_(layout.mode), passes_(passes), due_(mode_.modifiers.list.size()) {
  for (const Cue& cue : mode_.modifiers.cues(mode_)) {
    Occasion& occasion = occasions_.emplace_back(Occasion{.chance = Choice(cue.chance.value_or(Drawn(1)))});
    for (const Sighting& sighting : cue.sightings) {
      occasion.sightings.emplace_back(layout, sighting);
    }
  }
}

void BatchModifiers::draw_chances(BatchDraws& draws) {
  for (std::size_t place = 0; place < due_.size(); ++place) {
    draws.choose_unless_fixed(occasions_[place].chance, due_[place]);
  }
}

void BatchModifiers::act(Batch& batch, BatchReels& reels, CellValues& values, BatchDraws& draws) {
  const std::size_t count = batch.count;
  Plane any{};
  for (std::size_t place = 0; place < due_.size(); ++place) {
    Plane is_met = due_[place];
    keep_sighted(passes_, occasions_[place].sightings, batch, is_met);
    std::transform(is_met.begin(), is_met.begin() + count, any.begin(), any.begin(), std::bit_or<std::uint8_t>());
  }
  const bool sticks = mode_.sticky_wilds.in_use();
  LaneList list;
  for (const std::size_t lane : passes_.list_set({&any, 1}, count, list)) {
    draws.draw_alone(lane, [&](RoundDraws& own) {
      Spin spin({.draws = own, .awards = awards_, .memory = sticks ? &memory_ : nullptr});
      reels.load(lane, spin);
      if (sticks) {
        values.load_stuck(lane, memory_);
      }
      for (std::size_t place = 0; place < due_.size(); ++place) {
        spin.due_modifiers |= std::uint32_t{due_[place][lane]} << place;
      }
      spin.landed = spin.window.cells();
      settle_first_window(mode_, spin);
      reels.store(lane, spin);
      values.store(lane, spin.window);
    });
  }
}

}  // namespace longrun::slot::lanes
