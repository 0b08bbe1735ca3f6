// Strategies through the session runner on one thread, beside the plain loops. An item is a roll or a spin.

#include "bench/cases.hpp"
#include "games/lua/strategies.hpp"
#include "games/session/session_job.hpp"
#include "games/session/session_tally.hpp"

namespace longrun::bench {
namespace {

void add_session(const std::string& game, const std::string& strategy, const SessionTerms& terms,
                 double plain_rounds_an_item) {
  add({.name = game + "/" + strategy, .baseline = game + "/plain", .target = 1 / plain_rounds_an_item, .work = [=] {
         const std::unique_ptr<Ruleset> rules = load_game(game);
         const SessionJob job(rules->source.info, rules->table(), {load_strategy(strategy)}, terms);
         const Tally total = run(job, {.rounds = 50'000, .seed = 1, .threads = 1}).total;
         return static_cast<std::uint64_t>(total.sums[session_tally::rounds_sum].low);
       }});
}

}  // namespace

void add_session_cases() {
  add_session("craps", "three-point-molly", {.unit = 10, .bankroll = 1000, .goal = 2000, .max_rounds = 200}, 30);
  add_session("roulette", "martingale", {.unit = 1, .bankroll = 255, .goal = 400, .max_rounds = 200}, 20);
}

}  // namespace longrun::bench
