#include "games/slot/rules/combination.hpp"

#include <fmt/format.h>

namespace longrun::slot {

std::string name_of(const Combination& combination, const Machine& machine, const Mode& mode) {
  const std::string multiplied = combination.multiplier > 1 ? fmt::format(", wild x{}", combination.multiplier) : "";
  switch (combination.kind) {
    case Combination::Kind::run:
      return fmt::format("{} of {}{}", combination.count, machine.symbols[mode.pays[combination.rule].symbol],
                         multiplied);
    case Combination::Kind::pattern:
      return machine.patterns[combination.rule].name + multiplied;
    case Combination::Kind::scatter:
      return fmt::format("{} of {} anywhere", combination.count,
                         machine.symbols[mode.scatter.value_or(Scatter()).symbol]);
    case Combination::Kind::nothing:
      break;
  }
  return "No win";
}

}  // namespace longrun::slot
