#pragma once

#include <functional>
#include <vector>

#include "games/slot/fast/batch.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot {

/// A byte for each stop of a reel, or for each symbol, to look up for a whole batch at once.
class ByteTable {
 public:
  /// The entries that one shuffle can choose from.
  static constexpr std::size_t slice_size = 16;

  ByteTable(std::size_t size, const std::function<std::size_t(std::size_t key)>& value_of);

  void look_up(Isa isa, const SpinBytes& keys, SpinBytes& values) const;
  void look_up(Isa isa, const ReelStops& keys, SpinBytes& values) const;

 private:
  /// Padded to whole slices.
  std::vector<std::uint8_t> values_;
};

}  // namespace longrun::slot
