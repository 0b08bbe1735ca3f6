#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/rows/row_job.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/game.hpp"

namespace longrun {

/// The column that counts a feature's plays in a round has this in front of the feature's name.
inline constexpr std::string_view feature_plays_prefix = "feature_plays:";

/// Every listing starts with the round's number, its pay and its outcome.
inline constexpr std::size_t pay_column = 1;
inline constexpr std::size_t outcome_column = 2;
inline constexpr std::size_t first_own_column = 3;

/// The rounds from `first` up to `end`, counted from 0. The draws are at the start of the first.
struct RoundsToList {
  Draws& draws;
  std::uint64_t first;
  std::uint64_t end;
  BlockWatch& watch;
};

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

  /// Adds a row to `batch` for each round, played on the same draws as `game().play` takes.
  virtual void list(const RoundsToList& rounds, RowBatch& batch) const = 0;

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

 protected:
  /// The loop of `list`. `play` plays a round, adds a cell to each of the lister's own columns, and returns a `Listed`.
  template <class Play>
  static void list_each(const RoundsToList& rounds, RowBatch& batch, Play play) {
    for (std::uint64_t round = rounds.first; round < rounds.end; ++round) {
      rounds.watch.check_stop();
      try {
        const Listed listed = play(RowCells(batch, first_own_column));
        RowCells(batch, 0).whole(round + 1).real(listed.pay).whole(listed.outcome);
      } catch (const InputError& error) {
        throw InputError("in round " + std::to_string(round + 1) + ", " + error.what());
      }
      ++batch.size;
      rounds.draws.end_round();
    }
  }
};

}  // namespace longrun
