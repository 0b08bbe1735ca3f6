#include "longrun/games/tune.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "analysis/report/glossary.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"
#include "games/file/key_walk.hpp"
#include "games/slot/tune/bet_returns.hpp"
#include "games/slot/tune/changed_stops.hpp"
#include "games/slot/tune/saved_game.hpp"
#include "games/slot/tune/tuner.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot::tune {
namespace {

namespace fs = std::filesystem;

// The search may have taken hours, so a game that cannot be saved goes into the report instead.
GameDefinition save_or_show(const GameDefinition& game, const DesignSpace& space, const std::optional<fs::path>& path,
                            Part& part, Report& report, Table& unsaved) {
  GameDefinition shared = with_shared_reels(game, space, path.value_or("tuned.toml"));
  try {
    if (path) {
      part.notes.push_back(fmt::format("Saved as {}.", fmt::join(save_game(shared, space, *path), " and ")));
    }
  } catch (const SystemError& error) {
    const std::string name = path.value_or("").string();
    const std::string text = text_to_save(game, space, name);
    report.warnings.push_back(fmt::format("{}; the report holds the game instead", error.what()));
    report.narration += fmt::format("# This could not be saved as {}.\n{}# That is its end.\n", name, text);
    unsaved.rows.push_back({name, text});
  }
  return shared;
}

void add_changed_stops(const Tuner& tuner, const Variant& variant, Findings& findings) {
  Table& table = findings.tables.emplace_back(changed_stops_table());
  const ReelLayout& layout = *tuner.space().layout();
  for (std::size_t number = 0; number < variant.design.reels.size(); ++number) {
    const ReelLayout::Place& place = layout.places()[number];
    std::ranges::move(changed_stop_rows(place.table, place.reel, tuner.first().reels[number],
                                        variant.design.reels[number], layout.machine().symbols),
                      std::back_inserter(table.rows));
  }
  findings.notes.push_back(counted(table.rows.size(), "stop") + " changed.");
}

void add_changed_values(const DesignSpace& space, const Design& design, Findings& findings) {
  Table table{.key = "changed_values",
              .title = "Changed values",
              .columns = {{"key", "Key"}, {"before", "Was"}, {"after", "Is"}}};
  const auto words = [](const GameValue& value) { return fmt::format("{}", number_of(value).value_or(0)); };
  for (std::size_t place = 0; place < space.knobs().size(); ++place) {
    const Knob& knob = space.knobs()[place];
    const std::vector<GameValue> values = knob.written(design.settings[place], false);
    for (std::size_t key = 0; key < values.size(); ++key) {
      if (values[key] != knob.keys[key].given) {
        table.rows.push_back({knob.keys[key].path, words(knob.keys[key].given), words(values[key])});
      }
    }
  }
  findings.tables.push_back(std::move(table));
}

void explain_misses(const Tuner& tuner, const Variant& variant, std::uint64_t budget, Findings& findings) {
  std::vector<std::string> missed;
  std::vector<std::string> others;
  for (std::size_t place = 0; place < variant.targets.size(); ++place) {
    const Target& target = variant.targets[place];
    if (findings.checks[place].verdict == Verdict::fail && target.is_odds() && tuner.space().varies_strips()) {
      findings.notes.push_back(fmt::format(
          "No strips were found with that {}, even with the other targets set aside. {}", target.name,
          tuner.has_fixed_lengths() ? "Odds move in coarse steps while the lengths are fixed; let them vary, as with " +
                                          option_words("constraint", "length 60..90")
                                    : "Widen its tolerance, or the lengths."));
    } else if (findings.checks[place].verdict != Verdict::skipped) {
      (findings.checks[place].verdict == Verdict::fail ? missed : others).push_back(target.name);
    }
  }
  if (!missed.empty()) {
    findings.notes.push_back(fmt::format(
        "After {}, these are the nearest figures. The search could not meet {} within the constraints{}. Widen a "
        "tolerance, loosen a constraint, give {} more to change, or try another {}{}.",
        variant.passes == 1 ? "1 pass" : fmt::format("{} passes", variant.passes), fmt::join(missed, " and "),
        others.empty() ? "" : fmt::format(" while it held {}", fmt::join(others, " and ")), option_words("vary"),
        option_words("seed"), variant.passes >= budget ? " or a larger " + option_words("budget") : ""));
  }
}

Check target_check(const Target& target, const Metric& after, double before) {
  Check check{.name = "target " + target.name,
              .method = after.exact ? "exact comparison" : "simulation",
              .verdict = verdict_on(target, after),
              .detail = "wanted " + target.words(),
              .is_required = true,
              .label = "Target: " + label_of(after)};
  check.detail += std::isfinite(before)
                      ? (after.exact ? "; it was " : "; it was roughly ") + show_cell(before, target.figure.style())
                      : "";
  if (check.verdict == Verdict::skipped) {
    check.detail += "; the estimate is too rough to tell, so widen the tolerance";
  } else if (check.verdict == Verdict::pass && after.assumed_end == IntervalEnd::high && target.high < HUGE_VAL) {
    // As with a claim, one prize that is too rare to be simulated could break the upper end.
    check.verdict = Verdict::skipped;
    check.detail += fmt::format("; the estimate is on target, but {}", unseen_wins);
  }
  return check;
}

Check stopped_check(std::string name, std::string label = "") {
  return {.name = std::move(name),
          .method = "none",
          .detail = "the search was stopped",
          .is_required = true,
          .label = std::move(label)};
}

Findings findings_of(const Tuner& tuner, const Variant& variant, std::uint64_t budget, bool is_stopped) {
  Findings findings{.metrics = variant.after};
  for (std::size_t place = 0; place < variant.targets.size(); ++place) {
    const Check check = target_check(variant.targets[place], variant.after[place], variant.before[place]);
    findings.checks.push_back(is_stopped && !figure_of(variant.after[place]) ? stopped_check(check.name, check.label)
                                                                             : check);
  }
  if (!is_stopped) {
    explain_misses(tuner, variant, budget, findings);
  }
  if (variant.confirming_seed) {
    findings.notes.push_back(
        fmt::format("What has no exact value was tuned by simulation, and is estimated here on the fresh seed {}.",
                    *variant.confirming_seed));
  }
  if (tuner.space().varies_strips()) {
    add_changed_stops(tuner, variant, findings);
  }
  if (!tuner.space().knobs().empty()) {
    add_changed_values(tuner.space(), variant.design, findings);
  }
  return findings;
}

// The figures are taken from the new game as a user would load it, which also checks it.
GameDefinition checked_game(const DesignSpace& space, const Variant& variant, const TuneRequest& request,
                            BetReturns& returns, Part& part, std::vector<std::string>& warnings) {
  GameDefinition game = with_old_bounds(space, variant.design);
  if (request.stop.stop_requested()) {
    part.checks.push_back(stopped_check("returns and bounds"));
    return game;
  }
  try {
    const std::vector<BetReview> reviews = review_bets(*game.rules(), request, variant);
    add_new_claims(game, variant, reviews, part.notes);
    returns.report(reviews, variant, part, warnings);
  } catch (const InputError& error) {
    // The search plays only the bets with targets, so its reels may give another a feature that never ends.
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
  report.game = tuner.space().source().info;
  report.warnings = tuner.space().source().warnings;
  BetReturns returns(tuner, request);
  Table unsaved{.key = "unsaved_games", .columns = {{"path"}, {"text"}}};
  for (const std::vector<Target>& targets : tuner.families()) {
    if (is_stopped() && !result.variants.empty()) {
      report.checks.push_back(stopped_check("the other variants"));
      break;
    }
    const Variant variant = tuner.tune(targets);
    Part& part = report.parts.emplace_back(Part{findings_of(tuner, variant, request.budget, is_stopped()),
                                                targets.front().name + " " + targets.front().value});
    const GameDefinition game = checked_game(tuner.space(), variant, request, returns, part, report.warnings);
    const std::optional<fs::path> path = paths.empty() ? std::nullopt : std::optional(paths[result.variants.size()]);
    result.variants.push_back(save_or_show(game, tuner.space(), path, part, report, unsaved));
  }
  if (tuner.families().size() == 1) {
    static_cast<Findings&>(report) = report.parts.front();
    report.parts.clear();
  }
  if (is_stopped()) {
    report.notes.emplace_back("The search was stopped, so this is its best game so far.");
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

longrun::TuneResult longrun::tune_slot(const TuneRequest& request) { return slot::tune::tune_variants(request); }
