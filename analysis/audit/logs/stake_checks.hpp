#pragma once

#include "analysis/audit/logs/stake_columns.hpp"

namespace longrun {

/// Tests against the sample what the reader would assume of these columns: that each row stands alone, that it is one
/// round unless a column counts them, and that the wins are amounts in the unit of the stakes. Throws InputError, with
/// the option that settles it, where the values say otherwise. For meter readings, it adds the machines and their
/// order.
StakeColumns checked_stake_columns(const LogRows& rows, const LogTable& table, const LogRequest& request,
                                   StakeColumns columns);

}  // namespace longrun
