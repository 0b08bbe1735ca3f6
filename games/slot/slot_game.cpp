#include "games/slot/slot_game.hpp"

#include "engine/src/draw_layouts.hpp"
#include "engine/src/rejection.hpp"
#include "games/slot/byte_kernel.hpp"

namespace longrun::slot {
namespace {

class SlotGame final : public Game {
 public:
  explicit SlotGame(Machine machine) : machine_(std::move(machine)) {
    for (const std::vector<Symbol>& reel : machine_.reels) {
      cycle_ *= static_cast<std::uint32_t>(reel.size());
    }
  }

  [[nodiscard]] std::size_t outcome_count() const override { return machine_.patterns.size() + 1; }

  Round play(Draws& draws) const override {
    std::vector<Symbol> faces;
    for (const std::vector<Symbol>& reel : machine_.reels) {
      faces.push_back(reel[draws.below(static_cast<std::uint32_t>(reel.size()))]);
    }
    const std::optional<std::size_t> best = best_pattern(machine_, faces);
    return {.outcome = best.value_or(machine_.patterns.size()), .win = best ? machine_.patterns[*best].pay : 0};
  }

  [[nodiscard]] std::unique_ptr<Draws> block_draws(Block block) const override {
    return std::make_unique<PackedDraws>(Game::block_draws(block), cycle_);
  }

  [[nodiscard]] std::unique_ptr<Kernel> make_kernel(Isa isa) const override {
    return cycle_ <= byte_values ? make_byte_kernel(every_round(), isa) : make_rules_kernel(*this);
  }

  [[nodiscard]] std::vector<Round> every_round() const {
    std::vector<Round> rounds;
    for (std::uint32_t draw = 0; draw < cycle_; ++draw) {
      PackedDraws stops(std::make_unique<ScriptedDraws>(std::vector{draw}), cycle_);
      rounds.push_back(play(stops));
    }
    return rounds;
  }

 private:
  Machine machine_;
  std::uint32_t cycle_ = 1;
};

}  // namespace

Experiment make_experiment(const Machine& machine) {
  const auto game = std::make_shared<SlotGame>(machine);
  const std::vector<Round> rounds = game->every_round();
  std::vector<std::size_t> hits(game->outcome_count());
  for (const Round& round : rounds) {
    ++hits[round.outcome];
  }
  std::vector<Outcome> outcomes;
  std::string scheme;
  for (const Pattern& pattern : machine.patterns) {
    outcomes.push_back({.name = pattern.name,
                        .pay = pattern.pay,
                        .probability = ratio(hits[outcomes.size()], rounds.size()),
                        .hit = true});
    scheme += pattern.name + '\n';
  }
  outcomes.push_back({.name = "No win", .pay = 0, .probability = ratio(hits.back(), rounds.size())});
  Model model = make_model(outcomes);
  model.outcome_scheme = scheme;
  return {.game = game, .model = model};
}

}  // namespace longrun::slot
