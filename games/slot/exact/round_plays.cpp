#include "games/slot/exact/round_plays.hpp"

#include "games/slot/exact/exact_means.hpp"

namespace longrun::slot {
namespace {

// How often a play happens: a constant, and a multiple of how often each other play does.
struct PlayEquation {
  Exact constant = Exact(0);
  std::map<AwardSize, Exact> multiples;

  void add(const PlayEquation& other, const Exact& factor) {
    add_product(constant, other.constant, factor);
    for (const auto& [award, multiple] : other.multiples) {
      add_product(multiples[award], multiple, factor);
    }
  }
};

void mark_uncertain(const Machine& machine, const Bet& from, std::vector<bool>& is_uncertain) {
  const std::vector<bool> in_reach = machine.features_in_reach(from);
  for (std::size_t feature = 0; feature < in_reach.size(); ++feature) {
    is_uncertain[feature] = is_uncertain[feature] || in_reach[feature];
  }
}

void mark_started_by(const Machine& machine, std::size_t feature, std::vector<bool>& is_uncertain) {
  // Free spins add to themselves, but a script starts itself afresh.
  for (const std::size_t started : machine.features[feature].started_features()) {
    if (started != feature || machine.features[feature].mode() == nullptr) {
      mark_uncertain(machine, {.bought = Award{.feature = started}}, is_uncertain);
    }
  }
}

// Gauss-Jordan elimination. No term is negative, so the plays end on average just if every pivot is positive.
std::optional<std::pair<std::size_t, double>> eliminate(std::map<AwardSize, PlayEquation>& equations) {
  for (auto& [award, equation] : equations) {
    if (const auto own = equation.multiples.extract(award)) {
      const Exact pivot = Exact(1) - own.mapped();
      if (pivot.fraction ? *pivot.fraction <= 0 : pivot.value <= pivot.error_bound) {
        return std::pair(award.feature, own.mapped().value);
      }
      PlayEquation solved;
      solved.add(equation, quotient(Exact(1), pivot));
      equation = std::move(solved);
    }
    for (auto& [other_award, other] : equations) {
      if (const auto term = other.multiples.extract(award)) {
        other.add(equation, term.mapped());
      }
    }
  }
  return std::nullopt;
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
  std::map<AwardSize, PlayEquation> equations;
  std::vector<AwardSize> waiting;
  for (const auto& [award, mean] : *first) {
    equations[award].constant = mean;
    round.plays[award].first_times = mean.get_d();
    waiting.push_back(award);
  }
  std::size_t solved = 0;
  for (; solved < std::min(waiting.size(), max_plays); ++solved) {
    const AwardSize award = waiting[solved];
    const PlayMeans& means = round.plays[award].means =
        play_means(machine, award, bet.paid_spin.heights.cells().count(), spins);
    if (!means.starts) {
      mark_started_by(machine, award.feature, round.is_uncertain);
    }
    for (const auto& [started, times] : means.starts.value_or(std::map<AwardSize, Exact>())) {
      if (!equations.contains(started)) {
        waiting.push_back(started);
      }
      equations[started].multiples[award] = times;
    }
  }
  round.endless = eliminate(equations);
  if (round.endless || solved < waiting.size()) {
    mark_uncertain(machine, bet, round.is_uncertain);
  }
  for (auto& [award, play] : round.plays) {
    play.times = round.is_uncertain[award.feature] ? std::nullopt : std::optional(equations[award].constant);
  }
  return round;
}

}  // namespace longrun::slot
