#include <rapidcheck.h>

#include <algorithm>

#include "tests/support/slot_brute_force.hpp"

namespace longrun::sketch {
namespace {

std::size_t between(std::size_t least, std::size_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

// Shrinking turns these off.
bool one_in(std::size_t odds) { return between(1, odds) == odds; }

std::set<Face> some_faces(Face first, std::size_t face_count, std::size_t most) {
  std::set<Face> faces;
  for (std::size_t left = between(0, most); left > 0; --left) {
    faces.insert(between(first, face_count - 1));
  }
  return faces;
}

// With gaps, and values that may fall as the count rises.
ByCount any_counts(std::size_t max_count, std::uint64_t max_value) {
  ByCount table;
  for (std::size_t left = between(1, 3); left > 0; --left) {
    table[between(one_in(4) ? 1 : std::min<std::size_t>(2, max_count), max_count)] = between(1, max_value);
  }
  return table;
}

void add_any_reels(Mode& mode, const Slot& slot, std::size_t reel_count) {
  const std::size_t longest = reel_count > 3 ? 8 - reel_count : 6;
  mode.reels.resize(reel_count);
  for (std::size_t reel = 0; reel < reel_count; ++reel) {
    for (std::size_t left = between(2, longest); left > 0; --left) {
      mode.reels[reel].push_back(between(reel == 0 && slot.lines.empty() ? scatter_face : 0, slot.face_count - 1));
    }
  }
}

// Each reel's total needs a draw of one, two or four bytes.
void add_any_weights(Mode& mode) {
  for (const std::vector<Face>& reel : mode.reels) {
    const std::uint64_t heaviest = std::array<std::uint64_t, 4>{3, 60, 8000, UINT32_MAX / reel.size()}[between(0, 3)];
    std::vector<std::uint64_t>& weights = mode.weights.emplace_back(1, between(1, heaviest));
    while (weights.size() < reel.size()) {
      weights.push_back(between(0, heaviest));
    }
  }
}

std::map<Face, ByCount> any_pays(const Slot& slot) {
  std::map<Face, ByCount> pays;
  for (Face face = 0; face < slot.face_count; ++face) {
    if (face == first_plain_face || (face != scatter_face && !one_in(3))) {
      pays[face] = any_counts(slot.base.reels.size(), one_in(8) ? 3000 : 12);
    }
  }
  return pays;
}

Wild any_wild(const Slot& slot) {
  return {.multiplier = between(1, 3),
          .compound = one_in(2),
          .except = some_faces(first_plain_face, slot.face_count, one_in(2) ? 2 : 0)};
}

Pattern any_pattern(const Slot& slot) {
  const std::size_t reel_count = slot.base.reels.size();
  Pattern pattern{.pay = between(1, 30), .any_order = one_in(3)};
  while (pattern.match.size() < reel_count) {
    pattern.match.push_back(some_faces(0, slot.face_count, 3));
  }
  if (!pattern.any_order && one_in(2)) {
    const std::size_t first = between(0, reel_count - 2);
    pattern.same = {first, between(first + 1, reel_count - 1), between(first, reel_count - 1)};
  } else {
    pattern.match[between(0, reel_count - 1)].insert(between(0, slot.face_count - 1));
  }
  return pattern;
}

void add_any_free_spins(Slot& slot) {
  const std::size_t cells = slot.base.reels.size() * slot.rows;
  FreeSpins free{.awards = any_counts(std::min<std::size_t>(cells, 4), 3), .multiplier = between(1, 3)};
  if (one_in(2)) {
    add_any_reels(free.restated, slot, slot.base.reels.size());
    if (one_in(2)) {
      add_any_weights(free.restated);
    }
  }
  if (one_in(4)) {
    free.restated.pays = any_pays(slot);
  }
  if (one_in(4)) {
    free.restated.wild = any_wild(slot);
  }
  if (one_in(4)) {
    free.restated.scatter = any_counts(cells, 4);
  }
  slot.free = free;
  // Long chains of retriggers would only slow the brute force.
  slot.free->retrigger = !one_in(4);
  slot.free->retrigger = slot.free->retrigger && mean_award(all_spins(slot, true)) < 0.5;
}

}  // namespace

Slot any_small_slot() {
  const std::size_t reel_count = between(2, 5);
  const bool is_stepper = one_in(5);
  Slot slot{.face_count = between(3, 5), .rows = between(1, 3), .bet = between(1, 4)};
  slot.lines.resize(is_stepper ? 1 : between(0, 2) * between(1, 3));
  for (std::vector<std::size_t>& line : slot.lines) {
    while (line.size() < reel_count) {
      line.push_back(between(0, slot.rows - 1));
    }
  }
  add_any_reels(slot.base, slot, reel_count);
  for (Face face = 0; face < slot.face_count; ++face) {
    const auto shows = [&](const std::vector<Face>& reel) { return std::ranges::count(reel, face) > 0; };
    if (std::ranges::none_of(slot.base.reels, shows)) {
      slot.base.reels.back().push_back(face);
    }
  }
  if (one_in(2)) {
    add_any_weights(slot.base);
  }
  for (std::size_t left = slot.lines.empty() || one_in(3) ? 0 : between(1, 3); left > 0; --left) {
    slot.patterns.push_back(any_pattern(slot));
  }
  if (slot.patterns.empty() || !one_in(3)) {
    slot.base.pays = any_pays(slot);
  }
  if (!one_in(5)) {
    slot.base.wild = any_wild(slot);
  }
  if (!is_stepper && !one_in(4)) {
    slot.base.scatter = one_in(4) ? ByCount() : any_counts(reel_count * slot.rows, 4);
    if (!one_in(4)) {
      add_any_free_spins(slot);
    }
  }
  if (one_in(3)) {
    slot.max_win = between(1, 40);
  }
  return slot;
}

}  // namespace longrun::sketch
