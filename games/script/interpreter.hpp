#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "games/script/path.hpp"
#include "games/script/script_file.hpp"

namespace longrun::script {

/// What one kind of script adds to `game`, and what it makes of the results of `play`.
class Host {
 public:
  virtual ~Host() = default;

  /// Adds to the table of the members of `game`, which is on top of the stack.
  virtual void add_members(lua_State* lua) = 0;
  /// Pushes a field that may change from call to call, if there is one of that name.
  virtual bool push_field(lua_State* /*lua*/, std::string_view /*name*/) { return false; }
  [[nodiscard]] virtual std::vector<std::string> field_names() const { return {}; }

  /// A call that meets a fault is made a second time, so this must forget what the first did.
  /// `memory` is what `remember` added to the state after the call before.
  virtual void begin(Path& /*path*/, std::string_view /*memory*/) {}
  /// Finds the state and two results on top of the stack, and may use the stack above them. Returns whether this was
  /// the last call.
  virtual bool finish(lua_State* lua) = 0;
  /// Adds to the state whatever the host must know in the next call.
  virtual void remember(std::string& /*state*/) const {}
};

/// Calls a script's `play`, on one thread.
class Interpreter {
 public:
  /// The host must outlive it.
  Interpreter(std::shared_ptr<const ScriptFile> file, Host& host);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter() = default;

  [[nodiscard]] const std::string& first_state() const { return first_state_; }

  /// Returns whether this was the last call. If it was not, `state` becomes that of the next.
  bool call(std::string& state, Path& path);
  /// The same, with each line that the script prints given to `print`, and never twice.
  bool call_aloud(std::string& state, Path& path, const std::function<void(std::string)>& print);

  /// Roughly how many steps the last call took.
  [[nodiscard]] std::uint64_t steps_taken() const { return program_->sandbox().steps_taken(); }
  /// The file, and the line of `play`.
  [[nodiscard]] const std::string& place() const { return place_; }
  /// Throws InputError, naming that place.
  [[noreturn]] void fail(const std::string& message) const;

 private:
  static Interpreter& of_upvalue(lua_State* lua);
  static int draw(lua_State* lua);
  static int read_field(lua_State* lua);
  void push_game(lua_State* lua);
  void load();
  void call_once(bool traced);

  std::shared_ptr<const ScriptFile> file_;
  Host& host_;
  std::unique_ptr<lua::Program> program_;
  lua::Program::Call call_;
  std::string first_state_;
  std::string place_;

  Path* path_ = nullptr;
  std::string_view state_;
  std::string next_state_;
  bool is_last_ = false;
  std::vector<std::uint32_t> weight_sums_;
};

}  // namespace longrun::script
