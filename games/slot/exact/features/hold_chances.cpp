#include "games/slot/exact/features/hold_chances.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "games/slot/exact/common/exact_means.hpp"

namespace longrun::slot {
namespace {

Exact short_power(const Exact& base, std::uint64_t exponent) {
  const bool is_short =
      base.fraction && mpz_sizeinbase(base.fraction->get_den_mpz_t(), 2) * exponent <= max_fraction_bits;
  return raised_to(is_short ? base : rounded_result(base.value, base.error_bound, base.value), exponent, Exact(1));
}

// A chain with more moves than the first is solved in numbers, and one with more than the second is left to simulation.
constexpr double max_moves_in_fractions = 2000;
constexpr double max_hold_moves = 1e6;

double moves_of(const std::map<Hold::Chance, std::size_t>& cells) {
  double moves = 1;
  for (const auto& [chance, count] : cells) {
    moves *= static_cast<double>((count + 1) * (count + 2)) / 2;
  }
  return moves;
}

// These are the binomial distributions for up to so many cells.
std::vector<std::vector<Exact>> chances_of_taking(const Hold::Chance& chance, std::size_t most, bool in_fractions) {
  const auto number = [&](const Fraction& value) {
    return in_fractions || value == 0 ? Exact(value) : rounded_result(to_double(value), 0, to_double(value));
  };
  const Exact taken = number(ratio(chance.times, chance.out_of));
  const Exact missed = number(ratio(chance.out_of - chance.times, chance.out_of));
  std::vector<std::vector<Exact>> by_cells{{Exact(1)}};
  while (by_cells.size() <= most) {
    std::vector<Exact> more(by_cells.size() + 1, Exact(0));
    for (std::size_t count = 0; count < by_cells.size(); ++count) {
      add_product(more[count], by_cells.back()[count], missed);
      add_product(more[count + 1], by_cells.back()[count], taken);
    }
    by_cells.push_back(std::move(more));
  }
  return by_cells;
}

}  // namespace

const HoldChances& HoldSolver::Chain::from(std::size_t state) {
  if (by_state[state]) {
    return *by_state[state];
  }
  struct Move {
    std::size_t state = 0;
    std::size_t taken = 0;
    Exact chance;
  };
  // The first move takes nothing, and the last takes all.
  std::vector<Move> moves{{.state = state, .chance = Exact(1)}};
  std::size_t digit = 1;
  for (const std::vector<std::vector<Exact>>& by_cells : takes) {
    const std::vector<Exact>& own = by_cells[state / digit % by_cells.size()];
    for (const Move& move : std::exchange(moves, {})) {
      for (std::size_t taken = 0; taken < own.size(); ++taken) {
        moves.push_back({move.state - (taken * digit), move.taken + taken, shortened(move.chance * own[taken])});
      }
    }
    digit *= by_cells.size();
  }
  HoldChances chances{.taken = std::vector(moves.back().taken + 1, Exact(0)), .mean_respins = Exact(0)};
  const Exact& misses = moves.front().chance;
  chances.taken.front() = short_power(misses, respins);
  if (state != 0) {
    const bool may_take =
        std::any_of(moves.begin() + 1, moves.end(), [](const Move& move) { return !is_zero(move.chance); });
    const Exact tries =
        may_take ? quotient(Exact(1) - chances.taken.front(), Exact(1) - misses) : Exact(Fraction(respins));
    chances.mean_respins = tries;
    for (const Move& move : std::span(moves).subspan(1)) {
      const Exact share = shortened(tries * move.chance);
      const HoldChances& later = from(move.state);
      add_product(chances.mean_respins, share, later.mean_respins);
      for (std::size_t more = 0; more < later.taken.size(); ++more) {
        add_product(chances.taken[move.taken + more], share, later.taken[more]);
      }
    }
  }
  return by_state[state].emplace(std::move(chances));
}

HoldSolver::Counts HoldSolver::cells_by_chance(const Hold& hold) const {
  Counts counts;
  for (const std::size_t cell : window_) {
    ++counts[hold.chances[reel_of(cell)]];
  }
  return counts;
}

std::string_view HoldSolver::obstacle(std::size_t feature) {
  return obstacles_.contains(feature) ? obstacles_[feature] : obstacles_[feature] = find_obstacle(feature);
}

std::string_view HoldSolver::find_obstacle(std::size_t feature) const {
  const Hold& hold = std::get<Hold>(machine_.features[feature].kind);
  if (hold.has_effect(Prize::Effect::adds_row)) {
    return "its prizes add rows";
  }
  if (moves_of(cells_by_chance(hold)) > max_hold_moves) {
    return "its reels can fill in too many ways";
  }
  const bool is_scripted = is_started_by_script(machine_, feature);
  if (hold.largest_cash && is_scripted) {
    return "a script may hand it cash";
  }
  for (const Mode* mode : machine_.modes()) {
    const bool may_start = is_scripted || std::ranges::count(mode->started_features(), feature) > 0;
    if (may_start && (hold.largest_cash || hold.differs_by_reel()) && (mode->heights.cells() - window_).any()) {
      return "it may start from a larger window than its own";
    }
    if (std::ranges::any_of(mode->triggers.list, [&](const Trigger& trigger) {
          return trigger.feature == feature && trigger.count == Trigger::Count::lines &&
                 (trigger.symbols & mode->cash.symbols).any() && (trigger.symbols & ~mode->cash.symbols).any();
        })) {
      return "only some symbols of the lines that start it have cash";
    }
  }
  return "";
}

const HoldChances& HoldSolver::chances(const AwardSize& award) {
  const Hold& hold = std::get<Hold>(machine_.features[award.feature].kind);
  const Counts all = cells_by_chance(hold);
  Counts free = all;
  std::size_t without_reel = std::min(award.cells, window_.count());
  for (std::size_t reel = 0; reel < window_.reel_count(); ++reel) {
    free[hold.chances[reel]] -= award.by_reel[reel];
    without_reel -= award.by_reel[reel];
  }
  for (SetBits cell = window_.begin(); without_reel > 0; ++cell, --without_reel) {
    --free[hold.chances[reel_of(*cell)]];
  }

  // Each number of free cells adds its powers of the chance to the denominators. Fractions that are sure to be given up
  // on the way would only cost time.
  const std::size_t cells = window_.count() - std::min(award.cells, window_.count());
  const auto powers = static_cast<double>(award.count * cells * (cells + 1)) / 2;
  const bool in_fractions =
      powers * std::log2(std::ranges::max(hold.chances, {}, &Hold::Chance::out_of).out_of) <= 2 * max_fraction_bits &&
      (all.size() == 1 || moves_of(all) <= max_moves_in_fractions);
  const auto [known, is_new] =
      chains_.try_emplace({award.feature, award.count, in_fractions}, Chain{.respins = award.count});
  Chain& chain = known->second;
  std::size_t state = 0;
  std::size_t digit = 1;
  for (const auto& [chance, count] : all) {
    if (is_new) {
      chain.takes.push_back(chances_of_taking(chance, count, in_fractions));
    }
    state += free[chance] * digit;
    digit *= count + 1;
  }
  chain.by_state.resize(digit);
  return chain.from(state);
}

}  // namespace longrun::slot
