#include "longrun/games/solving.hpp"

#include "tests/support/catch.hpp"

namespace longrun {

TEST_CASE("A solve that is stopped skips its sweep, and gives no experiment", "[solving]") {
  const std::unique_ptr<Ruleset> rules = load_game("slot-stepper");
  std::stop_source stop;
  const Experiment whole = solve_experiment(*rules, "", stop.get_token()).value();
  CHECK(whole.model.measures.front().variance.has_value());
  CHECK(whole.claims.size() == rules->experiment().claims.size());

  stop.request_stop();
  CHECK(!solve_experiment(*rules, "", stop.get_token()).has_value());
  const Experiment cut_short = rules->experiment("", stop.get_token());
  CHECK(!cut_short.model.measures.front().variance.has_value());
}

TEST_CASE("A script's solve is stopped too, and is made in full the next time", "[solving]") {
  const std::unique_ptr<Ruleset> rules = load_game("sic-bo");
  std::stop_source stop;
  stop.request_stop();
  CHECK(!rules->experiment("", stop.get_token()).model.measures.front().mean.has_value());
  CHECK(rules->experiment().model.measures.front().mean.has_value());
}

}  // namespace longrun
