#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/lua/table_pool.hpp"
#include "games/script/interpreter.hpp"
#include "games/slot/play/script/script_window.hpp"
#include "games/slot/play/script/traced_game.hpp"

namespace longrun::slot {

/// The `game` of a slot's script, on one thread. It keeps nothing of a machine from one call to the next.
class ScriptHost final : private script::Host {
 public:
  explicit ScriptHost(const SpinScript& script) : interpreter_(script.file, *this) {}

  /// This thread's.
  static ScriptHost& of(const SpinScript& script);
  /// For a function that the host has put in Lua.
  static ScriptHost& of(lua_State* lua) { return static_cast<ScriptHost&>(script::Interpreter::of(lua).host()); }

  /// Returns whether it was the last call. Otherwise `state` becomes that of the next, or is left empty while the
  /// interpreter keeps it. A play starts with an empty state, after the interpreter's `start_play`.
  bool call(const ScriptStart& start, std::string& state, Draws& draws, ScriptObserver* observer);
  /// Gets ready for calls that a recorder makes. Such a call fails if it asks for the triggering window.
  void prepare_to_record(const ScriptStart& start);
  [[nodiscard]] bool has_asked_for_trigger() const { return has_asked_for_trigger_; }

  script::Interpreter& interpreter() { return interpreter_; }
  [[nodiscard]] const ScriptResult& result() const { return result_; }
  /// The window that goes with the last call's awards.
  [[nodiscard]] std::optional<LandedWindow> last_window() const;
  /// The last call's `game.window`, if it asked for that.
  [[nodiscard]] const ScriptWindow* given_window() const { return has_trigger_ ? &trigger_ : nullptr; }

  /// The observer, once it has been shown the latest window.
  ScriptObserver& caught_up();

  // These are for the methods of windows.
  [[nodiscard]] const SpinScript& script() const { return is_modifier() ? *start_.modifier : start_.mode->script; }
  [[nodiscard]] bool is_modifier() const { return start_.modifier != nullptr; }
  /// Throws InputError if this is a modifier, which only changes its window.
  void refuse_in_modifier(std::string_view call) const;
  lua::TablePool& tables() { return tables_; }
  /// Throws InputError unless the first argument is a window.
  static ScriptWindow& window_of(lua_State* lua);

  /// This is `recording_for_play`, for its own mode.
  const RecordedPlay* recording(const Machine& machine, const Mode& mode, std::uint32_t award);

  // These are what a call does, whether it runs in Lua or follows a trace.
  [[nodiscard]] const Machine& machine() const { return *start_.machine; }
  [[nodiscard]] const ScriptStart& given() const { return start_; }
  [[nodiscard]] double in_bets(Credits credits) const {
    return static_cast<double>(credits) / static_cast<double>(script().bet);
  }
  /// They throw InputError unless that argument names reels to land, or a feature that it may start.
  [[nodiscard]] const Mode& mode_named(lua_State* lua, int index) const;
  [[nodiscard]] std::size_t feature_named(lua_State* lua, int index) const;
  /// The award so far, with what this call has won of it.
  std::uint64_t read_award();
  /// This is `game.window`, or null.
  ScriptWindow* open_given_window();
  ScriptWindow& land_window(const Mode& mode);
  /// Window 0 is `game.window`, and those that the call has landed count from 1.
  ScriptWindow& window_at(std::size_t place) { return place == 0 ? trigger_ : *windows_[place - 1]; }
  [[nodiscard]] std::size_t windows_landed() const { return landed_; }
  /// The last window that it landed by its own keys, or else the last of all, if any.
  [[nodiscard]] const ScriptWindow* main_window() const {
    return own_window_ != nullptr || landed_ == 0 ? own_window_ : windows_[landed_ - 1].get();
  }
  void add_pay(Credits credits);
  /// Any cells are those of the main window.
  void add_award(std::size_t feature, std::uint32_t count, std::optional<Cells> cells);
  /// Counts the triggers at the end of a call, and moves the awards of the script's own feature to `added_`.
  void count_awards(bool is_last, const std::function<bool()>& leaves_first_state);

 private:
  void add_members(lua_State* lua) override;
  bool push_field(lua_State* lua, std::string_view name) override;
  [[nodiscard]] std::vector<std::string> field_names() const override { return {"award", "cells", "window"}; }
  void begin(script::Path& path, std::string_view memory) override;
  bool finish(lua_State* lua) override;
  void remember(std::string& state) const override;
  /// The features that a call starts are played before the next call, and may lead back to this script.
  [[nodiscard]] bool may_interrupt() const override { return !result_.awards.empty(); }
  script::TracedHost* traced() override { return &traced_game_; }

  static int land(lua_State* lua);
  static int pay(lua_State* lua);
  static int start(lua_State* lua);
  void show_latest_window();

  TracedGame traced_game_{*this};
  script::Interpreter interpreter_;
  lua::TablePool tables_;
  /// This thread's copy of what the cache has, which takes no lock to read.
  std::map<std::uint32_t, const RecordedPlay*> recordings_;
  ScriptStart start_;
  ScriptObserver* observer_ = nullptr;
  bool is_recording_ = false;
  bool has_asked_for_trigger_ = false;

  // These belong to one call.
  script::Path* path_ = nullptr;
  /// The call has the first `landed_` of these.
  std::vector<std::unique_ptr<ScriptWindow>> windows_;
  std::size_t landed_ = 0;
  /// The last that was landed by the script's own keys, if any.
  ScriptWindow* own_window_ = nullptr;
  ScriptWindow trigger_;
  bool has_trigger_ = false;
  ScriptResult result_;
  /// What retriggers have added to the award, and how much of that the script has read.
  std::uint64_t added_ = 0;
  std::uint64_t added_read_ = 0;
  /// The part of what it has read that comes from its latest own window.
  std::uint64_t read_from_window_ = 0;
};

}  // namespace longrun::slot
