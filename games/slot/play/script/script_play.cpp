#include "games/slot/play/script/script_play.hpp"

#include <fmt/format.h>

#include "engine/support/text.hpp"
#include "games/slot/play/script/recorded_play.hpp"
#include "games/slot/play/script/script_host.hpp"

namespace longrun::slot {
namespace {

bool call_in_round(ScriptHost& host, const ScriptStart& start, std::string& state, Draws& draws,
                   ScriptObserver* observer) {
  try {
    return host.call(start, state, draws, observer);
  } catch (const InputError& error) {
    // The round's number is then added.
    throw RoundLimitError(error.what());
  }
}

}  // namespace

Cells modify_by_script(const SpinScript& script, Spin& spin, Cells free, const Mode& mode) {
  ScriptHost& host = ScriptHost::of(script);
  if (script.file->chooses) {
    host.interpreter().decide = [](const script::Offer& offer) { return option_by_rule(offer, "this is a modifier"); };
  }
  const LandedWindow landed = spin.landed_window(mode);
  std::string state;
  host.interpreter().start_play();
  call_in_round(host, {.mode = &mode, .window = &landed, .cells = free, .modifier = &script}, state, spin.draws,
                spin.observer != nullptr ? spin.observer->of_scripts() : nullptr);
  const ScriptWindow* window = host.given_window();
  if (window == nullptr) {
    return {};
  }
  spin.window = window->tiles();
  spin.revealed -= window->changed();
  return window->changed();
}

ScriptPlay::ScriptPlay(const ScriptStart& start, ScriptObserver* observer)
    : start_(start),
      observer_(observer),
      host_(ScriptHost::of(start.mode->script)),
      recorded_(observer == nullptr ? host_.recording(*start.machine, *start.mode, start.award) : nullptr) {
  host_.interpreter().start_play();
}

bool ScriptPlay::may_read_window(const Machine& machine, const Mode& mode, std::uint32_t award) {
  return recording_for_play(machine, mode, award) == nullptr;
}

const ScriptResult& ScriptPlay::call(Draws& draws) {
  if (recorded_ == nullptr) {
    is_over_ = start_.mode->script.file->chooses ? call_choosing(draws)
                                                 : call_in_round(host_, start_, state_, draws, observer_);
    return host_.result();
  }
  const script::PathGraph::Leaf leaf = recorded_->graph.follow(recorded_state_, draws);
  recorded_state_ = leaf.next;
  is_over_ = leaf.next == script::PathGraph::none;
  return recorded_->results[leaf.result];
}

// A play that is watched runs in Lua, and follows its recording to learn the best choices.
bool ScriptPlay::call_choosing(Draws& draws) {
  const RecordedPlay* solved = recording_for_play(*start_.machine, *start_.mode, start_.award);
  const auto ask = [&](const RoundTrace::Choice& choice) {
    return static_cast<std::uint32_t>(observer_ != nullptr ? host_.caught_up().choose(choice) : choice.advised);
  };
  if (solved == nullptr || solved->policy.values.empty()) {
    host_.interpreter().decide = [&](const script::Offer& offer) {
      return ask({.options = {offer.options.begin(), offer.options.end()},
                  .advised = option_by_rule(
                      offer, "this script is too large to solve, reads its window or starts other features")});
    };
    return call_in_round(host_, start_, state_, draws, observer_);
  }
  script::GraphFollower follower(solved->with_choices, draws, recorded_state_);
  host_.interpreter().decide = [&](const script::Offer& /*offer*/) {
    return follower.take(ask(follower.choice(solved->policy)), solved->policy);
  };
  const bool is_last = call_in_round(host_, start_, state_, follower, observer_);
  recorded_state_ = follower.leaf().next;
  return is_last;
}

std::optional<LandedWindow> ScriptPlay::last_window() const {
  return recorded_ == nullptr ? host_.last_window() : std::nullopt;
}

void ScriptPlay::refuse_endless() const {
  throw RoundLimitError(
      fmt::format("{}: 'play' is still returning nothing after {} steps, so it may never end; "
                  "return a win",
                  host_.interpreter().place(), with_commas(max_round_steps)));
}

}  // namespace longrun::slot
