#include "games/slot/play/script/recorded_play.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "games/slot/mechanics/script_cache.hpp"
#include "games/slot/play/script/script_host.hpp"

namespace longrun::slot {
namespace {

constexpr std::uint64_t max_paths_in_play = 20'000;
// How a script chooses must not depend on who records it, so it has one limit.
constexpr std::uint64_t max_paths_with_choices = 500'000;
constexpr std::size_t max_recordings_in_play = 64;
constexpr std::size_t max_script_results = 100'000;

using ResultKey = std::pair<Credits, std::vector<std::tuple<std::size_t, std::uint32_t, Cells, std::vector<CellCash>>>>;

// What other features pay is not known here, so a script that starts any is played by its rule.
bool settle_script_choices(RecordedPlay& play, const Machine& machine, bool follows_rule, std::string& obstacle) {
  std::vector<double> wins;
  bool starts_features = false;
  for (const ScriptResult& result : play.results) {
    wins.push_back(static_cast<double>(result.credits) / static_cast<double>(machine.bet));
    starts_features = starts_features || !result.awards.empty();
  }
  if (starts_features && (machine.plays_worst ||
                          !std::ranges::all_of(play.graph.choices,
                                               [](const script::Choice& choice) { return choice.rule.has_value(); }))) {
    obstacle = "it chooses without a rule, and starts other features";
    return false;
  }
  const script::Aim own_aim = machine.plays_worst ? script::Aim::worst : script::Aim::best;
  const script::Aim aim = starts_features || follows_rule ? script::Aim::rule : own_aim;
  std::optional<script::Policy> policy = solve_policy(play.graph, wins, aim, obstacle);
  const auto keep = [](const script::PathGraph::Leaf& leaf, std::uint64_t /*memory*/) {
    return script::Relabelled{.result = leaf.result};
  };
  std::optional<script::PathGraph> draws = policy ? graph_under(play.graph, policy->options, keep) : std::nullopt;
  if (!policy || !draws) {
    return false;
  }
  play.with_choices = std::exchange(play.graph, std::move(*draws));
  play.policy = starts_features ? script::Policy() : std::move(*policy);
  return true;
}

std::shared_ptr<const RecordedPlay> recorded_paths(const ScriptStart& start, const script::RecordingLimits& limits,
                                                   std::string& obstacle) {
  ScriptHost host(start.mode->script);
  host.prepare_to_record(start);
  std::vector<ScriptResult> results;
  std::map<ResultKey, std::uint32_t> numbers;
  bool lands_windows = false;
  const auto number_result = [&](bool /*is_last*/, std::string& reason) -> std::optional<std::uint32_t> {
    lands_windows = lands_windows || host.last_window();
    ResultKey key{host.result().credits, {}};
    for (const auto& [feature, count, cells, cash] : host.result().awards) {
      key.second.emplace_back(feature, count, cells, cash);
      // A recording does not keep the window that such a feature would be given.
      if (start.machine->features[feature].script_mode() != nullptr && host.last_window()) {
        reason = "it hands its window to another script";
      }
    }
    const auto [found, is_new] = numbers.try_emplace(std::move(key), results.size());
    if (is_new) {
      results.push_back(host.result());
    }
    if (results.size() > max_script_results) {
      reason = "it has too many different wins";
    }
    return reason.empty() ? std::optional(found->second) : std::nullopt;
  };
  try {
    script::Recording recording = record_paths(
        host.interpreter(), number_result,
        start.mode->script.file->chooses ? script::RecordingLimits{.max_paths = max_paths_with_choices} : limits);
    obstacle = recording.obstacle;
    if (!recording.graph) {
      return nullptr;
    }
    auto play =
        std::make_shared<RecordedPlay>(RecordedPlay{std::move(*recording.graph), std::move(results), lands_windows});
    const bool follows_rule = start.mode->script.cache->follows_rule;
    return play->graph.choices.empty() || settle_script_choices(*play, *start.machine, follows_rule, obstacle)
               ? play
               : nullptr;
  } catch (const InputError&) {
    if (!host.has_asked_for_trigger()) {
      throw;
    }
    obstacle = "it reads the window that triggered it";
    return nullptr;
  }
}

}  // namespace

std::shared_ptr<const RecordedPlay> record_play(const Machine& machine, const Mode& mode, std::uint32_t award,
                                                const script::RecordingLimits& limits, std::string& obstacle) {
  std::shared_ptr<const RecordedPlay> recorded =
      recorded_paths({.machine = &machine, .mode = &mode, .award = award}, limits, obstacle);
  const std::scoped_lock lock(mode.script.cache->mutex);
  std::shared_ptr<const RecordedPlay>& kept = mode.script.cache->recordings[award];
  kept = kept ? kept : recorded;
  return recorded;
}

const RecordedPlay* recording_for_play(const Machine& machine, const Mode& mode, std::uint32_t award) {
  return ScriptHost::of(mode.script).recording(machine, mode, award);
}

const RecordedPlay* ScriptHost::recording(const Machine& machine, const Mode& mode, std::uint32_t award) {
  const auto [known, is_new] = recordings_.try_emplace(award);
  if (is_new) {
    ScriptCache& cache = *mode.script.cache;
    const std::scoped_lock lock(cache.mutex);
    if (!cache.recordings.contains(award) &&
        (mode.script.file->chooses || cache.recordings.size() < max_recordings_in_play)) {
      std::string obstacle;
      std::shared_ptr<const RecordedPlay>& made = cache.recordings[award];
      try {
        made = recorded_paths({.machine = &machine, .mode = &mode, .award = award}, {.max_paths = max_paths_in_play},
                              obstacle);
      } catch (const InputError&) {
        // Which awards are recorded depends on the threads, so a fault counts only in the round that meets it.
        made = nullptr;
      }
    }
    known->second = cache.recordings.contains(award) ? cache.recordings[award].get() : nullptr;
  }
  return known->second;
}

}  // namespace longrun::slot
