#include "longrun/games/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// A whole reel would swamp the game's name or a message.
std::string in_brief(const std::string& setting) {
  constexpr std::size_t max_length = 60;
  return setting.size() > max_length ? setting.substr(0, setting.find('=')) + "=..." : setting;
}

// A shell takes the quotes off text, so what is no TOML value is text, unless it was meant for a list or a table.
GameValue setting_value(std::string_view typed) {
  try {
    return GameValue::parse(typed, "the value");
  } catch (const InputError&) {
    if (typed.find_first_of("[{\"'") == 0) {
      throw;
    }
    return std::string(typed);
  }
}

GameValue::Entries read_settings(const std::vector<std::string>& settings) {
  GameValue::Entries entries;
  for (const std::string_view setting : settings) {
    const std::size_t equals = std::min(setting.find('='), setting.size());
    const std::string key(trimmed(setting.substr(0, equals)));
    const std::string_view value = trimmed(setting.substr(std::min(equals + 1, setting.size())));
    if (key.empty() || value.empty()) {
      throw InputError("write KEY=VALUE, such as max_bet=500");
    }
    if (std::ranges::find(entries, key, &GameValue::Entries::value_type::first) != entries.end()) {
      throw InputError(in_quotes(key) + " is set twice; keep one");
    }
    entries.emplace_back(key, setting_value(value));
  }
  return entries;
}

GameDefinition changed_game(const GameDefinition& game, const std::vector<std::string>& settings) {
  const GameValue::Entries entries = read_settings(settings);
  const auto with_entries = [&](GameDefinition base) {
    for (const auto& [key, value] : entries) {
      base.set(key, value);
    }
    return base;
  };
  const GameInfo before = game.rules()->source.info;
  GameDefinition renamed = game;
  renamed.remove("claims");
  renamed.set("name", fmt::format("{} ({})", before.name, fmt::join(mapped(settings, in_brief), ", ")));
  renamed = with_entries(renamed);
  return renamed.rules()->source.info.digest == before.digest ? with_entries(game) : renamed;
}

}  // namespace

GameDefinition with_settings(const GameDefinition& game, const std::vector<std::string>& settings) {
  if (settings.empty()) {
    return game;
  }
  try {
    return changed_game(game, settings);
  } catch (const InputError& error) {
    const std::vector<OptionValue> options =
        mapped(settings, [](const std::string& setting) { return OptionValue{"set", printable(in_brief(setting))}; });
    throw InputError(fmt::format("with {}: {}", options_words(options), error.what()));
  }
}

}  // namespace longrun
