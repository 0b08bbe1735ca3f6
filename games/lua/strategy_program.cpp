#include "games/lua/strategy_program.hpp"

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "games/file/game_file.hpp"
#include "games/lua/memory.hpp"
#include "games/lua/table_view.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

// These give the cost of a call, and of reading and writing its state, in the interpreter's steps.
constexpr std::uint64_t work_a_call = 150;
constexpr std::uint64_t work_a_state_byte = 10;

Heading strategy_heading(lua_State* lua) {
  Heading heading{.name = optional_text(lua, "name"),
                  .description = optional_text(lua, "description"),
                  .game = optional_text(lua, "game")};
  std::vector<std::string> kinds;
  std::ranges::transform(game_kinds(), std::back_inserter(kinds), &GameKind::name);
  if (!heading.game.empty() && std::ranges::find(kinds, heading.game) == kinds.end()) {
    throw InputError(unknown_name("game", heading.game, kinds));
  }
  return heading;
}

}  // namespace

Source read_strategy(NamedText file, const ParameterValues& parameters, Heading& heading) {
  const Work read_heading = [&](lua_State* lua) { heading = strategy_heading(lua); };
  Source source(std::move(file),
                {.noun = "strategy", .function = "decide", .other_keys = {"name", "description", "game", "params"}},
                read_heading);
  source.overrule(parameters, read_heading);
  return source;
}

StrategyProgram::StrategyProgram(const Source& source) : program_(source) {
  // Printing takes steps, so it is done in a simulation too, where it must meet the same limit as in a narration.
  program_.sandbox().on_print = [this](std::string line) { printed_.push_back(std::move(line)); };
}

Decision StrategyProgram::decide(TableView& view, const Situation& situation, bool by_line) {
  Decision decision;
  const auto push_state = [&](lua_State* lua) {
    std::string_view memory = situation.memory;
    read_state(lua, memory);
    view.begin(situation, memory);
  };
  const auto finish = [&](lua_State* lua) {
    // A new state that is returned would otherwise be dropped unnoticed.
    if (lua_istable(lua, -2) && lua_rawequal(lua, -2, -3) == 0) {
      throw InputError("'decide' returns a table, which nothing reads; change the entries of 'state' instead");
    }
    lua_pop(lua, 2);
    std::string state;
    write_state(lua, state);
    decision = view.finish(std::move(state));
    if (!decision.quits) {
      program_.check_kept_state();
    }
  };
  program_.call({.push_game = [&](lua_State* lua) { push_game(lua, view, program_.parameters()); },
                 .push_state = std::cref(push_state),
                 .finish = std::cref(finish)},
                by_line);
  decision.printed = std::exchange(printed_, {});
  decision.work = work_a_call + program_.sandbox().steps_taken() +
                  (work_a_state_byte * (situation.memory.size() + decision.memory.size()));
  return decision;
}

}  // namespace longrun::lua
