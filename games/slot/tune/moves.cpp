#include "games/slot/tune/moves.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <set>

namespace longrun::slot::tune {
namespace {

using Kind = Move::Kind;

void make_move(Reel& reel, const Move& move) {
  const auto stop = reel.symbols.begin() + static_cast<std::ptrdiff_t>(move.stop);
  switch (move.kind) {
    case Kind::replace:
      *stop = move.symbol;
      break;
    case Kind::swap:
      std::swap(*stop, reel.symbols[move.other]);
      break;
    case Kind::insert:
      reel.symbols.insert(stop, move.symbol);
      break;
    case Kind::remove:
      reel.symbols.erase(stop);
      break;
    case Kind::reweigh:
      reel.weights[move.stop] -= move.weight;
      reel.weights[move.other] += move.weight;
      break;
  }
}

bool changes_length(const Move& move) { return move.kind == Kind::insert || move.kind == Kind::remove; }

bool touches(const Reel& reel, const Move& move, const SymbolSet& symbols) {
  if (move.kind == Kind::swap || move.kind == Kind::reweigh) {
    return symbols[reel.symbols[move.stop]] || symbols[reel.symbols[move.other]];
  }
  return (move.kind != Kind::insert && symbols[reel.symbols[move.stop]]) ||
         (move.kind != Kind::remove && symbols[move.symbol]);
}

// The count nearest to `count` that the limits allow and that whole stacks can make up.
std::optional<std::size_t> count_of_whole_stacks(std::size_t count, CountRange counts, CountRange sizes,
                                                 std::size_t length) {
  const auto distance = [&](std::size_t other) { return std::max(other, count) - std::min(other, count); };
  std::optional<std::size_t> nearest;
  for (std::size_t other = counts.least; other <= std::min(counts.most, length); ++other) {
    const bool is_whole = other / sizes.least * sizes.most >= other;
    nearest = is_whole && (!nearest || distance(other) < distance(*nearest)) ? other : nearest;
  }
  return nearest;
}

// Writes the stack at the first place from `start` where it covers no fixed symbol and joins no other stack.
void lay_stack(std::vector<Symbol>& stops, Symbol symbol, std::size_t size, std::size_t start, const SymbolSet& fixed) {
  const auto at = [&](std::size_t stop) -> Symbol& { return stops[stop % stops.size()]; };
  std::size_t free = 0;
  for (std::size_t stop = start; stop < start + stops.size() + size; ++stop) {
    const bool is_beside_stack = at(stop + 1) == symbol || at(stop + stops.size() - 1) == symbol;
    free = fixed[at(stop)] || at(stop) == symbol || is_beside_stack ? 0 : free + 1;
    if (free == size) {
      for (std::size_t back = 0; back < size; ++back) {
        at(stop - back) = symbol;
      }
      return;
    }
  }
}

}  // namespace

std::optional<ReelList> with_moves(ReelList reels, std::vector<Move> moves, std::span<const ReelLimits> limits) {
  // Moves that shift the stops after them come last, from the end of the reel backwards.
  std::ranges::sort(moves, std::less(),
                    [](const Move& move) { return std::tuple(changes_length(move), SIZE_MAX - move.stop, move); });
  std::set<std::pair<std::size_t, std::size_t>> changed;
  std::set<std::size_t> changed_reels;
  for (const Move& move : moves) {
    const bool fits = move.kind == Kind::reweigh
                          ? reels[move.reel].weights[move.stop] > move.weight
                          : changed.emplace(move.reel, move.stop).second &&
                                (move.kind != Kind::swap || changed.emplace(move.reel, move.other).second);
    if (!fits) {
      return std::nullopt;
    }
    make_move(reels[move.reel], move);
    changed_reels.insert(move.reel);
  }
  const auto is_sound = [&](std::size_t reel) { return limits[reel].violations(reels[reel]) == 0; };
  return std::ranges::all_of(changed_reels, is_sound) ? std::optional(std::move(reels)) : std::nullopt;
}

Move MoveSource::random_move(const Reel& reel, std::size_t number) {
  Move move{.reel = number, .stop = below(reel.symbols.size())};
  const std::size_t kind = below(8);
  if (!reel.weights.empty()) {
    // Steps of every size are drawn, so that weights can move far and then finely.
    move.kind = Kind::reweigh;
    move.other = below(reel.symbols.size());
    move.weight = 1U << below(static_cast<std::size_t>(std::bit_width((reel.weights[move.stop] / 2) | 1U)));
  } else if (kind == 0) {
    move.kind = Kind::swap;
    move.other = below(reel.symbols.size());
  } else if (kind == 1 && reel.symbols.size() > limits_[number].length.least) {
    move.kind = Kind::remove;
  } else {
    move.kind = kind <= 3 && reel.symbols.size() < limits_[number].length.most ? Kind::insert : Kind::replace;
    move.symbol = static_cast<Symbol>(below(limits_[number].counts.size()));
  }
  return move;
}

bool MoveSource::is_a_change(const Reel& reel, const Move& move) const {
  const Symbol shown = reel.symbols[move.stop];
  return !touches(reel, move, limits_[move.reel].kept) && (move.kind != Kind::replace || move.symbol != shown) &&
         (move.kind != Kind::swap || reel.symbols[move.other] != shown) &&
         (move.kind != Kind::reweigh || (move.other != move.stop && reel.weights[move.stop] > move.weight));
}

Move MoveSource::repeated_move(const ReelList& reels, const std::pair<Move, Symbol>& liked) {
  Move move = liked.first;
  const std::vector<Symbol>& stops = reels[move.reel].symbols;
  move.stop = below(stops.size());
  for (std::size_t steps = 0; steps < stops.size() && stops[move.stop] != liked.second; ++steps) {
    move.stop = (move.stop + 1) % stops.size();
  }
  move.other = std::min(move.other, stops.size() - 1);
  return move;
}

// A stop that has been changed already can be changed again for nothing.
void MoveSource::aim_at_changed_stop(const Reel& reel, const Reel& first, Move& move) {
  for (std::size_t stop = move.stop; stop < reel.symbols.size() && first.symbols.size() == reel.symbols.size();
       ++stop) {
    if (reel.symbols[stop] != first.symbols[stop]) {
      move.stop = stop;
      move.symbol = below(2) == 0 ? first.symbols[stop] : move.symbol;
      return;
    }
  }
}

std::vector<Move> MoveSource::draw(const ReelList& reels, const ReelList& first, std::size_t count,
                                   const MoveFilter& filter) {
  constexpr std::size_t tries_for_move = 60;
  std::set<Move> found;
  for (std::size_t tries = 0; tries < tries_for_move * count && found.size() < count; ++tries) {
    const std::size_t number = filter.reels.empty() ? below(reels.size()) : filter.reels[below(filter.reels.size())];
    Move move = random_move(reels[number], number);
    if (const std::size_t turn = found.size() % 4; turn < 2 && tries % 8 != 0 && !filter.liked.empty()) {
      move = repeated_move(reels, filter.liked[below(filter.liked.size())]);
    } else if (turn == 2 && move.kind == Kind::replace) {
      aim_at_changed_stop(reels[number], first[number], move);
    }
    Reel reel = reels[move.reel];
    if (!limits_[move.reel].is_left_alone && is_a_change(reel, move) && !touches(reel, move, filter.spared) &&
        (filter.about.none() || changes_length(move) || touches(reel, move, filter.about))) {
      make_move(reel, move);
      if (limits_[move.reel].violations(reel) == 0) {
        found.insert(move);
      }
    }
  }
  return {found.begin(), found.end()};
}

// A stack that is half made breaks more limits than none, so single changes do not lead to it. This lays one symbol's
// stacks afresh, where it can at the places of the old ones.
Reel MoveSource::with_stacks_laid(Reel reel, const ReelLimits& limits) {
  std::vector<Symbol>& stops = reel.symbols;
  const auto [symbol, allowed] =
      *std::next(limits.stacks.begin(), static_cast<std::ptrdiff_t>(below(limits.stacks.size())));
  const CountRange sizes{.least = std::max<std::size_t>(allowed.least, 1),
                         .most = std::min(allowed.most, stops.size())};
  const auto shown = static_cast<std::size_t>(std::ranges::count(stops, symbol));
  const std::optional<std::size_t> count = count_of_whole_stacks(shown, limits.counts[symbol], sizes, stops.size());
  std::vector<Symbol> fillers = stops;
  std::erase_if(fillers, [&, own = symbol](Symbol other) { return other == own || limits.kept[other]; });
  if (!count || *count == 0 || fillers.empty() || limits.kept[symbol]) {
    return reel;
  }
  std::vector<std::size_t> starts;
  for (std::size_t stop = 0; stop < stops.size(); ++stop) {
    if (stops[stop] == symbol && (stop == 0 || stops[stop - 1] != symbol)) {
      starts.push_back(stop);
    }
  }
  for (Symbol& stop : stops) {
    stop = stop == symbol ? fillers[below(fillers.size())] : stop;
  }
  const std::size_t stacks = std::clamp(starts.size(), (*count + sizes.most - 1) / sizes.most, *count / sizes.least);
  for (std::size_t stack = 0; stack < stacks; ++stack) {
    const std::size_t start = stack < starts.size() && below(4) > 0 ? starts[stack] : below(stops.size());
    lay_stack(stops, symbol, (*count + stack) / stacks, start, limits.kept);
  }
  return reel;
}

bool MoveSource::repair(Reel& reel, std::size_t number, bool only_swaps) {
  // Each try reads the whole reel.
  const std::size_t max_tries = std::min<std::size_t>(200'000, 100'000'000 / reel.symbols.size());
  std::size_t violations = limits_[number].violations(reel);
  for (std::size_t tries = 0, idle = 0; violations > 0 && tries < max_tries; ++tries, ++idle) {
    const Move move = random_move(reel, number);
    if ((only_swaps && move.kind != Kind::swap) || !is_a_change(reel, move)) {
      continue;
    }
    Reel changed = reel;
    if (idle > 1000 && idle % 2 == 0 && !only_swaps && reel.weights.empty() && !limits_[number].stacks.empty()) {
      changed = with_stacks_laid(reel, limits_[number]);
    } else {
      make_move(changed, move);
    }
    // A change that gains nothing is made only when none has gained for a long time.
    if (const std::size_t left = limits_[number].violations(changed);
        left < violations || (left == violations && idle > 2000)) {
      reel = std::move(changed);
      idle = left < violations ? 0 : idle;
      violations = left;
    }
  }
  return violations == 0;
}

void MoveSource::shuffle(Reel& reel) {
  for (std::size_t left = reel.symbols.size(); left > 1; --left) {
    std::swap(reel.symbols[left - 1], reel.symbols[below(left)]);
  }
}

}  // namespace longrun::slot::tune
