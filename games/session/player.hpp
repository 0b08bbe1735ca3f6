#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <limits>
#include <memory>
#include <unordered_set>

#include "games/session/ending.hpp"
#include "games/session/transition_cache.hpp"

namespace longrun {

/// Where a session stands once the bets for the next roll or spin are down.
struct PlayerState {
  /// The layout and the strategy's state, as a number that the player gave them.
  std::uint32_t position = 0;
  Ending ending = Ending::none;
  Money bankroll = 0;
  Money on_table = 0;
  /// On the bets that the last roll or spin settled.
  Money wagered = 0;
};

/// What a roll, a spin or a round came to.
struct TurnResult {
  /// A place in the table's results.
  std::size_t result = 0;
  /// What a machine pays on the stake that is down. A betting table settles its bets itself.
  Money paid = 0;
  /// The part of that which was set aside for extra stakes and never staked. It is negative for stakes that came
  /// from the bankroll.
  Money unstaked = 0;
};

/// What follows a roll or spin.
struct PlayerMove {
  std::uint32_t position = 0;
  /// Set once the table is empty and no more bets will be made.
  Ending ending = Ending::none;
  Money cost = 0;
  Money on_table = 0;
};

/// A strategy at a table, as a state machine that the simulation and the exact solver share. It asks the strategy once
/// for each situation and remembers the answer, for any bankroll unless the answer depended on it.
class Player {
 public:
  Player(const BettingTable& table, const Strategy& strategy, const SessionTerms& terms);

  [[nodiscard]] const SessionTerms& terms() const { return terms_; }

  PlayerState start();

  /// After one more roll or spin. After the last one, open bets are played out and no new ones are made.
  PlayerState step(const PlayerState& from, TurnResult turn, bool is_last) {
    const Edge& edge = edges_[edge_of(from.position, turn.result)];
    const Money bankroll = from.bankroll + edge.returned + turn.paid;
    if (bankroll >= edge.needed && bankroll < goal_ && !is_last) [[likely]] {
      return moved(edge.move, bankroll, edge.wagered - turn.unstaked);
    }
    // Given the whole turn, g++ would pack it into a vector on every round.
    PlayerState next = step_with_care(from.position, turn.result, turn.paid, bankroll, is_last);
    next.wagered -= turn.unstaked;
    return next;
  }

  [[nodiscard]] const std::vector<Effect>& effects(std::uint32_t position) const {
    return positions_[position].page->effects;
  }

  [[nodiscard]] const Layout& layout(std::uint32_t position) const { return positions_[position].page->layout; }

  [[nodiscard]] bool passes_dice(const PlayerState& from, TurnResult turn) const {
    return table_.passes_dice(layout(from.position), turn.result);
  }

  /// Whether open bets are being played out, with no more to be made.
  [[nodiscard]] bool is_closing(const PlayerState& player_state) const {
    return positions_[player_state.position].closing != Ending::none;
  }

  /// Whether the strategy has so far told apart the results that have this effect.
  [[nodiscard]] bool tells_apart(std::uint32_t position, std::size_t effect) const {
    return edges_[positions_[position].first_edge + effect].reads_result;
  }

  /// Whether no money will ever move again.
  bool is_stuck(const PlayerState& player_state);

  /// This estimates the memory that all the remembered answers take.
  [[nodiscard]] std::size_t bytes() const;
  /// This adds up the work of all the decisions made.
  [[nodiscard]] std::uint64_t work() const { return work_; }

  /// Forgets everything but this state, whose position gets a new number.
  void forget_all_but(PlayerState& player_state);

 private:
  using Move = PlayerMove;

  static constexpr Money never = std::numeric_limits<Money>::max();

  // One effect of one position. `move` holds for any bankroll from `needed` up.
  struct Edge {
    Money returned = 0;
    Money wagered = 0;
    Money needed = never;
    Move move;
    bool reads_result = false;
    bool reads_pay = false;
  };

  struct Position {
    std::size_t first_edge = 0;
    const Transitions* page = nullptr;
    /// Null while open bets are played out, and then `closing` says why.
    const std::string* memory = nullptr;
    Ending closing = Ending::none;
  };

  struct Answer {
    Move move;
    Money needed = 0;
    bool read_bankroll = false;
    bool read_result = false;
    bool read_pay = false;
  };

  using Key = std::array<std::uint64_t, 3>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  [[nodiscard]] std::size_t edge_of(std::uint32_t position, std::size_t result) const {
    return positions_[position].first_edge + effect_numbers_[(position * result_count_) + result];
  }

  [[nodiscard]] PlayerState moved(const Move& move, Money bankroll, Money wagered) const {
    PlayerState player_state{.position = move.position,
                             .ending = move.ending,
                             .bankroll = bankroll - move.cost,
                             .on_table = move.on_table,
                             .wagered = wagered};
    if (move.ending != Ending::none) [[unlikely]] {
      player_state.ending = final_ending(move.ending, player_state.bankroll);
    }
    return player_state;
  }

  [[nodiscard]] Ending final_ending(Ending reason, Money bankroll) const;
  PlayerState step_with_care(std::uint32_t from, std::size_t result, Money paid, Money bankroll, bool is_last);
  Move remembered_move(std::uint32_t from, std::size_t result, Money paid, Money bankroll);
  Answer ask(const Situation& situation);
  Move close(Layout layout, std::span<const Settlement> settled, Ending reason);
  std::uint32_t position_of(const Layout& layout, const std::string* memory, Ending closing);

  const BettingTable& table_;
  SessionTerms terms_;
  bool is_machine_;
  std::size_t result_count_ = table_.results().size();
  Money goal_;
  std::unique_ptr<Decider> decider_;
  std::uint64_t work_ = 0;

  TransitionCache transitions_;
  std::unordered_set<std::string> memories_;
  std::size_t memory_bytes_ = 0;
  std::vector<Position> positions_;
  std::vector<Edge> edges_;
  // These are by position and result. Each round waits for the last one's position, so it does not go through the page.
  std::vector<std::uint8_t> effect_numbers_;
  tsl::robin_map<Key, std::uint32_t, KeyHash> position_numbers_;
  // By edge, and by result, pay and bankroll where they matter.
  tsl::robin_map<Key, Answer, KeyHash> answers_;
  std::optional<PlayerState> start_;
};

}  // namespace longrun
