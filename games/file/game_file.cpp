#include "games/file/game_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/sha256.hpp"
#include "engine/support/text.hpp"
#include "engine/support/text_file.hpp"
#include "games/file/built_in.hpp"
#include "games/file/game_bundle.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t game_file_format = 1;
constexpr std::size_t largest_game_file = std::size_t{16} << 20U;
constexpr std::size_t max_claims = 1000;
constexpr std::string_view games_folder = "games/";

using FileReader = std::function<NamedText(const FileValue&)>;

void read_claims(const FileValue& table, const std::string& bet, std::vector<GameSource::BetClaim>& claims) {
  const auto add = [&](const std::string& metric, const FileValue& value) {
    if (value.kind() != FileValue::Kind::text) {
      value.fail(R"(write a claim in quotes, so that its digits count: "8/9", "0.890" or "89%")");
    }
    if (claims.size() == max_claims) {
      value.fail(fmt::format("a file has at most {} claims", max_claims));
    }
    claims.push_back({.bet = bet, .claim = {.metric = metric, .value = value.text(), .origin = value.place()}});
  };
  for (const FileValue& entry : table.entries()) {
    if (entry.kind() == FileValue::Kind::list) {
      std::ranges::for_each(entry.list(1, max_claims), [&](const FileValue& value) { add(entry.key(), value); });
    } else if (entry.kind() == FileValue::Kind::table && bet.empty()) {
      read_claims(entry, entry.key(), claims);
    } else {
      add(entry.key(), entry);
    }
  }
}

void check_claimed_bets(const Ruleset& rules, const FileValue& claims) {
  const std::vector<std::string> bets = rules.bets();
  for (const FileValue& entry : claims.entries()) {
    if (entry.kind() == FileValue::Kind::table && std::ranges::find(bets, entry.key()) == bets.end()) {
      entry.fail(bets.empty() ? "this game has no bets to make claims about; write claims as rtp = \"89%\""
                              : unknown_name("bet", entry.key(), bets));
    }
  }
}

std::unique_ptr<Ruleset> read_game(std::string_view bytes, const std::string& label,
                                   const FileReader& read_named_file) {
  if (bytes.size() > largest_game_file) {
    throw InputError(fmt::format("{} is over the limit of {} bytes", label, with_commas(largest_game_file)));
  }
  const FileValue root = FileValue::parse(decode_text(bytes, label), label);
  const FileValue& format = root.require("format", "1");
  if (format.kind() == FileValue::Kind::whole && format.whole(INT64_MIN, INT64_MAX) > game_file_format) {
    format.fail("this file is in a newer format than this release reads; upgrade Longrun");
  }
  if (format.kind() != FileValue::Kind::whole || format.whole(INT64_MIN, INT64_MAX) != game_file_format) {
    format.fail("write format = 1");
  }
  std::vector<std::string> kind_names;
  std::ranges::transform(game_kinds(), std::back_inserter(kind_names), &GameKind::name);
  const GameKind& kind = game_kinds()[root.require("game", R"("slot")").choice(kind_names)];

  std::unique_ptr<Ruleset> rules = kind.read({.root = root, .read_named_file = read_named_file});
  const FileValue* name = root.find("name");
  // Not the file's name: a report may not depend on paths.
  rules->source.info.name = name != nullptr ? name->text() : "Unnamed " + kind.name;
  rules->source.info.kind = kind.name;
  if (const FileValue* claims = root.find("claims")) {
    check_claimed_bets(*rules, *claims);
    read_claims(*claims, "", rules->source.claims);
  }
  return rules;
}

// Reads the files that a game names from beside it. With no folder they are refused.
FileReader files_beside(const std::optional<fs::path>& folder, std::vector<fs::path>& paths) {
  return [folder, &paths](const FileValue& value) {
    if (!folder) {
      value.fail("a game that is not in a file cannot name other files; write the list here");
    }
    const fs::path path = paths.emplace_back(*folder / value.text());
    try {
      return NamedText{.label = path.string(), .text = decode_text(read_file(path, largest_game_file), path.string())};
    } catch (const InputError& error) {
      value.fail(error.what());
    }
  };
}

NamedText built_in_named_file(const FileValue& value) {
  return {.label = value.text(),
          .text = std::string(built_in_file(std::string(games_folder) + value.text()).value_or(""))};
}

// Puts all that it reads into `bundle`.
std::unique_ptr<Ruleset> load_into(GameBundle& bundle, const std::string& name_or_path) {
  const fs::path path = name_or_path;
  const std::optional<std::string_view> built_in = built_in_file(fmt::format("{}{}.toml", games_folder, name_or_path));
  if (std::error_code ignored;
      !built_in && !path.has_parent_path() && !path.has_extension() && !fs::is_regular_file(path, ignored)) {
    throw InputError(unknown_name("game", name_or_path, built_in_games()) + "; or give the path of a game file");
  }
  bundle.file = {
      .label = name_or_path,
      .text = built_in ? std::string(*built_in) : read_file(bundle.paths.emplace_back(path), largest_game_file)};
  const FileReader read_named_file = built_in ? built_in_named_file : files_beside(path.parent_path(), bundle.paths);
  std::unique_ptr<Ruleset> rules = read_game(bundle.file.text, name_or_path, [&](const FileValue& value) {
    NamedText file = read_named_file(value);
    bundle.named_files[value.text()] = file.text;
    return file;
  });
  rules->source.files = bundle.paths;
  return rules;
}

}  // namespace

void GameFile::allow_only(std::vector<std::string> keys) const {
  keys.insert(keys.begin(), {"format", "game", "name", "claims"});
  root.allow_only(keys);
}

std::string digest_of(const std::string& canonical_rules) { return sha256(canonical_rules); }

std::vector<std::string> built_in_games() { return built_in_names(games_folder, ".toml"); }

std::unique_ptr<Ruleset> parse_game(std::string_view text, const std::string& label,
                                    const std::optional<fs::path>& folder) {
  std::vector<fs::path> files;
  std::unique_ptr<Ruleset> rules = read_game(text, label, files_beside(folder, files));
  rules->source.files = files;
  return rules;
}

std::unique_ptr<Ruleset> load_game(const std::string& name_or_path) {
  GameBundle bundle;
  return load_into(bundle, name_or_path);
}

GameBundle bundle_game(const std::string& name_or_path) {
  GameBundle bundle;
  load_into(bundle, name_or_path);
  return bundle;
}

std::unique_ptr<Ruleset> load_game(const GameBundle& bundle) {
  return read_game(bundle.file.text, bundle.file.label, [&](const FileValue& value) {
    if (!bundle.named_files.contains(value.text())) {
      value.fail("this file was not saved with the game");
    }
    return NamedText{.label = value.text(), .text = bundle.named_files.at(value.text())};
  });
}

}  // namespace longrun
