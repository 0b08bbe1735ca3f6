#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/rows/row_job.hpp"
#include "longrun/engine/game.hpp"

namespace longrun {

/// The column that counts a feature's plays in a round has this in front of the feature's name.
inline constexpr std::string_view feature_plays_prefix = "feature_plays:";

/// Plays a bet's rounds by the readable rules, and gives each as a row. It is called from many threads at once.
class RoundLister {
 public:
  struct Listed {
    /// All that came back, in bets.
    double pay = 0;
    std::size_t outcome = 0;
  };

  virtual ~RoundLister() = default;

  [[nodiscard]] virtual const Game& game() const = 0;
  /// They are named as in the report of a run.
  [[nodiscard]] virtual std::vector<std::string> outcome_names() const = 0;
  [[nodiscard]] virtual std::vector<RowColumn> own_columns() const { return {}; }

  /// Plays a round on the same draws as `game().play` takes, and adds a cell to each of its own columns.
  virtual Listed play(Draws& draws, RowCells own) const = 0;

  /// The rest is for speed. If each round is one draw of a byte from the block's first stream, this is its range.
  [[nodiscard]] virtual std::optional<std::uint32_t> byte_range() const { return std::nullopt; }
  /// The draws from the start of `round` (from 0) on, if they can be had without playing the block's earlier rounds.
  [[nodiscard]] virtual std::unique_ptr<Draws> jump_to(std::uint64_t /*seed*/, std::uint64_t /*round*/) const {
    return nullptr;
  }
  /// The largest pay among a block's first rounds, if that is much quicker to find than to list them.
  [[nodiscard]] virtual std::optional<double> largest_pay(Block /*block*/, std::uint64_t /*rounds*/) const {
    return std::nullopt;
  }
};

}  // namespace longrun
