#pragma once

#include <string>

#include "games/lua/program.hpp"
#include "games/lua/table_view.hpp"

namespace longrun::lua {

/// What a file says besides `decide`. A text that it leaves out is empty.
struct Heading {
  std::string name;
  std::string description;
  std::string game;
};

/// Checks a strategy's file, sets its parameters and fills in `heading`.
Source read_strategy(NamedText file, const ParameterValues& parameters, Heading& heading);

/// A strategy file, loaded into an interpreter of its own. It is not fit for use after a fault.
class StrategyProgram {
 public:
  /// The source must outlive it.
  explicit StrategyProgram(const Source& source);

  [[nodiscard]] const std::string& first_state() const { return program_.first_state(); }
  [[nodiscard]] bool came_near_memory_limit() { return program_.sandbox().came_near_memory_limit(); }

  /// A call that goes `by_line` is slow, and names the line of any fault. A script serves one view.
  Decision decide(TableView& view, const Situation& situation, bool by_line);

 private:
  std::vector<std::string> printed_;
  Program program_;
};

}  // namespace longrun::lua
