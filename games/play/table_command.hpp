#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace longrun {

inline constexpr std::size_t max_command_bytes = 1000;
inline constexpr std::uint64_t max_auto_rounds = 1'000'000'000;

/// One line of a script or of a player's typing.
struct TableCommand {
  enum class Verb : std::uint8_t { bet, take, on, off, roll, spin, choose, automatic, quiet, table, rules, help, quit };

  Verb verb = Verb::help;
  /// The bet's name; the option that is chosen; or the dice, bin or stops, which are absent if left to chance.
  std::vector<std::string> words;
  /// The stake, the part to take down, or the number of rounds. It is 0 for `quiet off`, and to take a whole bet.
  std::uint64_t number = 0;

  bool operator==(const TableCommand&) const = default;
};

std::string_view verb_name(TableCommand::Verb verb);

/// Nothing for a blank line or a comment. Throws InputError, with the fix, for a line that is no command.
std::optional<TableCommand> parse_command(std::string_view line);

}  // namespace longrun
