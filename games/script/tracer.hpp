#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/lua/program.hpp"
#include "games/script/host.hpp"
#include "games/script/trace_steps.hpp"

namespace longrun::script {

/// What one call did. Any call that starts from a state of the same shape, and passes all the steps, does the same.
struct Trace {
  struct Ending {
    bool is_last = false;
    /// The state that it leaves, with 0 for each number, and the registers of those numbers.
    std::string shape;
    std::vector<Register> numbers;
  };

  std::vector<Step> steps;
  /// There is none if the call could be traced no further.
  std::optional<Ending> ending;
  /// How much more than this call another such could count against the sandbox's limit.
  std::uint64_t extra_work = 0;
  /// The sandbox's steps that went into making it.
  std::uint64_t cost = 0;
};

/// Runs a call in Lua, with a stand-in for each number in its state and each that the host gives it. Arithmetic on
/// stand-ins becomes steps, and so does each comparison, as a test that it comes out the same way. For any other use
/// the number is made *known*: a test pins its value, and Lua goes on with that value.
class Tracer {
 public:
  /// These must outlive it.
  Tracer(const lua::Source& source, Host& host, Frame& frame) : source_(source), host_(host), frame_(frame) {}

  /// The state's numbers take the first registers.
  Trace trace(std::string_view state);
  /// It is false once the script has turned out to have no traced code.
  [[nodiscard]] bool can_load() const { return can_load_; }
  /// What its weights and tables take in the frame.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  // The rest is for the functions of a `TracedHost`. Each throws InputError if the call cannot be traced.

  static Tracer& of(lua_State* lua) { return *static_cast<Tracer*>(lua::Sandbox::of(lua).host); }
  [[nodiscard]] TracedHost& host() const { return frame_.host; }
  [[noreturn]] static int refuse(lua_State* lua = nullptr);

  /// Takes a step, and gives the register of its first result.
  Register take(Step::Act act, std::array<Register, 3> in = {}, std::size_t results = 1);
  void allow_extra_work(std::uint64_t steps) { trace_.extra_work += steps; }
  Register constant(lua::Number number);
  /// The register of a number, or of one of the host's names.
  Register number_at(lua_State* lua, int index);
  Register name_at(lua_State* lua, int index);
  static void push_number(lua_State* lua, std::size_t place);
  static void push_name(lua_State* lua, std::size_t place);
  lua::Number known(std::size_t place);
  /// If there is a stand-in at this place in the stack, its value replaces it.
  void make_known(lua_State* lua, int index);

 private:
  friend struct TracedLibrary;

  void push_game(lua_State* lua);
  void finish(lua_State* lua);
  /// The same as `take`, but it gives nothing if the step fails.
  std::optional<Register> attempt(Step::Act act, std::array<Register, 3> in, std::size_t results);
  bool compare(int comparison, Register left, Register right);
  /// The place of the list in `lists`, where it is added if it is new.
  template <class List>
  Register place_of(List list, std::vector<List>& lists, std::map<List, Register>& places);

  const lua::Source& source_;
  Host& host_;
  Frame& frame_;
  std::unique_ptr<lua::Program> program_;
  bool can_load_ = true;
  std::uint64_t load_cost_ = 0;
  std::map<lua::Number, Register> constants_;
  std::map<std::vector<std::uint32_t>, Register> weights_;
  std::map<std::vector<std::optional<lua::Number>>, Register> tables_;
  std::size_t bytes_ = 0;

  // These belong to one call.
  Trace trace_;
  std::size_t results_ = 0;
};

}  // namespace longrun::script
