#include "games/slot/tune/saved_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "analysis/stats/claims.hpp"
#include "analysis/tables/workbook.hpp"
#include "engine/support/atomic_file.hpp"
#include "engine/support/text.hpp"
#include "games/file/key_walk.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot::tune {
namespace {

void add_claim(GameDefinition& game, const std::string& bet, const std::string& metric, const std::string& value) {
  const std::string key = "claims." + (bet.empty() ? "" : quoted_key(bet) + ".") + quoted_key(metric);
  const std::optional<GameValue> known = game.get(key);
  if (!known) {
    game.set(key, value);
    return;
  }
  GameValue::List values = known->kind() == GameValue::Kind::list ? known->items() : GameValue::List{*known};
  values.emplace_back(value);
  game.set(key, values);
}

// A later run must not fail the claim, so it has only the digits that four standard errors leave alone.
std::optional<std::string> sure_digits(double estimate, double standard_error) {
  for (const int decimals : {2, 1, 0}) {
    const auto shown = [&](double share) { return fmt::format("{:.{}f}%", 100 * share, decimals); };
    if (shown(estimate - (4 * standard_error)) == shown(estimate + (4 * standard_error))) {
      return shown(estimate);
    }
  }
  return std::nullopt;
}

void add_claims_of_bet(GameDefinition& game, const Variant& variant, std::size_t bet, const BetReview& review,
                       std::vector<std::string>& notes) {
  // The default bet's claims name no bet, as a game with only that one may not.
  const std::string name = bet == 0 ? "" : review.bet;
  const auto is_tuned = [&](const std::string& figure) {
    return std::ranges::any_of(variant.targets,
                               [&](const Target& target) { return target.bet == bet && target.figure.name == figure; });
  };
  for (const Metric& metric : review.metrics) {
    if (metric.exact &&
        (is_tuned(metric.name) || metric.name == "rtp" || metric.name == "hit_frequency" || metric.name == "std_dev")) {
      add_claim(game, name, metric.name,
                metric.style == Style::percent ? fmt::format("{:.4f}%", 100 * metric.exact->value)
                                               : fmt::format("{:.2f}", metric.exact->value));
    }
  }
  if (const Metric& rtp = review.rtp; is_tuned("rtp") && !rtp.exact && rtp.observed) {
    if (const std::optional<std::string> digits = sure_digits(*rtp.observed, rtp.standard_error.value_or(0))) {
      add_claim(game, name, "rtp", *digits);
    } else {
      notes.push_back(fmt::format("The return{} is not known well enough to be a claim; narrow its tolerance for that.",
                                  name.empty() ? "" : " of " + in_quotes(name)));
    }
  }
}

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

GameDefinition with_old_bounds(const DesignSpace& space, const Design& design) {
  GameDefinition game = space.game_with(design);
  for (const auto& [bet, claim] : space.source().claims) {
    if (is_bound(claim)) {
      add_claim(game, bet, claim.metric, claim.value);
    }
  }
  return game;
}

void add_new_claims(GameDefinition& game, const Variant& variant, const std::vector<BetReview>& reviews,
                    std::vector<std::string>& notes) {
  for (std::size_t bet = 0; bet < reviews.size(); ++bet) {
    if (std::ranges::count(variant.targets, bet, &Target::bet) > 0) {
      add_claims_of_bet(game, variant, bet, reviews[bet], notes);
    }
  }
}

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
