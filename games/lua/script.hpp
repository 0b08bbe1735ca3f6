#pragma once

#include <string>

#include "games/lua/constants.hpp"
#include "games/lua/parameters.hpp"
#include "games/lua/sandbox.hpp"
#include "games/lua/table_view.hpp"

namespace longrun::lua {

struct Source {
  std::string label;
  std::string text;
  ParameterValues parameters;
};

/// What a file says besides `decide`. A text that it leaves out is empty.
struct Heading {
  std::string name;
  std::string description;
  std::string game;
  std::string first_state;
  std::vector<std::string> parameters;
};

/// A strategy file, loaded into an interpreter of its own. It is not fit for use after a fault.
class Script {
 public:
  explicit Script(const Source& source);

  [[nodiscard]] const Heading& heading() const { return heading_; }
  [[nodiscard]] bool came_near_memory_limit() const { return sandbox_.came_near_memory_limit(); }

  /// A `traced` call is slow, and names the line of any fault. A script serves one view.
  Decision decide(TableView& view, const Situation& situation, bool traced);

 private:
  void read_heading(lua_State* lua, const ParameterValues& parameters);

  Sandbox sandbox_;
  Constants constants_;
  Heading heading_;
  std::vector<std::string> printed_;
  int parameters_ = LUA_NOREF;
  int decide_ = LUA_NOREF;
  int decide_line_ = 0;
  int game_ = LUA_NOREF;
};

}  // namespace longrun::lua
