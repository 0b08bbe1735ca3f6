// Strategies through the session runner on one thread, beside the plain loops. An item is a roll or a spin.

#include "bench/cases.hpp"
#include "games/run/session_setup.hpp"
#include "games/session/session_job.hpp"
#include "games/session/session_tally.hpp"

namespace longrun::bench {
namespace {

// The game is solved when the case first runs, so the best repetition times the sessions alone.
void add_session(const std::string& game, const std::string& strategy, SessionRequest request,
                 double plain_rounds_an_item, std::uint64_t sessions = 50'000) {
  const auto job = std::make_shared<std::optional<SessionJob>>();
  request.game = GameDefinition::load(game);
  request.strategies = {StrategyScript::load(strategy)};
  add({.name = game + "/" + strategy, .baseline = game + "/plain", .target = 1 / plain_rounds_an_item, .work = [=] {
         if (!*job) {
           job->emplace(session_of(request));
         }
         const Tally total = run(**job, {.rounds = sessions, .seed = 1, .threads = 1}).total;
         return static_cast<std::uint64_t>(total.sums[session_tally::rounds_sum].low);
       }});
}

}  // namespace

void add_session_cases() {
  add_session("craps", "three-point-molly", {.unit = 10, .bankroll = 1000, .goal = 2000, .max_rounds = 200}, 30);
  add_session("roulette", "martingale", {.unit = 1, .bankroll = 255, .goal = 400, .max_rounds = 200}, 20);
  for (const char* game :
       {"slot", "slot-stepper", "slot-lines", "slot-ways", "slot-clusters", "slot-anywhere", "slot-hold"}) {
    add_session(game, "flat", {.unit = 1, .bankroll = 200, .goal = 1000, .max_rounds = 500}, 1, 5000);
  }
}

}  // namespace longrun::bench
