#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/model/symbol.hpp"
#include "longrun/engine/draws.hpp"

namespace longrun::slot {

/// A reel's symbols in order, and the weight of each stop.
class Strip {
 public:
  /// With no weights, each stop weighs 1. Their total must be from 1 to 2^32 - 1. Weights that were written with
  /// decimals have been multiplied by `weight_scale`.
  explicit Strip(std::vector<Symbol> symbols, const std::vector<std::uint32_t>& weights = {},
                 std::uint32_t weight_scale = 1);

  [[nodiscard]] std::size_t size() const { return symbols_.size(); }
  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
  /// What shows in `row` (from 0 at the top) when the reel stops at `stop`.
  [[nodiscard]] Symbol at(std::size_t stop, std::size_t row = 0) const { return symbols_[(stop + row) % size()]; }
  /// What the tallest reel would show at `stop`.
  [[nodiscard]] std::span<const Symbol, max_rows> view_from(std::size_t stop) const {
    return std::span<const Symbol, max_rows>(&looped_[stop], max_rows);
  }

  [[nodiscard]] std::uint32_t weight(std::size_t stop) const { return edges_[stop + 1] - edges_[stop]; }
  [[nodiscard]] std::uint32_t total_weight() const { return edges_.back(); }
  [[nodiscard]] std::uint32_t weight_scale() const { return weight_scale_; }
  [[nodiscard]] bool is_weighted() const { return weighted_; }
  [[nodiscard]] std::span<const std::uint32_t> weight_sums() const { return std::span(edges_).subspan(1); }

  std::uint32_t draw_stop(Draws& draws) const {
    return weighted_ ? static_cast<std::uint32_t>(draws.weighted(weight_sums())) : draws.below(total_weight());
  }
  /// The symbols that it has.
  [[nodiscard]] const SymbolSet& symbol_set() const { return symbol_set_; }

  bool operator==(const Strip&) const = default;

 private:
  std::vector<Symbol> symbols_;
  /// The strip with its start repeated after its end, so that no view wraps around.
  std::vector<Symbol> looped_;
  std::vector<std::uint32_t> edges_;
  SymbolSet symbol_set_;
  std::uint32_t weight_scale_;
  bool weighted_;
};

/// The symbols on a strip, each once, in rising order.
std::vector<Symbol> symbols_on(const Strip& strip);

}  // namespace longrun::slot
