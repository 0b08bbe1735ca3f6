#include "games/script/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <iterator>
#include <map>
#include <string_view>
#include <unordered_map>

#include "engine/support/text.hpp"
#include "games/lua/memory.hpp"
#include "games/script/scout.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::script {
namespace {

// An enumeration that has come this far is worth looking ahead for.
constexpr std::uint64_t paths_before_scouting = 50'000;

class Recorder {
 public:
  Recorder(Interpreter& interpreter, const ResultNumbering& number_result, const RecordingLimits& limits)
      : interpreter_(interpreter), number_result_(number_result), limits_(limits) {}

  Recording record() {
    number_of_state(interpreter_.first_state());
    probe();
    while (graph_.roots.size() < states_.size() && obstacle_.empty()) {
      record_state(states_[graph_.roots.size()]);
    }
    if (!obstacle_.empty()) {
      // A counter that never stops rising shows in the latest state.
      constexpr std::size_t many_states = 1000;
      if (const std::size_t count = std::max(states_.size(), scouted_.states); count > many_states) {
        obstacle_ += fmt::format(
            "; it has reached {} states, such as {}, so keep in 'state' only what bears on the pay", with_commas(count),
            lua::state_text(count > states_.size() ? scouted_.latest_state : states_.back()));
      }
      return {.obstacle = obstacle_};
    }
    if (const std::optional<std::uint32_t> endless = graph_.endless_state()) {
      interpreter_.fail(
          fmt::format("'play' may never end: once the state is {}, no draws lead it to return a pay; "
                      "return one there",
                      printable(lua::state_text(states_[*endless]))));
    }
    return {.graph = std::move(graph_)};
  }

 private:
  using Target = PathGraph::Target;

  // One over the chance of a random path is an unbiased estimate of the number of paths, and a product of several is
  // one of its power. By Markov's inequality, this dismisses a game within the limit at most 1 time in margin^probes.
  void probe() {
    constexpr int probes = 8;
    constexpr double margin = 4;
    StreamDraws draws{Stream(Block())};
    double log_paths = 0;
    for (int tried = 0; tried < probes; ++tried) {
      std::string state = states_.front();
      path_.start(&draws);
      interpreter_.call(state, path_);
      for (const Path::Draw& draw : path_.draws()) {
        log_paths += std::log(static_cast<double>(draw.range) / path_.weight_of(draw)) / probes;
      }
    }
    if (log_paths > std::log(margin * static_cast<double>(limits_.max_paths))) {
      obstacle_ = too_many_paths();
    }
  }

  [[nodiscard]] std::string too_many_paths() const {
    return fmt::format("it has more paths of draws than the limit of {}, which {} raises with {}",
                       with_commas(limits_.max_paths), command_words("exact"), option_words("max_cycle"));
  }

  void record_state(const std::string& state) {
    path_.start(nullptr);
    while (std::optional<Target> target = follow_path(state)) {
      // Each draw whose values are now all listed becomes a node, and a child of the draw before it.
      while (true) {
        if (path_.draws().empty()) {
          graph_.roots.push_back(*target);
          return;
        }
        const Path::Draw last = path_.draws().back();
        children_.resize(std::max(children_.size(), path_.draws().size()));
        std::vector<Target>& children = children_[path_.draws().size() - 1];
        if (children.empty()) {
          sums_.resize(children_.size());
          sums_[path_.draws().size() - 1] = sums_of_possible_values(path_.sums_of(last));
        }
        children.push_back(*target);
        if (path_.advance_last()) {
          break;
        }
        target = node_of(last.range, sums_[path_.draws().size()], children);
        children.clear();
      }
    }
  }

  std::optional<Target> follow_path(const std::string& state) {
    next_state_ = state;
    bool is_last = false;
    try {
      is_last = interpreter_.call(next_state_, path_);
    } catch (const InputError&) {
      if (!path_.is_too_long()) {
        throw;
      }
      obstacle_ = fmt::format(
          "one call of it can make more than {} draws; to loop, keep what matters in 'state' and "
          "return nothing",
          Path::max_listed_draws);
      return std::nullopt;
    }
    const std::optional<std::uint32_t> result = number_result_(is_last, obstacle_);
    if (!result || !is_within_limits()) {
      return std::nullopt;
    }
    const PathGraph::Leaf leaf{.result = *result, .next = is_last ? PathGraph::none : number_of_state(next_state_)};
    const auto [found, is_new] = leaves_.try_emplace(leaf, graph_.leaves.size());
    if (is_new) {
      graph_.leaves.push_back(leaf);
      bytes_ += sizeof(*found);
    }
    return found->second | PathGraph::leaf_bit;
  }

  bool is_within_limits() {
    const bool was_short = paths_ < paths_before_scouting;
    paths_ += paths_counted(interpreter_, path_, next_state_);
    if (was_short && paths_ >= paths_before_scouting) {
      scouted_ = scout(interpreter_, states_, paths_ / (graph_.roots.size() + 1), limits_);
    }
    const std::size_t bytes = bytes_ + (path_.draws().empty() ? 0 : path_.draws().back().place * sizeof(Target));
    if (limits_.stop.stop_requested()) {
      obstacle_ = "the enumeration of its paths was interrupted";
    } else if (std::max(paths_, scouted_.paths) > limits_.max_paths) {
      obstacle_ = too_many_paths();
    } else if (std::max(states_.size(), scouted_.states) > RecordingLimits::max_states) {
      obstacle_ = fmt::format("it has more than {} states", with_commas(RecordingLimits::max_states));
    } else if (std::max(bytes, scouted_.bytes) > RecordingLimits::max_bytes) {
      obstacle_ = fmt::format("its paths and states take more than {} MiB", RecordingLimits::max_bytes >> 20U);
    }
    return obstacle_.empty();
  }

  std::uint32_t number_of_state(const std::string& state) {
    if (const auto found = numbers_.find(state); found != numbers_.end()) {
      return found->second;
    }
    bytes_ += state.size();
    const auto number = static_cast<std::uint32_t>(states_.size());
    return numbers_[states_.emplace_back(state)] = number;
  }

  static std::vector<std::uint32_t> sums_of_possible_values(std::span<const std::uint32_t> all) {
    std::vector<std::uint32_t> sums;
    std::ranges::unique_copy(all, std::back_inserter(sums));
    std::erase(sums, 0);
    return sums;
  }

  Target node_of(std::uint32_t range, const std::vector<std::uint32_t>& sums, const std::vector<Target>& children) {
    std::u32string key{static_cast<char32_t>(sums.size())};
    key.append(sums.begin(), sums.end()).append(children.begin(), children.end());
    const auto [found, is_new] = nodes_.try_emplace(std::move(key), graph_.nodes.size());
    if (is_new) {
      graph_.nodes.push_back(
          {.range = range,
           .first_child = static_cast<std::uint32_t>(graph_.children.size()),
           .child_count = static_cast<std::uint32_t>(children.size()),
           .first_sum = sums.empty() ? PathGraph::none : static_cast<std::uint32_t>(graph_.weight_sums.size())});
      graph_.children.insert(graph_.children.end(), children.begin(), children.end());
      graph_.weight_sums.insert(graph_.weight_sums.end(), sums.begin(), sums.end());
      bytes_ += sizeof(*found) + (2 * sizeof(Target) * found->first.size());
    }
    return found->second;
  }

  Interpreter& interpreter_;
  const ResultNumbering& number_result_;
  const RecordingLimits& limits_;
  PathGraph graph_;
  std::string obstacle_;
  std::uint64_t paths_ = 0;
  std::size_t bytes_ = 0;
  Extent scouted_;

  std::deque<std::string> states_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
  std::unordered_map<std::u32string, Target> nodes_;
  std::map<PathGraph::Leaf, Target> leaves_;

  Path path_;
  std::string next_state_;
  /// For each draw of the path: its weights' running sums, and where its values so far have led.
  std::vector<std::vector<std::uint32_t>> sums_;
  std::vector<std::vector<Target>> children_;
};

}  // namespace

Recording record_paths(Interpreter& interpreter, const ResultNumbering& number_result, const RecordingLimits& limits) {
  return Recorder(interpreter, number_result, limits).record();
}

}  // namespace longrun::script
