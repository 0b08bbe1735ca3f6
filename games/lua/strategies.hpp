#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "games/table/strategy.hpp"

namespace longrun {

/// A built-in strategy or a Lua file. Throws InputError, naming the file and the line, if it cannot be loaded.
Strategy load_strategy(const std::string& name_or_path);

/// `label` names the bytes in messages. `parameters` are values, as they were typed, for some that the strategy takes.
Strategy parse_strategy(std::string_view bytes, const std::string& label,
                        const std::map<std::string, std::string>& parameters = {});

struct StrategySummary {
  std::string name;
  /// Empty if it plays at any table.
  std::string game;
  std::string description;
};

std::vector<StrategySummary> built_in_strategy_summaries();

}  // namespace longrun
