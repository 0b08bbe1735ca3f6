#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "games/lua/constants.hpp"
#include "games/lua/sandbox.hpp"
#include "games/lua/source.hpp"

namespace longrun::lua {

/// A Lua file, loaded into an interpreter of its own, whose function remembers nothing but its `state`. It is not fit
/// for use after a fault.
class Program {
 public:
  /// What loading the file showed.
  struct Facts {
    /// The file's own, before any were set at the end of the load.
    Parameters parameters;
    std::string parameter_bytes;
    /// The place of their table among those that the load made.
    std::size_t parameter_table = 0;
    int function_line = 0;
    /// What the function calls its second argument. It is empty if there is none.
    std::string state_name;
    /// The same for its third.
    std::string carry_name;
    /// A hash of the first state and of all that the function can reach.
    std::size_t fingerprint = 0;
  };

  struct Call {
    /// Is given the interpreter once, to push the `game` of this call and all later ones.
    Work push_game;
    /// Pushes the state.
    Work push_state;
    /// Finds the state and the function's first two results on top of the stack.
    Work finish;
    /// If this is set, it pushes a third argument.
    Work push_carry{};
  };

  /// Code that is loaded in place of the source's own, and does the same.
  struct Edition {
    std::string code;
    /// May change the library. It pushes the code's arguments.
    Work prepare;
  };

  /// The source must outlive it.
  explicit Program(const Source& source, const Work& read_heading = {},
                   Sandbox::Counting counting = Sandbox::Counting::exact, const Edition* edition = nullptr);

  [[nodiscard]] const Facts& facts() const { return facts_; }
  /// The place of the table of parameters in the registry.
  [[nodiscard]] int parameters() const { return parameters_; }
  [[nodiscard]] const std::string& first_state() const { return first_state_; }
  /// The place in the registry of a copy of the first state, which serves for every call of a function that has no way
  /// to see it. It is LUA_NOREF for any other function.
  [[nodiscard]] int unseen_state() const { return unseen_state_; }
  [[nodiscard]] Sandbox& sandbox() { return sandbox_; }
  /// The file, and the line on which the function starts.
  [[nodiscard]] const std::string& place() const { return place_; }

  /// A call that goes `by_line` is slow, and names the line of any fault.
  void call(const Call& call, bool by_line);

  /// Whether a call that failed has left no change in its variables.
  [[nodiscard]] bool is_as_loaded();

  /// For `finish`, when the function will be called again. They throw InputError if it put a new table in `state`, or
  /// if it returned a nil that it did not spell out, such as a missing entry of a table.
  void check_kept_state();
  void check_returned_nothing();

 private:
  /// A step of a helper function, whose argument at `place` named the state.
  struct HelperStep {
    const void* frame = nullptr;
    int function_line = 0;
    int place = 0;
    int line = 0;
  };

  void load(lua_State* lua, const Work& read_heading, const Edition* edition);
  void run_code(lua_State* lua, const Edition* edition);
  void trust_what_is_never_written(lua_State* lua);
  void read_parameter_table(lua_State* lua);
  void read_state_and_function(lua_State* lua);
  void watch_state(lua_State* lua);
  void watch_helper(lua_State* lua, lua_Debug& frame);

  const Source& source_;
  Facts facts_;
  Sandbox sandbox_;
  Constants constants_;
  std::string first_state_;
  std::string place_;
  int function_ = LUA_NOREF;
  int parameters_ = LUA_NOREF;
  int game_ = LUA_NOREF;
  int unseen_state_ = LUA_NOREF;
  /// Which of the function's upvalues is the meter, or 0.
  int meter_ = 0;

  // These belong to one call.
  const void* state_ = nullptr;
  int last_step_line_ = 0;
  /// The line that made `state` name something else, or 0.
  int state_lost_on_ = 0;
  HelperStep last_helper_step_;
  int state_lost_in_helper_on_ = 0;
  int result_count_ = 0;
};

/// Pops a table of members, and gives them to the userdata below it. `read_other` is asked for any other key, and
/// `write` for any assignment.
void give_members(lua_State* lua, lua_CFunction read_other, lua_CFunction write = nullptr);
/// For a method of `game`, which is the only full userdata: throws InputError if it was called with a dot.
void check_colon(lua_State* lua, std::string_view example);
/// This is the `__newindex` of `game`.
int refuse_game_write(lua_State* lua);

/// These read a key of the table on top of the stack. They give nothing if it is left out.
std::string optional_text(lua_State* lua, const char* key);
std::vector<std::string> optional_names(lua_State* lua, const char* key);

}  // namespace longrun::lua
