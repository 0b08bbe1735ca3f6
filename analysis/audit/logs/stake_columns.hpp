#pragma once

#include <optional>

#include "analysis/audit/logs/log_table.hpp"

namespace longrun {

struct StakeColumns {
  std::size_t stake = 0;
  std::size_t win = 0;
  std::optional<std::size_t> rounds;
  std::optional<std::size_t> group;
  /// Meter readings follow each other within each value of this column.
  std::optional<std::size_t> machine;
  /// It is unset if the sample does not show the order of the readings.
  std::optional<bool> newest_first;
  /// Each row is known to be one round, so none is a total or a meter reading.
  bool lists_rounds = false;
};

/// It takes a heading as `heading_words` gives it.
bool may_head_amounts(std::string_view words);

/// It says whether the sample has a heading for stakes.
bool heads_stakes(const LogRows& rows);
/// It says whether it has headings for stakes and for wins, or two bare columns that look like them.
bool shows_stakes_and_wins(const LogRows& rows);

TableHints stake_hints(const LogRequest& request);

/// It goes by the request, the headings and the sample. Throws InputError where they leave a doubt.
StakeColumns find_stake_columns(const LogRows& rows, const LogTable& table, const LogRequest& request);

/// Tests against the sample what the reader would assume of these columns: that each row stands alone, that it is one
/// round unless a column counts them, and that the wins are amounts in the unit of the stakes. Throws InputError, with
/// the option that settles it, where the values say otherwise. For meter readings, it adds the machines and the order.
StakeColumns checked_stake_columns(const LogRows& rows, const LogTable& table, const LogRequest& request,
                                   StakeColumns columns);

}  // namespace longrun
