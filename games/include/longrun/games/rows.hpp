#pragma once

// Every round or session of a run, as rows. A field is named as the option that messages name. Bad requests throw
// InputError before any play.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "longrun/analysis/rows.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {

/// Some rounds of the run with this seed.
struct RoundRowsRequest {
  std::uint64_t seed = 0;
  /// Empty for the default bet.
  std::string bet;
  /// The first round, from 1.
  std::uint64_t round = 1;
  std::uint64_t rounds = 1000;
  /// Only the rounds that pay at least this many bets get a row.
  std::optional<Fraction> min_pay;
  /// If it is not empty, only the rounds that play the feature of this name get a row.
  std::string feature;
  /// 0 means `usable_cores()`. The rows do not depend on it.
  unsigned threads = 0;
  /// Whether a batch may have `places`, which is quicker for a reader that copies the values anyway.
  bool allows_places = false;
  /// If either is above 0, only these of the rounds get a row: the first `examples` that have each outcome and that
  /// play each feature, and the `largest` that pay most.
  std::uint64_t examples = 0;
  std::uint64_t largest = 0;
  /// With either, the columns are `round`, `pay` and the JSON of docs/events.md: `events`, and then any `draws`.
  bool events = false;
  bool draws = false;
};

/// The columns are `round`, `pay` in bets and `outcome`, and then the game's own, which docs/rounds.md lists.
std::unique_ptr<RowReader> round_rows(const Ruleset& rules, const RoundRowsRequest& request);

/// A row for each strategy in each of the sessions that `run_sessions` plays with this seed.
std::unique_ptr<RowReader> session_rows(const SessionRequest& request, std::uint64_t seed, unsigned threads = 0);

}  // namespace longrun
