// A session's rounds at a machine, played ahead by a kernel, against the same rounds played by the rules.

#include "games/session/round_source.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/ruleset.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

// Its blocks are short, and about one round in 500 passes a limit.
class FailingMachine final : public Game {
 public:
  [[nodiscard]] std::size_t outcome_count() const override { return 1; }
  [[nodiscard]] std::uint64_t block_rounds() const override { return 64; }
  Round play(Draws& draws) const override {
    const std::uint64_t win = draws.below(500);
    return win > 0 ? Round{.win = win} : throw InputError("the round passes a limit");
  }
  [[nodiscard]] std::unique_ptr<WinKernel> make_win_kernel(Isa /*isa*/) const override {
    return std::make_unique<Lister>(*this);
  }

 private:
  class Lister final : public WinKernel {
   public:
    explicit Lister(const Game& game) : game_(game) {}

    void play(Block /*block*/, std::uint64_t /*rounds*/, Tally& /*tally*/, BlockWatch& /*watch*/) override {
      FAIL("a session only lists wins");
    }
    void list_wins(Block block, std::uint64_t first, std::span<std::uint64_t> wins) override {
      const std::unique_ptr<Draws> draws = draws_at_round(game_, block.seed, (block.index * 64) + first);
      for (std::uint64_t& win : wins) {
        win = game_.play(*draws).win;
      }
    }

   private:
    const Game& game_;
  };
};

// Each session is played twice, as two strategies would play it. A round that fails ends its session with -1.
std::vector<Money> pays_of_sessions(RoundSource source, Money stake) {
  std::vector<Money> pays;
  std::uint64_t played = 0;
  for (const int rounds : {3, 40, 700, 5, 100, 100, 1, 20, 300, 30, 60, 10, 200, 17}) {
    source.restart({.seed = 1}, played++ / 2);
    try {
      for (int round = 0; round < rounds; ++round) {
        pays.push_back(source.next(stake).paid);
      }
    } catch (const InputError&) {
      pays.push_back(-1);
      played += played % 2;
    }
  }
  return pays;
}

}  // namespace

TEST_CASE("a slot's kernel gives sessions the rounds that its rules give", "[session]") {
  const std::string name = GENERATE("slot", "slot-stepper", "slot-lines", "slot-hold");
  CAPTURE(name);
  const MachineTable machine(load_game(name)->experiment(""));
  REQUIRE(machine.experiment().game->make_win_kernel(best_isa()) != nullptr);
  CHECK(pays_of_sessions(RoundSource(machine, best_isa()), machine.stake_cost()) ==
        pays_of_sessions(RoundSource(machine), machine.stake_cost()));
}

TEST_CASE("a round that passes a limit fails only the session that reaches it", "[session]") {
  const MachineTable machine(
      {.game = std::make_shared<FailingMachine>(), .model = {.measures = {{.sum = win_sum, .unit = 1}}}});
  const std::vector<Money> by_rules = pays_of_sessions(RoundSource(machine), 1);
  CHECK(std::ranges::count(by_rules, -1) > 0);
  CHECK(pays_of_sessions(RoundSource(machine, best_isa()), 1) == by_rules);
}

}  // namespace longrun
