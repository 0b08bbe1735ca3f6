#pragma once

#include <string>

#include "longrun/games/definition.hpp"

namespace longrun {

/// What differs between the rules of games and those of a first game.
class RuleDifferences {
 public:
  explicit RuleDifferences(GameDefinition first) : first_(std::move(first)) {}

  /// Returns whether it found any.
  bool add(const std::string& name, const GameDefinition& game);

  /// The keys and the stops that differ. An empty table is left out.
  [[nodiscard]] std::vector<Table> tables() const;

 private:
  GameDefinition first_;
  std::vector<std::vector<Cell>> keys_;
  std::vector<std::vector<Cell>> stops_;
};

}  // namespace longrun
