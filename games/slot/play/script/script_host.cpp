#include "games/slot/play/script/script_host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "engine/support/text.hpp"
#include "games/lua/memory.hpp"
#include "games/slot/mechanics/script_cache.hpp"
#include "games/slot/play/script/window_methods.hpp"

namespace longrun::slot {
namespace {

// This also bounds the memory of one call's windows.
constexpr std::uint64_t steps_for_window = 200;
constexpr std::size_t max_awards_in_call = 1000;

int count_in_mask(lua_State* lua) {
  lua::check_colon(lua, "game:count(mask)");
  lua_pushinteger(lua, std::popcount(mask_argument(lua, 2)));
  return 1;
}

}  // namespace

ScriptHost& ScriptHost::of(const SpinScript& script) { return script.cache->hosts.get(script); }

void ScriptHost::refuse_in_modifier(std::string_view call) const {
  if (is_modifier()) {
    throw InputError(fmt::format("a modifier cannot use {}; it only changes game.window, as with window:set", call));
  }
}

// A window cannot outlast its call, since neither the state nor anything else that lasts will hold one.
ScriptWindow& ScriptHost::window_of(lua_State* lua) {
  void* window = lua_touserdata(lua, 1);
  if (window == nullptr || (window != of(lua).own_window_ && lua_type(lua, 1) != LUA_TLIGHTUSERDATA)) {
    throw InputError("call this with a colon, as in window:pay()");
  }
  return *static_cast<ScriptWindow*>(window);
}

void ScriptHost::prepare_to_record(const ScriptStart& start) {
  start_ = start;
  is_recording_ = true;
}

bool ScriptHost::call(const ScriptStart& start, std::string& state, Draws& draws, ScriptObserver* observer) {
  start_ = start;
  observer_ = observer;
  if (observer != nullptr) {
    script::Path path;
    path.start(&draws);
    return interpreter_.call_aloud(
        state, path, [&](std::string line) { caught_up().on_script_line(std::move(line)); },
        [&](std::string name, std::string json) { caught_up().on_script_event(std::move(name), std::move(json)); });
  }
  if (!state.empty()) {
    interpreter_.start_play(state);
    state.clear();
  }
  const bool is_last = interpreter_.play_on(draws);
  if (!is_last && may_interrupt()) {
    state = interpreter_.interrupted_state();
  }
  return is_last;
}

std::optional<LandedWindow> ScriptHost::last_window() const {
  return landed_ == 0 ? std::nullopt : std::optional(main_window()->landed());
}

void ScriptHost::add_members(lua_State* lua) {
  static constexpr std::array<luaL_Reg, 5> methods{{{"count", lua::guarded<count_in_mask>},
                                                    {"land", lua::guarded<land>},
                                                    {"pay", lua::guarded<pay>},
                                                    {"start", lua::guarded<start>},
                                                    {}}};
  luaL_setfuncs(lua, methods.data(), 0);
  add_window_methods(lua);
  tables_.open(lua, script().file->source.may_assign_entry({".reel", ".row", ".symbol", ".value"}));
}

bool ScriptHost::push_field(lua_State* lua, std::string_view name) {
  if (name == "award") {
    lua_pushinteger(lua, static_cast<lua_Integer>(read_award()));
    return true;
  }
  if (name != "window" && name != "cells") {
    return false;
  }
  if (is_recording_ && start_.award > 0) {
    has_asked_for_trigger_ = true;
    throw InputError("a recording has no triggering window");
  }
  if (name == "cells") {
    push_cells(lua, start_.cells, tables_);
  } else if (ScriptWindow* window = open_given_window()) {
    lua_pushlightuserdata(lua, window);
  } else {
    lua_pushnil(lua);
  }
  return true;
}

ScriptWindow* ScriptHost::open_given_window() {
  if (start_.window == nullptr) {
    return nullptr;
  }
  if (!std::exchange(has_trigger_, true)) {
    // The spin shows a modified window once all its modifiers have acted.
    trigger_.take_up(*start_.window, *path_, is_modifier() ? nullptr : observer_);
    trigger_.lock(is_modifier() ? start_.window->window.cells() - start_.cells : Cells());
  }
  return &trigger_;
}

void ScriptHost::begin(script::Path& path, std::string_view memory) {
  added_ = memory.empty() ? 0 : lua::read_number(memory);
  added_read_ = memory.empty() ? 0 : lua::read_number(memory);
  read_from_window_ = 0;
  path_ = &path;
  landed_ = 0;
  own_window_ = nullptr;
  has_trigger_ = false;
  tables_.take_back();
  result_.credits = 0;
  result_.awards.clear();
}

bool ScriptHost::finish(lua_State* lua) {
  if (is_modifier()) {
    if (lua_isstring(lua, -2) != 0 && lua_tonumber(lua, -2) != 0) {
      refuse_in_modifier("a win that it returns");
    }
    return true;
  }
  if (has_trigger_) {
    trigger_.show();
  }
  for (std::size_t place = 0; observer_ != nullptr && place < landed_; ++place) {
    windows_[place]->show();
  }
  const bool is_last = !lua_isnil(lua, -2) || !lua_isnil(lua, -1);
  count_awards(is_last, [&] {
    std::string state;
    lua_pushvalue(lua, -3);
    lua::write_state(lua, state);
    lua_pop(lua, 1);
    return state == interpreter_.first_state();
  });
  if (!is_last) {
    return false;
  }
  if (observer_ != nullptr && lua_isstring(lua, -1) != 0) {
    caught_up().on_script_line(std::string(lua::text_at(lua, -1)));
  }
  add_pay(credits_argument(lua, -2));
  return true;
}

void ScriptHost::remember(std::string& state) const {
  if (added_ > 0) {
    lua::write_number(added_, state);
    lua::write_number(added_read_, state);
  }
}

std::uint64_t ScriptHost::read_award() {
  if (const std::optional<std::size_t> own = script().own_feature) {
    read_from_window_ = own_window_ != nullptr ? own_window_->award_of(*own) : 0;
    added_read_ = added_ + total_award(result_.awards, *own) + read_from_window_;
  }
  return start_.award + added_read_;
}

void ScriptHost::count_awards(bool is_last, const std::function<bool()>& leaves_first_state) {
  if (own_window_ != nullptr) {
    own_window_->add_awards(result_.awards);
  }
  const std::size_t own = script().own_feature.value_or(SIZE_MAX);
  if (const std::uint64_t won = total_award(result_.awards, own); won > 0) {
    // A script that has no state to lose, and has not seen the award, may as well play it afresh.
    if (added_read_ != added_ || !leaves_first_state()) {
      added_ += won;
      std::erase_if(result_.awards, [&](const Award& award) { return award.feature == own; });
    }
  }
  added_read_ = std::min(added_read_, added_);
  if (is_last && added_read_ < added_) {
    throw InputError(
        "the feature ends here without reading what a retrigger has added to game.award; count the spins up in "
        "'state', and compare them with game.award after each spin");
  }
}

int ScriptHost::land(lua_State* lua) {
  lua::check_colon(lua, "game:land()");
  ScriptHost& self = of(lua);
  self.refuse_in_modifier("game:land");
  const Mode& mode = lua_isnoneornil(lua, 2) ? *self.start_.mode : self.mode_named(lua, 2);
  check_script_can_play(mode);
  lua::Sandbox::of(lua).charge(steps_for_window);
  lua_pushlightuserdata(lua, &self.land_window(mode));
  return 1;
}

ScriptWindow& ScriptHost::land_window(const Mode& mode) {
  show_latest_window();
  if (landed_ == windows_.size()) {
    windows_.push_back(std::make_unique<ScriptWindow>());
  }
  ScriptWindow& window = *windows_[landed_++];
  window.land(mode, *path_, observer_);
  if (&mode == start_.mode) {
    own_window_ = &window;
    // An award that the script has read is not taken back.
    added_ += std::exchange(read_from_window_, 0);
  }
  return window;
}

int ScriptHost::pay(lua_State* lua) {
  lua::check_colon(lua, "game:pay(5)");
  of(lua).refuse_in_modifier("game:pay");
  of(lua).add_pay(credits_argument(lua, 2));
  return 0;
}

int ScriptHost::start(lua_State* lua) {
  lua::check_colon(lua, R"(game:start("free", 10))");
  ScriptHost& self = of(lua);
  self.refuse_in_modifier("game:start");
  const std::size_t feature = self.feature_named(lua, 2);
  const auto count = static_cast<std::uint32_t>(whole_argument(lua, 3, "the award", max_award));
  if (self.result_.awards.size() == max_awards_in_call) {
    throw InputError(fmt::format("one call starts at most {} features", with_commas(max_awards_in_call)));
  }
  const ScriptWindow* last = self.main_window();
  if (!lua_isnoneornil(lua, 4) && last == nullptr) {
    throw InputError("the cells that start a feature are those of a window; land one first");
  }
  self.add_award(feature, count, lua_isnoneornil(lua, 4) ? std::nullopt : std::optional(cells_argument(lua, 4, *last)));
  return 0;
}

void ScriptHost::add_award(std::size_t feature, std::uint32_t count, std::optional<Cells> cells) {
  result_.awards.push_back(cells ? award_of_cells(feature, count, *cells, main_window()->tiles())
                                 : Award{.feature = feature, .count = count});
  if (observer_ != nullptr) {
    caught_up().on_script_award(result_.awards.back());
  }
}

std::size_t ScriptHost::feature_named(lua_State* lua, int index) const {
  const std::string_view name = lua_type(lua, index) == LUA_TSTRING ? lua::text_at(lua, index) : "";
  const auto feature = std::ranges::find(
      script().starts, name, [&](std::size_t place) -> std::string_view { return machine().features[place].name; });
  if (feature == script().starts.end()) {
    throw InputError(fmt::format(R"(the script's 'starts' does not list {}; give it, as in starts = {{ "free" }})",
                                 lua::describe(lua, index)));
  }
  return *feature;
}

const Mode& ScriptHost::mode_named(lua_State* lua, int index) const {
  const std::string_view name = lua_type(lua, index) == LUA_TSTRING ? lua::text_at(lua, index) : "";
  std::vector<std::string> known{"base"};
  for (const Feature& feature : machine().features) {
    if (const Mode* mode = feature.any_mode(); mode != nullptr && feature.name == name) {
      return *mode;
    }
  }
  if (name == known.front()) {
    return machine().base();
  }
  for (const Feature& feature : machine().features) {
    if (feature.any_mode() != nullptr) {
      known.push_back(feature.name);
    }
  }
  throw InputError(unknown_name("set of reels", name.empty() ? lua::describe(lua, index) : std::string(name), known));
}

void ScriptHost::add_pay(Credits credits) {
  result_.credits = saturated_sum(result_.credits, credits);
  if (observer_ != nullptr && credits > 0) {
    caught_up().on_script_pay(credits);
  }
}

void ScriptHost::show_latest_window() {
  if (landed_ > 0) {
    windows_[landed_ - 1]->show();
  }
}

ScriptObserver& ScriptHost::caught_up() {
  show_latest_window();
  return *observer_;
}

}  // namespace longrun::slot
