#include "games/slot/report/run/bet_price.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/stats/tally_reader.hpp"
#include "engine/support/text.hpp"
#include "games/slot/report/run/bet_model.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun::slot {
namespace {

std::optional<Interval> range_of_return(const Metric& rtp) {
  return rtp.exact ? Interval{.low = rtp.exact->value, .high = rtp.exact->value} : rtp.interval;
}

std::string return_in_words(const Metric& rtp) {
  return rtp.exact ? fmt::format("{:.2f}%", 100 * rtp.exact->value)
                   : fmt::format("about {:.0f}%", 100 * rtp.observed.value_or(0));
}

}  // namespace

Metric quick_estimate_of_return(const SlotGame& game) {
  constexpr double confidence = 0.999;
  // A script plays far more slowly than a kernel.
  const std::uint64_t rounds = has_script(game.machine()) ? 20'000 : 1'000'000;
  const Model model = make_bet_model(game, {});
  const Measure& rtp = model.measures.front();
  try {
    return estimate_mean(rtp, sample_of(model, rtp, run(game, {.rounds = rounds, .threads = 1}).total), confidence);
  } catch (const InputError&) {
    // A base game that passes a limit must not stop a run of another bet.
    return {};
  }
}

void warn_if_mispriced(const Bet& bet, const Metric& rtp, const Metric& base_rtp, std::vector<std::string>& warnings) {
  constexpr double max_difference = 0.03;
  const std::optional<Interval> own = range_of_return(rtp);
  const std::optional<Interval> base = range_of_return(base_rtp);
  if (own && base && std::max(own->low - base->high, base->low - own->high) > max_difference) {
    warnings.push_back(fmt::format("the bet {} returns {}, and the base game {}; check its cost", in_quotes(bet.name),
                                   return_in_words(rtp), return_in_words(base_rtp)));
  }
}

}  // namespace longrun::slot
