#include "games/slot/exact/features/round_plays.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/exact/elimination.hpp"
#include "games/slot/exact/common/exact_means.hpp"

namespace longrun::slot {
namespace {

// Arithmetic for `eliminate`, in which a fraction that grows long gives way to a number with an error bound.
struct MeanArithmetic {
  static void add_product(Exact& sum, const Exact& a, const Exact& b) { slot::add_product(sum, a, b); }
  static void multiply(Exact& number, const Exact& factor) {
    add_product(number, std::exchange(number, Exact(0)), factor);
  }
  static std::optional<Exact> geometric_sum(const Exact& share) {
    const Exact rest = Exact(1) - share;
    const bool is_positive = rest.fraction ? *rest.fraction > 0 : rest.value > rest.error_bound;
    return is_positive ? std::optional(quotient(Exact(1), rest)) : std::nullopt;
  }
  static bool is_spent() { return false; }
};

void mark_uncertain(const Machine& machine, const Bet& from, std::vector<bool>& is_uncertain) {
  std::ranges::for_each(machine.reachable_features(from), [&](std::size_t feature) { is_uncertain[feature] = true; });
}

void mark_started_by(const Machine& machine, std::size_t feature, std::vector<bool>& is_uncertain) {
  // Free spins add to themselves, but a script starts itself afresh.
  for (const std::size_t started : machine.features[feature].started_features()) {
    if (started != feature || machine.features[feature].mode() == nullptr) {
      mark_uncertain(machine, {.bought = Award{.feature = started}}, is_uncertain);
    }
  }
}

// Fills in how often each play happens, which is as often as the round's start and the other plays start it.
void solve_times(const std::map<AwardSize, Fraction>& first, RoundPlays& round) {
  std::map<AwardSize, std::size_t> places;
  std::vector<Equation<Exact>> equations;
  for (const auto& [award, play] : round.plays) {
    places[award] = equations.size();
    equations.push_back({.constant = first.contains(award) ? first.at(award) : Fraction()});
  }
  for (const auto& [award, play] : round.plays) {
    for (const auto& [started, times] : play.means.starts.value_or(std::map<AwardSize, Exact>())) {
      if (places.contains(started)) {
        equations[places[started]].multiples[places[award]] = times;
      }
    }
  }
  MeanArithmetic arithmetic;
  const std::optional<std::size_t> endless = eliminate(equations, arithmetic);
  for (const auto& [award, place] : places) {
    round.plays[award].times = equations[place].constant;
    if (place == endless) {
      round.endless = {award.feature, equations[place].multiples[place].value};
    }
  }
}

}  // namespace

RoundPlays solve_plays(const Machine& machine, const Bet& bet,
                       const std::optional<std::map<AwardSize, Fraction>>& first, SpinSolver& spins,
                       std::size_t max_plays) {
  RoundPlays round{.is_uncertain = std::vector<bool>(machine.features.size())};
  if (!first) {
    mark_uncertain(machine, bet, round.is_uncertain);
    return round;
  }
  std::set<AwardSize> seen;
  std::vector<AwardSize> waiting;
  for (const auto& [award, mean] : *first) {
    seen.insert(award);
    round.plays[award].first_times = mean.get_d();
    waiting.push_back(award);
  }
  HoldSolver holds(machine, bet);
  std::size_t solved = 0;
  for (; solved < std::min(waiting.size(), max_plays); ++solved) {
    const AwardSize award = waiting[solved];
    const PlayMeans& means = round.plays[award].means = play_means(machine, award, holds, spins);
    if (!means.starts) {
      mark_started_by(machine, award.feature, round.is_uncertain);
    }
    for (const auto& [started, times] : means.starts.value_or(std::map<AwardSize, Exact>())) {
      if (seen.insert(started).second) {
        waiting.push_back(started);
      }
    }
  }
  solve_times(*first, round);
  if (round.endless || solved < waiting.size()) {
    mark_uncertain(machine, bet, round.is_uncertain);
  }
  for (auto& [award, play] : round.plays) {
    if (round.is_uncertain[award.feature]) {
      play.times.reset();
    }
  }
  return round;
}

}  // namespace longrun::slot
