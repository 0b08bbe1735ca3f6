#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/session/machine_table.hpp"
#include "games/session/player.hpp"

namespace longrun {

/// The rounds of a session at a machine are those of the run with this seed.
inline std::uint64_t seed_of_session(Block block, std::uint64_t session) { return stream_seed(block, session).state; }

/// The rounds of one session at a machine.
class RoundSource {
 public:
  /// Without an instruction set, the game's readable rules play every round.
  explicit RoundSource(const MachineTable& machine, std::optional<Isa> isa = std::nullopt);

  void restart(Block block, std::uint64_t session);

  /// `bankroll` is the money off the table.
  TurnResult next(Money on_table, Money bankroll = session_money_limit) {
    if (goes_by_bankroll_) [[unlikely]] {
      return play_within(on_table, bankroll);
    }
    if (carries_ && on_table != stake_) [[unlikely]] {
      fix_stake(on_table);
    }
    if (taken_ == pays_.size()) [[unlikely]] {
      play_more();
    }
    const Money unstaked = unstaked_.empty() ? 0 : machine_.paid_on(on_table, unstaked_[taken_]);
    const Money pay = pays_[taken_++];
    return {.result = machine_.result_of(pay), .paid = machine_.paid_on(on_table, pay), .unstaked = unstaked};
  }

 private:
  TurnResult play_within(Money on_table, Money bankroll);
  void start_block(Block block);
  void fix_stake(Money on_table);
  void next_block();
  void play_more();
  bool play_ahead(std::size_t rounds);

  const MachineTable& machine_;
  const Game& game_;
  bool goes_by_bankroll_ = machine_.optional_stakes() != nullptr || machine_.has_short_plays();
  bool carries_ = game_.carries();
  /// In a game that carries a state, this is what the session's first round staked.
  std::optional<Money> stake_;
  std::optional<Isa> isa_;
  std::unique_ptr<WinKernel> kernel_;
  /// About how many rounds the latest sessions took, which is how many are worth playing ahead.
  std::size_t usual_rounds_ = 0;

  Block block_;
  /// The pays of the block so far. They are kept so that strategies on the same rounds do not play them again.
  std::vector<Money> pays_;
  /// For each of those, in a game with extra stakes.
  std::vector<Money> unstaked_;
  std::size_t taken_ = 0;
  std::vector<std::uint64_t> wins_;
  /// If these are set, they are at the start of the round after the last pay.
  std::unique_ptr<Draws> draws_;
  bool must_use_rules_ = false;
};

}  // namespace longrun
