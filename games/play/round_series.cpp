#include "games/play/round_series.hpp"

#include <algorithm>
#include <stdexcept>

#include "analysis/stats/measures.hpp"

namespace longrun {
namespace {

const Measure& measure_for_totals(const Model& model, const std::string& name) {
  const auto found = std::ranges::find(model.measures, name, &Measure::name);
  if (found == model.measures.end()) {
    throw std::logic_error("every game measures " + name);
  }
  return *found;
}

}  // namespace

void RoundTotals::add(const RoundTrace& trace) {
  *this += {.games = 1, .wins = trace.hit ? 1U : 0U, .returned = trace.pay};
}

RoundTotals& RoundTotals::operator+=(const RoundTotals& other) {
  games += other.games;
  wins += other.wins;
  returned += other.returned;
  return *this;
}

RoundSeries::RoundSeries(const Narrator& narrator, std::uint64_t seed, std::uint64_t first_round)
    : narrator_(narrator),
      seed_(seed),
      rounds_before_(first_round - 1),
      draws_(narrator.draws_at(seed, rounds_before_)) {}

RoundTrace RoundSeries::next() {
  RoundTrace trace = narrator_.tell(*draws_);
  draws_->end_round();
  if (++rounds_before_ % narrator_.game().block_rounds() == 0) {
    draws_ = narrator_.draws_at(seed_, rounds_before_);
  }
  return trace;
}

RoundTotals RoundSeries::play(std::uint64_t rounds, const Listener& listen, const std::atomic<bool>* stop) {
  RoundTotals totals;
  while (totals.games < rounds && (stop == nullptr || !*stop)) {
    const RoundTrace trace = next();
    totals.add(trace);
    if (listen) {
      listen(rounds_before_, trace);
    }
  }
  return totals;
}

RoundTotals play_untold(const Experiment& experiment, const RunPlan& plan, const RunControl& control) {
  const Tally tally = run(*experiment.game, plan, control).total;
  const auto sum = [&](const char* name) { return sample_of(measure_for_totals(experiment.model, name), tally).sum; };
  return {.games = tally.rounds, .wins = sum("hit_frequency").get_num().get_ui(), .returned = sum("rtp")};
}

void add_totals(Report& report, const RoundTotals& totals, const Model& model) {
  Metric rtp = exact_metric(measure_for_totals(model, "rtp"));
  Metric hits = exact_metric(measure_for_totals(model, "hit_frequency"));
  if (totals.games > 0) {
    rtp.observed = to_double(totals.returned / to_integer(totals.games));
    hits.observed = to_double(ratio(to_integer(totals.wins), to_integer(totals.games)));
  }
  report.metrics = {rtp, hits};
  report.tables.push_back(
      {.key = "totals",
       .title = "Totals",
       .columns = {{"games", "Games", Style::count},
                   {"wins", "Wins", Style::count},
                   {"share_won", "Percentage", Style::percent},
                   {"exact", "Exact", Style::percent}},
       .rows = {{static_cast<std::int64_t>(totals.games), static_cast<std::int64_t>(totals.wins),
                 hits.observed ? Cell(*hits.observed) : Cell(), hits.exact ? Cell(hits.exact->value) : Cell()}}});
}

}  // namespace longrun
