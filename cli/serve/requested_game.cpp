#include "serve/requested_game.hpp"

#include <algorithm>

#include "serve/http.hpp"

namespace longrun::cli::serve {
namespace {

RequestedGame pasted_file(const std::string& text, FollowedFile* file) {
  const std::string label = "pasted game";
  const GameDefinition game = file != nullptr ? file->draft(text, label) : GameDefinition::parse(text, label);
  return {.name = "pasted-game.toml", .rules = game.rules()};
}

RequestedGame pasted_script(const std::string& text) {
  const std::string name = "pasted-game.lua";
  return {.name = name,
          .rules = GameDefinition().set("game", "script").set("script", name).set_file(name, text).rules()};
}

RequestedGame followed_game(FollowedFile* file) {
  if (file == nullptr) {
    throw InputError("this server follows no file; start it with: simulate serve --game FILE");
  }
  const FollowedFile::Version version = file->latest();
  if (!version.game) {
    throw InputError(version.error);
  }
  return {.name = version.path, .rules = version.game->rules()};
}

RequestedGame game_in(const RequestFields& fields, FollowedFile* file) {
  if (std::ranges::count_if(game_fields, [&](const char* key) { return fields.has(key); }) != 1) {
    throw InputError(
        "give either game, the name of a built-in game, or text, the content of a game file, or script, or file");
  }
  if (fields.has("game")) {
    return built_in_game(fields.text("game"));
  }
  if (fields.has("file")) {
    static_cast<void>(fields.count("file", 1, 1, 1));
    return followed_game(file);
  }
  return fields.has("text") ? pasted_file(fields.text("text"), file) : pasted_script(fields.text("script"));
}

}  // namespace

RequestedGame built_in_game(const std::string& name) {
  const std::vector<std::string> names = built_in_games();
  if (std::ranges::find(names, name) == names.end()) {
    throw InputError(user_text::unknown_name("game", name, names));
  }
  const GameDefinition game = GameDefinition::load(name);
  return {
      .name = name, .rules = game.rules(), .text = game.files().empty() ? std::optional(game.to_toml()) : std::nullopt};
}

RequestedGame requested_game(const RequestFields& fields, FollowedFile* file) {
  // Otherwise the client would take the figures of a newer file, or of another one, for those of the text that it
  // shows.
  if (fields.has("version") && (file == nullptr || file->latest().id != fields.text("version"))) {
    throw Refusal(409, "the server no longer has this version of the file");
  }
  RequestedGame game = game_in(fields, file);
  // The library would word this for a command line.
  if (!fields.text("bet").empty() && game.rules->bets().empty()) {
    throw InputError("this game has no choice of bets; leave the bet empty");
  }
  return game;
}

}  // namespace longrun::cli::serve
