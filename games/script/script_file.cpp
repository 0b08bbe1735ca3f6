#include "games/script/script_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/support/text.hpp"
#include "games/file/game_file.hpp"
#include "games/file/game_value.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {

std::shared_ptr<const ScriptFile> read_script_file(const NamedText& source, const FileValue* params, std::string noun,
                                                   std::vector<std::string> keys, const lua::Work& read_heading) {
  keys.insert(keys.begin(), {"name", "description", "params"});
  lua::Source loaded(source, {.noun = std::move(noun), .function = "play", .other_keys = std::move(keys)},
                     read_heading);
  const std::vector<std::string> names = loaded.parameter_names();
  lua::ParameterValues typed;
  for (const FileValue& entry : params != nullptr ? std::span(params->entries()) : std::span<const FileValue>()) {
    if (std::ranges::count(names, entry.key()) == 0) {
      entry.fail(names.empty() ? "the script has no 'params'" : unknown_name("parameter", entry.key(), names));
    }
    if (entry.kind() == FileValue::Kind::list || entry.kind() == FileValue::Kind::table) {
      entry.fail("a parameter is one number, text, true or false");
    }
    typed[entry.key()] = entry.kind() == FileValue::Kind::text ? entry.text() : game_value_of(entry).to_toml();
  }
  loaded.overrule(typed, read_heading);
  if (loaded.form().noun != "game" && loaded.calls("choose")) {
    throw InputError(printable(source.label) + ": a slot's script cannot choose");
  }
  std::string digest = digest_of(
      fmt::format("{}script {}\n{}", loaded.digest_mark(), digest_of(loaded.parameter_bytes()), loaded.file().text));
  return std::make_shared<ScriptFile>(ScriptFile{.source = std::move(loaded), .digest = std::move(digest)});
}

}  // namespace longrun::script
