#pragma once

#include "games/roulette/wheel.hpp"
#include "longrun/analysis/report.hpp"

namespace longrun::roulette {

/// The bins and their colours, clockwise from 0.
inline Table wheel_table(const Wheel& wheel) {
  Table table{.key = "wheel", .columns = {{"name"}, {"colour"}, {"place"}}};
  for (const std::size_t bin : wheel.physical_order()) {
    table.rows.push_back(
        {bin_name(bin), std::string(colour_name(colour_of(bin))), static_cast<std::int64_t>(table.rows.size())});
  }
  return table;
}

}  // namespace longrun::roulette
