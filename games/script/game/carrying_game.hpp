#pragma once

// The games of a script that carries a state from round to round.

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "games/script/game/script_game.hpp"
#include "longrun/analysis/model.hpp"
#include "longrun/engine/cycles.hpp"

namespace longrun::script {

/// What a round adds to its return, its hits, its wins and its stakes. Amounts are in units.
using RoundAmounts = std::array<std::int64_t, 4>;

/// What such a game keeps in its draws.
struct Carried {
  /// As `RoundEnd::carry`.
  std::string bytes;
  std::uint64_t rounds = 0;
  /// A cycle for each of the amounts, and whether the last round ended them.
  std::array<Cycle, std::tuple_size_v<RoundAmounts>> cycles{};
  bool has_ended = true;

  /// A cycle ends at home, but not while it is very short, which saves work, or else once it has `longest` rounds.
  void add_round(const RoundAmounts& amounts, bool is_home, std::int64_t longest);
};

/// Where a tally keeps those cycles.
class ScriptCycles {
 public:
  explicit ScriptCycles(TallyShape& shape);

  /// Adds what the cycles have gained since they were as in `before`.
  void add(Tally& tally, const Carried& now, const Carried& before = {}) const;
  void give_to(std::vector<Measure>& measures) const;

 private:
  std::array<CycleSums, std::tuple_size_v<RoundAmounts>> sums_;
};

/// A bet that is not solved. Nothing is known of its long run, so a run is one unbroken series of rounds in Lua.
class UnbrokenGame final : public InterpretedGame {
 public:
  using InterpretedGame::InterpretedGame;

  [[nodiscard]] const ScriptCycles& cycles() const { return cycles_; }

  [[nodiscard]] bool carries() const override { return true; }
  [[nodiscard]] TallyShape tally_shape() const override { return shape_; }
  Round play(Draws& draws) const override;
  void tally_round(Draws& draws, std::uint64_t round, Tally& tally) const override;

 private:
  TallyShape shape_ = InterpretedGame::tally_shape();
  ScriptCycles cycles_{shape_};
};

/// A bet whose round is recorded from each state that it can carry. It takes the script's draws, and runs no Lua.
class RecordedCarryingGame final : public Game {
 public:
  struct State {
    std::string bytes;
    /// A last leaf's `result` is a place in `ways`.
    PathGraph graph;
    /// Each has an outcome and the next state.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ways;
  };

  /// `shares` has the chance of each state in the long run, and play always comes back to `home`. `memory` is about how
  /// many rounds it takes to forget a state.
  RecordedCarryingGame(std::vector<State> states, std::vector<RoundEnd> ends, const std::vector<double>& shares,
                       std::uint32_t home, double memory);

  [[nodiscard]] const std::vector<RoundEnd>& ends() const { return ends_; }
  [[nodiscard]] const ScriptCycles& cycles() const { return cycles_; }
  /// Whether a state lasts for much of a block. If such blocks started from drawn states, a run would mostly echo the
  /// solver's shares, and could not check them. So the run is one unbroken series.
  [[nodiscard]] bool is_unbroken() const { return std::cmp_greater(min_batch_, script_block_rounds); }

  [[nodiscard]] std::size_t outcome_count() const override { return ends_.size(); }
  [[nodiscard]] std::uint64_t block_rounds() const override { return script_block_rounds; }
  [[nodiscard]] bool carries() const override { return true; }
  [[nodiscard]] std::any state_at(Block block, BlockWatch& watch) const override;
  [[nodiscard]] TallyShape tally_shape() const override { return shape_; }
  Round play(Draws& draws) const override;
  void tally_round(Draws& draws, std::uint64_t round, Tally& tally) const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;

 private:
  class Walker;

  /// Plays a round from the state with that number, which it changes, and gives the outcome.
  template <class AnyDraws>
  std::uint32_t walk(std::uint32_t& state, Carried& carried, AnyDraws& draws) const;

  std::vector<State> states_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
  std::vector<RoundEnd> ends_;
  std::vector<RoundAmounts> amounts_;
  /// The running sums of whole weights for the shares.
  std::vector<std::uint32_t> share_sums_;
  std::uint32_t home_;
  /// The rounds of a batch that outlasts the memory.
  std::int64_t min_batch_;
  TallyShape shape_ = Game::tally_shape();
  ScriptCycles cycles_{shape_};
};

}  // namespace longrun::script
