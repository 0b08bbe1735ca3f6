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
void save_variant(GameDefinition game, const ReelLayout& layout, const fs::path& path) {
  for (const std::string& table : layout.spin_tables()) {
    const std::optional<GameValue> name = game.get(table + "script");
    for (const fs::path& file : layout.source().files) {
      if (name && name->kind() == GameValue::Kind::text && file.string().ends_with(name->text())) {
        game.set(table + "script", fs::proximate(file, fs::absolute(path).parent_path()).string());
      }
    }
  }
  replace_file(path, game.to_toml());
}

std::optional<double> figure_of(const Metric& metric) { return metric.exact ? metric.exact->value : metric.observed; }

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
    } else {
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

Findings findings_of(const Tuner& tuner, const Variant& variant, std::uint64_t budget, bool is_stopped) {
  Findings findings{.metrics = variant.after, .tables = {changes_table(tuner, variant)}};
  for (std::size_t place = 0; place < variant.targets.size(); ++place) {
    const Target& target = variant.targets[place];
    const bool is_met = target.miss(figure_of(variant.after[place]).value_or(NAN)) == 0;
    const double before = variant.before[place];
    findings.checks.push_back(
        {.name = "target " + target.figure.name,
         .method = variant.after[place].observed ? "simulation" : "exact comparison",
         .verdict = is_met ? Verdict::pass : Verdict::fail,
         .detail = fmt::format("wanted {}{}", target.words(),
                               std::isfinite(before) ? "; it was " + show_cell(before, target.figure.style()) : "")});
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

TuneResult tune_variants(const TuneRequest& request) {
  Tuner tuner(request);
  const std::vector<fs::path> paths = paths_to_save(request, tuner);
  const auto is_stopped = [&] { return request.stop.stop_requested(); };
  TuneResult result;
  Report& report = result.report;
  report.title = "Tuning";
  report.game = tuner.layout().source().info;
  report.warnings = tuner.layout().source().warnings;
  for (const std::vector<Target>& targets : tuner.families()) {
    if (is_stopped() && !result.variants.empty()) {
      break;
    }
    const Variant variant = tuner.tune(targets);
    Part& part = report.parts.emplace_back(Part{findings_of(tuner, variant, request.budget, is_stopped()),
                                                targets.front().figure.name + " " + targets.front().value});
    result.variants.push_back(with_new_claims(tuner.layout(), variant, request, part));
    if (!paths.empty()) {
      save_variant(result.variants.back(), tuner.layout(), paths[report.parts.size() - 1]);
      part.notes.push_back(fmt::format("Saved as {}.", paths[report.parts.size() - 1].string()));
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
