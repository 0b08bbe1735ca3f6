#include "games/slot/tune/changed_stops.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

namespace longrun::slot::tune {
namespace {

constexpr std::size_t max_aligned_cells = 16'000'000;

using EditDistances = std::vector<std::vector<std::uint32_t>>;

double weight_at(const Reel& reel, std::size_t stop) {
  return reel.weights.empty() ? 1 : static_cast<double>(reel.weights[stop]) / reel.weight_scale;
}

Cell number_of_stop(std::optional<std::size_t> stop) {
  return stop ? Cell(static_cast<std::int64_t>(*stop + 1)) : Cell();
}

std::vector<StopChange> changes_stop_by_stop(const Reel& before, const Reel& after) {
  const auto place_in = [](const Reel& reel, std::size_t stop) {
    return stop < reel.symbols.size() ? std::optional(stop) : std::nullopt;
  };
  std::vector<StopChange> changes;
  for (std::size_t stop = 0; stop < std::max(before.symbols.size(), after.symbols.size()); ++stop) {
    const StopChange change{.before = place_in(before, stop), .after = place_in(after, stop)};
    if (!change.before || !change.after || before.symbols[stop] != after.symbols[stop] ||
        weight_at(before, stop) != weight_at(after, stop)) {
      changes.push_back(change);
    }
  }
  return changes;
}

// Each entry is for what is left of the two strips from those stops on.
EditDistances edit_distances(const std::vector<Symbol>& before, const std::vector<Symbol>& after) {
  EditDistances cost(before.size() + 1, std::vector<std::uint32_t>(after.size() + 1));
  for (std::size_t row = before.size() + 1; row-- > 0;) {
    for (std::size_t column = after.size() + 1; column-- > 0;) {
      if (row == before.size() || column == after.size()) {
        cost[row][column] = static_cast<std::uint32_t>(before.size() - row + after.size() - column);
      } else {
        cost[row][column] = std::min({cost[row + 1][column + 1] + (before[row] != after[column] ? 1 : 0),
                                      cost[row + 1][column] + 1, cost[row][column + 1] + 1});
      }
    }
  }
  return cost;
}

}  // namespace

std::vector<StopChange> changed_stops(const Reel& before, const Reel& after) {
  const std::size_t rows = before.symbols.size();
  const std::size_t columns = after.symbols.size();
  if (rows == columns || !before.weights.empty() || !after.weights.empty() || rows * columns > max_aligned_cells) {
    return changes_stop_by_stop(before, after);
  }
  const EditDistances cost = edit_distances(before.symbols, after.symbols);
  std::vector<StopChange> changes;
  for (std::size_t row = 0, column = 0; cost[row][column] > 0;) {
    if (row < rows && cost[row][column] == cost[row + 1][column] + 1) {
      changes.push_back({.before = row++});
    } else if (column < columns && cost[row][column] == cost[row][column + 1] + 1) {
      changes.push_back({.after = column++});
    } else {
      if (before.symbols[row] != after.symbols[column]) {
        changes.push_back({.before = row, .after = column});
      }
      ++row;
      ++column;
    }
  }
  return changes;
}

Table changed_stops_table() {
  return {.key = "changes",
          .title = "Changed stops",
          .columns = {{"reels", "Key"},
                      {"reel", "Reel", Style::count},
                      {"stop", "Old stop", Style::count},
                      {"before", "Was"},
                      {"new_stop", "New stop", Style::count},
                      {"after", "Is"}}};
}

std::vector<std::vector<Cell>> changed_stop_rows(const std::string& table, std::size_t reel, const Reel& before,
                                                 const Reel& after, const std::vector<std::string>& symbols) {
  const auto words = [&](const Reel& version, std::optional<std::size_t> stop) -> Cell {
    if (!stop) {
      return {};
    }
    const std::string& name = symbols[version.symbols[*stop]];
    return version.weights.empty() ? name : fmt::format("{}, weight {}", name, weight_at(version, *stop));
  };
  std::vector<std::vector<Cell>> rows;
  for (const StopChange& change : changed_stops(before, after)) {
    rows.push_back({table + "reels", static_cast<std::int64_t>(reel + 1), number_of_stop(change.before),
                    words(before, change.before), number_of_stop(change.after), words(after, change.after)});
  }
  return rows;
}

}  // namespace longrun::slot::tune
