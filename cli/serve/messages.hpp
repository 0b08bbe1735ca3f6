#pragma once

// The JSON that the API reads and writes. Each message is one line.

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "longrun/games/play.hpp"
#include "longrun/games/runs.hpp"
#include "serve/request_fields.hpp"
#include "serve/requested_game.hpp"

namespace longrun::cli::serve {

/// Throws InputError unless the body is one flat object with `known` keys alone.
RequestFields read_fields(const std::string& body, const std::vector<std::string>& known);

struct ExactFigures {
  std::optional<double> rtp;
  std::optional<double> hit_frequency;
  std::optional<double> std_dev;
};

/// Some rounds played at one click.
struct PlayedRounds {
  std::uint64_t seed = 0;
  RoundTotals totals;
  /// What each costs, in credits or chips.
  Fraction stake = 1;
  /// The first round with the largest pay. It is 0 if none paid.
  std::uint64_t largest_round = 0;
  Fraction largest_pay;
  /// The last few, each with its number.
  std::deque<std::pair<std::uint64_t, RoundTrace>> told;
};

std::string error_message(std::string_view reason);

/// Every built-in game with its bets.
std::string games_message();
/// All that the page needs to draw a game and give its rules.
std::string game_message(const RequestedGame& requested);
std::string file_message(const std::optional<FollowedFile::Version>& file);
/// The main figures of an exact report, and what is amiss in it.
std::string sheet_message(const std::string& id, const Report& report);
std::string exact_message(const ExactFigures& exact);
std::string play_message(const PlayedRounds& played);

std::string started_message(const std::string& id, const Experiment& experiment, const RunPlan& plan,
                            const ExactFigures& exact);
std::string progress_message(const std::vector<ReturnEstimate>& estimates);
std::string finished_message(const Report& report);

}  // namespace longrun::cli::serve
