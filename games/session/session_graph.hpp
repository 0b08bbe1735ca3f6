#pragma once

#include <atomic>
#include <map>

#include "analysis/exact/sparse_chain.hpp"
#include "games/session/player.hpp"

namespace longrun {

/// The states that a session can reach, found as they are asked for. A state is a position and a bankroll, a link's
/// reward is what it wagers, and state 0 is the start.
class SessionGraph {
 public:
  struct End {
    Ending ending = Ending::none;
    Money bankroll = 0;

    auto operator<=>(const End&) const = default;
  };

  /// The session must not be over at its start.
  SessionGraph(Player& player, const BettingTable& table, std::uint64_t max_states, const std::atomic<bool>* stop);

  /// Empty once the graph has outgrown its limits, or has been stopped.
  std::span<const ChainLink> links(std::uint32_t state, bool is_last);

  /// Finds every state. False if there are too many.
  bool explore();

  [[nodiscard]] std::uint32_t state_count() const { return static_cast<std::uint32_t>(states_.size()); }
  [[nodiscard]] const std::vector<End>& ends() const { return ends_; }
  [[nodiscard]] bool is_too_large() const { return is_too_large_; }

  /// A link's probability is a whole number over this.
  [[nodiscard]] std::uint64_t total_weight() const { return total_weight_; }

 private:
  struct Span {
    std::size_t first = 0;
    std::size_t count = 0;
  };
  struct State {
    PlayerState player_state;
    std::array<Span, 2> links{};
  };
  using StateKey = std::pair<std::uint32_t, Money>;
  struct StateKeyHash {
    std::size_t operator()(const StateKey& key) const;
  };

  Span find_links(const PlayerState& from, bool is_last);
  std::uint32_t number_of(const PlayerState& player_state);

  Player& player_;
  const BettingTable& table_;
  std::uint64_t max_states_;
  const std::atomic<bool>* stop_;
  std::uint64_t total_weight_ = 0;
  bool is_too_large_ = false;

  std::vector<State> states_;
  std::vector<End> ends_;
  std::vector<ChainLink> links_;
  tsl::robin_map<StateKey, std::uint32_t, StateKeyHash> state_numbers_;
  std::map<End, std::uint32_t> end_numbers_;
};

}  // namespace longrun
