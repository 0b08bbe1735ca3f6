#pragma once

#include "analysis/audit/logs/log_rows.hpp"

namespace longrun {

/// Reads rows of stake and win, with or without a count of rounds, in constant memory. Throws InputError.
LogSummary read_stake_log(const LogRequest& request, const SinkFor<StakeSink>& sink_for);
/// The same for a log that is open, with none of its rows read.
LogSummary read_stake_log(LogRows& rows, const LogRequest& request, const SinkFor<StakeSink>& sink_for);

}  // namespace longrun
