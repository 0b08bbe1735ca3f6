#pragma once

#include <functional>

#include "games/craps/round_rules.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::craps {

/// Where a tally counts the rolls.
inline constexpr std::size_t rolls_sum = first_own_sum;

/// One bet as a game. It draws each die in turn, below its total weight, and counts the rolls.
class CrapsGame final : public Game {
 public:
  struct Played {
    std::size_t outcome = 0;
    std::uint64_t rolls = 0;
  };

  /// Sees the dice of each throw, and the state before and after it.
  using Watcher = std::function<void(unsigned, unsigned, const RoundState&, const RoundState&)>;

  explicit CrapsGame(RoundRules rules) : rules_(std::move(rules)), graph_(rules_) {}

  [[nodiscard]] const RoundRules& rules() const { return rules_; }
  [[nodiscard]] const RoundGraph& graph() const { return graph_; }

  [[nodiscard]] std::size_t outcome_count() const override { return graph_.ends.size(); }
  Round play(Draws& draws) const override { return {.outcome = play_watched(draws, {}).outcome}; }
  Played play_watched(Draws& draws, const Watcher& watch) const;

  [[nodiscard]] TallyShape tally_shape() const override;
  void tally_round(Draws& draws, std::uint64_t round, Tally& tally) const override;

  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;
  [[nodiscard]] std::uint64_t block_rounds() const override;

 private:
  [[nodiscard]] bool plays_in_lanes() const { return is_line(rules_.bet.kind) && rules_.house.dice.fair(); }

  RoundRules rules_;
  RoundGraph graph_;
};

}  // namespace longrun::craps
