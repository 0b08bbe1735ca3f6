#include <algorithm>

#include "engine/random/rejection.hpp"
#include "engine/random/stream_buffer.hpp"
#include "games/craps/craps_game.hpp"
#include "games/craps/line_rows.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::craps {
namespace {

// It plays any bet with any dice, at one lookup a throw.
class GraphKernel final : public Kernel {
 public:
  GraphKernel(const RoundGraph& graph, const Dice& dice, Isa isa)
      : dice_(dice), outcomes_(static_cast<std::uint32_t>(graph.ends.size())), isa_(isa) {
    const std::uint32_t plain_roll = outcomes_;
    const std::uint32_t no_roll = outcomes_ + 1;
    for (std::size_t state = 0; state < graph.states.size(); ++state) {
      for (const RoundGraph::Edge& edge : graph.edges[state]) {
        const auto target = static_cast<std::uint32_t>(edge.target);
        moves_.push_back(
            edge.ends ? Move{.row = 0, .counter = target}
                      : Move{.row = target * row_size, .counter = graph.states[state].made ? plain_roll : no_roll});
      }
      moves_.push_back({.row = static_cast<std::uint32_t>(state) * row_size, .counter = no_roll});
    }
    if (dice.range() <= byte_values) {
      for (std::uint32_t byte = 0; byte < byte_values; ++byte) {
        throw_of_byte_[byte] = byte < byte_limit(dice.range()) ? throw_at(byte % dice.range()) : rejected;
      }
    }
  }

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    Stream stream(block, 0, isa_);
    std::span<const std::uint8_t> bytes;
    const auto next_byte = [&] {
      if (bytes.empty()) {
        bytes = buffer_.refill(stream);
      }
      const std::uint8_t byte = bytes.front();
      bytes = bytes.subspan(1);
      return byte;
    };
    if (const std::uint32_t range = dice_.range(); range <= byte_values) {
      walk(rounds, tally, [&] { return throw_of_byte_[next_byte()]; });
    } else {
      walk(rounds, tally, [&] { return throw_at(draw_below(range, next_byte)); });
    }
  }

 private:
  // A state's row has a move for each throw, and one that stays put for a rejected byte.
  static constexpr std::uint8_t rejected = throws.size();
  static constexpr std::uint32_t row_size = rejected + 1;

  struct Move {
    std::uint32_t row = 0;
    // An outcome, or one of the two counters after them.
    std::uint32_t counter = 0;
  };

  [[nodiscard]] std::uint8_t throw_at(std::uint32_t draw) const {
    const std::uint32_t range = dice_.first.range();
    return static_cast<std::uint8_t>(throw_of(dice_.first.face(draw % range), dice_.second.face(draw / range)).index());
  }

  template <class NextThrow>
  void walk(std::uint64_t rounds, Tally& tally, NextThrow next_throw) const {
    std::vector<std::uint64_t> counters(outcomes_ + 2);
    Move move;
    for (std::uint64_t left = rounds; left > 0; left -= move.counter < outcomes_ ? 1 : 0) {
      move = moves_[move.row + next_throw()];
      ++counters[move.counter];
    }
    std::ranges::transform(tally.counts, counters, tally.counts.begin(), std::plus());
    tally.sums[rolls_sum] += rounds + counters[outcomes_];
  }

  StreamBuffer buffer_;
  std::array<std::uint8_t, byte_values> throw_of_byte_{};
  std::vector<Move> moves_;
  Dice dice_;
  std::uint32_t outcomes_;
  Isa isa_;
};

LineTables line_tables(const RoundGraph& graph) {
  const auto code = [&](std::size_t state, unsigned total) {
    const RoundGraph::Edge edge = graph.edges[state][throw_of(total / 2, total - (total / 2)).index()];
    return static_cast<std::uint8_t>(edge.ends ? edge.target + 1 : 0);
  };
  LineTables tables{.outcome_count = graph.ends.size()};
  for (unsigned total = 2; total <= highest_total; ++total) {
    tables.come_out[total] = code(0, total);
  }
  for (std::size_t state = 1; state < graph.states.size(); ++state) {
    const unsigned point = graph.states[state].progress;
    tables.made[point] = code(state, point);
    tables.missed[point] = code(state, 7);
  }
  return tables;
}

// It plays a line bet with fair dice at 64 tables side by side, each to the end of its own quota of rounds.
class LineKernel final : public Kernel {
 public:
  LineKernel(const LineTables& tables, Isa isa) : tables_(tables), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& /*watch*/) override {
    constexpr std::uint32_t max_budget = 255;
    Stream stream(block, 0, isa_);
    Lanes lanes;
    std::array<std::uint32_t, lane_count> reserve{};
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      reserve[lane] = static_cast<std::uint32_t>(lane_quota(rounds, lane));
    }
    for (;;) {
      // A lane counts down in a byte, which is topped up from the rest of its quota.
      std::uint32_t any_left = 0;
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const std::uint32_t left = reserve[lane] + lanes.budget[lane];
        lanes.budget[lane] = static_cast<std::uint8_t>(std::min(left, max_budget));
        reserve[lane] = left - lanes.budget[lane];
        any_left |= left;
      }
      if (any_left == 0) {
        return;
      }
      tally.sums[rolls_sum] += play_rows(isa_, tables_, buffer_.refill(stream), lanes, tally.counts);
    }
  }

 private:
  StreamBuffer buffer_;
  LineTables tables_;
  Isa isa_;
};

}  // namespace

std::unique_ptr<Kernel> CrapsGame::make_kernel(Isa isa) const {
  if (plays_in_lanes()) {
    return std::make_unique<LineKernel>(line_tables(graph_), isa);
  }
  return std::make_unique<GraphKernel>(graph_, rules_.house.dice, isa);
}

}  // namespace longrun::craps
