#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "games/file/named_text.hpp"
#include "games/lua/constants.hpp"
#include "games/lua/sandbox.hpp"

namespace longrun::lua {

/// The text of a Lua file as it is run and digested, whatever its editor made of the last line end. Throws InputError
/// for a file that is too large.
NamedText source_of(NamedText file);

/// What a kind of Lua file returns: a table with `format`, an optional `state`, and one function of `game` and `state`.
struct ProgramForm {
  /// Such as "strategy".
  std::string noun;
  std::string function;
  std::vector<std::string> other_keys;
};

/// A Lua file, loaded into an interpreter of its own, whose function remembers nothing but its `state`. It is not fit
/// for use after a fault.
class Program {
 public:
  using Work = std::function<void(lua_State*)>;

  struct Call {
    /// Is given the interpreter once, to push the `game` of this call and all later ones.
    Work push_game;
    /// Pushes the state.
    Work push_state;
    /// Finds the state and the function's first two results on top of the stack.
    Work finish;
  };

  /// `read_heading` finds the returned table on top of the stack, and must leave it there.
  Program(const NamedText& source, const ProgramForm& form, const Work& read_heading);

  [[nodiscard]] const std::string& first_state() const { return first_state_; }
  [[nodiscard]] Sandbox& sandbox() { return sandbox_; }
  /// The file, and the line on which the function starts.
  [[nodiscard]] const std::string& place() const { return place_; }

  /// A `traced` call is slow, and names the line of any fault.
  void call(const Call& call, bool traced);

 private:
  void read_state_and_function(lua_State* lua, const ProgramForm& form);

  Sandbox sandbox_;
  Constants constants_;
  std::string first_state_;
  std::string place_;
  int function_ = LUA_NOREF;
  int function_line_ = 0;
  int game_ = LUA_NOREF;
};

/// For a method of `game`, which is the only full userdata: throws InputError if it was called with a dot.
void check_colon(lua_State* lua, std::string_view example);
/// This is the `__newindex` of `game`.
int refuse_game_write(lua_State* lua);

/// These read a key of the table on top of the stack. They give nothing if it is left out.
std::string optional_text(lua_State* lua, const char* key);
std::vector<std::string> optional_names(lua_State* lua, const char* key);

}  // namespace longrun::lua
