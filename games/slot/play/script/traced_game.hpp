#pragma once

#include "games/script/host.hpp"
#include "games/slot/model/cells.hpp"

namespace longrun::slot {

class ScriptHost;

/// A slot's `game` and its windows, as the steps of a trace. A call that uses a method which it lacks runs in Lua.
class TracedGame final : public script::TracedHost {
 public:
  explicit TracedGame(ScriptHost& owner) : host(owner) {}

  void add_members(lua_State* lua) override;
  void push_field(lua_State* lua, std::string_view name) override;
  bool trace_results(lua_State* lua) override;
  void end_call(bool is_last, const std::function<bool()>& leaves_first_state) override;
  [[nodiscard]] std::string effect() const override;
  [[nodiscard]] std::span<const std::string> names() const override;

  ScriptHost& host;
  /// One step picks cells, and the next ones count, list or change them.
  Cells picked;
};

}  // namespace longrun::slot
