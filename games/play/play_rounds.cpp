#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "analysis/stats/measures.hpp"
#include "engine/support/option_range.hpp"
#include "games/play/csv_stream.hpp"
#include "games/play/narration.hpp"
#include "longrun/games/play.hpp"

namespace longrun {
namespace {

const Measure& measure_for_totals(const Model& model, const std::string& name) {
  const auto found = std::ranges::find(model.measures, name, &Measure::name);
  if (found == model.measures.end()) {
    throw std::logic_error("every game measures " + name);
  }
  return *found;
}

RoundTotals simulated_totals(const Experiment& experiment, const RunPlan& plan) {
  const Tally tally = run(*experiment.game, plan).total;
  const auto sum = [&](const char* name) { return sample_of(measure_for_totals(experiment.model, name), tally).sum; };
  return {.games = tally.rounds, .wins = sum("hit_frequency").get_num().get_ui(), .returned = sum("rtp")};
}

void add_totals(Report& report, const RoundTotals& totals, const Model& model) {
  Metric rtp = exact_metric(measure_for_totals(model, "rtp"));
  Metric hits = exact_metric(measure_for_totals(model, "hit_frequency"));
  if (totals.games > 0) {
    rtp.observed = to_double((totals.returned - totals.raised) / to_integer(totals.games));
    hits.observed = to_double(ratio(to_integer(totals.wins), to_integer(totals.games)));
  }
  report.metrics = {rtp, hits};
  report.tables.push_back(
      {.key = "totals",
       .title = "Totals",
       .columns = {{"games", "Rounds", Style::count},
                   {"wins", "Hits", Style::count},
                   {"share_won", "Hit frequency", Style::percent},
                   {"exact", "Exact", Style::percent}},
       .rows = {{static_cast<std::int64_t>(totals.games), static_cast<std::int64_t>(totals.wins),
                 hits.observed ? Cell(*hits.observed) : Cell(), hits.exact ? Cell(hits.exact->value) : Cell()}}});
}

}  // namespace

std::string round_text(std::uint64_t round, const RoundTrace& trace) {
  return fmt::format("Round {}\n{}", with_commas(round), trace_text(trace));
}

RoundTotals narrate_rounds(const Narrator& narrator, std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                           const RoundListener& listen, const std::stop_token& stop, const UserChoices& choices) {
  check_range("round", first, 1, max_rounds);
  RoundSeries series(narrator, seed, first, choices.answers);
  RoundTotals totals;
  for (; totals.games < count && !stop.stop_requested(); ++totals.games) {
    const RoundTrace trace = series.next(choices.asks);
    if (listen) {
      listen(first + totals.games, trace);
    }
    if (trace.waiting) {
      break;
    }
    totals.wins += trace.hit ? 1 : 0;
    totals.returned += trace.pay;
    totals.raised += trace.raised;
  }
  return totals;
}

Report play_rounds(const Ruleset& rules, const PlayRequest& request, const std::stop_token& stop,
                   const ProgressListener& on_progress) {
  check_range("rounds", request.rounds, 1, max_rounds);
  const std::uint64_t rounds = request.rounds.value_or(1);
  const bool lists = request.lists_rounds && !request.quiet;
  if (lists && !request.write_csv && rounds > max_listed_rounds) {
    throw InputError(
        fmt::format("a report lists at most {} rounds; play fewer, add {}, or write only CSV to standard output",
                    with_commas(max_listed_rounds), option_words("quiet")));
  }
  const std::unique_ptr<Narrator> narrator = rules.narrator(request.bet);
  Report report;
  report.title = "Play";
  report.game = rules.source.info;
  report.run = {{"seed", std::to_string(request.seed)}, {"streams", std::int64_t{stream_format}}};
  report.warnings = rules.source.warnings;
  if (!request.rounds && !request.quiet) {
    const RoundTrace trace = narrator->round(request.seed, request.round);
    report.narration = round_text(request.round, trace);
    add_trace(report, request.round, trace);
    return report;
  }

  const Experiment experiment = rules.experiment(request.bet);
  if (on_progress) {
    on_progress(0);
  }
  std::optional<CsvStream> csv;
  if (lists && request.write_csv) {
    csv.emplace(request.write_csv);
  }
  const auto listen = [&](std::uint64_t round, const RoundTrace& trace) {
    if (request.on_round && !request.quiet) {
      request.on_round(round, trace);
    }
    if (lists) {
      add_trace(report, round, trace);
    }
    if (csv) {
      csv->drain_if_full(report.tables);
    }
  };
  const RoundTotals totals =
      request.quiet && request.round == 1
          ? simulated_totals(experiment,
                             {.rounds = rounds, .seed = request.seed, .stop = stop, .on_progress = on_progress})
          : narrate_rounds(*narrator, request.seed, request.round, rounds, listen, stop);
  if (csv) {
    csv->finish(report.tables);
  }
  report.run.insert(report.run.end(), {{"rounds", static_cast<std::int64_t>(totals.games)},
                                       {"bet", experiment.bet.empty() ? Cell() : Cell(experiment.bet)},
                                       {"complete", totals.games == rounds}});
  add_totals(report, totals, experiment.model);
  return report;
}

}  // namespace longrun
