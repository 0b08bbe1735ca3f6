#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "games/slot/model/symbol.hpp"
#include "longrun/engine/draws.hpp"

namespace longrun::slot {

/// The place of the first running sum of weights that is above `draw`. A search that branched would be mispredicted at
/// every other step.
inline std::size_t place_of_draw(std::span<const std::uint32_t> sums, std::uint32_t draw) {
  std::size_t first = 0;
  for (std::size_t length = sums.size(); length > 1; length -= length / 2) {
    first += (length / 2) * static_cast<std::size_t>(sums[first + (length / 2) - 1] <= draw);
  }
  return first;
}

/// A number that is drawn by weight. One that has a single value is fixed, and takes no draw.
class Drawn {
 public:
  struct Entry {
    std::uint32_t value = 0;
    std::uint32_t weight = 1;

    bool operator==(const Entry&) const = default;
  };

  Drawn() : Drawn(0) {}
  explicit Drawn(std::uint32_t fixed) : Drawn(std::vector<Entry>{{.value = fixed}}) {}

  /// The weights must add up to between 1 and 2^32 - 1. Entries of weight 0 are dropped.
  explicit Drawn(std::vector<Entry> entries) : entries_(std::move(entries)) {
    std::erase_if(entries_, [](const Entry& entry) { return entry.weight == 0; });
    std::uint32_t total = 0;
    for (Entry& entry : entries_) {
      entry.weight = entries_.size() == 1 ? 1 : entry.weight;
      ends_.push_back(total += entry.weight);
    }
  }

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] std::uint32_t total_weight() const { return ends_.back(); }
  [[nodiscard]] bool is_fixed() const { return entries_.size() == 1; }
  [[nodiscard]] std::uint32_t largest() const { return std::ranges::max(entries_, {}, &Entry::value).value; }

  /// The value for a draw below `total_weight()`.
  [[nodiscard]] std::uint32_t value_of(std::uint32_t draw) const { return entries_[place_of_draw(ends_, draw)].value; }

  template <class AnyDraws>
  std::uint32_t draw(AnyDraws& draws) const {
    // The readable rules say that the draw is weighted, so that a script's paths are not one for each unit of weight.
    if constexpr (std::is_same_v<AnyDraws, Draws>) {
      return entries_[is_fixed() ? 0 : draws.weighted(ends_)].value;
    } else {
      return is_fixed() ? entries_.front().value : value_of(draws.below(total_weight()));
    }
  }

  bool operator==(const Drawn&) const = default;

 private:
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> ends_;
};

/// The values of a draw of symbols.
inline SymbolSet drawn_symbols(const Drawn& drawn) {
  SymbolSet symbols;
  std::ranges::for_each(drawn.entries(), [&](const Drawn::Entry& entry) { symbols.set(entry.value); });
  return symbols;
}

}  // namespace longrun::slot
