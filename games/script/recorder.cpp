#include "games/script/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <iterator>
#include <map>
#include <mutex>
#include <numeric>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "engine/support/text.hpp"
#include "engine/support/worker_pool.hpp"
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
      : interpreter_(interpreter), limits_(limits), own_{.interpreter = interpreter, .number_result = number_result} {}

  Recording record(const MakeHelper& make_helper) {
    number_of_state(interpreter_.first_state());
    probe();
    if (make_helper && interpreter_.is_stateless() && obstacle_.empty()) {
      share_first_draw(make_helper);
    }
    while (graph_.roots.size() < states_.size() && obstacle_.empty()) {
      own_.path.start(nullptr);
      graph_.roots.push_back(list_on(own_, states_[graph_.roots.size()]).value_or(0));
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
    if (const PathGraph::Endings endings = graph_.endings(false); !endings.is_sure[graph_.nodes.size()]) {
      interpreter_.fail(
          fmt::format("'play' may never end: once the state is {}, no draws lead it to return a pay; "
                      "return one there",
                      printable(lua::state_text(states_[endings.endless_state.value_or(0)]))));
    }
    return {.graph = std::move(graph_), .is_tail = std::move(is_tail_)};
  }

 private:
  using Target = PathGraph::Target;

  // This is what one thread needs to list paths.
  struct Lister {
    Interpreter& interpreter;
    const ResultNumbering& number_result;
    Path path{};
    std::string next_state{};
    // For each draw of the path, where its values so far have led.
    std::vector<std::vector<Target>> children{};
    // These spare it the lock at each path.
    std::map<PathGraph::Leaf, Target> leaves{};
    std::uint64_t uncounted_paths = 0;
  };

  // One over the chance of a random path is an unbiased estimate of the number of paths, and a product of several is
  // one of its power. By Markov's inequality, this dismisses a game within the limit at most 1 time in margin^probes.
  void probe() {
    constexpr int probes = 8;
    constexpr double margin = 4;
    StreamDraws draws{Stream(Block())};
    double log_paths = 0;
    for (int tried = 0; tried < probes; ++tried) {
      std::string state = states_.front();
      own_.path.start(&draws);
      if (!call(own_, state)) {
        return;
      }
      for (const Path::Draw& draw : own_.path.draws()) {
        log_paths += std::log(static_cast<double>(draw.range) / draw.weight) / probes;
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

  // Each value of the first draw is a task.
  void share_first_draw(const MakeHelper& make_helper) {
    const std::string& state = states_.front();
    own_.path.start(nullptr);
    if (!call(own_, state) || own_.path.draws().empty()) {
      return;
    }
    while (own_.path.draws().size() > 1) {
      own_.path.drop_last();
    }
    const Path::Draw first = own_.path.draws().front();
    const std::size_t tasks =
        first.sum_count > 0 ? sums_of_possible_values(own_.path.sums_of(first)).size() : first.range;
    if (tasks * sizeof(Target) > RecordingLimits::max_bytes) {
      return;
    }
    std::vector<Target> children(tasks);
    std::atomic<std::uint64_t> done = 0;
    is_shared_ = true;
    const auto work = [&](WorkerPool::Worker& worker) {
      make_helper([&](Interpreter& interpreter, const ResultNumbering& number_result) {
        Lister lister{.interpreter = interpreter, .number_result = number_result, .path = own_.path};
        for (std::uint64_t at = 0; const std::optional<TaskRange> task = worker.take(); ++done) {
          for (; at < task->first; ++at) {
            lister.path.advance_last();
          }
          const std::optional<Target> target = list_on(lister, state);
          if (!target || !is_within_limits(lister)) {
            return;
          }
          children[at] = *target;
        }
      });
    };
    WorkerPool(limits_.threads, tasks).run(work, [&] {
      if (limits_.on_progress) {
        limits_.on_progress(done, tasks);
      }
    });
    if (obstacle_.empty()) {
      graph_.roots.push_back(node_of(own_.path, children));
      put_nodes_in_order();
    }
  }

  // The threads' timing has numbered the nodes, and their order settles which of two equally good options is taken.
  void put_nodes_in_order() {
    const std::vector<PathGraph::Node> listed = std::exchange(graph_.nodes, {});
    const std::vector<bool> was_tail = std::exchange(is_tail_, {});
    std::vector<Target> places(listed.size(), PathGraph::none);
    const std::function<void(Target&)> renumber = [&](Target& target) {
      if (target >= PathGraph::leaf_bit) {
        return;
      }
      if (places[target] == PathGraph::none) {
        const PathGraph::Node& node = listed[target];
        std::ranges::for_each(std::span(graph_.children).subspan(node.first_child, node.child_count),
                              std::cref(renumber));
        places[target] = static_cast<Target>(graph_.nodes.size());
        graph_.nodes.push_back(node);
        is_tail_.push_back(was_tail[target]);
      }
      target = places[target];
    };
    renumber(graph_.roots.front());
  }

  // It lists all the paths that begin as the lister's does.
  std::optional<Target> list_on(Lister& lister, const std::string& state) {
    Path& path = lister.path;
    const std::size_t fixed = path.draws().size();
    while (std::optional<Target> target = follow_path(lister, state)) {
      // Each draw whose values are now all listed becomes a node, and a child of the draw before it.
      for (; path.draws().size() > fixed; path.drop_last()) {
        lister.children.resize(std::max(lister.children.size(), path.draws().size()));
        std::vector<Target>& children = lister.children[path.draws().size() - 1];
        children.push_back(*target);
        if (path.advance_last()) {
          break;
        }
        target = node_of(path, children);
        children.clear();
      }
      if (path.draws().size() == fixed) {
        return target;
      }
    }
    return std::nullopt;
  }

  // It gives whether this was the last call, or nothing if the call cannot be listed.
  std::optional<bool> call(Lister& lister, const std::string& state) {
    lister.next_state = state;
    try {
      return lister.interpreter.call(lister.next_state, lister.path);
    } catch (const InputError&) {
      if (lister.path.is_too_wide()) {
        give_up("it deals too many different hands at once");
      } else if (lister.path.is_too_long()) {
        give_up(fmt::format(
            "one call of it can make more than {} draws; to loop, keep what matters in 'state' and return nothing",
            Path::max_listed_draws));
      } else {
        throw;
      }
      return std::nullopt;
    }
  }

  void give_up(std::string reason) {
    const std::scoped_lock lock(mutex_);
    obstacle_ = std::move(reason);
  }

  std::optional<Target> follow_path(Lister& lister, const std::string& state) {
    constexpr std::uint64_t paths_between_locks = 4096;
    const std::optional<bool> is_last = call(lister, state);
    if (!is_last) {
      return std::nullopt;
    }
    std::string reason;
    const std::optional<std::uint32_t> result = lister.number_result(*is_last, reason);
    if (!result) {
      give_up(reason);
      return std::nullopt;
    }
    lister.uncounted_paths += paths_counted(lister.interpreter, lister.path, lister.next_state);
    if ((!is_shared_ || lister.uncounted_paths > paths_between_locks) && !is_within_limits(lister)) {
      return std::nullopt;
    }
    std::uint32_t next = PathGraph::none;
    if (!*is_last) {
      next = is_shared_ ? 0 : number_of_state(lister.next_state);
    }
    const auto [known, is_new_here] = lister.leaves.try_emplace({.result = *result, .next = next});
    if (is_new_here) {
      const std::scoped_lock lock(mutex_);
      known->second = is_shared_ ? shared_leaves_.try_emplace(known->first, graph_.leaves.size()).first->second
                                 : static_cast<Target>(graph_.leaves.size());
      if (known->second == graph_.leaves.size()) {
        graph_.leaves.push_back(known->first);
        bytes_ += sizeof(*known);
      }
    }
    return known->second | PathGraph::leaf_bit;
  }

  bool is_within_limits(Lister& lister) {
    const std::scoped_lock lock(mutex_);
    const bool was_short = paths_ < paths_before_scouting;
    paths_ += std::exchange(lister.uncounted_paths, 0);
    if (was_short && paths_ >= paths_before_scouting && !is_shared_) {
      scouted_ = scout(interpreter_, states_, paths_ / (graph_.roots.size() + 1), limits_);
    }
    const std::vector<Path::Draw>& draws = lister.path.draws();
    const std::size_t bytes = bytes_ + (draws.empty() ? 0 : draws.back().place * sizeof(Target));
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

  static void merge_equal_children(std::vector<std::uint32_t>& sums, std::vector<Target>& children) {
    std::unordered_map<Target, std::size_t> places;
    std::vector<std::uint32_t> weights;
    for (std::size_t value = 0; value < children.size(); ++value) {
      const std::size_t place = places.try_emplace(children[value], places.size()).first->second;
      weights.resize(places.size());
      weights[place] += sums.empty() ? 1 : sums[value] - (value > 0 ? sums[value - 1] : 0);
      children[place] = children[value];
    }
    children.resize(weights.size());
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    sums = std::move(weights);
  }

  std::uint32_t number_of_choice(const Choice& choice) {
    const auto [found, is_new] = choices_.try_emplace(choice, graph_.choices.size());
    if (is_new) {
      graph_.choices.push_back(choice);
      bytes_ += sizeof(choice) + choice.situation.size() + (choice.options.size() * sizeof(std::string));
    }
    return found->second;
  }

  // This is the node of the path's last draw.
  Target node_of(const Path& path, std::vector<Target>& children) {
    const Path::Draw& draw = path.draws().back();
    std::vector<std::uint32_t> sums = sums_of_possible_values(path.sums_of(draw));
    const std::scoped_lock lock(mutex_);
    const bool is_tail = !draw.is_choice && std::ranges::all_of(children, [&](Target child) {
      return child < PathGraph::leaf_bit ? static_cast<bool>(is_tail_[child])
                                         : graph_.leaves[child - PathGraph::leaf_bit].next == PathGraph::none;
    });
    if (!limits_.is_played && (limits_.is_followed ? is_tail : !draw.is_choice)) {
      merge_equal_children(sums, children);
    }
    const std::uint32_t choice = draw.is_choice ? number_of_choice(path.last_choice()) : PathGraph::none;
    std::u32string key{static_cast<char32_t>(draw.is_choice ? ~choice : sums.size())};
    key.append(sums.begin(), sums.end()).append(children.begin(), children.end());
    const auto [found, is_new] = nodes_.try_emplace(std::move(key), graph_.nodes.size());
    if (is_new) {
      is_tail_.push_back(is_tail);
      graph_.nodes.push_back(
          {.range = draw.range,
           .first_child = static_cast<std::uint32_t>(graph_.children.size()),
           .child_count = static_cast<std::uint32_t>(children.size()),
           .first_sum = sums.empty() ? PathGraph::none : static_cast<std::uint32_t>(graph_.weight_sums.size()),
           .choice = choice});
      graph_.children.insert(graph_.children.end(), children.begin(), children.end());
      graph_.weight_sums.insert(graph_.weight_sums.end(), sums.begin(), sums.end());
      bytes_ += sizeof(*found) + (2 * sizeof(Target) * found->first.size());
    }
    return found->second;
  }

  Interpreter& interpreter_;
  const RecordingLimits& limits_;
  Lister own_;
  bool is_shared_ = false;

  // This guards all that follows.
  std::mutex mutex_;
  PathGraph graph_;
  // For each node, this says whether the round ends after it with no choice.
  std::vector<bool> is_tail_;
  std::string obstacle_;
  std::uint64_t paths_ = 0;
  std::size_t bytes_ = 0;
  Extent scouted_;

  std::deque<std::string> states_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
  std::unordered_map<std::u32string, Target> nodes_;
  std::map<PathGraph::Leaf, Target> shared_leaves_;
  std::map<Choice, std::uint32_t> choices_;
};

}  // namespace

Recording record_paths(Interpreter& interpreter, const ResultNumbering& number_result, const RecordingLimits& limits,
                       const MakeHelper& make_helper) {
  return Recorder(interpreter, number_result, limits).record(make_helper);
}

}  // namespace longrun::script
