#include "games/slot/tune/search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <set>

#include "games/slot/tune/changed_stops.hpp"

namespace longrun::slot::tune {
namespace {

using Cost = Evaluator::Cost;
/// Places in a pass's moves, in rising order.
using Choice = std::vector<std::size_t>;

constexpr std::uint64_t rough_rounds = std::uint64_t{1} << 22U;
constexpr std::uint64_t max_tuning_rounds = std::uint64_t{1} << 32U;
constexpr std::uint64_t passes_that_spare = 4;
// A simulated figure is brought well inside its range, since a fresh seed must find it there too.
constexpr double simulated_margin = 0.5;

// By the evaluator's cost: the moves of a pass, the choices that are evaluated together, the tries that may fail,
// and the passes in a row that may gain little.
constexpr std::array<std::size_t, 3> moves_in_pass{256, 64, 48};
constexpr std::array<std::size_t, 3> choices_in_try{16, 2, 1};
constexpr std::array<std::size_t, 3> failures_in_pass{6, 6, 4};
constexpr std::array<std::uint64_t, 3> idle_passes{20, 10, 5};

std::size_t changes_between(const ReelList& before, const ReelList& after) {
  std::size_t count = 0;
  for (std::size_t reel = 0; reel < before.size(); ++reel) {
    count += before[reel] == after[reel] ? 0 : changed_stops(before[reel], after[reel]).size();
  }
  return count;
}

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

  SearchResult run(ReelList start) {
    best_ = {.reels = std::move(start)};
    best_.values = true_values({best_.reels}).front();
    refine_best();
    SearchResult record = best_;
    const std::uint64_t max_idle =
        plan_.about.any() ? 2 : idle_passes.at(static_cast<std::size_t>(plan_.evaluator.cost(false)));
    for (std::uint64_t idle = 0; !is_over() && best_.passes < plan_.max_passes && idle < max_idle;) {
      ++best_.passes;
      if (idle > 0 && plan_.evaluator.cost(false) != Cost::simulations) {
        shake(record);
      }
      make_pass(idle < passes_that_spare ? plan_.spared : SymbolSet());
      idle = distance(best_.values) < 0.98 * distance(record.values) ? 0 : idle + 1;
      // A longer simulation overrules a shorter one, even if it looks worse.
      if (distance(best_.values) < distance(record.values) || plan_.evaluator.cost(false) == Cost::simulations) {
        record = best_;
      }
    }
    record.passes = best_.passes;
    return record;
  }

 private:
  struct Guess {
    double distance = 0;
    std::ptrdiff_t more_changes = 0;
    Choice choice;

    auto operator<=>(const Guess&) const = default;
  };

  [[nodiscard]] bool is_over() const { return distance(best_.values) == 0 || plan_.evaluator.is_stopped(); }

  [[nodiscard]] double miss(std::size_t target, double value, double margin) const {
    return plan_.targets[target].miss(
        value, plan_.evaluator.is_simulated(target) ? std::max(simulated_margin, margin) : margin);
  }

  [[nodiscard]] double distance(const Values& values, double margin = 0) const {
    double squares = 0;
    for (std::size_t target = 0; target < values.size(); ++target) {
      const double missed = miss(target, values[target], margin);
      // Odds move in steps too coarse to be won back, so no other figure may be bought with them.
      const bool is_held = plan_.about.none() && plan_.targets[target].figure.kind == Figure::Kind::feature_odds;
      squares += is_held && miss(target, values[target], 0) > 0 ? 1e12 * (1 + missed) : missed * missed;
    }
    return squares;
  }

  [[nodiscard]] std::vector<Values> true_values(const std::vector<ReelList>& candidates) const {
    return plan_.evaluator.evaluate(candidates, false, rounds_);
  }

  // Simulations grow longer as the figures come nearer, and all that are compared have one length.
  void refine_best() {
    while (rounds_needed(plan_.evaluator, plan_.targets, best_.values) > rounds_ && !plan_.evaluator.is_stopped()) {
      rounds_ = std::min(8 * rounds_, rounds_needed(plan_.evaluator, plan_.targets, best_.values));
      const Values values = true_values({best_.reels}).front();
      best_.values = plan_.evaluator.is_stopped() ? best_.values : values;
    }
    plan_.on_progress(best_.passes, best_.values);
  }

  // No pair of moves gains on the record, so the next pass starts a few moves away from it.
  void shake(const SearchResult& record) {
    constexpr std::size_t shaking_moves = 3;
    const std::vector<Move> moves =
        source_.draw(record.reels, plan_.first, shaking_moves, {.about = plan_.about, .spared = plan_.spared});
    best_.reels = with_moves(record.reels, moves, plan_.limits).value_or(record.reels);
    best_.values = true_values({best_.reels}).front();
    if (!std::isfinite(distance(best_.values))) {
      best_ = {.reels = record.reels, .values = record.values, .passes = best_.passes};
    }
  }

  void measure_moves(const SymbolSet& spared) {
    // Few moves differ in what they do to the odds.
    constexpr std::size_t moves_about_odds = 48;
    const std::size_t count =
        plan_.about.any() ? moves_about_odds : moves_in_pass.at(static_cast<std::size_t>(plan_.evaluator.cost(true)));
    base_ = best_.reels;
    const std::vector<Move> drawn =
        source_.draw(base_, plan_.first, count, {.about = plan_.about, .spared = spared, .liked = liked_});
    std::vector<ReelList> moved{base_};
    std::ranges::transform(drawn, std::back_inserter(moved),
                           [&](const Move& move) { return with_moves(base_, {move}, plan_.limits).value_or(base_); });
    const std::vector<Values> values = plan_.evaluator.evaluate(moved, true, rough_rounds);
    const auto changes = static_cast<std::ptrdiff_t>(changes_between(plan_.first, base_));
    moves_.clear();
    effects_.clear();
    added_changes_.clear();
    for (std::size_t place = 0; place < drawn.size(); ++place) {
      Values effect(plan_.targets.size());
      std::ranges::transform(values[place + 1], values.front(), effect.begin(), std::minus());
      if (std::ranges::all_of(effect, [](double change) { return std::isfinite(change); }) &&
          std::ranges::any_of(effect, [](double change) { return std::abs(change) > 1e-12; })) {
        moves_.push_back(drawn[place]);
        effects_.push_back(std::move(effect));
        added_changes_.push_back(static_cast<std::ptrdiff_t>(changes_between(plan_.first, moved[place + 1])) - changes);
      }
    }
  }

  [[nodiscard]] std::optional<ReelList> reels_of(const Choice& choice) const {
    std::vector<Move> moves;
    std::ranges::transform(choice, std::back_inserter(moves), [&](std::size_t place) { return moves_[place]; });
    return with_moves(base_, moves, plan_.limits);
  }

  void add_effect(Values& values, std::size_t place, double sign) const {
    for (std::size_t target = 0; target < values.size(); ++target) {
      values[target] += sign * effects_[place][target];
    }
  }

  [[nodiscard]] Values predicted(const Choice& choice) const {
    Values values = best_.values;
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
      if (Choice choice = toggled(from, places); !tried_.contains(choice) && reels_of(choice)) {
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
    std::vector<ReelList> candidates;
    for (const Guess& guess : list) {
      tried_.insert(guess.choice);
      candidates.push_back(reels_of(guess.choice).value_or(base_));
    }
    const std::vector<Values> values = true_values(candidates);
    std::optional<std::size_t> winner;
    std::pair<double, std::size_t> least{distance(best_.values), 0};
    for (std::size_t place = 0; place < list.size(); ++place) {
      learn(list[place].choice, values[place]);
      if (const std::pair score(distance(values[place]), changes_between(plan_.first, candidates[place]));
          score < least) {
        least = score;
        winner = place;
      }
    }
    failed_.insert(failed_.end(), list.begin(), list.end());
    if (winner) {
      failed_.clear();
      chosen_ = list[*winner].choice;
      best_.reels = std::move(candidates[*winner]);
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

  void make_pass(const SymbolSet& spared) {
    measure_moves(spared);
    chosen_.clear();
    tried_ = {chosen_};
    failed_.clear();
    const auto cost = static_cast<std::size_t>(plan_.evaluator.cost(false));
    std::size_t steps = plan_.evaluator.cost(false) == Cost::means ? 2 : 16;
    for (std::size_t failures = 0; failures < failures_in_pass.at(cost) && !is_over();) {
      const std::vector<Guess> list = guesses(steps, choices_in_try.at(cost));
      if (list.empty() || (cost > 0 && list.front().distance > distance(best_.values, 1))) {
        break;
      }
      if (!try_guesses(list)) {
        ++failures;
        steps = std::max<std::size_t>(steps / 4, 1);
      }
    }
    liked_.clear();
    for (const std::size_t place : chosen_) {
      liked_.emplace_back(moves_[place], base_[moves_[place].reel].symbols[moves_[place].stop]);
    }
  }

  const SearchPlan& plan_;
  MoveSource& source_;
  SearchResult best_;
  std::uint64_t rounds_ = rough_rounds;
  /// The moves that the last pass kept, each with the symbol that it took away.
  std::vector<std::pair<Move, Symbol>> liked_;

  // These belong to one pass. `best_` is `base_` with the moves of `chosen_`.
  ReelList base_;
  std::vector<Move> moves_;
  std::vector<Values> effects_;
  std::vector<std::ptrdiff_t> added_changes_;
  Choice chosen_;
  std::set<Choice> tried_;
  /// The guesses since the last that gained.
  std::vector<Guess> failed_;
};

}  // namespace

std::uint64_t rounds_needed(const Evaluator& evaluator, const std::vector<Target>& targets, const Values& values) {
  constexpr double errors_in_tolerance = 2.5;
  double rounds = 0;
  for (std::size_t place = 0; place < targets.size(); ++place) {
    const double reach = targets[place].scale * (1 + (values.empty() ? 0 : targets[place].miss(values[place]) / 2));
    rounds = std::max(rounds, std::pow(errors_in_tolerance * evaluator.spread(place) / reach, 2));
  }
  return std::bit_ceil(static_cast<std::uint64_t>(std::min<double>(max_tuning_rounds, rounds)));
}

SearchResult search_reels(const SearchPlan& plan, ReelList start, MoveSource& source) {
  return Search(plan, source).run(std::move(start));
}

}  // namespace longrun::slot::tune
