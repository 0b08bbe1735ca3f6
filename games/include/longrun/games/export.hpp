#pragma once

// A slot as the files that a server of prepared rounds takes. A field is named as the option that messages name.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>

#include "longrun/games/ruleset.hpp"

namespace longrun {

struct ExportRequest {
  static constexpr std::uint64_t least_books = 1000;
  static constexpr std::uint64_t most_books = 100'000'000;

  /// A folder that is empty, or is not there yet.
  std::filesystem::path to;
  /// For each bet.
  std::uint64_t books = 100'000;
  std::uint64_t seed = 0;
  /// How many rounds to simulate for a bet's figures that have no exact value. By default they have 2e8 spins.
  std::optional<std::uint64_t> rounds{};
  /// For solving and simulating. 0 means `usable_cores()`, and the files do not depend on it.
  unsigned threads = 0;
  std::stop_token stop{};
  /// Called on the caller's thread with what is done of the present stage, and all of it.
  std::function<void(std::uint64_t, std::uint64_t)> on_progress{};
};

/// Writes the index, and each bet's books and lookup table. The report has the tables' figures beside the game's.
/// Throws InputError for a game that the format cannot take. After any error or a stop, nothing has been written.
Report export_books(const Ruleset& rules, const ExportRequest& request);

}  // namespace longrun
