#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "longrun/analysis/report.hpp"
#include "longrun/games/narrator.hpp"

namespace longrun {

using Face = RoundTrace::Face;
using Step = RoundTrace::Step;

/// The narrator of a game whose rounds are paid for one at a time, such as a slot.
class MachineNarrator : public Narrator {
 public:
  [[nodiscard]] std::unique_ptr<Playable> playable(const Ruleset& ruleset, const ConsoleOptions& options) const final;

  /// Money is counted in parts of a credit, so that every amount is whole. This many make a credit.
  [[nodiscard]] virtual std::uint64_t credit() const = 0;
  /// What a round costs, in those parts.
  [[nodiscard]] virtual std::uint64_t stake() const { return credit(); }

  /// The rest is for a slot. The stops, from 0, that these words name from 1. Throws InputError if they name none.
  [[nodiscard]] virtual std::vector<std::uint32_t> find_stops(const std::vector<std::string>& words) const;
  /// Whether each draw belongs to a numbered round, so that a round with given stops uses up one of the run.
  [[nodiscard]] virtual bool draws_by_round() const { return false; }
  /// A round whose paid spin has these stops.
  virtual RoundTrace tell_from(const std::vector<std::uint32_t>& /*stops*/, Draws& draws) const { return tell(draws); }
};

/// The narrator of a game that has a betting table.
class TableNarrator : public Narrator {
 public:
  [[nodiscard]] bool has_table() const final { return true; }
  [[nodiscard]] std::unique_ptr<Playable> playable(const Ruleset& ruleset, const ConsoleOptions& options) const final;

  /// What a roll or spin shows, given its `TableResult::numbers`.
  [[nodiscard]] virtual Step table_step(const std::vector<int>& numbers) const;
  /// What to say after a bet that has this `Stake::progress`, such as " (in prison)".
  [[nodiscard]] virtual std::string progress_words(const std::string& /*bet*/, unsigned /*progress*/) const {
    return "";
  }
};

/// Calls `narrator.tell_choosing`, and names the round, from 1, in any error for a limit that it passes.
RoundTrace tell_round(const Narrator& narrator, Draws& draws, std::uint64_t number, Chooser chooser = {});

/// A step's faces and events, for a terminal.
std::string step_text(const Step& step);

/// The line that tells of an event from `game:emit`.
std::string custom_event_words(const std::string& name, const std::string& json);

/// Adds the trace to a report's tables `rounds`, `scenes`, `events` and `round_events`.
/// Rounds are numbered from 1.
void add_trace(Report& report, std::uint64_t round, const RoundTrace& trace);

/// The most rolls, spins or rounds that a report lists one by one.
inline constexpr std::uint64_t max_listed_rounds = 250'000;

/// The rounds of the run with this seed, narrated one after another. The narrator must outlive it.
class RoundSeries {
 public:
  /// By round, the options that the user took.
  using Answers = std::map<std::uint64_t, std::vector<std::size_t>>;

  /// Rounds are numbered from 1.
  RoundSeries(const Narrator& narrator, std::uint64_t seed, std::uint64_t first_round = 1, Answers answers = {});

  /// The rounds of one player, whose carried state goes on where a run would start a block afresh.
  static RoundSeries of_player(const Narrator& narrator, std::uint64_t seed);

  /// Offers the next round only the extra stakes that this bankroll covers, if the game can do without them.
  void limit_stakes(std::uint64_t bankroll);

  /// With `asks`, a round that comes to a choice with no answer is told that far, and is `waiting`.
  RoundTrace next(bool asks = false);
  /// Tells the round that is waiting again, with this option taken.
  RoundTrace answer(std::size_t option);
  /// Moves on from a round that was played on `draws()`.
  void end_round();

  /// For the free spins of a round whose stops were given.
  [[nodiscard]] Draws& draws() const { return *draws_; }

 private:
  void wind_to(std::uint64_t round);

  const Narrator& narrator_;
  std::uint64_t seed_;
  Answers answers_;
  /// The bankroll in each round where it may have limited the stakes.
  std::map<std::uint64_t, std::uint64_t> short_bankrolls_;
  std::uint64_t rounds_before_ = 0;
  std::unique_ptr<Draws> draws_;
  bool keeps_state_ = false;
};

}  // namespace longrun
