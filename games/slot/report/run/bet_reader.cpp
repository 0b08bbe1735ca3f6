#include "games/slot/report/run/bet_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/report/figures.hpp"
#include "analysis/stats/goodness_of_fit.hpp"
#include "analysis/stats/tally_reader.hpp"
#include "engine/support/text.hpp"
#include "games/slot/report/run/bet_model.hpp"
#include "games/slot/report/run/run_tables.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun::slot {
namespace {

Metric odds_from(Metric odds, const Metric& frequency) {
  if (const double share = frequency.observed.value_or(0); share > 0) {
    odds.observed = 1 / share;
    if (frequency.interval && frequency.interval->low > 0) {
      odds.interval = {.low = 1 / frequency.interval->high, .high = 1 / frequency.interval->low};
    }
  }
  return odds;
}

// A sample that never varied has an interval for the values that it may have missed. A fixed prize has none to miss.
void narrow_to_fixed(Metric& metric, double value, bool cap_matters) {
  if (!cap_matters) {
    metric.interval = {.low = value, .high = value};
  } else if (metric.name.starts_with("feature_mean_win")) {
    // An interval would only say how often the cap may cut it, which has a figure of its own.
    metric.interval.reset();
  } else if (metric.interval) {
    metric.interval->high = value;
  }
  metric.assumed_end = IntervalEnd::none;
}

std::optional<Exact> expected_figure(const Model& expected, const std::string& name) {
  const auto found = std::ranges::find(expected.figures, name, &Metric::name);
  return found == expected.figures.end() ? std::nullopt : found->exact;
}

Check check_tumbles(const TumbleCounts& lengths, const Tally& tally, const std::vector<Exact>& chances, double level) {
  std::vector<FitCell> cells;
  for (std::size_t length = 0; length < std::max(lengths.size, chances.size()); ++length) {
    const std::uint64_t count = length < lengths.size ? tally.counts.at(lengths.first + length) : 0;
    const double chance = length < chances.size() ? chances[length].value + chances[length].error_bound : 0;
    if (count > 0 || chance > 0) {
      cells.push_back({.name = counted(length, "tumble"), .count = count, .probability = chance});
    }
  }
  return check_fit("tumbles", pool_rare_cells(cells), level, "length of chain");
}

// A figure with no exact value, or one that never varies, such as the share of bought rounds that play their feature.
bool tests_nothing(const Metric& metric) {
  return !metric.exact || (metric.standard_error == 0.0 && metric.observed == metric.exact->value);
}

// A long list of skipped checks would hide those that were made, and a check that cannot fail must not make a pass.
void drop_idle_checks(Report& report, bool carries) {
  std::erase_if(report.checks, [&](const Check& check) {
    if (check.name == "outcomes") {
      return !report.outcomes.front().probability || carries;
    }
    const Metric* metric = find_metric(report, check.name);
    return check.name != "rtp" && metric != nullptr && tests_nothing(*metric);
  });
}

std::string ceiling_note(const Report& report, const Ceiling& ceiling, const std::vector<std::string>& rare,
                         double bets_in_cost) {
  const std::string largest = show_number(ceiling.value * bets_in_cost);
  if (!find_metric(report, "rtp")->interval) {
    return fmt::format(
        "The return has no interval yet: fewer than {} rounds have {}, and no max_win bounds what is still unseen. "
        "Play more rounds, or set max_win.",
        min_values_for_ceiling, rare.empty() ? "won" : fmt::format("played {}", fmt::join(rare, " or ")));
  }
  return ceiling.is_assumed
             ? fmt::format(
                   "With no max_win to go by, the return's interval allows for unseen wins of up to {} bets. "
                   "Rarer and larger ones could take the return above it.",
                   largest)
             : fmt::format("The return's interval allows for unseen wins of up to the most possible, {} bets.",
                           largest);
}

std::optional<Interval> range_of_return(const Metric& rtp) {
  return rtp.exact ? Interval{.low = rtp.exact->value, .high = rtp.exact->value} : rtp.interval;
}

std::string return_in_words(const Metric& rtp) {
  return rtp.exact ? fmt::format("{:.2f}%", 100 * rtp.exact->value)
                   : fmt::format("about {:.0f}%", 100 * rtp.observed.value_or(0));
}

}  // namespace

Sample BetReader::sample(const Measure& measure, const Tally& tally) const {
  return measure.is_event ? sample_of(measure, tally) : samplers.at(measure.name)(samples, tally);
}

void BetReader::complete(Report& report, const Model& expected, const Tally& tally, double level,
                         double confidence) const {
  for (const auto& [blank, inverse_of, sampler, fixed] : figures) {
    Metric metric = sampler ? estimate_mean({.name = blank.name, .label = blank.label, .style = blank.style},
                                            sampler(samples, tally), confidence)
                            : odds_from(blank, *find_metric(report, inverse_of));
    if (fixed && metric.observed == fixed) {
      narrow_to_fixed(metric, *fixed, cap_matters);
    }
    metric.exact = expected_figure(expected, blank.name);
    if (!metric.observed && !metric.exact) {
      metric.label.clear();
    }
    report.metrics.push_back(std::move(metric));
  }
  std::ranges::stable_sort(report.metrics, {},
                           [&](const Metric& metric) { return std::ranges::find(order, metric.name); });
  drop_idle_checks(report, samples.game().carries());
  if (tally.rounds == 0) {
    return;
  }

  const auto* known = dynamic_cast<const BetReader*>(expected.reader.get());
  if (known != nullptr && known->return_before_cap) {
    report.checks.push_back(check_mean_at_most({.name = "rtp_below_uncapped", .style = Style::percent},
                                               samples.win(tally), *known->return_before_cap, level));
    report.checks.back().question = "Is the return no higher than the exact return without max_win?";
  }
  if (known != nullptr && known->paid_tumbles.size() > 1 && samples.game().tallies_parts()) {
    report.checks.push_back(check_tumbles(samples.game().layout().paid_tumbles, tally, known->paid_tumbles, level));
  }
  add_tables(report, known, tally, confidence);
  add_notes(report, expected, tally);
}

bool BetReader::trusts_assumed_ceiling() const {
  const Machine& machine = samples.game().machine();
  const auto multiplies_past_listed_pays = [](const Mode* mode) {
    return mode->multiplier_symbol.in_use() ||
           (mode->wilds.multiplies && mode->wilds.combine == Wilds::Combine::product);
  };
  return !has_script(machine) && std::ranges::none_of(machine.modes(), multiplies_past_listed_pays);
}

void BetReader::add_tables(Report& report, const BetReader* known, const Tally& tally, double confidence) const {
  // This table has no title, so the text leaves it out. The metrics show the same figures there.
  Table split{.key = "observed_sources", .columns = with_estimate_columns({{"name"}}, "rtp", "Return", confidence)};
  for (const auto& [name, label] : sources) {
    split.rows.push_back(with_estimate({label}, *find_metric(report, name)));
  }
  if (!split.rows.empty()) {
    report.tables.push_back(std::move(split));
  }
  report.tables.push_back(observed_wins_table(report.outcomes, tally.rounds, confidence));
  report.outcomes_repeat_tables = true;

  const SlotGame& game = samples.game();
  if (!game.tallies_parts()) {
    return;
  }
  Table tumbles = tumbles_table(game, tally, known != nullptr ? known->paid_tumbles : std::vector<Exact>(), confidence);
  if (!tumbles.rows.empty()) {
    report.tables.push_back(std::move(tumbles));
  }
}

void BetReader::add_notes(Report& report, const Model& expected, const Tally& tally) const {
  const Machine& machine = samples.game().machine();
  const Metric rtp = *find_metric(report, "rtp");
  if (!rtp.exact) {
    const bool has_checks =
        std::ranges::any_of(report.checks, [](const Check& check) { return check.p_value.has_value(); });
    report.notes.emplace_back(
        has_checks ? "This run has no exact return, so that is an estimate. A pass speaks only for the figures checked."
                   : "There was no exact value to check this run against. Its figures are estimates.");
  }
  // The exact distribution, where it is known, gives an interval that needs no ceiling.
  if (expected.measures.front().distribution.point_masses.empty()) {
    std::vector<std::string> rare;
    for (const std::size_t feature : samples.rare_features(tally)) {
      rare.push_back(in_quotes(machine.features[feature].name));
    }
    report.notes.push_back(ceiling_note(report, samples.win(tally).tail.value_or(SampleTail()).ceiling, rare,
                                        to_double(ratio(samples.game().bet().cost, machine.bet))));
  }
  if (rtp.interval && !samples.game().carries() && !find_metric(report, "std_dev")->interval) {
    report.notes.emplace_back("The standard deviation has no interval yet, since a few large wins make up most of it.");
  }
  if (base_return && !rtp.exact) {
    warn_if_mispriced(samples.game().bet(), rtp, *base_return, report.warnings);
  }
}

Metric quick_estimate_of_return(const SlotGame& game) {
  constexpr double confidence = 0.999;
  // A script plays far more slowly than a kernel.
  const std::uint64_t rounds = has_script(game.machine()) ? 20'000 : 1'000'000;
  const Model model = make_bet_model(game, {});
  const Measure& rtp = model.measures.front();
  try {
    return estimate_mean(rtp, sample_of(model, rtp, run(game, {.rounds = rounds, .threads = 1}).total), confidence);
  } catch (const InputError&) {
    // A base game that passes a limit must not stop a run of another bet.
    return {};
  }
}

void warn_if_mispriced(const Bet& bet, const Metric& rtp, const Metric& base_rtp, std::vector<std::string>& warnings) {
  constexpr double max_difference = 0.03;
  const std::optional<Interval> own = range_of_return(rtp);
  const std::optional<Interval> base = range_of_return(base_rtp);
  if (own && base && std::max(own->low - base->high, base->low - own->high) > max_difference) {
    warnings.push_back(fmt::format("the bet {} returns {}, and the base game {}; check its cost", in_quotes(bet.name),
                                   return_in_words(rtp), return_in_words(base_rtp)));
  }
}

}  // namespace longrun::slot
