#pragma once

// A game's figures as `simulate exact` gives them. A field is named as the option that messages name.

#include <cstdint>
#include <functional>
#include <optional>

#include "longrun/games/definition.hpp"

namespace longrun {

struct SheetRequest {
  GameDefinition game;
  ExactRequest exact;
  /// With one of these, whatever has no exact value is simulated, for each bet of the sheet: in this many rounds, or in
  /// enough to give the return to ± `precision`.
  std::optional<std::uint64_t> rounds;
  std::optional<double> precision;
  /// By default, `random_seed()`.
  std::optional<std::uint64_t> seed;
  /// As `RunOptions::on_progress`. It starts from 0 again for each run.
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress;
};

/// The exact report, with a slot's scripts. A simulated figure has `observed` and an `interval` in place of `exact`.
Report make_sheet(const SheetRequest& request);

}  // namespace longrun
