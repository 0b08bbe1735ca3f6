#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "longrun/games/definition.hpp"

namespace longrun {

/// The variants of a game that some settings give.
class Sweep {
 public:
  static constexpr std::size_t variants_limit = 32;

  /// The settings are those of `with_settings`. One that the game refuses as it stands may list values, as in
  /// `params.decks=6,8`, and there is a variant for each combination. Throws InputError if any is refused.
  Sweep(const GameDefinition& game, const std::vector<std::string>& settings);

  /// Each is named by its values. There is one if no setting has a list.
  [[nodiscard]] const std::vector<std::pair<std::string, GameDefinition>>& variants() const { return variants_; }

  /// The report on the only variant, or else one that has the report on each as a part.
  [[nodiscard]] Report report(const std::function<Report(const GameDefinition&)>& report_on) const;

 private:
  GameInfo game_;
  std::vector<std::pair<std::string, GameDefinition>> variants_;
};

}  // namespace longrun
