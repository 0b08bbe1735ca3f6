#pragma once

#include "analysis/audit/logs/log_rows.hpp"
#include "analysis/audit/logs/outcome_grammar.hpp"

namespace longrun {

/// Reads a list, a table or a table of counts of a game's outcomes, in constant memory. Throws InputError.
LogSummary read_outcome_log(LogRows& rows, const LogRequest& request, OutcomeGrammar& grammar,
                            const SinkFor<OutcomeSink>& sink_for);

}  // namespace longrun
