#include "games/slot/tune/saved_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "analysis/tables/workbook.hpp"
#include "engine/support/atomic_file.hpp"
#include "engine/support/text.hpp"
#include "games/file/key_walk.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot::tune {
namespace {

namespace fs = std::filesystem;

// The tables that share each file, by its new name.
std::map<std::string, std::vector<std::string>> shared_reel_files(const DesignSpace& space, const fs::path& path) {
  std::map<std::string, std::vector<std::string>> files;
  for (const auto& [file, tables] : space.layout() ? space.layout()->shared_files() : decltype(files)()) {
    std::string name = fmt::format("{}-{}", path.stem().string(), fs::path(file).stem().string());
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0 && letter != '.'; }, '-');
    files[files.contains(name + ".csv") ? fmt::format("{}-{}.csv", name, files.size() + 1) : name + ".csv"] = tables;
  }
  return files;
}

// Nothing if a spreadsheet would take a symbol for a formula.
std::optional<std::string> csv_of_reels(const GameValue::List& reels) {
  std::string text;
  std::size_t longest = 0;
  for (std::size_t reel = 0; reel < reels.size(); ++reel) {
    text += fmt::format("{}Reel {}", reel > 0 ? "," : "", reel + 1);
    longest = std::max(longest, reels[reel].items().size());
  }
  for (std::size_t stop = 0; stop < longest; ++stop) {
    for (std::size_t reel = 0; reel < reels.size(); ++reel) {
      const std::string symbol = stop < reels[reel].items().size() ? reels[reel].items()[stop].text() : "";
      if (symbol.size() > 1 && symbol.find_first_of("=+-@") == 0) {
        return std::nullopt;
      }
      const bool needs_quotes = symbol.find_first_of(",;#") != std::string::npos;
      text += fmt::format("{0}{1}{2}{1}", reel > 0 ? "," : "\n", needs_quotes ? "\"" : "", symbol);
    }
  }
  return text + "\n";
}

bool has_same_rules(const GameDefinition& game, const GameDefinition& other) {
  try {
    return game.rules()->source.info.digest == other.rules()->source.info.digest;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::vector<fs::path> paths_to_save(const TuneRequest& request, const Tuner& tuner) {
  std::vector<fs::path> taken = tuner.space().source().files;
  std::ranges::transform(request.inputs, std::back_inserter(taken), file_of_table);
  const auto take = [&](const fs::path& path) {
    if (lower_case(path.extension().string()) == ".lua" || std::ranges::count(taken, path) > 0 ||
        is_one_of(path, taken)) {
      throw InputError(option_words("save", path.string()) +
                       " would overwrite an input or another variant, or pass for a script; choose another name");
    }
    check_writable(taken.emplace_back(path));
  };
  std::vector<fs::path> paths;
  for (const std::vector<Target>& targets : request.save ? tuner.families() : std::vector<std::vector<Target>>()) {
    std::string value = targets.front().value;
    std::erase_if(value, [](char letter) { return letter != '.' && (letter < '0' || letter > '9'); });
    fs::path& path = paths.emplace_back(*request.save);
    if (tuner.families().size() > 1) {
      path.replace_filename(fmt::format("{}-{}{}", path.stem().string(), value, path.extension().string()));
    }
    take(path);
    for (const auto& [name, tables] : shared_reel_files(tuner.space(), path)) {
      take(path.parent_path() / name);
    }
  }
  return paths;
}

GameDefinition with_shared_reels(const GameDefinition& game, const DesignSpace& space, const fs::path& path) {
  GameDefinition result = game;
  for (const auto& [name, tables] : shared_reel_files(space, path)) {
    const std::optional<GameValue> reels = game.get(tables.front() + "reels");
    if (const std::optional<std::string> text = reels ? csv_of_reels(reels->items()) : std::nullopt) {
      GameDefinition shared = result;
      shared.set_file(name, *text);
      std::ranges::for_each(tables, [&, file = name](const std::string& table) { shared.set(table + "reels", file); });
      result = has_same_rules(game, shared) ? shared : result;
    }
  }
  return result;
}

std::string text_to_save(GameDefinition game, const DesignSpace& space, const fs::path& path) {
  for_each_table(game, [&](const std::string& table, const GameValue& keys) {
    const GameValue* name = entry_of(keys, "script");
    for (const fs::path& file : space.source().files) {
      if (name != nullptr && name->kind() == GameValue::Kind::text && file.string().ends_with(name->text())) {
        game.set(table + "script", fs::proximate(file, fs::absolute(path).parent_path()).string());
      }
    }
  });
  return game.to_toml();
}

std::vector<std::string> save_game(const GameDefinition& game, const DesignSpace& space, const fs::path& path) {
  std::vector<std::string> written{path.string()};
  for (const auto& [name, tables] : shared_reel_files(space, path)) {
    if (game.get(tables.front() + "reels") == GameValue(name)) {
      replace_file(path.parent_path() / name, game.files().at(name));
      written.push_back((path.parent_path() / name).string());
    }
  }
  replace_file(path, text_to_save(game, space, path));
  return written;
}

}  // namespace longrun::slot::tune
