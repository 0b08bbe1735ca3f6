#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/figures.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/narrator.hpp"

namespace longrun {
namespace {

std::string verdict_on(const RoundTrace::Choice& choice, std::size_t taken) {
  if (choice.values.empty()) {
    return taken == choice.advised ? ", as the game's rule does"
                                   : "; the game's rule is to " + choice.options[choice.advised];
  }
  // An option with no value is never the best.
  const auto most =
      std::ranges::max_element(choice.values, {}, [](double value) { return std::isnan(value) ? -HUGE_VAL : value; });
  constexpr double rounding = 1e-12;
  if (*most - choice.values[taken] <= rounding) {
    return ", which is best";
  }
  const auto best = static_cast<std::size_t>(most - choice.values.begin());
  return fmt::format("; the best choice is {}, by {} bets on average", choice.options[best],
                     show_number(*most - choice.values[taken]));
}

}  // namespace

std::size_t Chooser::choose(RoundTrace& trace, const RoundTrace::Choice& choice) {
  const bool is_answered = used_ < answers_.size();
  if (!is_answered && asks_ && !waiting_) {
    waiting_.emplace(RoundTrace{.steps = trace.steps, .stake = trace.stake}).waiting = choice;
  }
  const std::size_t taken = is_answered ? answers_[used_++] : choice.advised;
  if (taken >= choice.options.size()) {
    throw InputError(fmt::format("a choice has no option {}; give 0 to {}", taken, choice.options.size() - 1));
  }
  trace.steps.back().events.push_back("Chooses " + choice.options[taken] +
                                      (is_answered ? verdict_on(choice, taken) : ""));
  return taken;
}

}  // namespace longrun
