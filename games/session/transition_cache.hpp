#pragma once

#include <map>

#include "games/table/betting_table.hpp"

namespace longrun {

/// What a roll or spin does to a layout. Results that do the same share one effect.
struct Effect {
  Layout after;
  std::vector<Settlement> settled;
  Money returned = 0;
  Money wagered = 0;
  std::vector<std::uint8_t> results;
  std::uint64_t weight = 0;
};

struct Transitions {
  Layout layout;
  std::vector<Effect> effects;
  /// It has a place in `effects` for each of the table's results.
  std::vector<std::uint8_t> effect_of;
};

/// Resolves each layout once, for every result.
class TransitionCache {
 public:
  explicit TransitionCache(const BettingTable& table) : table_(&table) {}

  /// It stays where it is until the cache is assigned to.
  const Transitions& page(const Layout& layout);

  /// This estimates the memory that the pages take.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  const BettingTable* table_;
  std::map<Layout, Transitions> pages_;
  std::size_t bytes_ = 0;
};

}  // namespace longrun
