#include "games/slot/fast/lanes/batch_modifiers.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <variant>

namespace longrun::slot::lanes {

BatchModifiers::BatchModifiers(const Layout& layout, const Passes& passes, Batch& batch, BatchReels& reels,
                               BatchDraws& draws)
    : layout_(layout),
      passes_(passes),
      batch_(batch),
      reels_(reels),
      draws_(draws),
      due_(mode_.modifiers.list.size()),
      distances_(mode_.reels.sets.size() * layout.reels) {
  for (const Modifier& modifier : mode_.modifiers.list) {
    chances_.emplace_back(modifier.chance);
  }
}

void BatchModifiers::draw_chances() {
  for (std::size_t modifier = 0; modifier < due_.size(); ++modifier) {
    draws_.choose_unless_fixed(chances_[modifier], due_[modifier]);
  }
}

void BatchModifiers::act(std::size_t modifier) {
  LaneList list;
  const Lanes lanes = passes_.list_set({&due_[modifier], 1}, batch_.count, list);
  std::visit(
      [&]<class Kind>(const Kind& kind) {
        if constexpr (KnownModifier<Kind>) {
          act(kind, lanes);
        }
      },
      mode_.modifiers.list[modifier].kind);
}

void BatchModifiers::act(const PlaceModifier& modifier, Lanes lanes) {
  Places places;
  append_places(modifier.reels, places);
  for (const std::size_t lane : lanes) {
    draws_.draw_alone(lane, [&](RoundDraws& draws) {
      const auto symbol = static_cast<Symbol>(modifier.symbol.draw(draws));
      const std::uint32_t wanted = modifier.count.draw(draws);
      std::uint32_t open = find(places, is_free_, symbol, lane);
      if (open <= wanted) {
        put_in_found(open, lane, symbol);
        return;
      }
      for (std::uint32_t taken = 0; taken < wanted; ++taken) {
        std::uint8_t& cell = found_[draws.below(open)];
        put(std::exchange(cell, found_[--open]), lane, symbol);
      }
    });
  }
}

void BatchModifiers::act(const ReplaceModifier& modifier, Lanes lanes) {
  Places places;
  append_places(window_, places);
  const ByteTable is_replaced = layout_.showing(free_symbols_ & modifier.from);
  for (const std::size_t lane : lanes) {
    if (const std::uint32_t count = find(places, is_replaced, no_symbol, lane); count > 0) {
      draws_.draw_alone(lane, [&](RoundDraws& draws) {
        put_in_found(count, lane, static_cast<Symbol>(modifier.symbol.draw(draws)));
      });
    }
  }
}

void BatchModifiers::act(const BlockModifier& modifier, Lanes lanes) {
  // The blocks are all of one size, and follow each other in this list.
  Places blocks;
  for (const Cells block : modifier.places) {
    append_places(block, blocks);
  }
  const auto count = static_cast<std::uint32_t>(modifier.places.size());
  const std::size_t size = modifier.width * modifier.height;
  for (const std::size_t lane : lanes) {
    draws_.draw_alone(lane, [&](RoundDraws& draws) {
      const auto symbol = static_cast<Symbol>(modifier.symbol.draw(draws));
      for (const std::size_t cell : std::span(blocks).subspan((count > 1 ? draws.below(count) : 0) * size, size)) {
        if (is_free_.bytes[batch_.cells[cell][lane]] != 0) {
          put(cell, lane, symbol);
        }
      }
    });
  }
}

void BatchModifiers::act(const SyncModifier& modifier, Lanes lanes) {
  const Track& source = reels_.track(modifier.source);
  for (const std::size_t reel : modifier.copies.reels()) {
    for (std::size_t row = 0; row < source.size; ++row) {
      const std::size_t cell = reels_.track(reel).cells[row];
      const Plane& shown = batch_.cells[cell];
      // The symbols go last, since they say which cells are free.
      const auto copy_plane = [&](const Plane& from, Plane& to) {
        for (const std::size_t lane : lanes) {
          to[lane] ^= static_cast<std::uint8_t>((from[lane] ^ to[lane]) * is_free_.bytes[shown[lane]]);
        }
      };
      for (std::size_t first = 0; first < batch_.carried.size(); first += layout_.cells()) {
        copy_plane(batch_.carried[first + source.cells[row]], batch_.carried[first + cell]);
      }
      copy_plane(batch_.cells[source.cells[row]], batch_.cells[cell]);
    }
  }
}

void BatchModifiers::act(const NudgeModifier& modifier, Lanes lanes) {
  const std::vector<std::size_t> reels = modifier.reels.reels();
  for (const std::size_t lane : lanes) {
    for (const std::size_t reel : reels) {
      nudge(modifier, reel, lane);
    }
  }
}

void BatchModifiers::nudge(const NudgeModifier& modifier, std::size_t reel, std::size_t lane) {
  const std::size_t set = reels_.set_of(lane);
  const Strip& strip = mode_.reels.sets[set][reel];
  const Track& track = reels_.track(reel);
  const std::size_t stop = reels_.stop(reel, lane);
  const std::size_t rows = batch_.heights.empty() ? track.size : batch_.heights[reel][lane];
  const bool joins = mode_.mystery.in_use() && batch_.revealed[lane] == modifier.symbol;
  std::vector<std::int8_t>& distances = distances_[(set * layout_.reels) + reel];
  if (distances.empty()) [[unlikely]] {
    distances.resize(2 * track.size * strip.size(), unknown_distance);
  }
  std::int8_t& known = distances[(((2 * (rows - 1)) + (joins ? 1 : 0)) * strip.size()) + stop];
  if (known == unknown_distance) [[unlikely]] {
    known = static_cast<std::int8_t>(
        modifier.distance(strip, stop, static_cast<int>(rows), joins ? *mode_.mystery.symbol : modifier.symbol));
  }
  if (known == 0) {
    return;
  }
  const bool moves_down = known > 0;
  const auto distance = static_cast<std::size_t>(std::abs(known));
  const auto moved = static_cast<std::uint32_t>(stop + (moves_down ? distance : (strip.size() - 1) * distance)) %
                     static_cast<std::uint32_t>(strip.size());
  reels_.set_stop(reel, lane, moved);
  // Each cell is read before it is overwritten, so the rows are taken against the direction of the move.
  for (std::size_t step = 0; step < rows; ++step) {
    const std::size_t row = moves_down ? step : rows - 1 - step;
    if (!batch_.carried.empty() && step + distance < rows) {
      copy(track.cells[row], lane, track.cells[moves_down ? row + distance : row - distance]);
    } else {
      put(track.cells[row], lane, strip.view_from(moved)[row]);
    }
  }
}

void BatchModifiers::append_places(Cells cells, Places& places) const {
  for (const std::size_t cell : cells& window_) {
    places.push_back(static_cast<std::uint8_t>((reel_of(cell) * layout_.rows) + row_of(cell)));
  }
}

std::uint32_t BatchModifiers::find(const Places& places, const ByteTable& table, Symbol except, std::size_t lane) {
  const Plane* const window = batch_.cells.data();
  std::uint32_t count = 0;
  for (const std::uint8_t cell : places) {
    const Symbol shown = window[cell][lane];
    found_[count] = cell;
    count += table.bytes[shown] & (shown != except ? 1U : 0U);
  }
  return count;
}

void BatchModifiers::put_in_found(std::uint32_t count, std::size_t lane, Symbol symbol) {
  for (const std::size_t cell : std::span(found_).first(count)) {
    put(cell, lane, symbol);
  }
}

void BatchModifiers::put(std::size_t cell, std::size_t lane, Symbol symbol) {
  batch_.cells[cell][lane] = symbol == mode_.mystery.symbol ? batch_.revealed[lane] : symbol;
  for (auto plane = batch_.carried.begin(); plane != batch_.carried.end(); plane += std::ssize(batch_.cells)) {
    plane[static_cast<std::ptrdiff_t>(cell)][lane] = 0;
  }
}

void BatchModifiers::copy(std::size_t cell, std::size_t lane, std::size_t source) {
  batch_.cells[cell][lane] = batch_.cells[source][lane];
  for (std::size_t first = 0; first < batch_.carried.size(); first += layout_.cells()) {
    batch_.carried[first + cell][lane] = batch_.carried[first + source][lane];
  }
}

}  // namespace longrun::slot::lanes
