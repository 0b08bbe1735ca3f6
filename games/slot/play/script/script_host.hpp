#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "games/script/interpreter.hpp"
#include "games/slot/play/script/script_window.hpp"

namespace longrun::slot {

/// The `game` of a slot's script, on one thread. It keeps nothing of a machine from one call to the next.
class ScriptHost final : private script::Host {
 public:
  explicit ScriptHost(const Mode& mode) : interpreter_(mode.script.file, *this) {}

  /// This thread's.
  static ScriptHost& of(const Mode& mode);
  /// For a function that the host has put in Lua.
  static ScriptHost& of(lua_State* lua);

  /// Returns whether it was the last call. Otherwise `state` becomes that of the next.
  bool call(const ScriptStart& start, std::string& state, Draws& draws, ScriptObserver* observer);
  /// Gets ready for calls that a recorder makes. Such a call fails if it asks for the triggering window.
  void prepare_to_record(const ScriptStart& start);
  [[nodiscard]] bool has_asked_for_trigger() const { return has_asked_for_trigger_; }

  script::Interpreter& interpreter() { return interpreter_; }
  [[nodiscard]] const ScriptResult& result() const { return result_; }
  /// The window that goes with the last call's awards.
  [[nodiscard]] std::optional<LandedWindow> last_window() const;

  // These are for the methods of windows.
  [[nodiscard]] const Machine& machine() const { return *start_.machine; }
  [[nodiscard]] const SpinScript& script() const { return start_.mode->script; }
  /// Throws InputError unless the first argument is a window.
  static ScriptWindow& window_of(lua_State* lua);

  /// This thread's copy of what the cache has, which takes no lock to read.
  std::map<std::uint32_t, const RecordedPlay*> recordings;

 private:
  void add_members(lua_State* lua) override;
  bool push_field(lua_State* lua, std::string_view name) override;
  [[nodiscard]] std::vector<std::string> field_names() const override { return {"award", "cells", "window"}; }
  void begin(script::Path& path, std::string_view memory) override;
  bool finish(lua_State* lua) override;
  void remember(std::string& state) const override;

  /// The award so far, with what this call has won of it.
  std::uint64_t read_award();
  /// Moves the call's awards of the script's own feature from its result to `added_`.
  void take_own_awards(lua_State* lua, bool is_last);
  /// Null unless the call has landed a window by the script's own keys.
  ScriptWindow* own_window();

  static int land(lua_State* lua);
  static int pay(lua_State* lua);
  static int start(lua_State* lua);
  [[nodiscard]] const Mode& mode_named(lua_State* lua, int index) const;
  /// The place of the last window that it landed by its own keys, or else of the last of all. There must be one.
  [[nodiscard]] std::size_t main_window() const;
  void add_pay(lua_State* lua, int index);
  void say(std::string line);

  script::Interpreter interpreter_;
  script::Path own_path_;
  ScriptStart start_;
  ScriptObserver* observer_ = nullptr;
  bool is_recording_ = false;
  bool has_asked_for_trigger_ = false;

  // These belong to one call.
  script::Path* path_ = nullptr;
  std::deque<ScriptWindow> windows_;
  std::optional<ScriptWindow> trigger_;
  ScriptResult result_;
  /// What retriggers have added to the award, and how much of that the script has read.
  std::uint64_t added_ = 0;
  std::uint64_t added_read_ = 0;
  /// The part of what it has read that comes from its latest own window.
  std::uint64_t read_from_window_ = 0;
};

}  // namespace longrun::slot
