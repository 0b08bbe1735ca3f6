#pragma once

#include <cstddef>

#include "analysis/audit/logs/log_reading.hpp"

namespace longrun::roulette {

/// An outcome is the index of a bin, below `bin_count`. A log of colours alone goes to `colour_sink_for` instead, with
/// each outcome a `Colour`. Throws InputError.
LogSummary read_spin_log(const LogRequest& request, std::size_t bin_count, const SinkFor<OutcomeSink>& sink_for,
                         const SinkFor<OutcomeSink>& colour_sink_for);

}  // namespace longrun::roulette
