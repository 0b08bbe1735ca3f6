// Reading a game of roulette, and the parts of its `Ruleset`. A `bet` that is a number is a place in `Board::bets()`.

#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "analysis/audit/logs/log_reading.hpp"
#include "games/audit/auditor.hpp"
#include "games/file/game_file.hpp"
#include "games/play/narration.hpp"
#include "games/roulette/roulette_wheel.hpp"
#include "games/roulette/rules.hpp"
#include "games/rows/round_lister.hpp"
#include "longrun/analysis/model.hpp"
#include "longrun/analysis/report.hpp"
#include "longrun/engine/game.hpp"

namespace longrun::roulette {

std::unique_ptr<Ruleset> read(const GameFile& file);

Rules read_rules(const GameFile& file);

/// For the digest. It leaves out whatever is at its default.
std::string canonical_form(const Rules& rules);

/// A round's outcome is its first bin. For a bet that can go to prison, `Round::win` is what came back, in half chips.
std::shared_ptr<const Game> make_game(std::shared_ptr<const Rules> rules, std::size_t bet);

/// The rules must outlive it.
std::unique_ptr<Kernel> make_spin_kernel(const Rules& rules, const Bet& bet, Isa isa);

/// The exact side of the game that `make_game` plays.
Model solve_bet(const Rules& rules, const Bet& bet);

std::unique_ptr<Narrator> make_narrator(std::shared_ptr<const Rules> rules, std::size_t bet);

/// What a bet pays, in words: "35 to 1".
std::string pay_words(const Rules& rules, const Bet& bet);

std::shared_ptr<const RoundLister> make_lister(const std::shared_ptr<const Rules>& rules, std::size_t bet);

/// `Stake::progress` of a stake in prison. It lies apart from any new stake on the same spot.
inline constexpr std::uint16_t prison_progress = 1;

/// A bet's id is its place in `Board::bets()`, and a result is a bin.
std::shared_ptr<const BettingTable> make_table(std::shared_ptr<const Rules> rules);

/// The ruleset must outlive the auditor.
std::shared_ptr<const Auditor> make_auditor(const Ruleset& rules, const Wheel& wheel);

/// The bins and their colours, clockwise from 0.
inline Table wheel_table(const Wheel& wheel) {
  Table table{.key = "wheel", .columns = {{"name"}, {"colour"}, {"place"}}};
  for (const std::size_t bin : wheel.physical_order()) {
    table.rows.push_back(
        {bin_name(bin), std::string(colour_name(colour_of(bin))), static_cast<std::int64_t>(table.rows.size())});
  }
  return table;
}

/// It adds the table `deviant_numbers`, whether any number would pay to bet on, and whether the zeros point
/// to a spreadsheet's mistake or to another wheel.
void add_number_findings(Findings& findings, const Wheel& wheel, const std::vector<std::uint64_t>& counts,
                         double confidence);

/// An outcome is the index of a bin, below `bin_count`. A log of colours alone goes to `colour_sink_for` instead, with
/// each outcome a `Colour`. Throws InputError.
LogSummary read_spin_log(const LogRequest& request, std::size_t bin_count, const SinkFor<OutcomeSink>& sink_for,
                         const SinkFor<OutcomeSink>& colour_sink_for);

}  // namespace longrun::roulette
