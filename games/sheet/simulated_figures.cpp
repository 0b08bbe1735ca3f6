#include "games/sheet/simulated_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/distributions.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/text.hpp"
#include "games/slot/estimate/round_parts.hpp"
#include "games/slot/slot_rules.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {
namespace {

bool has_table(const Findings& sheet, const std::string& key) {
  return std::ranges::count(sheet.tables, key, &Table::key) > 0;
}

bool lacks_figures(const Findings& sheet, const Ruleset& rules, const std::string& bet, const std::stop_token& stop) {
  const auto lacks = [&](const std::string& name) { return find_metric(sheet, name) == nullptr; };
  // Of other games' bets, a sheet shows no more than these.
  return std::ranges::any_of(std::array{"rtp", "hit_frequency", "std_dev"}, lacks) ||
         (rules.source.info.kind == "slot" &&
          std::ranges::any_of(rules.experiment(bet, stop).model.measures, lacks, &Measure::name));
}

// The figure `from`, times `factor`, plus `shift`.
Metric derived(Metric from, std::string name, std::string label, double factor, double shift = 0) {
  from.name = std::move(name);
  from.label = std::move(label);
  from.observed = from.observed ? std::optional((*from.observed * factor) + shift) : std::nullopt;
  from.standard_error = from.standard_error ? std::optional(*from.standard_error * factor) : std::nullopt;
  if (from.interval) {
    from.interval = {(from.interval->low * factor) + shift, (from.interval->high * factor) + shift};
  }
  return from;
}

// A sheet has these, and a run does not.
void add_derived_figures(Report& played, const slot::SlotGame& game, double confidence) {
  const Metric deviation = *find_metric(played, "std_dev");
  played.metrics.push_back(derived(deviation, "volatility_index", "", confidence_z(confidence)));
  played.metrics.push_back(derived(deviation, "volatility_index_90", "Volatility index at 90%", confidence_z(0.9)));
  played.metrics.push_back(derived(deviation, "volatility_index_95", "Volatility index at 95%", confidence_z(0.95)));
  // These two hold only for rounds that are independent, and for jackpots that are no part of the return.
  if (game.carries()) {
    return;
  }
  const slot::Machine& machine = game.machine();
  if (!machine.jackpots.empty()) {
    Fraction added;
    std::ranges::for_each(machine.jackpots, [&](const slot::Jackpot& jackpot) { added += jackpot.contribution; });
    played.metrics.push_back(derived(*find_metric(played, "rtp"), "rtp_with_contributions",
                                     "Return with jackpot contributions", 1, to_double(added)));
  }
  // The buckets' edges are in plain bets.
  if (game.bet().cost == machine.bet && !game.counts_combinations()) {
    const auto rounds = static_cast<std::uint64_t>(field_as<std::int64_t>(played.run, "rounds").value_or(1));
    const std::uint64_t count = played.outcomes[0].count.value_or(0) + played.outcomes[1].count.value_or(0);
    played.metrics.push_back({.name = "below_stake_probability",
                              .label = "Less than the stake comes back",
                              .style = Style::percent,
                              .observed = static_cast<double>(count) / static_cast<double>(rounds),
                              .interval = proportion_interval(count, rounds, confidence)});
  }
}

void replace_odds_of_cap(Report& played, const Metric& chance, std::vector<std::string>& notes) {
  const Interval interval = chance.interval.value_or(Interval());
  for (Metric& metric : played.metrics) {
    if (metric.name == "max_win_probability") {
      metric = derived(chance, metric.name, metric.label, 1);
      metric.style = Style::percent;
    } else if (metric.name == "max_win_odds") {
      metric.observed = chance.observed > 0 ? std::optional(1 / *chance.observed) : std::nullopt;
      metric.interval = interval.low > 0 ? std::optional(Interval{1 / interval.high, 1 / interval.low}) : std::nullopt;
    }
  }
  notes.push_back(
      "The odds of max_win come from the features played by themselves, each weighted by how often it "
      "starts." +
      (interval.low > 0 ? ""
                        : fmt::format(" Too few reached it to say more than that it is rarer than 1 in {}.",
                                      show_rough(1 / interval.high))));
}

void take_figures(Findings& sheet, const Report& played) {
  for (Metric metric : played.metrics) {
    if (metric.observed && find_metric(sheet, metric.name) == nullptr) {
      metric.label += metric.label.empty() ? "" : " (simulated)";
      sheet.metrics.push_back(std::move(metric));
    }
  }
  if (sheet.outcomes.empty() || !sheet.outcomes.front().probability) {
    sheet.outcomes = played.outcomes;
    sheet.outcomes_repeat_tables = played.outcomes_repeat_tables;
  }
}

// They go with the other figures, before the tables of the game's own rules.
void take_table(Findings& sheet, const Report& played, const std::string& key) {
  if (const auto found = std::ranges::find(played.tables, key, &Table::key); found != played.tables.end()) {
    Table& table = *sheet.tables.insert(std::ranges::find(sheet.tables, "rules", &Table::key), *found);
    table.title += table.title.empty() ? "" : " (simulated)";
  }
}

// The run answers the claims that were open. If it contradicts an exact figure, the sheet must not pass.
void take_checks(Findings& sheet, const Report& played) {
  for (Check check : played.checks) {
    check.p_value = check.adjusted_p_value = std::nullopt;
    const auto own = std::ranges::find(sheet.checks, check.name, &Check::name);
    if (own != sheet.checks.end() && is_unanswered(*own)) {
      *own = std::move(check);
    } else if (own == sheet.checks.end() && check.verdict == Verdict::fail) {
      sheet.checks.push_back(std::move(check));
    }
  }
}

}  // namespace

std::uint64_t add_simulated_figures(Findings& sheet, const std::string& bet, bool is_whole, const SheetRequest& request,
                                    std::vector<std::string>& warnings) {
  const ExactRequest& exact = request.exact;
  const std::shared_ptr<const Ruleset> rules = request.game.rules();
  if (exact.stop.stop_requested() || !lacks_figures(sheet, *rules, bet, exact.stop)) {
    return 0;
  }
  const RunOptions options{
      .seed = request.seed, .threads = exact.threads, .stop = exact.stop, .on_progress = request.on_progress};
  Report played = run_game({.game = request.game,
                            .bet = bet,
                            .rounds = request.rounds,
                            .precision = request.precision,
                            .claims = is_whole ? exact.claims : std::vector<Claim>(),
                            .confidence = exact.confidence},
                           options);
  const auto rounds = static_cast<std::uint64_t>(field_as<std::int64_t>(played.run, "rounds").value_or(0));
  if (rounds == 0) {
    return 0;
  }
  const bool is_slot = rules->source.info.kind == "slot";
  const bool lacks_combinations =
      find_metric(sheet, "rtp") == nullptr && find_metric(sheet, "rtp_before_max_win") == nullptr;
  if (is_slot) {
    const std::shared_ptr<const slot::SlotGame> game = slot::game_of(*rules, bet);
    add_derived_figures(played, *game, exact.confidence);
    const RunPlan plan{
        .rounds = rounds, .seed = request.seed.value_or(0), .threads = exact.threads, .stop = exact.stop};
    if (const std::optional<Metric> chance = find_metric(sheet, "max_win_probability") == nullptr
                                                 ? slot::chance_of_cap(*game, plan, exact.confidence)
                                                 : std::nullopt) {
      replace_odds_of_cap(played, *chance, sheet.notes);
    }
  }
  if (const Metric* rtp = find_metric(played, "rtp");
      find_metric(sheet, "rtp") == nullptr && (!rtp->interval || rtp->assumed_end == IntervalEnd::high)) {
    sheet.notes.emplace_back("No max_win limits the wins that the run never saw, so the true return may be higher.");
  }
  take_figures(sheet, played);
  take_checks(sheet, played);
  take_table(sheet, played, has_table(sheet, "win_distribution") ? "" : "observed_wins");
  take_table(sheet, played, "observed_tumbles");
  if (is_slot && is_whole && lacks_combinations && !exact.stop.stop_requested()) {
    // The rules play these rounds, and take many times as long as a kernel.
    const std::uint64_t fewer = std::max(std::min<std::uint64_t>(rounds, 100'000), rounds / 16);
    const Report itemised =
        run_game({.game = request.game, .bet = bet, .rounds = fewer, .confidence = exact.confidence, .breakdown = true},
                 options);
    take_table(sheet, itemised, "breakdown_sources");
    take_table(sheet, itemised, "breakdown_combinations");
    sheet.notes.push_back(fmt::format(
        "The simulated sources and combinations are before max_win, and from the first {}.",
        counted(static_cast<std::uint64_t>(field_as<std::int64_t>(itemised.run, "rounds").value_or(0)), "round")));
  }
  for (const std::string& warning : played.warnings) {
    if (std::ranges::none_of(warnings, [&](const std::string& known) { return known.ends_with(warning); })) {
      const bool names_bet = is_whole || warning.find(in_quotes(bet)) != std::string::npos;
      warnings.push_back(names_bet ? warning : fmt::format("on the bet {}, {}", in_quotes(bet), warning));
    }
  }
  return rounds;
}

}  // namespace longrun
