#include "games/slot/report/bet_model.hpp"

#include <fmt/format.h>

#include <functional>

#include "engine/support/text.hpp"
#include "games/slot/report/bet_reader.hpp"
#include "games/slot/report/known_figures.hpp"
#include "games/slot/report/slot_model.hpp"

namespace longrun::slot {
namespace {

Known mean_length(const std::vector<Exact>& chances) {
  Exact mean(0);
  for (std::size_t length = 0; length < chances.size(); ++length) {
    mean = mean + (chances[length] * Fraction(length));
  }
  return chances.empty() ? std::nullopt : Known(mean);
}

// A sampler for one feature or jackpot.
BetReader::Sampler sampler_at(Sample (BetSamples::*read)(std::size_t, const Tally&) const, std::size_t place) {
  return [=](const BetSamples& samples, const Tally& tally) { return (samples.*read)(place, tally); };
}

BetReader::Sampler tumble_sampler(TumbleCounts lengths) {
  return [=](const BetSamples& /*samples*/, const Tally& tally) { return tumble_sample(lengths, tally); };
}

// Lists a bet's metrics in the order in which a run shows them. Claims use their names, so those are fixed. A metric
// with no label is left out of the text.
class BetModelBuilder {
 public:
  BetModelBuilder(const SlotGame& game, const BetFigures& figures, const std::optional<Metric>& base_return)
      : machine_(game.machine()),
        bet_(game.bet()),
        layout_(game.layout()),
        figures_(figures),
        unit_(ratio(1, game.bet().cost)),
        reader_(std::make_shared<BetReader>(game, figures)),
        model_{.win_unit = ratio(1, machine_.bet), .notes = figures.notes, .reader = reader_} {
    reader_->paid_tumbles = bet_.bought ? std::vector<Exact>() : figures.paid_tumbles;
    reader_->base_return = base_return;
    reader_->rounds_for_more = figures.rounds_for_more;
    if (!figures.mean) {
      reader_->return_before_cap = times(figures.uncapped.mean, unit_);
    }
    add_outcomes();
    add_return();
    add_hits();
    add_sources();
    add_paid_tumbles();
    for (const std::size_t feature : reader_->samples.features()) {
      add_feature(feature);
    }
    for (const std::size_t jackpot : reader_->samples.jackpots()) {
      add_jackpot(jackpot);
    }
    if (machine_.is_capped()) {
      add_event("max_win_probability", "A round reaches max_win", layout_.capped_rounds, figures.cap_chance);
      add_odds("max_win_odds", "Odds of max_win");
    }
  }

  [[nodiscard]] const Model& model() const { return model_; }

 private:
  // A cap ends a round, so the figures of the game without it are this game's only if it does not matter.
  [[nodiscard]] Known after_cap(const Known& uncapped) const { return figures_.cap_matters ? std::nullopt : uncapped; }

  [[nodiscard]] FeatureFigures known_of(std::size_t feature) const {
    const std::vector<FeatureFigures>& known = figures_.uncapped.features;
    return feature < known.size() && !figures_.cap_matters ? known[feature] : FeatureFigures();
  }

  void add_event(const std::string& name, const std::string& label, std::size_t sum, const Known& chance) {
    reader_->order.push_back(name);
    model_.measures.push_back(
        {.name = name, .label = label, .style = Style::percent, .is_event = true, .sum = sum, .mean = chance});
  }

  void add_mean(const Measure& measure, BetReader::Sampler sampler) {
    reader_->order.push_back(measure.name);
    reader_->samplers[measure.name] = std::move(sampler);
    model_.measures.push_back(measure);
  }

  void add_figure(const BetReader::Figure& figure) {
    reader_->order.push_back(figure.metric.name);
    reader_->figures.push_back(figure);
    model_.figures.push_back(figure.metric);
  }

  // The odds of the measure that was added last.
  void add_odds(const std::string& name, const std::string& label) {
    const Measure& frequency = model_.measures.back();
    add_figure(
        {.metric = {.name = name, .label = label, .style = Style::odds, .exact = divided(Exact(1), frequency.mean)},
         .inverse_of = frequency.name});
  }

  void add_source(const std::string& name, const std::string& label, const Known& credits, BetReader::Sampler sampler) {
    const Known share = times(credits, unit_);
    add_mean({.name = name, .label = label, .style = Style::percent, .mean = share}, std::move(sampler));
    reader_->sources.emplace_back(name, label);
    model_.return_sources.push_back({.label = label, .share = share});
  }

  void add_outcomes() {
    for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
      model_.outcomes.push_back(
          {.name = bucket_name(bucket),
           .probability = figures_.buckets.empty() ? std::nullopt : Known(figures_.buckets[bucket]),
           .hit = bucket > 0});
      model_.outcome_scheme += bucket_name(bucket) + '\n';
    }
  }

  void add_return() {
    const double scale = to_double(unit_);
    Measure rtp{.name = "rtp",
                .label = "Return",
                .style = Style::percent,
                .sum = win_sum,
                .square_sum = win_square_sum,
                .unit = unit_,
                .mean = times(figures_.mean, unit_),
                .variance = times(figures_.variance, unit_ * unit_),
                .distribution = {.step = figures_.distribution.step * scale}};
    for (const auto& [credits, probability] : figures_.distribution.point_masses) {
      rtp.distribution.point_masses.push_back({.value = credits * scale, .probability = probability});
    }
    if (figures_.variance_bound) {
      rtp.variance_bound = *figures_.variance_bound * scale * scale;
    }
    add_mean(rtp, &BetSamples::win);
    reader_->order.insert(reader_->order.end(), {"house_edge", "std_dev"});
  }

  void add_hits() {
    add_event("hit_frequency", "Hit frequency", 0, figures_.hit_chance);
    for (const Outcome& outcome : model_.outcomes) {
      model_.measures.back().by_outcome.emplace_back(outcome.hit ? 1 : 0);
    }
    const std::size_t features = reader_->samples.features().size();
    if (!bet_.bought) {
      add_event("base_hit_frequency", features > 0 ? "Paid-spin hit frequency" : "", base_hit_sum,
                figures_.paid_hit_chance);
    }
    // With one feature, the text shows the odds of that feature instead.
    add_event("feature_frequency", features > 0 && !bet_.bought ? "Feature frequency" : "", feature_sum,
              figures_.feature_chance);
    add_odds("feature_odds", features > 1 && !bet_.bought ? "Odds of any feature" : "");
  }

  void add_sources() {
    if (!bet_.bought) {
      const UncappedFigures& uncapped = figures_.uncapped;
      const Known paid = plus(uncapped.paid_symbols, uncapped.paid_scatters);
      const bool may_be_cut = figures_.cap_matters && largest_spin_win(bet_.paid_spin) > machine_.max_win;
      add_source("paid_spin_rtp", "Return from the paid spin", may_be_cut ? std::nullopt : paid, &BetSamples::paid_win);
      // Without features it is the return again.
      if (reader_->samples.features().empty()) {
        model_.measures.back().label.clear();
      }
      // The paid spin is always played to its end, so what it wins before the cap can be checked.
      if (may_be_cut && paid) {
        add_mean({.name = "paid_spin_rtp_before_max_win",
                  .label = reader_->samples.features().empty() ? "Return before max_win" : "The same, before max_win",
                  .style = Style::percent,
                  .mean = times(paid, unit_)},
                 &BetSamples::paid_win_before_cap);
      }
    }
    for (const std::size_t feature : reader_->samples.features()) {
      const std::string& name = machine_.features[feature].name;
      add_source("feature_rtp:" + name, "Return from " + in_quotes(name), known_of(feature).credits,
                 sampler_at(&BetSamples::feature_win, feature));
    }
  }

  void add_paid_tumbles() {
    if (!bet_.bought && bet_.paid_spin.tumble.in_use() && !bet_.paid_spin.script.in_use()) {
      add_figure({.metric = {.name = "mean_tumbles",
                             .label = "Mean tumbles in a paid spin",
                             .exact = mean_length(figures_.paid_tumbles)},
                  .sampler = tumble_sampler(layout_.paid_tumbles)});
    }
  }

  void add_feature(std::size_t feature) {
    const std::string& name = machine_.features[feature].name;
    const std::string quoted = in_quotes(name);
    const FeatureTally& places = layout_.features[feature];
    const FeatureFigures known = known_of(feature);
    const bool is_bought = bet_.bought && bet_.bought->feature == feature;
    add_event("feature_frequency:" + name, "", places.rounds, known.chance);
    add_odds("feature_odds:" + name, is_bought ? "" : quoted + ": odds");
    add_mean({.name = "feature_plays:" + name, .mean = known.plays}, sampler_at(&BetSamples::feature_plays, feature));
    add_mean({.name = "feature_steps:" + name, .mean = known.steps}, sampler_at(&BetSamples::feature_steps, feature));
    add_figure({.metric = {.name = "feature_mean_length:" + name,
                           .label = fmt::format("{}: mean {}s", quoted, machine_.words().award_nouns[feature]),
                           .exact = divided(known.steps, known.plays)},
                .sampler = sampler_at(&BetSamples::length_of_play, feature)});
    add_figure({.metric = {.name = "feature_mean_win:" + name,
                           .label = quoted + ": mean win in bets",
                           .exact = divided(times(known.credits, ratio(1, machine_.bet)), known.plays)},
                .sampler = sampler_at(&BetSamples::win_of_play, feature)});
    if (places.tumbles.size > 1) {
      add_figure({.metric = {.name = "feature_mean_tumbles:" + name, .label = quoted + ": mean tumbles in a spin"},
                  .sampler = tumble_sampler(places.tumbles)});
    }
  }

  void add_jackpot(std::size_t jackpot) {
    const std::string& name = machine_.jackpots[jackpot].name;
    const std::vector<Known>& wins = figures_.uncapped.jackpot_wins;
    add_mean({.name = "jackpot_wins:" + name, .mean = jackpot < wins.size() ? after_cap(wins[jackpot]) : std::nullopt},
             sampler_at(&BetSamples::jackpot_wins, jackpot));
    add_odds("jackpot_odds:" + name, "Odds of the jackpot " + in_quotes(name));
  }

  const Machine& machine_;
  const Bet& bet_;
  const TallyLayout& layout_;
  const BetFigures& figures_;
  Fraction unit_;
  std::shared_ptr<BetReader> reader_;
  Model model_;
};

}  // namespace

Model make_bet_model(const SlotGame& game, const BetFigures& figures, const std::optional<Metric>& base_return) {
  return BetModelBuilder(game, figures, base_return).model();
}

}  // namespace longrun::slot
