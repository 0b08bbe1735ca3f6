#include "analysis/report/verdict_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "analysis/report/figures.hpp"
#include "analysis/report/glossary.hpp"
#include "analysis/report/table_cells.hpp"
#include "engine/support/text.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun {
namespace {

// A correct game gives a smaller one in under a million runs, so a second test would be a waste.
constexpr double min_retested_p_value = 1e-6;
// Below this, a fault is far likelier than bad luck.
constexpr double min_chance_p_value = 1e-4;

std::vector<Check> checks_with(const Report& report, Verdict verdict) {
  std::vector<Check> checks = report.checks;
  std::ranges::move(part_checks(report), std::back_inserter(checks));
  std::erase_if(checks, [&](const Check& check) { return check.verdict != verdict; });
  return checks;
}

std::string names_of_checks(const std::vector<Check>& checks) {
  constexpr std::size_t max_named = 8;
  std::vector<std::string> names;
  std::ranges::transform(checks, std::back_inserter(names), [](const Check& check) { return label_of(check); });
  if (names.size() > max_named) {
    names.resize(max_named);
    names.emplace_back("...");
  }
  return fmt::format("{}", fmt::join(names, "; "));
}

// Chance explains a failure only if it could explain every check that fails, so the least adjusted p-value decides.
std::optional<double> chance_of_failure(const Report& report) {
  std::optional<double> least;
  for (const Check& check : checks_with(report, Verdict::fail)) {
    least = std::min(least.value_or(1), check.adjusted_p_value.value_or(0));
  }
  return least >= min_retested_p_value ? least : std::nullopt;
}

std::string chance_sentences(const Report& report) {
  const std::optional<double> p_value = chance_of_failure(report);
  if (!p_value) {
    return "";
  }
  const std::vector<OptionValue> options = retest_options(report);
  // The command, where there is one, follows with the options in it.
  const std::string retest = retest_command(report).empty() ? "with " + options_words(options) : "in a longer run";
  // A p-value from Monte Carlo goes no lower than a twentieth of the level, however bad the fit is.
  const bool may_be_chance =
      *p_value >= std::max(min_chance_p_value, field_as<double>(report.run, "alpha").value_or(0) / 10);
  return fmt::format(" Chance {} explain this failure (adjusted p-value {:.2g}). A real fault will {}.",
                     may_be_chance ? "could" : "is very unlikely to", *p_value,
                     options.empty() ? "show again in new data" : "fail again, and by more, " + retest);
}

}  // namespace

std::string key_to_checks(const Report& report, const std::vector<Check>& checks) {
  const auto mentions = [&](std::string_view words) {
    return std::ranges::any_of(checks,
                               [&](const Check& check) { return check.detail.find(words) != std::string::npos; });
  };
  const std::optional<double> alpha = field_as<double>(report.run, "alpha");
  if (!alpha || std::ranges::none_of(checks, [](const Check& check) { return check.p_value.has_value(); })) {
    return "";
  }
  return fmt::format(
      "A p-value is how often, at most, chance alone would stray this far. \"Adjusted\" allows for the number of "
      "p-values.\n"
      "A check fails if its adjusted p-value is {} or less.{}{}",
      *alpha, mentions("could have detected") ? " What it \"could have detected\" would fail it 9 times in 10." : "",
      mentions(" points") ? "\nPoints are percentage points: 96.0% is 0.8 points above 95.2%." : "");
}

std::vector<Check> part_checks(const Report& report) {
  std::vector<Check> checks;
  for (const Part& part : report.parts) {
    for (Check check : part.checks) {
      check.label = part.name + ": " + label_of(check);
      checks.push_back(std::move(check));
    }
  }
  return checks;
}

bool lists_part_checks(const Report& report) {
  constexpr std::size_t max_listed = 24;
  return !report.parts_heading.empty() && part_checks(report).size() <= max_listed;
}

std::string retest_command(const Report& report) {
  return show_cell(find_field(report.execution, "retest_command"), Style::text);
}

std::vector<OptionValue> retest_options(const Report& report) {
  // Four times the rounds double a real fault's distance from what is expected, in standard errors.
  constexpr std::uint64_t lengthening = 4;
  const std::optional<std::string> seed = field_as<std::string>(report.run, "seed");
  const char* length = field_as<std::int64_t>(report.run, "sessions") ? "sessions" : "rounds";
  const std::optional<std::int64_t> count = field_as<std::int64_t>(report.run, length);
  if (!seed || !count || !chance_of_failure(report)) {
    return {};
  }
  const std::uint64_t longer = lengthening * std::min(static_cast<std::uint64_t>(*count), max_rounds / lengthening);
  return {{.name = length, .value = std::to_string(longer)},
          {.name = "seed", .value = std::to_string(std::stoull(*seed) + 1)}};
}

std::string verdict_sentence(const Report& report) {
  if (!report.verdict) {
    return "";
  }
  const std::vector<Check> failed = checks_with(report, Verdict::fail);
  const std::vector<Check> skipped = checks_with(report, Verdict::skipped);
  const std::size_t made = checks_with(report, Verdict::pass).size() + failed.size();
  if (report.verdict == Verdict::inconclusive) {
    std::vector<Check> unanswered = skipped;
    std::erase_if(unanswered, [](const Check& check) { return !check.is_required; });
    const std::string names = names_of_checks(unanswered.empty() ? skipped : unanswered);
    return made == 0 ? fmt::format("INCONCLUSIVE: no check could be made ({}).", names)
                     : fmt::format("INCONCLUSIVE: none of {} fails, but this report could not tell about {}.",
                                   counted(made, "check"), names);
  }
  const std::optional<double> alpha = field_as<double>(report.run, "alpha");
  std::string remarks = report.parts_heading.empty() || lists_part_checks(report)
                            ? ""
                            : " Each row of the table sums up its own checks, which the JSON report lists.";
  remarks += alpha ? fmt::format(" A correct {} fails at most 1 time in {}.",
                                 report.game.kind == "generator" ? "generator" : "game", show_number(1 / *alpha))
                   : "";
  if (report.verdict == Verdict::pass) {
    return fmt::format(
        "PASS: {} made, and none fails{}.{}", counted(made, "check"),
        skipped.empty() ? "" : fmt::format("; {} skipped ({})", with_commas(skipped.size()), names_of_checks(skipped)),
        remarks);
  }
  return fmt::format("FAIL: {} of {} ({}).{}{}", failed.size(), counted(made, "check"), names_of_checks(failed),
                     remarks, chance_sentences(report));
}

}  // namespace longrun
