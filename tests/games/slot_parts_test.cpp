// Figures that are put together from the parts of a round, against the exact values and against plain runs.

#include <cmath>
#include <string>

#include "games/slot/estimate/round_parts.hpp"
#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/play/tally_layout.hpp"
#include "games/slot/slot_rules.hpp"
#include "longrun/engine/runner.hpp"
#include "tests/support/catch.hpp"

namespace longrun::slot {
namespace {

using PartsFigure = RoundParts::Figure;

// The cap is low, and a spin that starts a feature often wins too, so the two meet it together.
std::shared_ptr<const SlotGame> game_with_parts(const std::string& rules) {
  const std::string reel = R"(["A", "B", "S", "W", "C", "A", "B", "S", "B", "C"])";
  return game_of(*parse_game("format = 1\ngame = 'slot'\nbet = 1\nmax_win = 40\nreels = [" + reel + "," + reel + "," +
                                 reel + "]\npays = { A = { 2 = 9, 3 = 20 }, B = { 1 = 1, 3 = 5 } }\n" + rules,
                             "game"),
                 "");
}

constexpr const char* one_trigger = "triggers = [{ symbol = 'S', feature = 'f', awards = { 1 = 2, 2 = 5 } }]\n";
constexpr const char* two_triggers =
    "triggers = [{ symbol = 'S', feature = 'f', awards = { 1 = 3 } }, { symbol = 'W', feature = 'g', awards = { 2 = 2 "
    "} }]\n";
constexpr const char* sticky_spins = "features.f = { kind = 'spins', wild = { symbol = 'W', sticky = true } }\n";

Metric estimate_by_parts(const Machine& machine, PartsFigure figure, std::uint64_t seed, double rounds,
                         unsigned threads = 1, bool may_solve = true) {
  // Parts that are chosen for a machine which cannot be solved are played in any other.
  const std::shared_ptr<const SlotGame> unsolved =
      game_with_parts(std::string(one_trigger) + sticky_spins + "modifiers = [{ kind = 'sync', on_reels = [1, 2] }]");
  PartSampler sampler(seed, {}, false);
  return RoundParts(may_solve ? machine : unsolved->machine(), 0, sampler)
      .estimate(machine, figure, {.sampler = sampler, .rounds = PartRounds(rounds), .threads = threads})
      .metric;
}

}  // namespace

TEST_CASE("the intervals of figures from parts cover their exact values") {
  const auto game = game_with_parts(std::string(one_trigger) + "features.f = { kind = 'spins', multiplier = 2 }");
  const BetFigures exact = solve_bet(*game);
  const bool may_solve = GENERATE(true, false);
  for (const auto& [figure, value] : {std::pair(PartsFigure::rtp, exact.mean.value().value),
                                      std::pair(PartsFigure::max_win_probability, exact.cap_chance.value().value)}) {
    constexpr int seeds = 10;
    int covered = 0;
    double errors = 0;
    for (int seed = 0; seed < seeds; ++seed) {
      const Metric found =
          estimate_by_parts(game->machine(), figure, static_cast<std::uint64_t>(seed), 1, 1, may_solve);
      covered += found.interval.value().low <= value && value <= found.interval.value().high ? 1 : 0;
      errors += (found.observed.value() - value) / found.standard_error.value();
    }
    CHECK(covered >= seeds - 2);
    CHECK(std::abs(errors) < 3.5 * std::sqrt(seeds));
  }
}

TEST_CASE("figures from parts agree with a plain run", "[heavy]") {
  const std::string rules =
      GENERATE(std::string(one_trigger) + sticky_spins,
               std::string(two_triggers) + sticky_spins + "features.g = { kind = 'wheel', prizes = [{ pay = 8 }] }",
               std::string(two_triggers) + sticky_spins +
                   "features.g = { kind = 'hold', chance = '1/3', prizes = [{ pay = 5 }] }");
  const auto game = game_with_parts(rules);
  constexpr double rounds = 1U << 18U;
  const Tally tally = run(*game, {.rounds = 1U << 18U, .seed = 99, .threads = 1}).total;
  const auto mean_of = [&](std::size_t sum) { return to_integer(tally.sums.at(sum)).get_d() / rounds; };
  const Metric rtp = estimate_by_parts(game->machine(), PartsFigure::rtp, 1, 4 * rounds);
  const double variance = (mean_of(win_square_sum) - std::pow(mean_of(win_sum), 2)) / rounds;
  CHECK(std::abs(rtp.observed.value() - mean_of(win_sum)) < 4 * std::hypot(std::sqrt(variance), *rtp.standard_error));
  const Metric cap = estimate_by_parts(game->machine(), PartsFigure::max_win_probability, 1, 4 * rounds);
  const double capped = mean_of(game->layout().capped_rounds);
  CHECK(capped > 0.001);
  CHECK(std::abs(cap.observed.value() - capped) < 4 * std::hypot(std::sqrt(capped / rounds), *cap.standard_error));
}

TEST_CASE("a sample of a part depends on neither the threads nor the samples before it") {
  const auto game = game_with_parts(std::string(one_trigger) + sticky_spins);
  const Machine& machine = game->machine();
  CHECK(estimate_by_parts(machine, PartsFigure::rtp, 1, 1U << 18U, 1).observed ==
        estimate_by_parts(machine, PartsFigure::rtp, 1, 1U << 18U, 3).observed);

  PartSampler sampler(1, {}, false);
  const auto sample = [&](PartSampler& by, const Machine& of, std::uint64_t rounds) {
    return by.feature(of, of.bets.front(), {.count = 2}, {.rounds = rounds, .threads = 1});
  };
  sample(sampler, machine, 2048);
  PartSampler afresh(1, {}, false);
  CHECK(sample(sampler, machine, 6144)->wins.squares == sample(afresh, machine, 6144)->wins.squares);

  // Other paid reels leave the feature as it was, so it is not played again.
  Machine other = machine;
  other.bets.front().paid_spin.reels.sets[0][0] = Strip({0, 1, 2});
  CHECK(sample(sampler, other, 6144) == sample(sampler, machine, 6144));
}

}  // namespace longrun::slot
