#include "longrun/games/tune.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/report/figures.hpp"
#include "analysis/stats/verdicts.hpp"
#include "analysis/tables/workbook.hpp"
#include "engine/support/atomic_file.hpp"
#include "engine/support/text.hpp"
#include "games/slot/file/symbol_names.hpp"
#include "games/slot/tune/bet_returns.hpp"
#include "games/slot/tune/changed_stops.hpp"
#include "games/slot/tune/new_claims.hpp"
#include "games/slot/tune/symbol_counts.hpp"
#include "games/slot/tune/tuner.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot::tune {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_labelled_bytes = std::size_t{1} << 20U;

std::vector<fs::path> paths_to_save(const TuneRequest& request, const Tuner& tuner) {
  std::vector<fs::path> inputs = tuner.layout().source().files;
  std::ranges::transform(request.inputs, std::back_inserter(inputs), file_of_table);
  std::vector<fs::path> paths;
  for (const std::vector<Target>& targets : request.save ? tuner.families() : std::vector<std::vector<Target>>()) {
    std::string value = targets.front().value;
    std::erase_if(value, [](char letter) { return letter != '.' && (letter < '0' || letter > '9'); });
    fs::path path = *request.save;
    if (tuner.families().size() > 1) {
      path.replace_filename(fmt::format("{}-{}{}", path.stem().string(), value, path.extension().string()));
    }
    if (std::ranges::count(paths, path) > 0 || lower_case(path.extension().string()) == ".lua" ||
        is_one_of(path, inputs)) {
      throw InputError(option_words("save", path.string()) +
                       " would overwrite an input or another variant, or pass for a script; choose another name");
    }
    check_writable(path);
    paths.push_back(path);
  }
  return paths;
}

// A script stays in its own file, which the saved game names from its new folder.
std::string text_to_save(GameDefinition game, const ReelLayout& layout, const fs::path& path) {
  for (const std::string& table : layout.spin_tables()) {
    const std::optional<GameValue> name = game.get(table + "script");
    for (const fs::path& file : layout.source().files) {
      if (name && name->kind() == GameValue::Kind::text && file.string().ends_with(name->text())) {
        game.set(table + "script", fs::proximate(file, fs::absolute(path).parent_path()).string());
      }
    }
  }
  return game.to_toml();
}

// The search may have taken hours, so a game that cannot be saved goes into the report instead.
void save_or_show(const GameDefinition& game, const ReelLayout& layout, const fs::path& path, Part& part,
                  Report& report, Table& unsaved) {
  const std::string text = text_to_save(game, layout, path);
  try {
    replace_file(path, text);
    part.notes.push_back(fmt::format("Saved as {}.", path.string()));
  } catch (const SystemError& error) {
    report.warnings.push_back(fmt::format("{}; the report holds the game instead", error.what()));
    report.narration += fmt::format("# This could not be saved as {}.\n{}# That is its end.\n", path.string(), text);
    unsaved.rows.push_back({path.string(), text});
  }
}

Table changes_table(const Tuner& tuner, const Variant& variant) {
  Table table = changed_stops_table();
  for (std::size_t number = 0; number < variant.reels.size(); ++number) {
    const ReelLayout::Place& place = tuner.layout().places()[number];
    std::ranges::move(changed_stop_rows(place.table, place.reel, tuner.first()[number], variant.reels[number],
                                        tuner.layout().machine().symbols),
                      std::back_inserter(table.rows));
  }
  return table;
}

void explain_misses(const Tuner& tuner, const Variant& variant, std::uint64_t budget, Findings& findings) {
  std::vector<std::string> missed;
  std::vector<std::string> others;
  for (std::size_t place = 0; place < variant.targets.size(); ++place) {
    const Figure& figure = variant.targets[place].figure;
    if (findings.checks[place].verdict == Verdict::fail && figure.kind == Figure::Kind::feature_odds) {
      findings.notes.push_back(fmt::format(
          "No strips were found with that {}, even with the other targets set aside. {}", figure.name,
          tuner.has_fixed_lengths() ? "Odds move in coarse steps while the lengths are fixed; let them vary, as with " +
                                          option_words("constraint", "length 60..90")
                                    : "Widen its tolerance, or the lengths."));
    } else if (findings.checks[place].verdict != Verdict::skipped) {
      (findings.checks[place].verdict == Verdict::fail ? missed : others).push_back(figure.name);
    }
  }
  if (!missed.empty()) {
    findings.notes.push_back(fmt::format(
        "After {}, these are the nearest figures. The search could not meet {} within the constraints{}. Widen a "
        "tolerance, loosen a constraint, or try another {}{}.",
        variant.passes == 1 ? "1 pass" : fmt::format("{} passes", variant.passes), fmt::join(missed, " and "),
        others.empty() ? "" : fmt::format(" while it held {}", fmt::join(others, " and ")), option_words("seed"),
        variant.passes >= budget ? " or a larger " + option_words("budget") : ""));
  }
}

Check target_check(const Target& target, const Metric& after, double before) {
  Check check{.name = "target " + target.figure.name,
              .method = after.exact ? "exact comparison" : "simulation",
              .verdict = target.miss(figure_of(after).value_or(NAN)) == 0 ? Verdict::pass : Verdict::fail,
              .detail = "wanted " + target.words(),
              .is_required = true};
  check.detail += std::isfinite(before) ? "; it was " + show_cell(before, target.figure.style()) : "";
  // An estimate that is rougher than the tolerance can fall inside it by luck.
  if (check.verdict == Verdict::pass && after.interval && after.standard_error > target.scale &&
      target.miss(after.interval->low) + target.miss(after.interval->high) > 0) {
    check.verdict = Verdict::skipped;
    check.detail += "; the estimate is too rough to tell, so widen the tolerance";
  }
  return check;
}

Check stopped_check(std::string name) {
  return {.name = std::move(name), .method = "none", .detail = "the search was stopped", .is_required = true};
}

Findings findings_of(const Tuner& tuner, const Variant& variant, std::uint64_t budget, bool is_stopped) {
  Findings findings{.metrics = variant.after, .tables = {changes_table(tuner, variant)}};
  for (std::size_t place = 0; place < variant.targets.size(); ++place) {
    const Check check = target_check(variant.targets[place], variant.after[place], variant.before[place]);
    findings.checks.push_back(is_stopped && !figure_of(variant.after[place]) ? stopped_check(check.name) : check);
  }
  if (!is_stopped) {
    explain_misses(tuner, variant, budget, findings);
  }
  if (variant.confirming_rounds > 0) {
    findings.notes.push_back(fmt::format(
        "What has no exact value was tuned by simulation, and is estimated here from {} rounds on the next seed.",
        with_commas(variant.confirming_rounds)));
  }
  findings.notes.push_back(counted(findings.tables.front().rows.size(), "stop") + " changed.");
  return findings;
}

// The figures are taken from the new game as a user would load it, which also checks it.
GameDefinition checked_game(const ReelLayout& layout, const Variant& variant, const TuneRequest& request,
                            BetReturns& returns, Part& part, std::vector<std::string>& warnings) {
  GameDefinition game = with_old_bounds(layout, variant.reels);
  if (request.stop.stop_requested()) {
    part.checks.push_back(stopped_check("returns and bounds"));
    return game;
  }
  try {
    const std::vector<BetReview> reviews = review_bets(*game.rules(), request);
    add_new_claims(game, layout, variant, reviews[layout.bet()].metrics, part.notes);
    returns.report(reviews, variant, part, warnings);
  } catch (const InputError& error) {
    // The search plays one bet alone, so its reels may give another a feature that never ends.
    part.checks.push_back(
        {.name = "every bet can be played", .method = "none", .verdict = Verdict::fail, .detail = error.what()});
  }
  return game;
}

TuneResult tune_variants(const TuneRequest& request) {
  Tuner tuner(request);
  const std::vector<fs::path> paths = paths_to_save(request, tuner);
  const auto is_stopped = [&] { return request.stop.stop_requested(); };
  TuneResult result;
  Report& report = result.report;
  report.title = "Tuning";
  report.game = tuner.layout().source().info;
  report.warnings = tuner.layout().source().warnings;
  BetReturns returns(tuner, request);
  Table unsaved{.key = "unsaved_games", .columns = {{"path"}, {"text"}}};
  for (const std::vector<Target>& targets : tuner.families()) {
    if (is_stopped() && !result.variants.empty()) {
      report.checks.push_back(stopped_check("the other variants"));
      break;
    }
    const Variant variant = tuner.tune(targets);
    Part& part = report.parts.emplace_back(Part{findings_of(tuner, variant, request.budget, is_stopped()),
                                                targets.front().figure.name + " " + targets.front().value});
    result.variants.push_back(checked_game(tuner.layout(), variant, request, returns, part, report.warnings));
    if (!paths.empty()) {
      save_or_show(result.variants.back(), tuner.layout(), paths[report.parts.size() - 1], part, report, unsaved);
    }
  }
  if (tuner.families().size() == 1) {
    static_cast<Findings&>(report) = report.parts.front();
    report.parts.clear();
  }
  if (is_stopped()) {
    report.notes.emplace_back("The search was stopped, so these are its best strips so far.");
  }
  report.run = {{"seed", std::to_string(request.seed)},
                {"confidence", CheckOptions().confidence},
                {"bet", request.bet.empty() ? Cell() : Cell(request.bet)}};
  report.execution = {{"version", version()}};
  if (!unsaved.rows.empty()) {
    report.tables.push_back(std::move(unsaved));
    report.execution.emplace_back("unsaved", true);
  }
  judge(report, 0);
  return result;
}

}  // namespace
}  // namespace longrun::slot::tune

namespace longrun {

LabelledText LabelledText::load(const std::filesystem::path& path, const std::string& encoding) {
  return {.label = path.string(), .text = read_text_or_sheet(path, slot::tune::max_labelled_bytes, encoding).text};
}

GameDefinition game_to_tune(const TuneRequest& request) {
  GameDefinition game = request.game;
  if (game.get("game") != GameValue("slot")) {
    throw InputError("only a slot has strips to tune; give " + option_words("game") + " a slot");
  }
  if (request.counts) {
    game.remove("weights");
    game.remove("reel_sets");
    game.set("reels", slot::tune::reels_of_counts(*request.counts,
                                                  slot::names_in_rules(FileValue::parse(game.to_toml(), "the game"))));
  }
  return game;
}

TuneResult tune_slot(const TuneRequest& request) { return slot::tune::tune_variants(request); }

}  // namespace longrun
