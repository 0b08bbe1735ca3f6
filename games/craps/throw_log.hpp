#pragma once

#include <cstdint>

#include "analysis/audit/logs/log_reading.hpp"

namespace longrun::craps {

inline constexpr std::uint8_t logged_total_base = 40;

/// An outcome is (first - 1) * 6 + (second - 1) for a pair, or `logged_total_base` plus a total. A log is all pairs or
/// all totals. Throws InputError.
LogSummary read_throw_log(const LogRequest& request, const SinkFor<OutcomeSink>& sink_for);

}  // namespace longrun::craps
