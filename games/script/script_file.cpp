#include "games/script/script_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "engine/support/text.hpp"
#include "games/file/game_file.hpp"
#include "games/file/game_value.hpp"

namespace longrun::script {
namespace {

// These built-in scripts have gained words but play the same rounds, so their saved runs still belong to them.
std::string first_digest_of(const std::string& digest) {
  static const std::map<std::string, std::string> first_digests{
      // baccarat
      {"b06970686aaa2bd6bd29e2c4cbbd0dabbee1bba27470d85cfaf947731cbaab98",
       "643b79c5cd0b4c74bd0a4e07708b178add7ed93e06599ef69ac0f81da32818f8"},
      // craps-points-made
      {"23fcd77db79d3a63095a43dfa775954c00650ee81d2c24bae6e15a3280bc583e",
       "c9f98caba696c54690f80b31774fa1c56dcb755246e56a6a78e8d538d552dd71"},
      // keno
      {"b5c21df155de8313628205dc232ff4cf2db7f3718923b8ba4d559db6188719b8",
       "0df6b60f93e269849e7a90b04fd7e68b30ef35c0826d5fa9b06063a1b6db25f8"},
      // sic-bo
      {"6f36dbcbad0d91890f88a7d10da3b1a70fbbc5afbc56679db9440a6224128ca9",
       "c0ce1afcec7d22537c8fa50be39b6d48e6812558f6e1a50a4491ca71421e05db"},
  };
  const auto found = first_digests.find(digest);
  return found != first_digests.end() ? found->second : digest;
}

}  // namespace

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
  const std::string digest = digest_of(
      fmt::format("{}script {}\n{}", loaded.digest_mark(), digest_of(loaded.parameter_bytes()), loaded.file().text));
  return std::make_shared<ScriptFile>(ScriptFile{.source = std::move(loaded), .digest = first_digest_of(digest)});
}

}  // namespace longrun::script
