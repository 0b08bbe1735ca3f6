#pragma once

#include <cstddef>

#include "analysis/audit/logs/log_reading.hpp"

namespace longrun::roulette {

/// An outcome is the index of a bin, below `bin_count`. Throws InputError.
LogSummary read_spin_log(const LogRequest& request, std::size_t bin_count, const SinkFor<OutcomeSink>& sink_for);

}  // namespace longrun::roulette
