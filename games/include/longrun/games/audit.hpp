#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "longrun/games/ruleset.hpp"

namespace longrun {

/// How to read a log, and what to ask of it. A column is named by its heading or by its number from 1, and one that is
/// left empty is found in the log.
struct AuditOptions {
  /// The outcomes: one column, or two for a pair of dice, and then any column of counts.
  std::vector<std::string> columns;
  /// Each table, machine or day in this column gets a verdict, and all their checks are corrected together.
  std::string by;
  /// Values that the game cannot produce are counted, and do not end the audit.
  bool skip_invalid = false;

  /// These are for a log of stakes and wins.
  std::string stake_column;
  std::string win_column;
  /// In a log of totals, these give how many rounds each row covers, and the most that one round can stake.
  std::string rounds_column;
  std::optional<Fraction> max_stake;
  /// The mark is "." or ",", where the log leaves a doubt.
  std::string decimal_mark;

  /// A wheel's report shows the return of this bet. It is empty for the default bet.
  std::string bet;
  double alpha = CheckOptions().alpha;
  double confidence = CheckOptions().confidence;
  /// The encoding is a name such as "windows-1251". If it is empty, it is detected.
  std::string encoding;

  /// The first value of each pair is read as the second, as in {"-1", "00"}.
  std::vector<std::pair<std::string, std::string>> read_as{};
  /// Each column of outcomes is a table of its own, and gets a verdict.
  bool each_column = false;
  /// It is true if a slot's rows are meter readings, and false if each stands alone. If it is unset, rows that look
  /// like readings are refused.
  std::optional<bool> running_totals{};
  /// A win of 1 is worth this much in the unit of the stakes: 1/100 for wins in cents beside stakes in dollars.
  std::optional<Fraction> win_unit{};

  /// If this is given it is the log, and the path only names it in messages.
  std::optional<std::string> text{};
  /// Once a stop is requested the reading ends, and the audit throws InputError.
  std::stop_token stop;
};

/// What a slot's maker publishes of one round, in stakes.
struct PublishedSlot {
  Fraction rtp;
  Fraction std_dev;
  /// If it is unset, the report says what was assumed.
  std::optional<Fraction> max_win{};
};

/// What a random number generator is meant to give. One of the two is enough.
struct GeneratorOutput {
  /// Whole numbers that are all as likely, such as "1..49". With `shuffles`, these are the numbers of the cards.
  std::string range{};
  /// Each line is a shuffle of this many cards, or a draw of several of them.
  std::optional<std::uint64_t> shuffles{};
  /// It is "test" if the cards of each draw are in the order drawn, and "ignore" if they may have been sorted. If it is
  /// empty the log must show which.
  std::string draw_order{};
};

/// Tests the log at `path`, or on standard input for "-", against the game. Throws InputError, naming the line and the
/// fix, for a log that cannot be read or could be read in two ways.
Report audit_log(const Ruleset& rules, const std::string& path, const AuditOptions& options = {});

/// The same for a slot whose rules are not at hand. Only the return is checked.
Report audit_published_slot(const PublishedSlot& slot, const std::string& path, const AuditOptions& options = {});

/// The same for a generator's output, which needs no game.
Report audit_generator(const GeneratorOutput& output, const std::string& path, const AuditOptions& options = {});

}  // namespace longrun
