#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "games/script/game/script_bet.hpp"
#include "games/script/per_thread.hpp"
#include "games/script/recorder.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::script {

/// Blocks are short, so that a slow script still stops, saves and finds a round quickly.
inline constexpr std::uint64_t script_block_rounds = 8192;

/// A bet that is played in Lua. Its outcomes are ranges of the pay, and a round's `win` is the pay.
class InterpretedGame final : public Game {
 public:
  /// A bet is this many units of `win`. Four decimals are whole in them, and so are fractions over 2 to 16.
  static constexpr std::uint64_t units_in_bet = 90'090'000;
  /// The outcomes are pays of 0, under 1, 1, and over 1; the last is cut at each of these.
  static constexpr std::array<std::uint64_t, 6> range_ends{2, 5, 10, 100, 1000, 10'000};
  static constexpr std::size_t first_winning_outcome = 3;

  explicit InterpretedGame(ScriptBet bet) : bet_(std::move(bet)) {}

  static std::size_t outcome_of(std::uint64_t win);

  [[nodiscard]] std::size_t outcome_count() const override { return first_winning_outcome + range_ends.size() + 1; }
  [[nodiscard]] std::uint64_t block_rounds() const override { return script_block_rounds; }
  Round play(Draws& draws) const override;
  /// It names the round in any error.
  void tally_round(Draws& draws, std::uint64_t round, Tally& tally) const override;

 private:
  ScriptBet bet_;
  PerThread<BetPlayer> players_;
};

/// A bet whose paths are recorded. It takes the same draws as the script does, and runs no Lua.
class RecordedGame final : public Game {
 public:
  /// Each last leaf's `result` is a place in `ends`.
  RecordedGame(PathGraph graph, std::vector<RoundEnd> ends) : graph_(std::move(graph)), ends_(std::move(ends)) {}

  [[nodiscard]] const PathGraph& graph() const { return graph_; }
  /// The outcomes, from the highest pay down.
  [[nodiscard]] const std::vector<RoundEnd>& ends() const { return ends_; }

  [[nodiscard]] std::size_t outcome_count() const override { return ends_.size(); }
  [[nodiscard]] std::uint64_t block_rounds() const override { return script_block_rounds; }
  Round play(Draws& draws) const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;

 private:
  PathGraph graph_;
  std::vector<RoundEnd> ends_;
};

/// Null if the bet is too large to record, and then `obstacle` says why.
std::shared_ptr<const RecordedGame> record_bet(BetPlayer& player, const RecordingLimits& limits, std::string& obstacle);

}  // namespace longrun::script
