#pragma once

#include <functional>
#include <lua.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/script/path.hpp"

namespace longrun::script {

/// A host's `game` once more, in terms of a `Tracer`'s steps. It need not find faults in how the script calls it, since
/// no trace is kept until Lua has made the same call. It throws InputError at anything that it cannot trace.
class TracedHost {
 public:
  virtual ~TracedHost() = default;

  /// These are like a `Host`'s, but `trace_results` does only the part of `finish` that reads the results.
  virtual void add_members(lua_State* lua) = 0;
  virtual void push_field(lua_State* lua, std::string_view name) = 0;
  virtual bool trace_results(lua_State* lua) = 0;
  /// Does the rest of `finish`, once a call has followed a trace to its end.
  virtual void end_call(bool is_last, const std::function<bool()>& leaves_first_state) = 0;
  /// What the last call has done, whether by a trace or in Lua, as bytes to compare.
  [[nodiscard]] virtual std::string effect() const = 0;
  /// The strings that its steps can give, as their places in this list.
  [[nodiscard]] virtual std::span<const std::string> names() const = 0;
};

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
  /// Whether `play` has a third argument, which `push_carry` pushes after `begin`.
  [[nodiscard]] virtual bool carries() const { return false; }
  virtual void push_carry(lua_State* /*lua*/) {}
  /// Finds the state and two results on top of the stack, and may use the stack above them. Returns whether this was
  /// the last call.
  virtual bool finish(lua_State* lua) = 0;
  /// Adds to the state whatever the host must know in the next call.
  virtual void remember(std::string& /*state*/) const {}
  /// What this call has shown the player besides its draws, in words.
  [[nodiscard]] virtual std::string shown() const { return ""; }
  /// Whether another play may use the interpreter before the next call of this one.
  [[nodiscard]] virtual bool may_interrupt() const { return false; }
  /// It is null if this kind of script is not traced.
  virtual TracedHost* traced() { return nullptr; }
};

}  // namespace longrun::script
