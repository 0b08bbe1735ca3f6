#include "games/session/session_rows.hpp"

#include <algorithm>
#include <iterator>

#include "games/rows/row_job.hpp"
#include "games/session/session_findings.hpp"

namespace longrun {
namespace {

std::vector<RowColumn> session_columns(const SessionJob& job) {
  using Kind = RowColumn::Kind;
  std::vector<std::string> strategies;
  std::ranges::transform(job.strategies(), std::back_inserter(strategies), &Strategy::name);
  std::vector<std::string> endings(ending_count);
  for (std::size_t ending = 0; ending < ending_count; ++ending) {
    endings[ending] = ending_name(static_cast<Ending>(ending), job.terms());
  }
  return {{.name = "session"},
          {.name = "strategy", .kind = Kind::label, .labels = strategies},
          {.name = "ending", .kind = Kind::label, .labels = endings},
          {.name = "final_bankroll", .kind = Kind::real},
          {.name = "rounds_played"},
          {.name = "total_wagered", .kind = Kind::real},
          {.name = "drawdown", .kind = Kind::real}};
}

void add_session_rows(RowBatch& batch, std::uint64_t number, std::span<const PlayedSession> sessions, Money parts) {
  const auto money = [&](Money amount) { return static_cast<double>(amount) / static_cast<double>(parts); };
  for (std::size_t strategy = 0; strategy < sessions.size(); ++strategy) {
    const PlayedSession& session = sessions[strategy];
    RowCells(batch, 0)
        .whole(number)
        .whole(strategy)
        .whole(static_cast<std::uint64_t>(session.ending))
        .real(money(session.final_bankroll))
        .whole(session.rounds)
        .real(money(session.wagered))
        .real(money(session.drawdown));
    ++batch.size;
  }
}

}  // namespace

std::unique_ptr<RowReader> read_sessions(const std::shared_ptr<const SessionJob>& job, const RunPlan& plan) {
  const std::vector<RowColumn> columns = session_columns(*job);
  const auto make_lister = [=]() -> RowJob::BlockLister {
    return [=, play = job->make_block_player(plan.isa)](std::uint64_t first, std::uint64_t end, BlockWatch& watch,
                                                        const BatchSink& sink) {
      RowBatch batch = empty_batch(columns, (end - first) * job->strategies().size());
      play({.seed = plan.seed, .index = first / job->block_rounds()}, end - first, watch,
           [&](std::uint64_t session, std::span<const PlayedSession> sessions) {
             add_session_rows(batch, first + session + 1, sessions, job->table().money_parts());
           });
      sink(std::move(batch), end - first);
    };
  };
  return read_in_order(
      {.columns = columns, .end = plan.rounds, .block_rounds = job->block_rounds(), .make_lister = make_lister},
      plan.threads);
}

}  // namespace longrun
