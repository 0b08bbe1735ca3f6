#pragma once

#include "analysis/audit/logs/log_rows.hpp"
#include "analysis/audit/logs/outcome_grammar.hpp"

namespace longrun {

/// Reads a list, a table or a table of counts of a game's outcomes, in constant memory. Throws InputError.
LogSummary read_outcome_log(LogRows& rows, const LogRequest& request, OutcomeGrammar& grammar,
                            const SinkFor<OutcomeSink>& sink_for);

/// Reads rows of stake and win, with or without a count of rounds, in constant memory. Throws InputError.
LogSummary read_stake_log(const LogRequest& request, const SinkFor<StakeSink>& sink_for);
/// The same for a log that is open, with none of its rows read.
LogSummary read_stake_log(LogRows& rows, const LogRequest& request, const SinkFor<StakeSink>& sink_for);

}  // namespace longrun
