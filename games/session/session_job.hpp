#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "games/session/session_tally.hpp"
#include "longrun/engine/job.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun {

inline constexpr std::size_t max_strategies = 32;
inline constexpr std::uint64_t default_max_states = 1'000'000;

/// Many sessions at one table, by each of some strategies on the same dice. A round of this job is a session.
class SessionJob final : public Job {
 public:
  /// Throws InputError for terms that make no sense, or a strategy that fails at once.
  SessionJob(GameInfo game, std::shared_ptr<const BettingTable> table, std::vector<Strategy> strategies,
             const SessionTerms& terms);

  [[nodiscard]] TallyShape tally_shape() const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;
  [[nodiscard]] std::uint64_t block_rounds() const override { return 64; }
  [[nodiscard]] bool keeps_doublings() const override { return false; }
  [[nodiscard]] std::uint64_t revision() const override { return table_->revision(); }

  /// Is given a session's number in its block, and what each strategy made of it.
  using SessionListener = std::function<void(std::uint64_t, std::span<const PlayedSession>)>;
  /// Plays the first sessions of a block. It owns one thread's memory, and the job must outlive it.
  using BlockPlayer = std::function<void(Block, std::uint64_t sessions, BlockWatch&, const SessionListener&)>;
  [[nodiscard]] BlockPlayer make_block_player(Isa isa) const;

  [[nodiscard]] const GameInfo& game() const { return game_; }
  [[nodiscard]] const BettingTable& table() const { return *table_; }
  [[nodiscard]] const std::vector<Strategy>& strategies() const { return strategies_; }
  [[nodiscard]] const SessionTerms& terms() const { return terms_; }

 private:
  GameInfo game_;
  std::shared_ptr<const BettingTable> table_;
  std::vector<Strategy> strategies_;
  SessionTerms terms_;
};

/// The strategies and the terms, for a report's `run`.
Fields session_fields(const SessionJob& job);

/// Solves each strategy exactly if it has at most `max_states` states, and checks the run against that.
/// A stop gives up the solving.
Report analyse(const SessionJob& job, const RunPlan& plan, const RunResult& result, const CheckOptions& options,
               std::uint64_t max_states = default_max_states);

}  // namespace longrun
