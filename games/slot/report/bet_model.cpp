#include "games/slot/report/bet_model.hpp"

#include "analysis/exact/exact_arithmetic.hpp"
#include "games/slot/report/slot_model.hpp"

namespace longrun::slot {

Model make_bet_model(const SlotGame& game, const BetFigures& figures) {
  const Fraction unit = ratio(1, game.bet().cost);
  Model model{.win_unit = ratio(1, game.machine().bet), .notes = figures.notes};
  Measure hits{.name = "hit_frequency",
               .label = "Hit frequency",
               .style = Style::percent,
               .is_event = true,
               .mean = figures.hit_chance};
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    model.outcomes.push_back(
        {.name = bucket_name(bucket),
         .probability = figures.buckets.empty() ? std::nullopt : std::optional(figures.buckets[bucket]),
         .hit = bucket > 0});
    hits.by_outcome.emplace_back(bucket > 0 ? 1 : 0);
  }
  model.measures = {{.name = "rtp",
                     .label = "Return",
                     .style = Style::percent,
                     .sum = win_sum,
                     .square_sum = win_square_sum,
                     .unit = unit,
                     .mean = figures.mean ? std::optional(*figures.mean * unit) : std::nullopt},
                    hits,
                    {.name = "feature_frequency",
                     .label = "Feature frequency",
                     .style = Style::percent,
                     .is_event = true,
                     .sum = counter_sum(feature_counter),
                     .mean = figures.feature_chance}};
  return model;
}

}  // namespace longrun::slot
