#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "games/script/game/script_bet.hpp"
#include "games/script/per_thread.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::script {

/// Blocks are short, so that a slow script still stops, saves and finds a round quickly.
inline constexpr std::uint64_t script_block_rounds = 8192;

/// A bet that is played in Lua. Its outcomes are ranges of the pay, and a round's `win` is the pay in units.
class InterpretedGame : public Game {
 public:
  /// The outcomes are pays of 0, under 1, 1, and over 1; the last is cut at each of these.
  static constexpr std::array<std::uint64_t, 6> range_ends{2, 5, 10, 100, 1000, 10'000};
  static constexpr std::size_t first_winning_outcome = 3;

  static constexpr std::size_t range_count = first_winning_outcome + range_ends.size() + 1;

  /// The further sums of a bet with extra stakes. After its outcomes, it counts those stakes by their width in bits.
  enum StakeSum : std::uint8_t {
    raised_sum = first_own_sum,
    net_square_sum,
    stake_sum,
    stake_square_sum,
    won_sum,
    sums_end
  };
  static constexpr std::size_t raised_widths = 65;

  InterpretedGame(ScriptBet bet, std::shared_ptr<const Plan> plan) : bet_(std::move(bet)), plan_(std::move(plan)) {}

  static std::size_t outcome_of(std::uint64_t win);

  [[nodiscard]] std::size_t outcome_count() const override { return range_count; }
  [[nodiscard]] std::uint64_t block_rounds() const override { return script_block_rounds; }
  Round play(Draws& draws) const override;
  [[nodiscard]] TallyShape tally_shape() const override;
  /// It names the round in any error.
  void tally_round(Draws& draws, std::uint64_t round, Tally& tally) const override;

 protected:
  [[nodiscard]] BetPlayer& player() const { return players_.get(bet_); }
  [[nodiscard]] const Plan& plan() const { return *plan_; }

 private:
  ScriptBet bet_;
  std::shared_ptr<const Plan> plan_;
  PerThread<BetPlayer> players_;
};

/// The order of outcomes, which is from the highest net win down.
bool is_listed_before(const RoundEnd& left, const RoundEnd& right);

/// A bet whose paths are recorded. It takes the same draws as the script does, and runs no Lua.
class RecordedGame final : public Game {
 public:
  /// The graph has no choices, and each last leaf's `result` is a place in `ends`, of which it keeps those in use.
  RecordedGame(PathGraph graph, const std::vector<RoundEnd>& ends);

  [[nodiscard]] const PathGraph& graph() const { return graph_; }
  /// The outcomes, from the highest net win down.
  [[nodiscard]] const std::vector<RoundEnd>& ends() const { return ends_; }

  [[nodiscard]] std::size_t outcome_count() const override { return ends_.size(); }
  [[nodiscard]] std::uint64_t block_rounds() const override { return script_block_rounds; }
  Round play(Draws& draws) const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;

 private:
  PathGraph graph_;
  std::vector<RoundEnd> ends_;
};

}  // namespace longrun::script
