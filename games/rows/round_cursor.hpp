#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "longrun/engine/game.hpp"

namespace longrun {

/// Goes to chosen rounds of a run, in rising order, by the shortest way that the game allows.
class RoundCursor {
 public:
  /// It gives the draws at the start of a round, or null if earlier rounds must be played to get there.
  using Jump = std::function<std::unique_ptr<Draws>(std::uint64_t round)>;

  /// The game must outlive it.
  RoundCursor(const Game& game, std::uint64_t seed, Jump jump = {})
      : game_(game), seed_(seed), jump_(std::move(jump)) {}

  /// The draws of this round, counted from 0. The caller must play it.
  Draws& at(std::uint64_t round) {
    const bool is_in_block = draws_ && round / game_.block_rounds() == last_ / game_.block_rounds();
    if (std::unique_ptr<Draws> there = jump_ && !(is_in_block && round == last_ + 1) ? jump_(round) : nullptr) {
      draws_ = std::move(there);
    } else if (!is_in_block) {
      draws_ = draws_at_round(game_, seed_, round);
    } else {
      for (draws_->end_round(); ++last_ < round; draws_->end_round()) {
        game_.play(*draws_);
      }
    }
    last_ = round;
    return *draws_;
  }

 private:
  const Game& game_;
  std::uint64_t seed_;
  Jump jump_;
  std::unique_ptr<Draws> draws_;
  std::uint64_t last_ = 0;
};

}  // namespace longrun
