#pragma once

#include <memory>
#include <vector>

#include "games/session/machine_table.hpp"
#include "games/session/player.hpp"

namespace longrun {

/// The rounds of a session at a machine are those of the run with this seed.
inline std::uint64_t seed_of_session(Block block, std::uint64_t session) { return stream_seed(block, session).state; }

/// The rounds of one session at a machine, played by the game's own rules.
class RoundSource {
 public:
  explicit RoundSource(const MachineTable& machine)
      : machine_(machine), game_(*machine.experiment().game), block_rounds_(game_.block_rounds()) {}

  void restart(Block block, std::uint64_t session) {
    if (const std::uint64_t seed = seed_of_session(block, session); seed != seed_ || !first_draws_) {
      seed_ = seed;
      first_draws_ = game_.block_draws({.seed = seed});
      first_pays_.clear();
    }
    played_ = 0;
  }

  TurnResult next(Money on_table) {
    const Money pay = next_pay();
    return {.result = machine_.result_of(pay), .paid = machine_.paid_on(on_table, pay)};
  }

 private:
  // The pays of the first block are kept, so that strategies on the same rounds do not play them again.
  Money next_pay() {
    const std::uint64_t round = played_++;
    if (round < first_pays_.size()) {
      return first_pays_[round];
    }
    if (round < block_rounds_) {
      return first_pays_.emplace_back(play(*first_draws_));
    }
    if (round % block_rounds_ == 0) {
      later_draws_ = game_.block_draws({.seed = seed_, .index = round / block_rounds_});
    }
    return play(*later_draws_);
  }

  Money play(Draws& draws) const {
    const Money pay = machine_.pay_of(game_.play(draws));
    draws.end_round();
    return pay;
  }

  const MachineTable& machine_;
  const Game& game_;
  std::uint64_t block_rounds_;
  std::uint64_t seed_ = 0;
  std::uint64_t played_ = 0;
  std::vector<Money> first_pays_;
  std::unique_ptr<Draws> first_draws_;
  std::unique_ptr<Draws> later_draws_;
};

}  // namespace longrun
