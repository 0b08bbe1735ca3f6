#pragma once

#include <optional>

#include "analysis/audit/logs/log_table.hpp"

namespace longrun {

struct StakeColumns {
  std::size_t stake = 0;
  std::size_t win = 0;
  std::optional<std::size_t> rounds;
  std::optional<std::size_t> group;
};

TableHints stake_hints(const LogRequest& request);

/// From the request, the headings and the sample. Throws InputError where they leave a doubt.
StakeColumns find_stake_columns(const LogRows& rows, const LogTable& table, const LogRequest& request);

}  // namespace longrun
