#include "games/slot/model/strip.hpp"

#include <algorithm>
#include <set>

namespace longrun::slot {

Strip::Strip(std::vector<Symbol> symbols, const std::vector<std::uint32_t>& weights, std::uint32_t weight_scale)
    : symbols_(std::move(symbols)),
      edges_{0},
      weight_scale_(weight_scale),
      weighted_(std::ranges::any_of(weights, [](std::uint32_t weight) { return weight != 1; })) {
  for (std::size_t stop = 0; stop < size(); ++stop) {
    edges_.push_back(edges_.back() + (weighted_ ? weights.at(stop) : 1));
    symbol_set_.set(symbols_[stop]);
  }
  looped_ = symbols_;
  for (std::size_t row = 0; row < max_rows && size() > 0; ++row) {
    looped_.push_back(at(0, row));
  }
}

std::vector<Symbol> symbols_on(const Strip& strip) {
  const std::set<Symbol> symbols(strip.symbols().begin(), strip.symbols().end());
  return {symbols.begin(), symbols.end()};
}

}  // namespace longrun::slot
