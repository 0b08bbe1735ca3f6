#pragma once

#include <map>
#include <stop_token>

#include "analysis/exact/sparse_chain.hpp"
#include "games/session/machine_table.hpp"
#include "games/session/player.hpp"

namespace longrun {

/// The states that a session can reach, found as they are asked for. A state is a position, a bankroll and the
/// shooters left, a link's reward is what it wagers, and state 0 is the start.
class SessionGraph {
 public:
  struct End {
    Ending ending = Ending::none;
    Money bankroll = 0;

    auto operator<=>(const End&) const = default;
  };

  /// What the graph ran out of.
  enum class Limit : std::uint8_t { none, states, memory, work, money };

  /// The session must not be over at its start, and a machine's pays must be known. The limits of memory and work grow
  /// with `max_states`.
  SessionGraph(Player& player, const BettingTable& table, std::uint64_t max_states, std::stop_token stop);

  /// Empty once the graph has outgrown its limits, or has been stopped.
  std::span<const ChainLink> links(std::uint32_t state, bool is_last);

  /// Finds every state. False if there are too many.
  bool explore();

  [[nodiscard]] std::uint32_t state_count() const { return static_cast<std::uint32_t>(states_.size()); }
  [[nodiscard]] const std::vector<End>& ends() const { return ends_; }
  [[nodiscard]] Limit limit_reached() const { return limit_reached_; }
  [[nodiscard]] std::uint64_t max_bytes() const;

  /// A link's probability is a whole number over this, unless it is 0.
  [[nodiscard]] std::uint64_t total_weight() const { return total_weight_; }

 private:
  struct Span {
    std::size_t first = 0;
    std::size_t count = 0;
  };
  struct State {
    PlayerState player_state;
    std::uint32_t shooters_left = 0;
    std::array<Span, 2> links{};
  };
  using StateKey = std::pair<std::uint64_t, Money>;
  struct StateKeyHash {
    std::size_t operator()(const StateKey& key) const;
  };

  void check_limits();
  Span find_links(const State& from, bool is_last);
  ChainLink link_of(const State& from, TurnResult turn, bool is_last);
  void add_table_links(const State& from, bool is_last);
  void add_machine_links(const State& from, bool is_last);
  std::uint32_t number_of(const PlayerState& player_state, std::uint32_t shooters_left);

  Player& player_;
  const BettingTable& table_;
  const MachineTable* machine_;
  std::uint64_t max_states_;
  std::stop_token stop_;
  std::uint64_t total_weight_ = 0;
  Limit limit_reached_ = Limit::none;

  std::vector<State> states_;
  std::vector<End> ends_;
  std::vector<ChainLink> links_;
  tsl::robin_map<StateKey, std::uint32_t, StateKeyHash> state_numbers_;
  std::map<End, std::uint32_t> end_numbers_;
};

}  // namespace longrun
