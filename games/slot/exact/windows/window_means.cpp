#include "games/slot/exact/windows/window_means.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "games/slot/exact/windows/awards_and_cash.hpp"

namespace longrun::slot {
namespace {

// The wins of one landing. By Minkowski's inequality, the root mean square of a sum is at most the sum of its parts'.
struct LandingWins {
  WinsByPay wins;
  std::optional<Chances<Combination>> hits;
  double root_mean_square = 0;
  bool reaches_limit = false;

  /// At most `at_once` of these wins come together.
  void add(const Chances<Combination>& counts, std::size_t at_once = 1) {
    if (hits) {
      hits->mix_in(counts, 1);
    }
    double mean_square = 0;
    for (const auto& [won, weight] : counts.weights) {
      if (won.pay > 0 && weight > 0) {
        const Fraction count = ratio(weight, counts.total);
        WinMeans& means = wins[PayKey::of(won)];
        means.count += count;
        means.credits += count * won.pay;
        mean_square += count.get_d() * std::pow(static_cast<double>(won.pay), 2);
        reaches_limit = reaches_limit || won.pay == max_round_win;
      }
    }
    root_mean_square += std::sqrt(static_cast<double>(at_once) * mean_square);
  }
};

Chances<Letter> letters_in_row(const Mode& mode, const TileLetters& letters, std::size_t reel,
                               const Chances<Symbol>& symbols) {
  Chances<Letter> chances{.total = symbols.total};
  for (const auto& [symbol, weight] : symbols.weights) {
    if (!mode.wilds.is_wild(symbol)) {
      chances.weights[symbol] = weight;
    }
  }
  for (const Wild& wild : mode.wilds.list) {
    const auto letter_of = [&](std::uint32_t value) { return letters.of({.symbol = wild.symbol, .value = value}); };
    chances.mix_in(chances_of(wild.multipliers[reel]).by(letter_of),
                   symbols.mean_of([&](Symbol symbol) { return symbol == wild.symbol; }));
  }
  return chances;
}

// Lines that see the same chances on every reel win equally often. On plain reels that is all of them.
std::map<std::vector<Chances<Letter>>, std::size_t> lines_by_chances(const Mode& mode, const TileLetters& letters,
                                                                     const ReelChances& reels) {
  std::vector<std::vector<Chances<Letter>>> by_cell(reels.size());
  for (std::size_t reel = 0; reel < reels.size(); ++reel) {
    for (std::size_t row = 0; row < mode.heights.rows(reel); ++row) {
      by_cell[reel].push_back(
          letters_in_row(mode, letters, reel, reels[reel].by([&](const ReelFace& face) { return face[row]; })));
    }
  }
  std::map<std::vector<Chances<Letter>>, std::size_t> kinds;
  for (const Line& line : mode.lines.paths) {
    std::vector<Chances<Letter>> seen;
    std::ranges::transform(by_cell, line, std::back_inserter(seen),
                           [](const auto& rows, std::uint8_t row) { return rows[row]; });
    ++kinds[seen];
  }
  return kinds;
}

Chances<Combination> line_means(const TileAutomaton& automaton, const std::vector<Chances<Letter>>& seen,
                                WorkBudget& budget) {
  Chances<Combination> wins;
  std::vector<Integer> reaching{1};
  for (std::size_t reel = 0; reel < seen.size(); ++reel) {
    // Wilds that have been sticking for many spins make the numbers long.
    const std::size_t steps =
        (steps_for_weight / 8) + (mpz_size(wins.total.get_mpz_t()) * mpz_size(seen[reel].total.get_mpz_t()) / 4);
    if (!budget.spend(steps * reaching.size() * seen[reel].weights.size())) {
      return {};
    }
    std::vector<Integer> next(reel + 1 < seen.size() ? automaton.next[reel + 1].size() / automaton.letter_count
                                                     : automaton.endings.size());
    for (std::size_t state = 0; state < reaching.size(); ++state) {
      for (const auto& [letter, weight] : seen[reel].weights) {
        Integer& target = next[automaton.next[reel][(state * automaton.letter_count) + letter]];
        mpz_addmul(target.get_mpz_t(), reaching[state].get_mpz_t(), weight.get_mpz_t());
      }
    }
    reaching = std::move(next);
    wins.total *= seen[reel].total;
  }
  for (std::size_t ending = 0; ending < reaching.size(); ++ending) {
    for (const Combination& won : automaton.endings[ending]) {
      wins.weights[won] += reaching[ending];
    }
  }
  return wins;
}

// What one reel adds to the ways of a symbol.
struct WayReel {
  WayReel(const Mode& mode, Symbol symbol, std::size_t reel, const Chances<ReelFace>& faces) {
    const SymbolSet natural = SymbolSet().set(symbol);
    SymbolSet members = natural | mode.wilds.standing_for(symbol);
    const auto mean_count = [&](const SymbolSet& symbols) {
      return faces.mean_of([&](const ReelFace& face) { return count_showing(face, symbols); });
    };
    Fraction naturals = mean_count(natural);
    std::array<double, max_symbols> worth{};
    worth[symbol] = 1;
    for (const Split& split : mode.splits.list) {
      if (split.whole == symbol) {
        members.set(split.symbol);
        naturals += mean_count(SymbolSet().set(split.symbol)) * split.times;
        worth[split.symbol] = split.times;
      }
    }
    const Chances<std::size_t> counts = faces.by([&](const ReelFace& face) { return count_showing(face, members); });
    chance = counts.mean_of([](std::size_t count) { return count > 0; });
    cells.mix_in({.weights = {{1, 1}}}, naturals);
    for (const Wild& wild : mode.wilds.list) {
      if (const Fraction count = mean_count(SymbolSet().set(wild.symbol)); wild.stands_for[symbol] && count > 0) {
        const Chances<std::uint32_t> values = chances_of(wild.multipliers[reel]);
        cells.mix_in(values, count);
        worth[wild.symbol] = std::sqrt(values.mean_square().get_d());
      }
    }
    for (const auto& [face, weight] : faces.weights) {
      const double sum = std::accumulate(face.begin(), face.end(), 0.0,
                                         [&](double so_far, Symbol shown) { return so_far + worth[shown]; });
      mean_square += mpq_class(weight, faces.total).get_d() * sum * sum;
    }
  }

  /// That the run goes on.
  Fraction chance;
  /// The mean number of cells with each multiplier.
  Chances<std::uint32_t> cells;
  /// A bound on that of their multipliers' sum. No way of combining gives more than the product does.
  double mean_square = 0;
};

void add_way_wins(const Mode& mode, std::size_t rule, const ReelChances& reels, WorkBudget& budget,
                  LandingWins& found) {
  // The mean number of ways so far, by their joined multiplier.
  Chances<std::uint64_t> ways{.weights = {{0, 1}}};
  Fraction reached = 1;
  double ways_square = 1;
  double win_square = 0;
  const auto stop_at = [&](std::size_t length, const Fraction& stops) {
    if (const Combination won = mode.pays.combination(rule, length, 1); won.pay > 0 && reached * stops > 0) {
      found.wins[PayKey::of(won)] = {
          .count = reached * stops,
          .credits = stops * won.pay * ways.mean_of([](std::uint64_t joined) { return Wilds::factor(joined); })};
      const auto multiplied = [&](std::uint64_t joined) {
        return mode.pays.combination(rule, length, Wilds::factor(joined));
      };
      if (found.hits) {
        found.hits->mix_in(ways.by(multiplied), stops);
      }
      found.reaches_limit = found.reaches_limit || ways.weights.contains(max_round_win);
      win_square += stops.get_d() * ways_square * std::pow(static_cast<double>(won.pay), 2);
    }
  };
  for (std::size_t reel = 0; reel < reels.size(); ++reel) {
    budget.spend(steps_for_weight * reels[reel].weights.size() * (2 + mode.wilds.list.size()));
    const WayReel next(mode, mode.pays.rows[rule].symbol, reel, reels[reel]);
    stop_at(reel, 1 - next.chance);
    ways = joined(ways, next.cells, budget,
                  [&](std::uint64_t so_far, std::uint32_t value) { return mode.wilds.join(so_far, value); });
    reached *= next.chance;
    ways_square *= next.mean_square;
  }
  stop_at(reels.size(), 1);
  found.root_mean_square += std::sqrt(win_square);
}

struct AnywhereCount {
  std::size_t count = 0;
  bool has_natural = false;
  std::uint64_t joined = 0;

  auto operator<=>(const AnywhereCount&) const = default;
};

// The faces are a symbol's cells and its wilds', in no order.
Chances<AnywhereCount> with_members(const Mode& mode, std::size_t reel, const ReelFace& members,
                                    const Chances<AnywhereCount>& before, WorkBudget& budget) {
  const std::size_t wilds = count_showing(members, mode.wilds.symbols);
  Chances<AnywhereCount> after = before.by([&](AnywhereCount so_far) {
    so_far.count += members.size();
    so_far.has_natural = so_far.has_natural || wilds < members.size();
    return so_far;
  });
  const std::size_t cells_a_draw = covered_face(mode, members) ? members.size() : 1;
  const auto join = [&](AnywhereCount so_far, std::uint32_t value) {
    for (std::size_t cell = 0; cell < cells_a_draw; ++cell) {
      so_far.joined = mode.wilds.join(so_far.joined, value);
    }
    return so_far;
  };
  for (std::size_t place = 0; place < members.size(); place += cells_a_draw) {
    if (mode.wilds.is_wild(members[place])) {
      after = joined(after, chances_of(mode.wilds.of(members[place]).multipliers[reel]), budget, join);
    }
  }
  return after;
}

Chances<Combination> anywhere_wins(const Mode& mode, std::size_t rule, const ReelChances& reels, WorkBudget& budget) {
  const Symbol symbol = mode.pays.rows[rule].symbol;
  if (mode.wilds.is_wild(symbol)) {
    return sum_over_reels(
               reels, budget,
               [&](std::size_t, const ReelFace& face) { return count_showing(face, SymbolSet().set(symbol)); })
        .by([&](std::size_t count) { return count > 0 ? mode.pays.combination(rule, count, 1) : Combination(); });
  }
  const auto members_of = [&](ReelFace face) {
    std::erase_if(face, [&](Symbol shown) { return shown != symbol && !mode.wilds.stands_in(shown, symbol); });
    std::ranges::sort(face);
    return face;
  };
  Chances<AnywhereCount> counts{.weights = {{{}, 1}}};
  for (std::size_t reel = 0; reel < reels.size(); ++reel) {
    Chances<AnywhereCount> next;
    for (const auto& [members, weight] : reels[reel].by(members_of).weights) {
      if (budget.spend(3 * steps_for_weight * (counts.weights.size() + next.weights.size()))) {
        next.mix_in(with_members(mode, reel, members, counts, budget), ratio(weight, reels[reel].total));
      }
    }
    counts = std::move(next);
  }
  return counts.by([&](const AnywhereCount& all) {
    return all.has_natural ? mode.pays.combination(rule, all.count, Wilds::factor(all.joined)) : Combination();
  });
}

void add_collector_wins(const Cash& cash, const ReelChances& reels, WorkBudget& budget, LandingWins& found) {
  // The two counts share one number, so that adding two of those adds both.
  constexpr std::size_t one_collector = max_cells + 1;
  const auto count = [&](std::size_t, const ReelFace& face) {
    return (count_showing(face, cash.collectors) * one_collector) + count_showing(face, cash.symbols);
  };
  const CollectorMeans means = collector_means(cash, sum_over_reels(reels, budget, count).by([](std::size_t both) {
    return Collection::of(both / one_collector, both % one_collector);
  }));
  mix_wins(found.wins, means.wins, 1);
  found.root_mean_square += std::sqrt(means.mean_square);
}

void add_scatter_wins(const Mode& mode, const ReelChances& reels, WorkBudget& budget, LandingWins& found) {
  if (mode.cash.collectors.any()) {
    add_collector_wins(mode.cash, reels, budget, found);
  }
  for (std::size_t rule = 0; rule < mode.scatters.list.size(); ++rule) {
    const auto count = [&](std::size_t, const ReelFace& face) {
      return count_showing(face, mode.scatters.list[rule].symbols);
    };
    found.add(sum_over_reels(reels, budget, count).by([&](std::size_t scatters) {
      return mode.scatters.combination(rule, scatters);
    }));
  }
}

Chances<Combination> expanding_symbol_wins(const Mode& mode, Symbol symbol, const ReelChances& reels,
                                           WorkBudget& budget) {
  const auto shows = [&](std::size_t, const ReelFace& face) { return std::ranges::count(face, symbol) > 0 ? 1U : 0U; };
  return sum_over_reels(reels, budget, shows).by([&](std::size_t count) {
    return ExpandingSymbol::combination(mode, symbol, count);
  });
}

// The awards of a trigger that is not on lines, of which those with a count of 0 are none.
Chances<AwardSize> counted_awards(const Machine& machine, const Mode& mode, const Trigger& trigger,
                                  const ReelChances& reels, WorkBudget& budget) {
  const Hold* hold = machine.features[trigger.feature].hold();
  const bool needs_reels = hold != nullptr && hold->differs_by_reel();
  const SymbolSet cash = hold != nullptr ? trigger.symbols & mode.cash.symbols : SymbolSet();
  // Until the end, `count` is what the trigger counts.
  Chances<AwardSize> sum{.weights = {{{.feature = trigger.feature}, 1}}};
  for (const std::size_t reel : trigger.reels) {
    budget.spend(steps_for_weight * reels[reel].weights.size());
    const auto shown = reels[reel].by([&](const ReelFace& face) {
      return std::pair(static_cast<std::uint8_t>(count_showing(face, trigger.symbols)), count_showing(face, cash));
    });
    sum = joined(sum, shown, budget, [&](AwardSize so_far, const auto& counts) {
      const auto [cells, cash_cells] = counts;
      so_far.count += trigger.count == Trigger::Count::cells ? cells : std::min<std::uint8_t>(cells, 1);
      so_far.cells += cells;
      so_far.by_reel[reel] = needs_reels ? cells : std::uint8_t{0};
      so_far.cash_cells += cash_cells;
      return so_far;
    });
  }
  return sum.by([&](AwardSize award) {
    award.count = static_cast<std::uint32_t>(trigger.awards[award.count]);
    return award;
  });
}

// The same for a trigger on lines, as the mean number of each.
Chances<AwardSize> line_awards(const Trigger& trigger, const Mode& mode, const ReelChances& reels) {
  std::vector<std::vector<Fraction>> shows(reels.size());
  for (const std::size_t reel : trigger.reels) {
    for (std::size_t row = 0; row < mode.heights.rows(reel); ++row) {
      shows[reel].push_back(reels[reel].mean_of([&](const ReelFace& face) { return trigger.symbols.test(face[row]); }));
    }
  }
  std::vector<Fraction> at_least(trigger.reels.size() + 2);
  for (const Line& line : mode.lines.paths) {
    Fraction chance = 1;
    at_least.front() += chance;
    for (std::size_t place = 0; place < trigger.reels.size(); ++place) {
      at_least[place + 1] += chance *= shows[trigger.reels[place]][line[trigger.reels[place]]];
    }
  }
  Chances<AwardSize> counts;
  for (std::size_t run = 0; run <= trigger.reels.size(); ++run) {
    counts.mix_in({.weights = {{award_for_run(trigger, mode, run), 1}}}, at_least[run] - at_least[run + 1]);
  }
  return counts;
}

}  // namespace

WindowMeans::WindowMeans(const Mode& mode, std::size_t symbol_count, bool counts_hits)
    : mode_(mode), letters_(mode, symbol_count), counts_hits_(counts_hits) {
  if (mode.lines.in_use()) {
    from_left_ = make_tile_automaton(mode, letters_, LineReading::left_and_whole);
  }
  if (from_left_ && mode.lines.both_directions) {
    from_right_ = make_tile_automaton(mode, letters_, LineReading::right_alone);
  }
}

Chances<Combination> WindowMeans::on_lines(const ReelChances& reels, WorkBudget& budget) const {
  Chances<Combination> wins;
  if (!from_left_) {
    return wins;
  }
  for (const auto& [seen, lines] : lines_by_chances(mode_, letters_, reels)) {
    wins.mix_in(line_means(*from_left_, seen, budget), lines);
    if (from_right_) {
      wins.mix_in(line_means(*from_right_, {seen.rbegin(), seen.rend()}, budget), lines);
    }
  }
  return wins;
}

std::optional<WindowWins> WindowMeans::wins(std::span<const Landing> landings, WorkBudget& budget) const {
  if (mode_.lines.in_use() && !(mode_.lines.both_directions ? from_right_ : from_left_)) {
    return std::nullopt;
  }
  WindowWins all;
  for (const Landing& landing : landings) {
    const ReelChances reels = paying_reels(mode_, landing.reels);
    LandingWins found;
    if (counts_hits_ && landings.size() == 1) {
      found.hits.emplace();
    }
    found.add(on_lines(reels, budget), mode_.lines.paths.size() * (from_right_ ? 2 : 1));
    for (std::size_t rule = 0; rule < mode_.pays.rows.size(); ++rule) {
      if (mode_.ways.in_use()) {
        add_way_wins(mode_, rule, reels, budget, found);
      } else if (mode_.anywhere.in_use()) {
        found.add(anywhere_wins(mode_, rule, reels, budget));
      }
    }
    if (const std::optional<Drawn>& symbol = mode_.expanding_symbol.choice) {
      found.add(expanding_symbol_wins(mode_, static_cast<Symbol>(symbol->largest()), reels, budget));
    }
    add_scatter_wins(mode_, landing.reels, budget, found);
    if (found.reaches_limit || budget.is_spent()) {
      return std::nullopt;
    }
    mix_wins(all.wins, found.wins, landing.chance);
    all.hits = std::move(found.hits).value_or(Chances<Combination>());
    all.mean_square_bound += landing.chance.get_d() * std::pow(found.root_mean_square, 2);
  }
  return budget.is_spent() ? std::nullopt : std::optional(all);
}

std::map<AwardSize, Fraction> mean_awards(const Machine& machine, const Mode& mode, std::span<const Landing> landings,
                                          WorkBudget& budget) {
  const std::size_t cash_table = cash_table_of(machine, mode);
  std::map<AwardSize, Fraction> means;
  for (const Landing& landing : landings) {
    for (auto trigger = mode.triggers.list.begin(); trigger != mode.triggers.list.end() && !budget.is_spent();
         ++trigger) {
      const Chances<AwardSize> awards = trigger->count == Trigger::Count::lines
                                            ? line_awards(*trigger, mode, landing.reels)
                                            : counted_awards(machine, mode, *trigger, landing.reels, budget);
      for (const auto& [award, weight] : awards.weights) {
        if (award.count > 0 && weight > 0) {
          AwardSize whole = award;
          whole.cash_table = cash_table;
          means[sized_for(machine, whole)] += landing.chance * ratio(weight, awards.total);
        }
      }
    }
  }
  return means;
}

WinsByPay scatter_wins(const Mode& mode, std::span<const Landing> landings, WorkBudget& budget) {
  WinsByPay wins;
  for (const Landing& landing : landings) {
    LandingWins found;
    add_scatter_wins(mode, landing.reels, budget, found);
    mix_wins(wins, found.wins, landing.chance);
  }
  return wins;
}

}  // namespace longrun::slot
