#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "games/slot/exact/round_figures.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot {
namespace {

std::vector<std::string> notes_on_means(const SolvedBet& solved, const BetFigures& figures, bool is_for_run) {
  std::vector<std::string> notes;
  const auto add = [&](const std::string& source, const std::string& reason) {
    const std::string note = is_for_run
                                 ? fmt::format("The exact return of the {} was not worked out: {}.", source, reason)
                                 : fmt::format("The {} has no exact return: {}.", source, reason);
    if (std::ranges::count(notes, note) == 0) {
      notes.push_back(note);
    }
  };
  if (!figures.uncapped.paid_symbols || !figures.uncapped.paid_scatters) {
    add("paid spin", solved.spins.obstacle(solved.bet.paid_spin));
  }
  const std::vector<Feature>& features = solved.machine.features;
  for (const auto& [award, play] : solved.plays.plays) {
    if (!play.means.credits) {
      add("feature " + in_quotes(features[award.feature].name), play.means.obstacle);
    }
  }
  if (solved.plays.endless) {
    notes.push_back(fmt::format("The features have no exact return: {} would start itself without end.",
                                in_quotes(features[solved.plays.endless->first].name)));
  }
  return notes;
}

// Whether a spin may start this hold with cash that a collector or another hold wins too.
bool shares_its_cash(const Machine& machine, std::size_t feature) {
  return std::ranges::any_of(machine.modes(), [&](const Mode* mode) {
    bool starts_it = false;
    std::size_t winners = mode->cash.collectors.any() ? 1 : 0;
    for (const Trigger& trigger : mode->triggers.list) {
      if ((trigger.symbols & mode->cash.symbols).any() &&
          std::holds_alternative<Hold>(machine.features[trigger.feature].kind)) {
        starts_it = starts_it || trigger.feature == feature;
        winners += trigger.count == Trigger::Count::lines ? mode->lines.paths.size() : 1;
      }
    }
    return starts_it && winners > 1;
  });
}

std::string why_no_distribution(const SolvedBet& solved) {
  constexpr const char* synced = ", since synced reels share the values of their multiplier symbols";
  if (!solved.bet.bought && syncs_drawn_multipliers(solved.bet.paid_spin)) {
    return synced;
  }
  for (const auto& [award, play] : solved.plays.plays) {
    const Feature& feature = solved.machine.features[award.feature];
    if (const Mode* mode = feature.mode(); mode != nullptr && (mode->remembers() || mode->meter.in_use())) {
      return fmt::format(", since each spin of {} depends on those before", in_quotes(feature.name));
    }
    if (const Hold* hold = feature.hold(); hold != nullptr && hold->has_effects()) {
      return fmt::format(", since the prizes of {} act on each other", in_quotes(feature.name));
    }
    if (shares_its_cash(solved.machine, award.feature)) {
      return fmt::format(", since the cash that starts {} may be won more than once", in_quotes(feature.name));
    }
    if (feature.mode() != nullptr && syncs_drawn_multipliers(*feature.mode())) {
      return synced;
    }
  }
  return ", since the wins are too many and various";
}

// Such as "return, deviation or win distribution".
std::string names_of_missing(const BetFigures& figures) {
  std::vector<std::string> missing;
  for (const auto& [name, is_known] :
       {std::pair(figures.uncapped.mean ? "return after max_win" : "return", figures.mean.has_value()),
        std::pair("hit frequency", figures.hit_chance.has_value()),
        std::pair("deviation", figures.variance.has_value()),
        std::pair("win distribution", !figures.buckets.empty())}) {
    if (!is_known) {
      missing.emplace_back(name);
    }
  }
  return in_series(missing, "or");
}

std::optional<std::uint64_t> rounds_to_know_more(const SpinSolver& spins, const BetFigures& figures,
                                                 std::uint64_t rounds) {
  if (spins.lacks_cycle() && rounds < SolveOptions::rounds_for_cycle) {
    return SolveOptions::rounds_for_cycle;
  }
  if ((spins.lacks_work() || figures.lacks_work) && rounds < SolveOptions::rounds_for_work) {
    return SolveOptions::rounds_for_work;
  }
  return std::nullopt;
}

}  // namespace

void note_missing_figures(const SolvedBet& solved, const SolveOptions& options, bool can_be_run, BetFigures& figures) {
  figures.notes = notes_on_means(solved, figures, options.run_rounds.has_value());
  const std::string missing = names_of_missing(figures);
  if (missing.empty()) {
    return;
  }
  const bool lacks_reason = figures.notes.empty() && options.level == SolveOptions::Level::distribution;
  const std::string reason = lacks_reason ? why_no_distribution(solved) : "";
  if (!options.run_rounds) {
    figures.notes.push_back(
        fmt::format("There is no exact {}{}.", missing, reason) +
        (can_be_run ? fmt::format(" What is missing is estimated by {}.", command_words("run")) : ""));
    return;
  }
  std::string note = fmt::format("No exact {} was worked out{}.", missing, reason);
  figures.rounds_for_more = rounds_to_know_more(solved.spins, figures, *options.run_rounds);
  if (figures.rounds_for_more) {
    note += fmt::format(" A run of {} rounds or more spends longer on that, and so does {}.",
                        with_commas(*figures.rounds_for_more), command_words("exact"));
  }
  figures.notes.push_back(note);
}

}  // namespace longrun::slot
