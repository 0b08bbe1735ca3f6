#include "longrun/games/solving.hpp"

#include "games/file/stoppable_solver.hpp"
#include "tests/support/catch.hpp"

namespace longrun {

TEST_CASE("A solve that is stopped skips its sweep, and gives no experiment", "[solving]") {
  const std::unique_ptr<Ruleset> rules = load_game("slot-stepper");
  std::atomic<bool> stop = false;
  const Experiment whole = solve_experiment(*rules, "", stop).value();
  CHECK(whole.model.measures.front().variance.has_value());
  CHECK(whole.claims.size() == rules->experiment().claims.size());

  stop = true;
  CHECK(!solve_experiment(*rules, "", stop).has_value());
  const Experiment cut_short = dynamic_cast<const StoppableSolver&>(*rules).experiment_until("", stop);
  CHECK(!cut_short.model.measures.front().variance.has_value());
}

}  // namespace longrun
