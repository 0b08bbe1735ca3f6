#pragma once

#include <string>

#include "games/lua/parameters.hpp"
#include "games/lua/program.hpp"
#include "games/lua/table_view.hpp"

namespace longrun::lua {

struct Source {
  NamedText file;
  ParameterValues parameters;
};

/// What a file says besides `decide`. A text that it leaves out is empty.
struct Heading {
  std::string name;
  std::string description;
  std::string game;
  std::vector<std::string> parameters;
};

/// A strategy file, loaded into an interpreter of its own. It is not fit for use after a fault.
class StrategyProgram {
 public:
  explicit StrategyProgram(const Source& source);

  [[nodiscard]] const Heading& heading() const { return heading_; }
  [[nodiscard]] const std::string& first_state() const { return program_.first_state(); }
  [[nodiscard]] bool came_near_memory_limit() { return program_.sandbox().came_near_memory_limit(); }

  /// A `traced` call is slow, and names the line of any fault. A script serves one view.
  Decision decide(TableView& view, const Situation& situation, bool traced);

 private:
  void read_heading(lua_State* lua, const ParameterValues& parameters);

  // These are filled in while the program loads, so they come before it.
  Heading heading_;
  int parameters_ = LUA_NOREF;
  std::vector<std::string> printed_;
  Program program_;
};

}  // namespace longrun::lua
