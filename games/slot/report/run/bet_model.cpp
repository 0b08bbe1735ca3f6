#include "games/slot/report/run/bet_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "engine/support/text.hpp"
#include "games/slot/exact/common/exact_means.hpp"
#include "games/slot/report/run/bet_reader.hpp"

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

// The sizes of the awards that start the feature. There are none if a script could give any.
std::set<std::uint64_t> award_sizes(const Machine& machine, std::size_t feature) {
  std::set<std::uint64_t> counts;
  const auto note = [&](std::size_t awarded, std::uint64_t count) {
    if (awarded == feature && count > 0) {
      counts.insert(count);
    }
  };
  for (const Mode* mode : machine.modes()) {
    for (const Trigger& trigger : mode->triggers.list) {
      std::ranges::for_each(trigger.awards, [&](std::uint64_t count) { note(trigger.feature, count); });
    }
    note(mode->carried_meter.feature, mode->carried_meter.award);
    if (mode->script.in_use() || !mode->modifiers.scripts().empty()) {
      return {};
    }
  }
  for (const Feature& other : machine.features) {
    for (const Prize& prize : other.prizes()) {
      note(prize.award ? prize.award->feature : feature, prize.award ? prize.award->count : 0);
    }
  }
  for (const Bet& bet : machine.bets) {
    note(bet.bought ? bet.bought->feature : feature, bet.bought ? bet.bought->count : 0);
  }
  return counts;
}

// The spins, turns or picks that every play of the feature has, if the rules give it just one number.
std::optional<std::uint64_t> fixed_length(const Machine& machine, std::size_t feature) {
  const std::set<std::uint64_t> counts = award_sizes(machine, feature);
  const Feature& own = machine.features[feature];
  const auto* spins = std::get_if<Spins>(&own.kind);
  const auto* pick = std::get_if<Pick>(&own.kind);
  const bool is_fixed =
      counts.size() == 1 && !std::holds_alternative<Hold>(own.kind) && own.script_mode() == nullptr &&
      (spins == nullptr || (spins->levels.empty() && std::ranges::count(own.started_features(), feature) == 0)) &&
      (pick == nullptr || std::ranges::count(pick->ends, true) == 0);
  return is_fixed ? std::optional(*counts.begin()) : std::nullopt;
}

// A round that can win only on its one line has that line's combination as its outcome.
std::vector<Outcome> combination_outcomes(const SlotGame& game, const Chances<Combination>& hits) {
  const Machine& machine = game.machine();
  const MachineWords wording = machine.words();
  std::vector<Outcome> outcomes;
  for (const Combination& won : game.combinations()) {
    const auto is_win = [](const Combination& hit) { return hit.kind != Combination::Kind::nothing; };
    outcomes.push_back(
        {.name = name_of(won, machine.base(), wording),
         .pay = ratio(std::min(won.pay, machine.max_win), machine.bet),
         .probability = is_win(won) ? ratio(hits.weight_of(won), hits.total) : Fraction(1 - hits.mean_of(is_win)),
         .hit = won.pay > 0});
  }
  return outcomes;
}

std::vector<Outcome> bucket_outcomes(const std::vector<Exact>& chances) {
  std::vector<Outcome> outcomes;
  outcomes.reserve(bucket_count);
  for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
    outcomes.push_back({.name = bucket_name(bucket),
                        .probability = chances.empty() ? std::nullopt : Known(chances[bucket]),
                        .hit = bucket > 0});
  }
  outcomes.front().pay = 0;
  return outcomes;
}

// Lists a bet's metrics in the order in which a run shows them. Claims use their names, so those are fixed. A metric
// with no label is left out of the text.
class BetModelBuilder {
 public:
  BetModelBuilder(const SlotGame& game, const BetFigures& figures, const std::optional<Metric>& base_return)
      : machine_(game.machine()),
        bet_(game.bet()),
        layout_(machine_, bet_),
        tallies_parts_(game.tallies_parts()),
        figures_(figures),
        unit_(ratio(1, game.bet().cost)),
        reader_(std::make_shared<BetReader>(game, figures)),
        model_{
            .win_unit = ratio(1, machine_.bet), .notes = figures.notes, .return_sources = return_parts(game, figures)} {
    if (tallies_parts_ || figures.distribution.point_masses.empty()) {
      model_.reader = reader_;
    }
    reader_->paid_tumbles = bet_.bought ? std::vector<Exact>() : figures.paid_tumbles;
    reader_->base_return = base_return;
    reader_->cap_matters = figures.cap_matters;
    reader_->rounds_for_more = figures.rounds_for_more;
    if (!figures.mean) {
      reader_->return_before_cap = times(figures.uncapped.mean, unit_);
    }
    add_outcomes(game);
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
  [[nodiscard]] FeatureFigures known_of(std::size_t feature) const {
    return feature < figures_.features.size() ? figures_.features[feature] : FeatureFigures();
  }

  void add_measure(const Measure& measure, bool is_tallied) {
    last_ = {.name = measure.name, .label = measure.label, .style = measure.style, .exact = measure.mean};
    reader_->order.push_back(measure.name);
    if (is_tallied) {
      model_.measures.push_back(measure);
    } else {
      model_.figures.push_back(last_);
    }
  }

  void add_event(const std::string& name, const std::string& label, std::size_t sum, const Known& chance,
                 bool is_in_every_tally = false) {
    add_measure({.name = name, .label = label, .style = Style::percent, .is_event = true, .sum = sum, .mean = chance},
                tallies_parts_ || is_in_every_tally);
  }

  void add_mean(const Measure& measure, BetReader::Sampler sampler) {
    reader_->samplers[measure.name] = std::move(sampler);
    add_measure(measure, tallies_parts_ || measure.name == "rtp");
  }

  void add_figure(const BetReader::Figure& figure) {
    reader_->order.push_back(figure.metric.name);
    model_.figures.push_back(figure.metric);
    if (tallies_parts_) {
      reader_->figures.push_back(figure);
    }
  }

  // These are the odds of the measure that was added last.
  void add_odds(const std::string& name, const std::string& label) {
    add_figure({.metric = {.name = name, .label = label, .style = Style::odds, .exact = divided(Exact(1), last_.exact)},
                .inverse_of = last_.name});
  }

  void add_source(const std::string& name, const std::string& label, const Known& credits, BetReader::Sampler sampler,
                  bool is_shown = true) {
    add_mean({.name = name, .label = is_shown ? label : "", .style = Style::percent, .mean = times(credits, unit_)},
             std::move(sampler));
    if (tallies_parts_) {
      reader_->sources.emplace_back(name, label);
    }
  }

  void add_outcomes(const SlotGame& game) {
    model_.outcomes = game.counts_combinations()
                          ? combination_outcomes(game, figures_.uncapped.spin_hits.at(std::nullopt))
                          : bucket_outcomes(figures_.buckets);
    for (const Outcome& outcome : model_.outcomes) {
      model_.outcome_scheme += outcome.name + '\n';
    }
  }

  void add_return() {
    const auto cost = static_cast<double>(bet_.cost);
    Measure rtp{.name = "rtp",
                .label = "Return",
                .style = Style::percent,
                .sum = win_sum,
                .square_sum = win_square_sum,
                .unit = unit_,
                .mean = times(figures_.mean, unit_),
                .variance = times(figures_.variance, unit_ * unit_),
                .distribution = {.step = figures_.distribution.step / cost}};
    for (const auto& [credits, probability] : figures_.distribution.point_masses) {
      rtp.distribution.point_masses.push_back({.value = credits / cost, .probability = probability});
    }
    if (figures_.variance_bound) {
      rtp.variance_bound = *figures_.variance_bound / (cost * cost);
    }
    // A meter or a jackpot evens out what it pays, so the other measures lose nothing by counting as independent.
    rtp.cycles = layout_.batches;
    rtp.cycle_unit = unit_;
    add_mean(rtp, &BetSamples::win);
    reader_->order.insert(reader_->order.end(), {"house_edge", "std_dev"});
  }

  void add_hits() {
    add_event("hit_frequency", "Hit frequency", 0, figures_.hit_chance, true);
    for (const Outcome& outcome : model_.outcomes) {
      model_.measures.back().by_outcome.emplace_back(outcome.hit ? 1 : 0);
    }
    const std::size_t features = reader_->samples.features().size();
    if (!bet_.bought) {
      add_event("base_hit_frequency", features > 0 ? "Paid-spin hit frequency" : "", base_hit_sum,
                figures_.paid_hit_chance, true);
    }
    add_event("feature_frequency", features > 0 && !bet_.bought ? "Feature frequency" : "", feature_sum,
              figures_.feature_chance, features > 0);
    add_odds("feature_odds", features > 0 && !bet_.bought ? "Odds of any feature" : "");
  }

  void add_sources() {
    if (!bet_.bought) {
      const bool has_features = !reader_->samples.features().empty() || !layout_.growing.empty();
      // Without features it is the return again.
      add_source("paid_spin_rtp", "Return from the paid spin", figures_.paid_mean, &BetSamples::paid_win, has_features);
      // The paid spin is always played to its end, so what it wins before the cap can be checked.
      Measure uncapped{.name = "paid_spin_rtp_before_max_win",
                       .style = Style::percent,
                       .mean = times(plus(figures_.uncapped.paid_symbols, figures_.uncapped.paid_scatters), unit_)};
      if (uncapped.mean && figures_.cap_matters && largest_spin_win(bet_.paid_spin) > machine_.max_win) {
        uncapped.label = "Return from the paid spin, before max_win";
        add_mean(uncapped, &BetSamples::paid_win_before_cap);
      } else if (machine_.is_capped()) {
        add_measure(uncapped, false);
      }
    }
    for (const std::size_t feature : reader_->samples.features()) {
      const std::string& name = machine_.features[feature].name;
      add_source("feature_rtp:" + name, "Return from " + in_quotes(name), known_of(feature).credits,
                 sampler_at(&BetSamples::feature_win, feature));
    }
    for (std::size_t place = 0; place < layout_.growing.size(); ++place) {
      const std::string& name = machine_.jackpots[layout_.growing[place].jackpot].name;
      add_source("jackpot_rtp:" + name, "Return from the jackpot " + in_quotes(name),
                 place < figures_.growing_credits.size() ? Known(figures_.growing_credits[place]) : std::nullopt,
                 sampler_at(&BetSamples::growing_win, place));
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
    const bool has_own_odds = bet_.bought ? bet_.bought->feature != feature : reader_->samples.features().size() > 1;
    add_event("feature_frequency:" + name, "", places.rounds, known.chance);
    add_odds("feature_odds:" + name, has_own_odds ? quoted + ": odds" : "");
    add_mean({.name = "feature_plays:" + name, .mean = known.plays}, sampler_at(&BetSamples::feature_plays, feature));
    add_mean({.name = "feature_steps:" + name, .mean = known.steps}, sampler_at(&BetSamples::feature_steps, feature));
    const std::optional<std::uint64_t> length = fixed_length(machine_, feature);
    const std::span<const Prize> prizes = machine_.features[feature].prizes();
    std::optional<double> fixed_win;
    if (length && !prizes.empty() &&
        std::ranges::count(prizes, prizes.front().pay, &Prize::pay) == std::ssize(prizes)) {
      fixed_win = to_double(to_integer(*length) * ratio(prizes.front().pay, machine_.bet));
    }
    add_figure({.metric = {.name = "feature_mean_length:" + name,
                           .label = fmt::format("{}: mean {}s", quoted, machine_.words().award_nouns[feature]),
                           .exact = divided(known.steps, known.plays)},
                .sampler = sampler_at(&BetSamples::length_of_play, feature),
                .fixed = std::optional<double>(length)});
    add_figure({.metric = {.name = "feature_mean_win:" + name,
                           .label = quoted + ": mean win in bets",
                           .exact = divided(times(known.credits, ratio(1, machine_.bet)), known.plays)},
                .sampler = sampler_at(&BetSamples::win_of_play, feature),
                .fixed = fixed_win});
    if (places.tumbles.size > 1) {
      add_figure({.metric = {.name = "feature_mean_tumbles:" + name, .label = quoted + ": mean tumbles in a spin"},
                  .sampler = tumble_sampler(places.tumbles)});
    }
  }

  void add_jackpot(std::size_t jackpot) {
    const std::string& name = machine_.jackpots[jackpot].name;
    const std::vector<Known>& wins = figures_.uncapped.jackpot_wins;
    add_mean({.name = "jackpot_wins:" + name,
              .mean = jackpot < wins.size() && (!figures_.cap_matters || machine_.jackpots[jackpot].must_hit_by)
                          ? wins[jackpot]
                          : std::nullopt},
             sampler_at(&BetSamples::jackpot_wins, jackpot));
    add_odds("jackpot_odds:" + name, "Odds of the jackpot " + in_quotes(name));
  }

  const Machine& machine_;
  const Bet& bet_;
  TallyLayout layout_;
  // If it does not, the metrics of the parts are just exact figures.
  bool tallies_parts_;
  const BetFigures& figures_;
  Fraction unit_;
  std::shared_ptr<BetReader> reader_;
  Model model_;
  Metric last_;
};

}  // namespace

Model make_bet_model(const SlotGame& game, const BetFigures& figures, const std::optional<Metric>& base_return) {
  return BetModelBuilder(game, figures, base_return).model();
}

const char* symbol_wins_name(const Mode& mode) {
  if (mode.lines.in_use() || mode.ways.in_use()) {
    return mode.lines.in_use() ? "lines" : "ways";
  }
  return mode.clusters.in_use() ? "clusters" : "symbols anywhere";
}

const char* scatter_wins_name(const Mode& mode) {
  if (mode.cash.collectors.none()) {
    return "scatters";
  }
  const auto pays = [](const Scatter& scatter) { return std::ranges::max(scatter.pays) > 0; };
  return std::ranges::any_of(mode.scatters.list, pays) ? "scatters and collectors" : "collectors";
}

std::vector<ReturnSource> return_parts(const SlotGame& game, const BetFigures& figures) {
  const UncappedFigures& uncapped = figures.uncapped;
  const Bet& bet = game.bet();
  std::vector<ReturnSource> parts;
  const auto add = [&](const std::string& name, const Known& credits) {
    parts.push_back({.label = name, .share = times(credits, ratio(1, bet.cost))});
  };
  if (!bet.bought) {
    add(fmt::format("Paid spin: {}", symbol_wins_name(bet.paid_spin)), uncapped.paid_symbols);
  }
  if (!bet.bought && !(uncapped.paid_scatters && is_zero(*uncapped.paid_scatters))) {
    add(fmt::format("Paid spin: {}", scatter_wins_name(bet.paid_spin)), uncapped.paid_scatters);
  }
  for (const std::size_t feature : game.machine().reachable_features(bet)) {
    if (feature < uncapped.features.size()) {
      add("Feature " + in_quotes(game.machine().features[feature].name), uncapped.features[feature].credits);
    }
  }
  for (std::size_t place = 0; place < figures.growing_credits.size(); ++place) {
    add("Jackpot " + in_quotes(game.machine().jackpots[game.growing()[place].place].name),
        Exact(figures.growing_credits[place]));
  }
  if (figures.cap_matters) {
    add("Cut by max_win", times(reduced_by(uncapped.mean, figures.mean), -1));
  }
  return parts;
}

std::string bucket_name(std::size_t bucket) {
  if (bucket < 2) {
    return bucket == 0 ? "No win" : "Under 1 bet";
  }
  const std::string start = with_commas(bucket_edges.at(bucket - 2));
  return bucket + 1 == bucket_count
             ? start + " bets or more"
             : fmt::format("{} to under {} bets", start, with_commas(bucket_edges.at(bucket - 1)));
}

}  // namespace longrun::slot
