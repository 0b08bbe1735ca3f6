#pragma once

// Changes a slot, or a game in Lua, until its figures meet targets. A field is named as the option that messages name.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "longrun/games/definition.hpp"

namespace longrun {

/// Some text, and the name by which messages refer to it.
struct LabelledText {
  /// If `encoding` is empty, it is detected. Throws InputError if the file cannot be read.
  static LabelledText load(const std::filesystem::path& path, const std::string& encoding = "");

  std::string label;
  std::string text;
};

struct TuneRequest {
  static constexpr std::uint64_t budget_limit = 10'000;

  GameDefinition game;
  /// Empty for the default bet, or "all" for a target return that every bet is to have.
  std::string bet;
  /// Such as "rtp=96%", "buy.rtp=96.5%", "feature_odds=130+-1" or "std_dev<=5". One of them may list several values, as
  /// in "rtp=96%,94%", and then there is a variant for each.
  std::vector<std::string> targets;
  /// Each line is a constraint, such as "count WILD 1..3 on 2,3".
  std::vector<LabelledText> constraints;
  /// A CSV with a row for each symbol and a column for each reel, from which the paid spin's strips are laid out.
  std::optional<LabelledText> counts;
  /// The most passes of the search for each variant.
  std::uint64_t budget = 40;
  std::uint64_t seed = 1;
  /// The game file to write. Several variants have their values added to its name. It may not be one of the game's
  /// files.
  std::optional<std::filesystem::path> save;
  /// Other files that may not be overwritten.
  std::vector<std::filesystem::path> inputs;

  /// 0 means `usable_cores()`. The result does not depend on it.
  unsigned threads = 0;
  /// Once a stop is requested the search ends, and its best game so far is the result.
  std::stop_token stop;
  /// Is given a line on how far the search has come, on the caller's thread.
  std::function<void(const std::string&)> on_progress;
  /// Is told once, after the first measurements, about how many seconds the whole will take.
  std::function<void(double)> on_forecast{};

  /// What may be changed: "strips", "cost", "weights", "pays" and "params.NAME", alone or with commas between them. If
  /// it is empty, the strips.
  std::vector<std::string> vary{};
};

struct TuneResult {
  /// Its verdict is a failure if any target was not met, or a variant breaks a bound among the game's claims or pushes
  /// a bet over 100%. A variant that could not be saved is a warning, and its text is in the report.
  Report report;
  std::vector<GameDefinition> variants;
};

/// The game that the search starts from, with any counts laid out as strips. Throws InputError for bad counts.
GameDefinition game_to_tune(const TuneRequest& request);

/// Throws InputError for a bad request, before any search.
TuneResult tune_slot(const TuneRequest& request);

}  // namespace longrun
