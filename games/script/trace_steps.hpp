#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "games/lua/number.hpp"
#include "games/script/path.hpp"

namespace longrun::script {

class TracedHost;
struct Frame;

/// A place in `Frame::registers`.
using Register = std::uint16_t;

/// One thing that a call did with its numbers: a sum, a test, or a question to the host.
struct Step {
  /// It gives false if a test fails, which changes nothing, or if Lua must take over, as it must at any fault.
  using Act = bool (*)(Frame&, const Step&);

  Act act = nullptr;
  /// They are registers, unless the act says otherwise.
  std::array<Register, 3> in{};
  /// Its results go in the registers from this one on.
  Register out = 0;

  bool operator==(const Step&) const = default;
};

/// What steps work on.
struct Frame {
  /// The first registers are for the state's numbers and the steps' results. The rest are constants.
  static constexpr std::size_t max_results = 4096;
  /// A state of this size has registers to spare, and is within its limits whatever its numbers are.
  static constexpr std::size_t max_shape_bytes = max_results;

  TracedHost& host;
  Path* path = nullptr;
  /// How many of the call's steps have been slow, as judging a window is.
  std::int64_t slow_steps = 0;
  std::vector<lua::Number> registers = std::vector<lua::Number>(max_results);
  /// The running sums of draws' weights, and the numbers in constant tables by their keys.
  std::vector<std::vector<std::uint32_t>> weights{};
  std::vector<std::vector<std::optional<lua::Number>>> tables{};

  [[nodiscard]] const lua::Number& in(const Step& step, std::size_t place) const { return registers[step.in[place]]; }
  /// Sets the step's results, and gives true.
  template <class... Numbers>
  bool give(const Step& step, Numbers... numbers) {
    lua::Number* result = &registers[step.out];
    ((*result++ = numbers), ...);
    return true;
  }
};

/// The act of one of Lua's operators, such as LUA_OPADD.
Step::Act arithmetic_act(int operation);
/// The test that a comparison, such as LUA_OPLT, comes out this way.
Step::Act comparison_act(int comparison, bool holds);

/// The test that two registers hold the very same number.
bool is_same_number(Frame& frame, const Step& step);
bool take_smaller(Frame& frame, const Step& step);
bool take_larger(Frame& frame, const Step& step);
bool round_down(Frame& frame, const Step& step);
/// Its second input is a place in `tables`. It tests that the table has a number at that key.
bool look_up_number(Frame& frame, const Step& step);
bool draw_up_to(Frame& frame, const Step& step);
/// Its input is a place in `weights`.
bool draw_by_weights(Frame& frame, const Step& step);
/// It always fails. It ends a trace that could not go on.
bool leave_to_lua(Frame& frame, const Step& step);

}  // namespace longrun::script
