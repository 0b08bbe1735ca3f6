#include "games/file/game_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/tables/workbook.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/sha256.hpp"
#include "engine/support/text.hpp"
#include "engine/support/text_file.hpp"
#include "games/file/built_in.hpp"
#include "games/file/game_bundle.hpp"
#include "games/file/game_value.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t game_file_format = 1;
constexpr std::size_t max_game_file_bytes = std::size_t{16} << 20U;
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

std::unique_ptr<Ruleset> read_game(const GameBundle& bundle, const FileReader& read_named_file) {
  const FileValue root = FileValue::parse(bundle.file.text, bundle.file.label);
  const FileValue& format = root.require("format", "1");
  if (format.kind() == FileValue::Kind::whole && format.whole(INT64_MIN, INT64_MAX) > game_file_format) {
    format.fail("this file is in a newer format than this release reads; upgrade Longrun");
  }
  if (format.kind() != FileValue::Kind::whole || format.whole(INT64_MIN, INT64_MAX) != game_file_format) {
    format.fail("write format = 1");
  }
  const std::vector<std::string> kind_names = mapped(game_kinds(), &GameKind::name);
  const GameKind& kind = game_kinds()[root.require("game", R"("slot")").choice(kind_names)];

  std::unique_ptr<Ruleset> rules =
      kind.read({.root = root, .read_named_file = read_named_file, .is_of_saved_run = bundle.is_of_saved_run});
  const FileValue* name = root.find("name");
  // Not the file's name: a report may not depend on paths.
  if (name != nullptr || rules->source.info.name.empty()) {
    rules->source.info.name = name != nullptr ? name->text() : "Unnamed " + kind.name;
  }
  rules->source.info.kind = kind.name;
  if (const FileValue* claims = root.find("claims")) {
    check_claimed_bets(*rules, *claims);
    read_claims(*claims, "", rules->source.claims);
  }
  return rules;
}

// A report may not depend on paths, so the file goes by `name`.
std::string noted_text(FileText file, std::string_view name, GameBundle& bundle) {
  if (!file.detected_encoding.empty()) {
    bundle.encoding_notes.push_back(detected_encoding_note(name, file.detected_encoding));
  }
  return std::move(file.text);
}

NamedText find_named_file(const FileValue& value, GameBundle& bundle, const FileSearch& search) {
  const std::string& name = value.text();
  if (bundle.named_files.contains(name)) {
    return {.label = name, .text = bundle.named_files.at(name)};
  }
  if (!search.folder) {
    value.fail(
        "a game that is not in a file cannot name other files; write their content here, or save the game "
        "beside them and open it from its file");
  }
  const fs::path path = *search.folder / name;
  try {
    bundle.paths.push_back(file_of_table(path));
    const std::string text =
        noted_text(read_text_or_sheet(path, max_game_file_bytes, search.encoding_of(bundle.paths.back())),
                   in_quotes(name), bundle);
    return {.label = path.string(), .text = bundle.named_files[name] = text};
  } catch (const InputError& error) {
    value.fail(error.what());
  }
}

// A game in Lua is loaded through a game file that names it, so it is saved, sent and changed as any other is.
NamedText file_naming_script(const std::string& label, const std::string& script) {
  return {.label = label,
          .text = toml_document(GameValue::table({{"format", 1}, {"game", "script"}, {"script", script}}))};
}

std::optional<NamedText> built_in_game(const std::string& name) {
  if (const std::optional<std::string_view> text = built_in_file(fmt::format("{}{}.toml", games_folder, name))) {
    return NamedText{.label = name, .text = std::string(*text)};
  }
  const std::string script = name + ".lua";
  return built_in_file(std::string(games_folder) + script) ? std::optional(file_naming_script(name, script))
                                                           : std::nullopt;
}

}  // namespace

std::string digest_of(const std::string& canonical_rules) { return sha256(canonical_rules); }

std::vector<std::string> built_in_games() {
  std::vector<std::string> names = built_in_names(games_folder, ".toml");
  std::ranges::move(built_in_names(games_folder, ".lua"), std::back_inserter(names));
  return names;
}

std::string game_text(std::string_view bytes, const std::string& label, const std::string& encoding) {
  if (bytes.size() > max_game_file_bytes) {
    throw InputError(fmt::format("{} is over the limit of {} bytes", label, with_commas(max_game_file_bytes)));
  }
  return decode_text(bytes, label, encoding);
}

std::unique_ptr<Ruleset> read_bundle(GameBundle& bundle, const FileSearch& search) {
  std::unique_ptr<Ruleset> rules;
  try {
    rules = read_game(bundle, [&](const FileValue& value) { return find_named_file(value, bundle, search); });
  } catch (const InputError& error) {
    if (bundle.encoding_notes.empty()) {
      throw;
    }
    // A name that was garbled may be the cause.
    throw InputError(fmt::format("{}. Note that {}", error.what(), fmt::join(bundle.encoding_notes, ", and that ")));
  }
  rules->source.files = bundle.paths;
  std::ranges::copy(bundle.encoding_notes, std::back_inserter(rules->source.warnings));
  return rules;
}

std::unique_ptr<Ruleset> load_bundle(GameBundle& bundle, const std::string& name_or_path,
                                     const GameDefinition::EncodingOf& encoding_of) {
  if (std::optional<NamedText> file = built_in_game(name_or_path)) {
    bundle.file = std::move(*file);
    return read_game(bundle, [&](const FileValue& value) {
      const std::string& name = value.text();
      bundle.named_files[name] = built_in_file(std::string(games_folder) + name).value_or("");
      return find_named_file(value, bundle, {});
    });
  }
  const fs::path path = bundle.paths.emplace_back(name_or_path);
  if (std::error_code ignored;
      !path.has_parent_path() && !path.has_extension() && !fs::is_regular_file(path, ignored)) {
    throw InputError(unknown_name("game", name_or_path, built_in_games()) + "; or give the path of a game file");
  }
  bundle.file = {
      .label = name_or_path,
      .text = noted_text(read_text_file(path, max_game_file_bytes, encoding_of(path)), "the game file", bundle)};
  if (lower_case(path.extension().string()) == ".lua") {
    // Its name is the path as given, which messages then show.
    const std::string script = printable(name_or_path);
    bundle.named_files[script] = bundle.file.text;
    bundle.file = file_naming_script(name_or_path, script);
  }
  return read_bundle(bundle, {.folder = path.parent_path(), .encoding_of = encoding_of});
}

std::unique_ptr<Ruleset> parse_game(std::string_view text, const std::string& label,
                                    const std::optional<fs::path>& folder) {
  GameBundle bundle{.file = {.label = label, .text = game_text(text, label)}};
  return read_bundle(bundle, {.folder = folder});
}

std::unique_ptr<Ruleset> load_game(const std::string& name_or_path) {
  GameBundle bundle;
  return load_bundle(bundle, name_or_path, FileSearch().encoding_of);
}

void GameFile::allow_only(std::vector<std::string> keys) const {
  keys.insert(keys.begin(), {"format", "game", "name", "claims"});
  root.allow_only(keys);
}

}  // namespace longrun
