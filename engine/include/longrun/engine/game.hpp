#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "longrun/engine/draws.hpp"
#include "longrun/engine/job.hpp"

namespace longrun {

/// What one round came to.
struct Round {
  std::size_t outcome = 0;
  /// For games whose outcome does not fix the pay, or that want their largest win named. The unit is the game's own.
  std::uint64_t win = 0;
  /// What was staked after the first stake, in the same unit, if the outcome does not fix that.
  std::uint64_t raised = 0;

  bool operator==(const Round&) const = default;
};

/// Where a game's tally keeps its sums. `Tally::counts` starts with one count for each outcome.
inline constexpr std::size_t win_sum = 0;
inline constexpr std::size_t win_square_sum = 1;
inline constexpr std::size_t first_own_sum = 2;

/// Adds `times` such rounds to a game's counts and sums.
void add_rounds(Tally& tally, const Round& round, std::uint64_t times = 1);

/// A kernel that can also give each round's `win`, which is how sessions use it.
class WinKernel : public Kernel {
 public:
  /// Sets the wins of a block's rounds from `first` on. In some games the earlier rounds must be played again, unless
  /// the last call ended just there. A kernel that has thrown is of no further use.
  virtual void list_wins(Block block, std::uint64_t first, std::span<std::uint64_t> wins) = 0;
};

/// The part of a game whose player can do without any extra stake, as by hitting in place of doubling. A session then
/// sets nothing aside. Amounts are in the unit of `Round::win`.
class OptionalStakes {
 public:
  struct Amounts {
    std::uint64_t staked = 0;
    std::uint64_t returned = 0;
  };

  virtual ~OptionalStakes() = default;

  /// Later rounds on these draws, played or told, each stake at most this, which is one bet or more.
  virtual void limit_stakes(Draws& draws, std::uint64_t most) const = 0;
  /// No round can stake this much, so a limit from here up changes nothing.
  [[nodiscard]] virtual std::uint64_t ample_stakes() const = 0;

  /// Plays the round that `Game::play` would. One that is sat out stakes nothing.
  virtual Amounts play_for_amounts(Draws& draws) const = 0;
};

/// A game needs `outcome_count` and `play`. For speed it may also override `make_kernel`, with a kernel that gives
/// the very same tally as `play` does on `block_draws`.
class Game : public Job {
 public:
  Game();

  [[nodiscard]] virtual std::size_t outcome_count() const = 0;

  /// The readable rules: one round, on any source of draws.
  virtual Round play(Draws& draws) const = 0;

  /// How a block's streams become draws. By default they are taken in order from its stream of purpose 0.
  [[nodiscard]] virtual std::unique_ptr<Draws> block_draws(Block block) const;

  /// Whether `play` keeps a state in its draws from round to round. A run starts from the reset state.
  [[nodiscard]] virtual bool carries() const { return false; }
  /// The state at the start of a later block. By default it is what the block before leaves, so a run is one unbroken
  /// series, and gains nothing from threads. A game that can draw its state with the chances of the long run does that
  /// instead. Its blocks are then independent, and what is left at the end of one is made up at the start of the next.
  [[nodiscard]] virtual std::any state_at(Block block, BlockWatch& watch) const;
  /// The block's draws, with the state of its first round.
  [[nodiscard]] std::unique_ptr<Draws> start_block(Block block, BlockWatch& watch) const;
  /// The same for a player who stays at one game, and so goes on with the state that `earlier` holds.
  [[nodiscard]] std::unique_ptr<Draws> continue_in(Block block, const Draws& earlier) const;

  /// A game that counts more than a `Round` holds overrides both of these. It adds its own parts to this shape.
  [[nodiscard]] TallyShape tally_shape() const override;
  /// Plays a round by the readable rules and adds it to `tally`, but not to `tally.rounds`. `round` is its number in
  /// the run, from 0. By default it adds what `play` gives.
  virtual void tally_round(Draws& draws, std::uint64_t round, Tally& tally) const;

  /// By default, `make_rules_kernel(*this)`.
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;
  /// By default it is null, and sessions call `play`. A game that has one gives its model a `win_unit`.
  [[nodiscard]] virtual std::unique_ptr<WinKernel> make_win_kernel(Isa /*isa*/) const { return nullptr; }
  /// It is null if the game has no extra stakes, or if its player must make them.
  [[nodiscard]] virtual const OptionalStakes* optional_stakes() const { return nullptr; }

 private:
  friend class RulesKernel;
  struct Unbroken;

  std::shared_ptr<Unbroken> unbroken_;
};

/// A kernel that calls `game.tally_round` for each round.
std::unique_ptr<Kernel> make_rules_kernel(const Game& game);

/// The draws of the run with this seed, wound forward to the start of `round` (from 0).
std::unique_ptr<Draws> draws_at_round(const Game& game, std::uint64_t seed, std::uint64_t round);

}  // namespace longrun
