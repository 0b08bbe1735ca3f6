#include "games/slot/tune/search.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "games/slot/tune/changed_stops.hpp"
#include "games/slot/tune/dials.hpp"

namespace longrun::slot::tune {
namespace {

using Cost = Evaluator::Cost;
/// Places in a pass's changes, in rising order.
using Choice = std::vector<std::size_t>;

constexpr std::uint64_t passes_that_spare = 4;
// A simulated figure is brought well inside its range, since a fresh seed must find it there too.
constexpr double simulated_margin = 0.65;

// By the evaluator's cost: the moves of a pass, the choices that are evaluated together, the tries that may fail,
// and the passes in a row that may gain little.
constexpr std::array<std::size_t, 3> moves_in_pass{256, 64, 48};
constexpr std::array<std::size_t, 3> choices_in_try{16, 2, 1};
constexpr std::array<std::size_t, 3> failures_in_pass{6, 6, 4};
constexpr std::array<std::uint64_t, 3> idle_passes{20, 10, 5};

Choice toggled(Choice choice, std::initializer_list<std::size_t> places) {
  for (const std::size_t place : places) {
    if (const auto found = std::ranges::lower_bound(choice, place); found != choice.end() && *found == place) {
      choice.erase(found);
    } else {
      choice.insert(found, place);
    }
  }
  return choice;
}

class Search {
 public:
  Search(const SearchPlan& plan, MoveSource& source) : plan_(plan), source_(source) {}

  SearchResult run(Design start) {
    best_ = {.design = std::move(start)};
    best_.values = true_values({best_.design}).front();
    refine_best();
    SearchResult record = best_;
    for (idle_ = 0; !is_over() && best_.passes < plan_.max_passes && idle_ < max_idle();) {
      ++best_.passes;
      if (idle_ > 0 && !is_simulated() && has_changes()) {
        shake(record);
      }
      make_pass();
      idle_ = distance(best_.values) < 0.98 * distance(record.values) ? 0 : idle_ + 1;
      // A longer simulation overrules a shorter one, even if it looks worse.
      if (distance(best_.values) < distance(record.values) || is_simulated()) {
        record = best_;
      }
    }
    record.passes = best_.passes;
    best_ = std::move(record);
    if (best_.passes > 0 && !dials_.empty() && !plan_.evaluator.is_stopped()) {
      round_knobs();
    }
    return best_;
  }

 private:
  struct Guess {
    double distance = 0;
    std::ptrdiff_t more_changes = 0;
    Choice choice;

    auto operator<=>(const Guess&) const = default;
  };

  [[nodiscard]] bool is_over() const { return distance(best_.values) == 0 || plan_.evaluator.is_stopped(); }
  [[nodiscard]] bool is_simulated() const { return plan_.evaluator.cost(false) == Cost::simulations; }
  [[nodiscard]] const std::vector<Knob>& knobs() const { return plan_.space.knobs(); }

  [[nodiscard]] bool has_changes() const {
    return plan_.space.varies_strips() || std::ranges::any_of(knobs(), &Knob::is_coarse);
  }

  [[nodiscard]] std::uint64_t max_idle() const {
    return plan_.about.any() || !has_changes() ? 2
                                               : idle_passes.at(static_cast<std::size_t>(plan_.evaluator.cost(false)));
  }

  [[nodiscard]] Values margins() const {
    Values all;
    while (all.size() < plan_.targets.size()) {
      all.push_back(plan_.evaluator.is_simulated(all.size()) ? simulated_margin : 0);
    }
    return all;
  }

  [[nodiscard]] double miss(std::size_t target, double value, double margin) const {
    return plan_.targets[target].miss(
        value, plan_.evaluator.is_simulated(target) ? std::max(simulated_margin, margin) : margin);
  }

  [[nodiscard]] double distance(const Values& values, double margin = 0) const {
    double squares = 0;
    for (std::size_t target = 0; target < values.size(); ++target) {
      const double missed = miss(target, values[target], margin);
      // Odds move in steps too coarse to be won back, so no other figure may be bought with them.
      const bool is_held = plan_.about.none() && plan_.targets[target].is_odds();
      squares += is_held && miss(target, values[target], 0) > 0 ? 1e12 * (1 + missed) : missed * missed;
    }
    return squares;
  }

  [[nodiscard]] std::size_t stops_changed(const Design& design) const {
    std::size_t count = 0;
    for (std::size_t reel = 0; reel < design.reels.size(); ++reel) {
      count +=
          plan_.first[reel] == design.reels[reel] ? 0 : changed_stops(plan_.first[reel], design.reels[reel]).size();
    }
    for (const Setting& setting : design.settings) {
      std::ranges::for_each(setting.steps, [&](int step) { count += static_cast<std::size_t>(std::abs(step)); });
    }
    return count;
  }

  std::vector<Values> true_values(const std::vector<Design>& designs) {
    if (corrections_.empty()) {
      corrections_.assign(plan_.targets.size(), 1);
      const Values found = plan_.anchor ? plan_.evaluator.evaluate({&plan_.anchor->design, 1}, error_)[0] : Values();
      for (std::size_t target = 0; target < found.size(); ++target) {
        const double ratio = plan_.anchor->values[target] / found[target];
        corrections_[target] = plan_.evaluator.is_simulated(target) && std::isnormal(ratio) ? ratio : 1;
      }
    }
    std::vector<Values> all = plan_.evaluator.evaluate(designs, error_);
    for (Values& values : all) {
      std::ranges::transform(values, corrections_, values.begin(), std::multiplies());
    }
    return all;
  }

  [[nodiscard]] double error_needed() const {
    double furthest = 0;
    for (std::size_t target = 0; target < best_.values.size(); ++target) {
      furthest = std::max(furthest, plan_.targets[target].miss(best_.values[target]));
    }
    return is_simulated() ? std::max(plan_.finest_error, furthest / 6) : error_;
  }

  // Simulations grow longer as the figures come nearer, and all that are compared have one length.
  void refine_best() {
    while (error_needed() <= error_ / 2 && !plan_.evaluator.is_stopped()) {
      error_ /= error_needed() <= error_ / 4 ? 4 : 2;
      corrections_.clear();
      const Values values = true_values({best_.design}).front();
      best_.values = plan_.evaluator.is_stopped() ? best_.values : values;
    }
    plan_.on_progress(best_.passes, best_.values);
  }

  // Cheap changes come first: a feature that is simulated stays as it is for as long as the other reels may do.
  [[nodiscard]] MoveFilter move_filter(const Values& settled) const {
    MoveFilter filter{.about = plan_.about, .spared = idle_ < passes_that_spare ? plan_.spared : SymbolSet()};
    const ReelLayout& layout = *plan_.space.layout();
    bool spares_features = idle_ == 0 && plan_.evaluator.cost(true) == Cost::simulations;
    for (std::size_t place = 0; place < settled.size(); ++place) {
      const Target& target = plan_.targets[place];
      const bool is_of_feature = layout.machine().bets[target.bet].bought || !target.figure.feature_name.empty();
      spares_features = spares_features && !(is_of_feature && miss(place, settled[place], 0) > 0);
    }
    for (std::size_t reel = 0; spares_features && reel < layout.places().size(); ++reel) {
      if (layout.places()[reel].is_paid && !plan_.space.limits()[reel].is_left_alone) {
        filter.reels.push_back(reel);
      }
    }
    return filter;
  }

  std::vector<Change> draw_changes(const SearchResult& from, std::size_t count, bool repeats_liked) {
    std::vector<Change> changes;
    for (std::size_t knob = 0; knob < knobs().size() && plan_.about.none(); ++knob) {
      for (std::size_t place = 0; place < from.design.settings[knob].steps.size(); ++place) {
        for (const int by : {-3, -2, -1, 1, 2, 3}) {
          const Step step{.knob = knob, .place = place, .by = by};
          changes.insert(changes.end(), plan_.space.changed(from.design, {step}) ? 1 : 0, step);
        }
      }
    }
    // Round pays are moved one by one only where the strips cannot do the rest.
    const std::size_t steps = plan_.space.varies_strips() ? std::min(idle_ * count / 4, count / 2) : count;
    while (changes.size() > steps) {
      changes.erase(changes.begin() + static_cast<std::ptrdiff_t>(source_.below(changes.size())));
    }
    if (plan_.space.varies_strips()) {
      MoveFilter filter = move_filter(settled(from.values));
      filter.liked = std::span(liked_).first(repeats_liked ? liked_.size() : 0);
      std::ranges::copy(source_.draw(from.design.reels, plan_.first, count - changes.size(), filter),
                        std::back_inserter(changes));
    }
    return changes;
  }

  // No pair of changes gains on the record, so the next pass starts a few changes away from it.
  void shake(const SearchResult& record) {
    constexpr std::size_t shaking_moves = 3;
    best_.design =
        plan_.space.changed(record.design, draw_changes(record, shaking_moves, false)).value_or(record.design);
    best_.values = true_values({best_.design}).front();
    if (!std::isfinite(distance(best_.values))) {
      best_ = {.design = record.design, .values = record.values, .passes = best_.passes};
    }
  }

  void measure_changes() {
    // Few moves differ in what they do to the odds.
    constexpr std::size_t moves_about_odds = 48;
    base_ = best_.design;
    const std::vector<Change> drawn =
        draw_changes(best_, plan_.about.any() ? moves_about_odds : changes_in_pass(plan_.evaluator.cost(true)), true);
    std::vector<Design> moved{base_};
    std::ranges::transform(drawn, std::back_inserter(moved),
                           [&](const Change& change) { return plan_.space.changed(base_, {change}).value_or(base_); });
    const std::vector<Values> values = plan_.evaluator.evaluate_roughly(moved);
    const auto changes = static_cast<std::ptrdiff_t>(stops_changed(base_));
    moves_.clear();
    effects_.clear();
    added_changes_.clear();
    for (std::size_t place = 0; place < drawn.size(); ++place) {
      Values effect(plan_.targets.size());
      std::ranges::transform(values[place + 1], values.front(), effect.begin(), std::minus());
      if (std::ranges::all_of(effect, [](double change) { return std::isfinite(change); }) &&
          std::ranges::any_of(effect, [](double change) { return std::abs(change) > 1e-12; })) {
        moves_.push_back(drawn[place]);
        effects_.push_back(settling_ ? settling_->remainder(best_.values, effect) : effect);
        added_changes_.push_back(static_cast<std::ptrdiff_t>(stops_changed(moved[place + 1])) - changes);
      }
    }
  }

  // Changes are judged by the figures that they give once the dials have been turned.
  [[nodiscard]] Values settled(const Values& values) const { return settling_ ? settling_->settled(values) : values; }

  [[nodiscard]] std::optional<Design> design_of(const Choice& choice) const {
    std::vector<Change> changes;
    std::ranges::transform(choice, std::back_inserter(changes), [&](std::size_t place) { return moves_[place]; });
    return plan_.space.changed(base_, changes);
  }

  void add_effect(Values& values, std::size_t place, double sign) const {
    for (std::size_t target = 0; target < values.size(); ++target) {
      values[target] += sign * effects_[place][target];
    }
  }

  [[nodiscard]] Values predicted(const Choice& choice) const {
    Values values = settled(best_.values);
    std::ranges::for_each(chosen_, [&](std::size_t place) { add_effect(values, place, -1); });
    std::ranges::for_each(choice, [&](std::size_t place) { add_effect(values, place, 1); });
    return values;
  }

  // The best choices that differ from this one by a move or two, and have not been tried.
  [[nodiscard]] std::vector<Guess> neighbours(const Choice& from, std::size_t count) const {
    // A guess aims at the middle of each range, since it is not exact.
    constexpr double margin = 0.6;
    const Values start = predicted(from);
    std::vector<double> signs(moves_.size(), 1);
    std::ranges::for_each(from, [&](std::size_t place) { signs[place] = -1; });
    const auto changes = [&](std::size_t place) {
      return signs[place] > 0 ? added_changes_[place] : -added_changes_[place];
    };
    std::set<Guess> found;
    const auto offer = [&](const Values& values, std::ptrdiff_t more_changes,
                           std::initializer_list<std::size_t> places) {
      const double left = distance(values, margin);
      if (found.size() == count &&
          std::pair(left, more_changes) >= std::pair(found.rbegin()->distance, found.rbegin()->more_changes)) {
        return;
      }
      // Moves that differ only in their stops often have the same effect, and one of them is enough to try.
      const auto is_alike = [&](const Guess& guess) {
        return std::abs(guess.distance - left) < 1e-7 * left && guess.more_changes <= more_changes;
      };
      if (std::ranges::any_of(found, is_alike) || std::ranges::any_of(failed_, is_alike)) {
        return;
      }
      if (Choice choice = toggled(from, places); !tried_.contains(choice) && design_of(choice)) {
        found.insert({.distance = left, .more_changes = more_changes, .choice = std::move(choice)});
        if (found.size() > count) {
          found.erase(std::prev(found.end()));
        }
      }
    };
    Values one;
    Values two;
    for (std::size_t first = 0; first < moves_.size(); ++first) {
      add_effect(one = start, first, signs[first]);
      offer(one, changes(first), {first});
      for (std::size_t second = 0; second < first; ++second) {
        add_effect(two = one, second, signs[second]);
        offer(two, changes(first) + changes(second), {first, second});
      }
    }
    return {found.begin(), found.end()};
  }

  // It goes on by prediction alone for up to `steps` pairs of moves, while each brings the figures much nearer.
  [[nodiscard]] std::vector<Guess> guesses(std::size_t steps, std::size_t count) const {
    std::vector<Guess> found = neighbours(chosen_, count);
    for (std::size_t step = 1; step < steps && !found.empty() && found.front().distance > 0; ++step) {
      std::vector<Guess> further = neighbours(found.front().choice, count);
      if (further.empty() || further.front().distance > 0.97 * found.front().distance) {
        break;
      }
      found = std::move(further);
    }
    return found;
  }

  bool try_guesses(const std::vector<Guess>& list) {
    std::vector<Design> candidates;
    for (const Guess& guess : list) {
      tried_.insert(guess.choice);
      candidates.push_back(design_of(guess.choice).value_or(base_));
    }
    const std::vector<Values> values = true_values(candidates);
    std::optional<std::size_t> winner;
    std::pair<double, std::size_t> least{distance(settled(best_.values)), 0};
    for (std::size_t place = 0; place < list.size(); ++place) {
      learn(list[place].choice, settled(values[place]));
      if (const std::pair score(distance(settled(values[place])), stops_changed(candidates[place])); score < least) {
        least = score;
        winner = place;
      }
    }
    failed_.insert(failed_.end(), list.begin(), list.end());
    if (winner) {
      failed_.clear();
      chosen_ = list[*winner].choice;
      best_.design = std::move(candidates[*winner]);
      best_.values = values[*winner];
      refine_best();
    }
    return winner.has_value();
  }

  // What a prediction got wrong is shared among the moves that it rested on.
  void learn(const Choice& choice, const Values& values) {
    Choice differing;
    std::ranges::set_symmetric_difference(choice, chosen_, std::back_inserter(differing));
    const Values expected = predicted(choice);
    for (std::size_t target = 0; target < values.size(); ++target) {
      const double share = (values[target] - expected[target]) / static_cast<double>(differing.size());
      for (const std::size_t place :
           plan_.evaluator.is_simulated(target) && std::isfinite(share) ? differing : Choice()) {
        effects_[place][target] += std::ranges::binary_search(choice, place) ? share : -share;
      }
    }
  }

  [[nodiscard]] bool needs_changes() const {
    return has_changes() && distance(settled(best_.values)) > 0 && !is_over();
  }

  void make_changes() {
    measure_changes();
    chosen_.clear();
    tried_ = {chosen_};
    failed_.clear();
    const auto cost = static_cast<std::size_t>(plan_.evaluator.cost(false));
    std::size_t steps = plan_.evaluator.cost(false) == Cost::means ? 2 : 16;
    for (std::size_t failures = 0; failures < failures_in_pass.at(cost) && needs_changes();) {
      const std::vector<Guess> list = guesses(steps, choices_in_try.at(cost));
      if (list.empty() || (cost > 0 && list.front().distance > distance(settled(best_.values), 1))) {
        break;
      }
      if (!try_guesses(list)) {
        ++failures;
        steps = std::max<std::size_t>(steps / 4, 1);
      }
    }
    liked_.clear();
    for (const std::size_t place : chosen_) {
      if (const Move* move = std::get_if<Move>(&moves_[place])) {
        liked_.emplace_back(*move, base_.reels[move->reel].symbols[move->stop]);
      }
    }
  }

  // A bet that costs as much as the base game keeps that price while a dial of its own features may do.
  [[nodiscard]] bool keeps_even_cost(const Knob& knob, const std::vector<Dial>& dials) const {
    const auto moves = [&](const Dial& dial, std::size_t bet) {
      for (std::size_t target = 0; target < dial.slopes.size(); ++target) {
        if (plan_.targets[target].bet == bet && dial.slopes[target] != 0) {
          return true;
        }
      }
      return false;
    };
    return knob.kind == Knob::Kind::cost && knob.first.front() == 1 && !has_stalled_ &&
           std::ranges::any_of(dials, [&](const Dial& dial) {
             return knobs()[dial.knob].kind != Knob::Kind::cost && moves(dial, knob.bet) && !moves(dial, 0);
           });
  }

  // A coarse dial does the bulk in the first pass. Weights are bent far only if the strips cannot do the rest.
  void choose_dials() {
    constexpr double full_reach = 12;
    constexpr double reach_from_sibling = 0.125;
    const std::vector<Dial> all = measure_dials(best_.design, plan_.space, plan_.evaluator);
    bool is_far = false;
    for (std::size_t place = 0; place < plan_.targets.size(); ++place) {
      const Target& target = plan_.targets[place];
      is_far = is_far || target.miss(best_.values[place]) * target.scale > 0.01 * best_.values[place];
    }
    dials_.clear();
    for (Dial dial : all) {
      const Knob& knob = knobs()[dial.knob];
      const bool is_held_back = knob.kind == Knob::Kind::weights && plan_.space.varies_strips();
      const double first_reach = plan_.sibling != nullptr ? reach_from_sibling : 1;
      dial.home = plan_.sibling != nullptr ? plan_.sibling->settings[dial.knob].turns[dial.place] : 0;
      dial.reach = is_held_back ? std::min(full_reach, std::ldexp(first_reach, static_cast<int>(idle_))) : full_reach;
      if ((!knob.is_coarse() || (best_.passes == 1 && is_far)) && !keeps_even_cost(knob, all)) {
        dials_.push_back(std::move(dial));
      }
    }
  }

  // A target that no dial moves must not hide what they gain on the others.
  [[nodiscard]] double distance_for_dials(Values values) const {
    for (std::size_t place = 0; place < values.size(); ++place) {
      if (std::ranges::all_of(dials_, [&](const Dial& dial) { return dial.slopes[place] == 0; })) {
        values[place] = aim_of(plan_.targets[place]);
      }
    }
    return distance(values);
  }

  // This is Newton's method, with a shorter step after one that fails.
  void turn_dials() {
    constexpr int max_tries = 10;
    constexpr double max_turn = 2;
    constexpr double turn_that_keeps_slopes = 0.05;
    double share = 1;
    for (int tries = 0; tries < max_tries && share > 0.1 && !is_over(); ++tries) {
      const DialTurns turns(dials_, best_.design, best_.values, plan_.targets, margins(), false);
      const double taken = share * std::min(1.0, max_turn / turns.largest_turn());
      // What the dials cannot mend is left to the next pass.
      if (!(distance_for_dials(turns.settled(best_.values)) < 0.9 * distance_for_dials(best_.values))) {
        return;
      }
      Design design = turns.turned(best_.design, taken);
      Values values = true_values({design}).front();
      if (!(distance(values) < distance(best_.values))) {
        share /= 2;
        continue;
      }
      share = 1;
      best_.design = std::move(design);
      best_.values = std::move(values);
      refine_best();
      if (taken * turns.largest_turn() > turn_that_keeps_slopes && !is_over()) {
        choose_dials();
      }
    }
  }

  void make_pass() {
    has_stalled_ = has_stalled_ || idle_ > 0;
    settling_.reset();
    if (plan_.about.none() && !knobs().empty()) {
      const Design rounded = best_.design;
      std::ranges::for_each(best_.design.settings, [](Setting& setting) { setting.digits = Setting::most_digits; });
      best_.values = best_.design == rounded ? best_.values : true_values({best_.design}).front();
      choose_dials();
      // A later variant's dials have little reach, so half is kept back to trim what the changes leave.
      std::vector<Dial> planned = dials_;
      std::ranges::for_each(planned, [&](Dial& dial) { dial.reach /= plan_.sibling != nullptr ? 2 : 1; });
      settling_.emplace(std::move(planned), best_.design, best_.values, plan_.targets, margins(), true);
    }
    if (needs_changes()) {
      make_changes();
    }
    turn_dials();
  }

  [[nodiscard]] bool is_as_good(const Values& values) const {
    for (std::size_t target = 0; target < values.size(); ++target) {
      if (miss(target, values[target], 0) > 1.02 * miss(target, best_.values[target], 0)) {
        return false;
      }
    }
    return true;
  }

  // A fresh seed has the last word on a simulated figure, so that need only stay in its range.
  void take_if_on_target(Design design) {
    const Values values = true_values({design}).front();
    for (std::size_t target = 0; target < values.size(); ++target) {
      const double margin = plan_.evaluator.is_simulated(target) ? simulated_margin / 2 : 0;
      if (plan_.targets[target].miss(values[target], margin) > 1.1 * miss(target, best_.values[target], 0)) {
        return;
      }
    }
    best_.design = std::move(design);
    best_.values = values;
  }

  // Each knob in turn takes the first of its roundings that the later knobs can make up for.
  void round_knobs() {
    const Values rough = plan_.evaluator.evaluate_roughly({&best_.design, 1}).front();
    const auto foretold = [&](const Design& design) {
      Values values = plan_.evaluator.evaluate_roughly({&design, 1}).front();
      for (std::size_t target = 0; target < values.size(); ++target) {
        values[target] *= rough[target] == 0 ? 1 : best_.values[target] / rough[target];
      }
      return values;
    };
    Design rounded = best_.design;
    for (std::size_t knob = 0; knob < knobs().size(); ++knob) {
      std::erase_if(dials_, [&](const Dial& dial) { return dial.knob <= knob || knobs()[dial.knob].is_coarse(); });
      const bool is_fine = !knobs()[knob].is_coarse() && !rounded.settings[knob].is_untouched();
      for (int digits = 0; is_fine && digits < Setting::most_digits; ++digits) {
        Design design = rounded;
        design.settings[knob].digits = digits;
        design.settings[knob] = digits == 0 ? knobs()[knob].untouched() : design.settings[knob];
        Values values = foretold(design);
        if (const DialTurns turns(dials_, design, values, plan_.targets, margins(), false);
            !is_as_good(values) && is_as_good(turns.settled(values))) {
          design = turns.turned(design);
          values = foretold(design);
        }
        if (is_as_good(values)) {
          rounded = std::move(design);
          break;
        }
      }
    }
    take_if_on_target(std::move(rounded));
  }

  const SearchPlan& plan_;
  MoveSource& source_;
  SearchResult best_;
  /// The passes in a row that have gained little, and whether there has been any such.
  std::uint64_t idle_ = 0;
  bool has_stalled_ = false;
  /// The standard error of simulations, in tolerances, and the factors that the anchor gives their figures.
  double error_ = 4;
  Values corrections_;
  /// The moves that the last pass kept, each with the symbol that it took away.
  std::vector<std::pair<Move, Symbol>> liked_;

  // These belong to one pass. `best_` is `base_` with the moves of `chosen_`.
  std::vector<Dial> dials_;
  std::optional<DialTurns> settling_;
  Design base_;
  std::vector<Change> moves_;
  std::vector<Values> effects_;
  std::vector<std::ptrdiff_t> added_changes_;
  Choice chosen_;
  std::set<Choice> tried_;
  /// The guesses since the last that gained.
  std::vector<Guess> failed_;
};

}  // namespace

std::size_t changes_in_pass(Cost cost) { return moves_in_pass.at(static_cast<std::size_t>(cost)); }

SearchResult search_designs(const SearchPlan& plan, Design start, MoveSource& source) {
  return Search(plan, source).run(std::move(start));
}

}  // namespace longrun::slot::tune
