#include "games/script/game_scripts.hpp"

#include "games/file/game_bundle.hpp"
#include "games/file/key_walk.hpp"
#include "games/lua/program.hpp"

namespace longrun::script {
namespace {

GameValue value_of_parameter(const lua::Parameter& parameter) {
  return std::visit([](const auto& value) { return GameValue(value); }, parameter);
}

}  // namespace

std::vector<GameScript> scripts_of(const GameDefinition& game) {
  const GameBundle bundle = GameBundle::of(game);
  std::vector<GameScript> scripts;
  for_each_table(game, [&](const std::string& path, const GameValue& table) {
    const GameValue* name = entry_of(table, "script");
    if (name == nullptr || name->kind() != GameValue::Kind::text || !bundle.named_files.contains(name->text())) {
      return;
    }
    GameScript& script = scripts.emplace_back(
        GameScript{.table = path, .name = name->text(), .text = bundle.named_files.at(name->text())});
    // Its keys were checked with the game, so the form lists none.
    const lua::Source source({script.name, script.text}, {.noun = "script", .function = "play"}, {});
    const lua::Program program(source);
    const GameValue* params = entry_of(table, "params");
    for (const auto& [key, by_default] : program.facts().parameters) {
      const GameValue* given = params != nullptr ? entry_of(*params, key) : nullptr;
      script.parameters.emplace_back(key, given != nullptr ? *given : value_of_parameter(by_default));
    }
  });
  return scripts;
}

}  // namespace longrun::script
