#pragma once

#include <array>
#include <functional>
#include <mutex>

#include "games/slot/line_automaton.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::slot {

/// A round's counters: the paid spin wins something; free spins are played.
inline constexpr std::size_t base_hit_counter = 0;
inline constexpr std::size_t feature_counter = 1;

/// Bucket 0 is no win, bucket 1 is less than the bet, and bucket 2 + i starts at `bucket_edges[i]` bets.
inline constexpr std::array<std::uint64_t, 10> bucket_edges{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000};
inline constexpr std::size_t bucket_count = bucket_edges.size() + 2;

std::size_t bucket_of(std::uint64_t credits, std::uint64_t bet);

/// Makes kernels that share one set of tables.
using KernelMaker = std::function<std::unique_ptr<Kernel>(Isa)>;

/// A machine ready to play. A round's `win` is in credits.
class SlotGame final : public Game {
 public:
  explicit SlotGame(Machine machine);

  [[nodiscard]] const Machine& machine() const { return machine_; }

  /// For `machine().base` or the free mode. Null in a ways game, and when the patterns are too tangled.
  [[nodiscard]] const LineAutomaton* automaton(const Mode& mode) const;

  /// If one line's combination is all that a round can win, the outcomes are the base automaton's combinations.
  /// Otherwise they are the buckets of the win.
  [[nodiscard]] bool counts_combinations() const { return counts_combinations_; }

  [[nodiscard]] std::size_t outcome_count() const override;
  Round play(Draws& draws) const override;
  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override;
  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override;

 private:
  Machine machine_;
  std::optional<LineAutomaton> base_automaton_;
  std::optional<LineAutomaton> free_automaton_;
  bool counts_combinations_ = false;
  // Left until the first kernel is asked for, as the exact figures need none.
  mutable std::once_flag kernels_prepared_;
  mutable KernelMaker kernel_maker_;
};

}  // namespace longrun::slot
