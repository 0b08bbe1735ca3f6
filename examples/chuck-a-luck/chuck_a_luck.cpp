// Chuck-a-luck: bet on a number and throw three dice. The bet wins once for each die that shows it.

#include <iostream>
#include <longrun/analysis/simulation.hpp>
#include <longrun/analysis/writers.hpp>

namespace {

constexpr std::uint32_t faces = 6;

// The outcome is the number of matches.
class ChuckALuck final : public longrun::Game {
 public:
  [[nodiscard]] std::size_t outcome_count() const override { return 4; }

  longrun::Round play(longrun::Draws& draws) const override {
    longrun::Round round;
    for (int die = 0; die < 3; ++die) {
      round.outcome += draws.below(faces) == 0 ? 1U : 0U;
    }
    return round;
  }
};

// The exact side plays each of the 216 throws by the same rules.
longrun::Model solve(const ChuckALuck& game) {
  constexpr std::uint32_t throws = faces * faces * faces;
  std::vector<unsigned> ways(game.outcome_count());
  for (std::uint32_t dice = 0; dice < throws; ++dice) {
    longrun::ScriptedDraws draws({dice % faces, dice / faces % faces, dice / faces / faces});
    ++ways[game.play(draws).outcome];
  }
  std::vector<longrun::Outcome> outcomes(ways.size());
  for (std::size_t matches = 0; matches < ways.size(); ++matches) {
    outcomes[matches] = {.name = std::to_string(matches) + " of 3",
                         .pay = matches == 0 ? 0 : 1 + matches,
                         .probability = longrun::ratio(ways[matches], throws),
                         .hit = matches > 0};
  }
  return longrun::make_model(outcomes);
}

}  // namespace

int main() {
  const auto game = std::make_shared<ChuckALuck>();
  const longrun::Experiment experiment{.info = {.name = "Chuck-a-luck", .kind = "dice"},
                                       .game = game,
                                       .model = solve(*game),
                                       .claims = {{.metric = "house_edge", .value = "17/216"}}};
  const longrun::Report report = longrun::simulate(experiment, {.rounds = 1'000'000, .seed = 1});
  std::cout << longrun::to_text(report);
  return report.verdict == longrun::Verdict::pass ? 0 : 1;
}
