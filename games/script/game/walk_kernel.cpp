#include "games/script/game/walk_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <iterator>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace longrun::script {
namespace {

class NodeKernel final : public Kernel {
 public:
  NodeKernel(const PathGraph& graph, Isa isa) : graph_(graph), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    BufferedDraws draws(Stream(block, 0, isa_), buffer_, watch);
    for (std::uint64_t round = 0; round < rounds; ++round) {
      ++tally.counts[walk_round(graph_, draws)];
    }
  }

 private:
  StreamBuffer buffer_;
  const PathGraph& graph_;
  Isa isa_;
};

// If every try at a draw reads the same number of bytes, the graph is an automaton over those units of the stream, and
// a step of it has no branch to mispredict.
template <class Unit>
class WalkAutomaton {
 public:
  // A step is the place of the next node's row, and above that one more than the outcome of any round just ended.
  using Step = std::uint32_t;
  static constexpr Step row_limit = 1U << 20U;
  static constexpr bool reads_bytes = sizeof(Unit) == 1;

  // This is null if the graph has other draws, or is too large.
  static std::shared_ptr<const WalkAutomaton> of(const PathGraph& graph) {
    const auto fits = [](const PathGraph::Node& node) {
      return reads_bytes ? node.range <= byte_values : node.range > byte_values && node.range < half_word_values;
    };
    auto made = std::make_shared<WalkAutomaton>();
    return !graph.nodes.empty() && std::ranges::all_of(graph.nodes, fits) && made->build(graph) ? made : nullptr;
  }

  [[nodiscard]] Step start() const { return start_; }

  [[nodiscard]] Step after(Step step, Unit unit) const {
    const std::uint32_t* row = &rows_[step % row_limit];
    if constexpr (reads_bytes) {
      return row[unit];
    } else {
      const std::uint32_t product = unit * (row[range_and_floor] >> 16U);
      const std::uint32_t draw = product >> 16U;
      const Bucket bucket = buckets_[(row[buckets_and_shift] >> 4U) + (draw >> (row[buckets_and_shift] % 16))];
      const std::uint32_t child = bucket.child + (draw >= bucket.child_end ? 1U : 0U);
      const bool is_taken = static_cast<Unit>(product) >= static_cast<Unit>(row[range_and_floor]);
      return row[if_rejected + ((child + 1) * static_cast<std::uint32_t>(is_taken))];
    }
  }

 private:
  // A row for bytes has the step for each. A row for wider draws has these, and then the step for each child.
  enum Head : std::uint8_t { range_and_floor, buckets_and_shift, if_rejected, head_size };

  // A bucket is a run of draws that is no longer than any weight, so it has at most two children. That keeps the tables
  // in the cache.
  struct Bucket {
    std::uint16_t child = 0;
    std::uint16_t child_end = 0;
  };

  bool build(const PathGraph& graph) {
    std::vector<Step> rows{0};
    for (const PathGraph::Node& node : graph.nodes) {
      rows.push_back(std::min(row_limit, rows.back() + (reads_bytes ? byte_values : head_size + node.child_count)));
    }
    if (rows.back() == row_limit ||
        std::ranges::max(graph.leaves, {}, &PathGraph::Leaf::result).result >= UINT32_MAX / row_limit) {
      return false;
    }
    const auto step_to = [&](PathGraph::Target target) {
      while (target >= PathGraph::leaf_bit && graph.leaves[target - PathGraph::leaf_bit].next != PathGraph::none) {
        target = graph.roots[graph.leaves[target - PathGraph::leaf_bit].next];
      }
      return target < PathGraph::leaf_bit
                 ? rows[target]
                 : start_ + ((graph.leaves[target - PathGraph::leaf_bit].result + 1) * row_limit);
    };
    // A graph with a node has one on the way from its start.
    start_ = step_to(graph.roots.front());
    std::map<std::vector<std::uint32_t>, std::uint32_t> known;
    for (const PathGraph::Node& node : graph.nodes) {
      const auto own = static_cast<Step>(rows_.size());
      for (std::uint32_t byte = 0; reads_bytes && byte < byte_values; ++byte) {
        rows_.push_back(byte < byte_limit(node.range) ? step_to(graph.child(node, byte % node.range)) : own);
      }
      if constexpr (!reads_bytes) {
        std::vector<std::uint32_t> weights;
        std::generate_n(std::back_inserter(weights), node.child_count,
                        [&] { return graph.weight_of(node, weights.size()); });
        const auto [buckets, is_new] = known.try_emplace(weights);
        buckets->second = is_new ? add_buckets(weights) : buckets->second;
        rows_.insert(rows_.end(), {(node.range << 16U) | product_floor(node.range, 16), buckets->second, own});
        std::ranges::transform(graph.children_of(node), std::back_inserter(rows_), step_to);
      }
      if (buckets_.size() > row_limit) {
        return false;
      }
    }
    return true;
  }

  std::uint32_t add_buckets(const std::vector<std::uint32_t>& weights) {
    const auto shift = static_cast<std::uint32_t>(std::bit_width(std::ranges::min(weights))) - 1;
    const auto first = static_cast<std::uint32_t>(buckets_.size());
    for (std::uint32_t child = 0, end = 0, draw = 0; child < weights.size(); ++child) {
      for (end += weights[child]; draw < end; draw += 1U << shift) {
        buckets_.push_back({static_cast<std::uint16_t>(child), static_cast<std::uint16_t>(end)});
      }
    }
    return (first << 4U) | shift;
  }

  std::vector<std::uint32_t> rows_;
  std::vector<Bucket> buckets_;
  Step start_ = 0;
};

// Each step waits for the one before, so several stretches of the stream are walked at once, each from a guess at its
// first node. Two walks that meet stay together, and they soon meet, so only the start of a stretch is walked again.
template <class Unit>
class AutomatonKernel final : public Kernel {
 public:
  AutomatonKernel(std::shared_ptr<const WalkAutomaton<Unit>> automaton, Isa isa)
      : automaton_(std::move(automaton)), isa_(isa) {}

  void play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) override {
    Stream stream(block, 0, isa_);
    Step last = automaton_->start();
    for (std::uint64_t left = rounds; left > 0;) {
      watch.check_stop();
      const std::size_t length =
          (std::min<std::uint64_t>(left * units_read_ / rounds_ended_ / lanes, max_length - 1) / grain * grain) + grain;
      for (std::array<std::uint32_t, max_words>& words : words_) {
        stream.fill(std::span(words).first(length * sizeof(Unit) / sizeof(std::uint32_t)));
      }
      last = walk(last, length);
      std::uint64_t ended = 0;
      for (std::array<Step, max_length>& steps : steps_) {
        std::size_t ends = 0;
        for (const Step step : std::span(steps).first(length)) {
          steps[ends] = step;
          ends += step >= row_limit ? 1 : 0;
        }
        for (const Step step : std::span(steps).first(std::min<std::uint64_t>(ends, left))) {
          ++tally.counts[(step / row_limit) - 1];
        }
        left -= std::min<std::uint64_t>(ends, left);
        ended += ends;
      }
      units_read_ = (units_read_ / 2) + (lanes * length);
      rounds_ended_ = (rounds_ended_ / 2) + ended + 1;
    }
  }

 private:
  using Step = typename WalkAutomaton<Unit>::Step;
  static constexpr Step row_limit = WalkAutomaton<Unit>::row_limit;
  static constexpr std::size_t lanes = 8;
  // A length is a multiple of this. The longest is no power of two, which would crowd the lanes into one cache set.
  static constexpr std::size_t grain = 256;
  static constexpr std::size_t max_length = 31 * grain;
  static constexpr std::size_t max_words = max_length * sizeof(Unit) / sizeof(std::uint32_t);

  [[nodiscard]] Unit unit_at(std::size_t lane, std::size_t place) const {
    Unit unit = 0;
    std::memcpy(&unit, &std::as_bytes(std::span(words_[lane]))[place * sizeof(Unit)], sizeof(Unit));
    return unit;
  }

  Step walk(Step last, std::size_t length) {
    const WalkAutomaton<Unit>& automaton = *automaton_;
    std::array<Step, lanes> latest{};
    latest.fill(last);
    for (std::size_t place = 0; place < length; ++place) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        steps_[lane][place] = latest[lane] = automaton.after(latest[lane], unit_at(lane, place));
      }
    }
    for (std::size_t lane = 1; lane < lanes; ++lane) {
      Step step = steps_[lane - 1][length - 1];
      for (std::size_t place = 0; place < length; ++place) {
        step = automaton.after(step, unit_at(lane, place));
        if (std::exchange(steps_[lane][place], step) == step) {
          break;
        }
      }
    }
    return steps_.back()[length - 1];
  }

  std::shared_ptr<const WalkAutomaton<Unit>> automaton_;
  Isa isa_;
  std::array<std::array<std::uint32_t, max_words>, lanes> words_{};
  std::array<std::array<Step, max_length>, lanes> steps_{};
  // These tell how far to read for the rounds that are left.
  std::uint64_t units_read_ = 1;
  std::uint64_t rounds_ended_ = 1;
};

}  // namespace

std::unique_ptr<Kernel> make_walk_kernel(const PathGraph& graph, Isa isa) {
  if (const auto on_bytes = WalkAutomaton<std::uint8_t>::of(graph)) {
    return std::make_unique<AutomatonKernel<std::uint8_t>>(on_bytes, isa);
  }
  if (const auto on_pairs = WalkAutomaton<std::uint16_t>::of(graph)) {
    return std::make_unique<AutomatonKernel<std::uint16_t>>(on_pairs, isa);
  }
  return std::make_unique<NodeKernel>(graph, isa);
}

}  // namespace longrun::script
