#include "tests/support/experiments.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "longrun/games/ruleset.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

template <class Item>
const Item& item_named(const std::vector<Item>& items, const std::string& name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  if (found == items.end()) {
    throw std::out_of_range("nothing is named " + name);
  }
  return *found;
}

}  // namespace

const Experiment& built_in_experiment(const std::string& game, const std::string& bet) {
  static std::map<std::pair<std::string, std::string>, Experiment> solved;
  if (!solved.contains({game, bet})) {
    solved.try_emplace({game, bet}, load_game(game)->experiment(bet));
  }
  return solved.at({game, bet});
}

Tally play_block(const Game& game, Kernel& kernel, Block block, std::uint64_t rounds) {
  Tally tally = game.empty_tally();
  kernel.play(block, rounds, tally);
  tally.rounds = rounds;
  return tally;
}

void check_kernel_against_rules(const Game& game, const std::vector<std::uint64_t>& lengths) {
  const std::unique_ptr<Kernel> rules = make_rules_kernel(game);
  // Each kernel plays every length, so anything that it carries over from one block to the next shows.
  std::map<Isa, std::unique_ptr<Kernel>> kernels;
  for (const Isa isa : available_isas()) {
    kernels[isa] = game.make_kernel(isa);
  }
  for (const std::uint64_t length : lengths) {
    const std::uint64_t rounds = std::min(length, game.block_rounds());
    const Block block{.seed = length, .index = length % 3};
    const Tally expected = play_block(game, *rules, block, rounds);
    for (const auto& [isa, kernel] : kernels) {
      INFO(rounds << " rounds on " << isa_name(isa));
      const Tally tally = play_block(game, *kernel, block, rounds);
      REQUIRE(tally.counts == expected.counts);
      REQUIRE(tally.sums == expected.sums);
      REQUIRE(tally.largest.win == expected.largest.win);
      REQUIRE(tally.largest.round == expected.largest.round);

      BlockWatch unwatched;
      Tally in_parts = play_block(game, *kernel, block, rounds / 3);
      if (rounds >= 3 && kernel->play_on(block, rounds / 3, rounds, in_parts, unwatched)) {
        in_parts.rounds = tally.rounds;
        REQUIRE(in_parts == tally);
      }
    }
  }
}

std::vector<std::uint64_t> edge_lengths() {
  std::vector<std::uint64_t> lengths{0, 1, 2, 3, 1000};
  for (const std::uint64_t edge : {16U, 32U, 64U, 128U, 256U, 4096U}) {
    lengths.insert(lengths.end(), {edge - 1, edge, edge + 1});
  }
  return lengths;
}

Report analyse_tally(const Experiment& experiment, const Tally& tally, const CheckOptions& options) {
  return analyse(experiment, {.rounds = tally.rounds}, {.total = tally, .complete = true, .threads = 1}, options);
}

const Check& check_named(const Findings& findings, const std::string& name) {
  return item_named(findings.checks, name);
}

const Metric& metric_named(const Findings& findings, const std::string& name) {
  return item_named(findings.metrics, name);
}

const Measure& measure_named(const Model& model, const std::string& name) { return item_named(model.measures, name); }

}  // namespace longrun
