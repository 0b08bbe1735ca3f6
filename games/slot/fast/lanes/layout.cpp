#include "games/slot/fast/lanes/layout.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <type_traits>
#include <variant>

namespace longrun::slot::lanes {
namespace {

template <class Part, class... Known>
constexpr bool is_among = (std::is_same_v<Part, Known> || ...);

// Batches play these mechanics themselves. Any other needs only to say when it can act.
template <class Part>
constexpr bool is_played_in_batches =
    is_among<Part, Reels, IndependentCells, RefillStrips, TopRow, Heights, Paytable, Mystery, Ways, PayAnywhere,
             Clusters, Lines, Scatters, ExpandingSymbol, MultiplierSymbol, Wilds, Cash, StickyWilds, ExpandingWilds,
             SpinMultiplier, Tumble, CellMultipliers, Triggers, SplitSymbols, Meter>;

bool is_known_modifier(const Modifier& modifier) {
  return std::visit([]<class Kind>(const Kind& /*kind*/) { return KnownModifier<Kind>; }, modifier.kind);
}

bool has_multiplier(const Wild& wild, std::uint32_t multiplier) {
  return std::ranges::count(wild.multipliers, Drawn(multiplier)) == std::ssize(wild.multipliers);
}

// Returns the multiplier that all the wilds have, if lines can apply it, and otherwise 1.
std::uint32_t multiplier_on_lines(const Mode& mode) {
  const std::uint32_t shared = mode.wilds.shared_multiplier;
  return mode.lines.in_use() && mode.wilds.combine == Wilds::Combine::largest && shared > 0 && shared <= UINT8_MAX
             ? shared
             : 1;
}

// A wild's own row is cued, so its pays do not count.
std::vector<Credits> pays_of_runs(const Mode& mode) {
  std::vector<Credits> pays;
  for (const PayRow& row : mode.pays.rows) {
    std::ranges::copy_if(row.by_count, std::back_inserter(pays),
                         [&](Credits pay) { return pay > 0 && !mode.wilds.is_wild(row.symbol); });
  }
  return pays;
}

std::uint32_t unit_of_runs(const Mode& mode) {
  constexpr Credits largest_unit = 1'000'000;
  const std::vector<Credits> pays = pays_of_runs(mode);
  return static_cast<std::uint32_t>(
      std::accumulate(pays.begin(), pays.end(), largest_unit, std::gcd<Credits, Credits>));
}

// With a much finer unit than the least pay, common wins would not fit in 16 bits.
bool has_coarse_pays(const Mode& mode, std::uint32_t unit) {
  constexpr Credits max_units_in_least_pay = 250;
  const std::vector<Credits> pays = pays_of_runs(mode);
  return pays.empty() || std::ranges::min(pays) / unit <= max_units_in_least_pay;
}

bool draws_multiplier(const Wild& wild) { return !std::ranges::all_of(wild.multipliers, &Drawn::is_fixed); }

}  // namespace

std::size_t least_count(const ByCount& values) {
  return static_cast<std::size_t>(std::ranges::find_if(values, [](auto value) { return value > 0; }) - values.begin());
}

std::optional<Sighting> sighting_of(const Scatter& scatter) {
  const std::size_t least = least_count(scatter.pays);
  return least < scatter.pays.size() ? std::optional(Sighting{.symbols = scatter.symbols, .least = least})
                                     : std::nullopt;
}

Sighting sighting_of(const Trigger& trigger) {
  Sighting sighting{.symbols = trigger.symbols,
                    .least = least_count(trigger.awards),
                    .reels = 0,
                    .counts_reels = trigger.count != Trigger::Count::cells};
  // A run on a line starts on the first of the trigger's reels.
  const std::size_t reels = trigger.count == Trigger::Count::lines ? sighting.least : max_reels;
  for (const std::size_t reel : std::span(trigger.reels).first(std::min(reels, trigger.reels.size()))) {
    sighting.reels |= 1U << reel;
  }
  return sighting;
}

Layout::Layout(const Mode& played, bool has_vectors)
    : mode(played),
      reels(played.reel_count()),
      spin_multiplier(played.multiplier.value.is_fixed() ? played.multiplier.value.largest() : 1),
      wild_multiplier(multiplier_on_lines(played)),
      run_unit(unit_of_runs(played)),
      modifies(played.modifiers.in_use() && std::ranges::all_of(played.modifiers.list, is_known_modifier)),
      multiplies_cells(played.cell_multipliers.in_use()) {
  const ReelSymbols by_reel = mode.symbols_shown();
  for (std::size_t reel = 0; reel < reels; ++reel) {
    rows = std::max(rows, mode.heights.rows(reel));
    const SymbolSet& symbols = shown.emplace_back(by_reel[reel]);
    while ((symbols >> symbol_count).any()) {
      ++symbol_count;
    }
  }
  is_full = mode.heights.are_uniform();
  for (const PayRow& row : mode.pays.rows) {
    const bool is_run_of_wilds = mode.lines.in_use() && mode.wilds.is_wild(row.symbol);
    counting_.push_back(is_run_of_wilds ? mode.wilds.symbols : mode.wilds.standing_for(row.symbol).set(row.symbol));
    for (const Split& split : mode.splits.list) {
      counting_.back()[split.symbol] = counting_.back()[split.symbol] || split.whole == row.symbol;
    }
  }

  add_cues_of_other_mechanics();
  add_cues_of_counts();
  choose_carried_values();
  take_in_wilds(has_vectors);
  for (std::size_t side = 0; mode.lines.in_use() && side < (mode.lines.both_directions ? 2U : 1U); ++side) {
    add_line_sieve(side == 1);
  }
  if ((mode.clusters.in_use() && std::min(reels, rows) > max_flooded_side) ||
      (multiplies_cells && mode.expanding_symbol.in_use())) {
    cues.push_back({.needs_win = true});
  }
}

void Layout::add_cues_of_other_mechanics() {
  for_each_in_use(mode, [&]<class Part>(const Part& mechanic) {
    if (!is_played_in_batches<Part> && !(std::is_same_v<Part, Modifiers> && modifies)) {
      std::ranges::move(mechanic.cues(mode), std::back_inserter(cues));
    }
  });
  // A chance that is certain takes no draw.
  std::erase_if(cues,
                [](const Cue& cue) { return cue.chance && cue.chance->is_fixed() && cue.chance->largest() == 0; });
  for (Cue& cue : cues) {
    if (cue.chance && cue.chance->is_fixed()) {
      cue.chance.reset();
    }
  }
}

// A value that nothing reads is carried all the same if its draw moves later ones.
void Layout::choose_carried_values() {
  const bool cells_change_reels = modifies || mode.top_row.in_use();
  for (const Wild& wild : mode.wilds.list) {
    carried_wilds[wild.symbol] =
        draws_multiplier(wild) || (cells_change_reels && !has_multiplier(wild, wild.multipliers.front().largest()));
  }
  const std::optional<Symbol>& multiplier = mode.multiplier_symbol.symbol;
  const bool multipliers_draw = multiplier && !mode.multiplier_symbol.values.is_fixed();
  const bool others_draw =
      std::ranges::any_of(mode.wilds.list, draws_multiplier) || mode.independent.in_use() || mode.refills.in_use();
  const bool cash_draws = mode.cash.in_use() && !mode.cash.choice.is_fixed();
  const bool draws_follow = modifies || (mode.tumble.in_use() && (others_draw || multipliers_draw));
  carries_cash = mode.cash.collectors.any() || (cash_draws && draws_follow);
  if (mode.cash.collectors.any() && mode.cash.amounts.size() > max_carried) {
    cues.push_back({.sightings = {{.symbols = mode.cash.collectors}, {.symbols = mode.cash.symbols}}});
  }

  // Multiplier symbols need carry nothing if they alone draw, and the last window has all that have landed. But one may
  // be covered, or go with a win: its own, an expanded wild's or another mechanic's.
  const auto counts_it = [&](const SymbolSet& counting) { return counting[*multiplier]; };
  const bool goes_with_others =
      mode.tumble.in_use() && (mode.expanding_wilds.in_use() || std::ranges::any_of(cues, &Cue::is_on_one_line));
  carries_multipliers = multipliers_draw && (others_draw || carries_cash || modifies || mode.sticky_wilds.in_use() ||
                                             goes_with_others || std::ranges::any_of(counting_, counts_it));
  if (carries_multipliers && mode.multiplier_symbol.values.entries().size() > max_carried) {
    cues.push_back({.sightings = {{.symbols = SymbolSet().set(*multiplier)}}});
  }
}

void Layout::take_in_wilds(bool has_vectors) {
  // Where a longer run pays less, a run on a line may stop short at a wild.
  const auto rises = [&](const PayRow& row) {
    return std::ranges::is_sorted(std::span(row.by_count).first(reels + 1));
  };
  const bool stops_short = mode.wilds.in_use() && !std::ranges::all_of(mode.pays.rows, rises);
  for (const Wild& wild : mode.wilds.list) {
    has_varied_wilds = has_varied_wilds || !has_multiplier(wild, wild_multiplier);
    const std::uint32_t largest = std::ranges::max(wild.multipliers, {}, &Drawn::largest).largest();
    clips_wilds = clips_wilds || (carried_wilds[wild.symbol] && largest > max_carried);
  }
  pays_runs =
      has_vectors && mode.lines.in_use() && !stops_short && !multiplies_cells && has_coarse_pays(mode, run_unit);
  for (std::size_t rule = 0; pays_runs && rule < mode.pays.rows.size(); ++rule) {
    if (mode.wilds.is_wild(mode.pays.rows[rule].symbol)) {
      cues.push_back({.sightings = {shortest_run(rule, false)}, .is_on_one_line = true, .needs_win = true});
      if (mode.lines.both_directions) {
        cues.push_back({.sightings = {shortest_run(rule, true)}, .is_on_one_line = true, .needs_win = true});
      }
    }
  }
}

void Layout::add_cues_of_counts() {
  for (const Scatter& scatter : mode.scatters.list) {
    if (const std::optional<Sighting> sighting = sighting_of(scatter); sighting && !judges_counts()) {
      cues.push_back({.sightings = {*sighting}});
    }
  }
  for (const Trigger& trigger : mode.triggers.list) {
    if (!judges(trigger)) {
      cues.push_back({.sightings = {sighting_of(trigger)}});
    }
  }
}

ByteTable Layout::table(const std::function<unsigned(Symbol)>& byte_of) const {
  ByteTable made{.size = symbol_count};
  for (std::size_t symbol = 0; symbol < symbol_count; ++symbol) {
    made.bytes[symbol] = static_cast<std::uint8_t>(byte_of(static_cast<Symbol>(symbol)));
  }
  return made;
}

ByteTable Layout::showing(const SymbolSet& symbols) const {
  return table([&](Symbol symbol) { return symbols[symbol]; });
}

std::uint8_t Layout::rule_bits(std::size_t group, const std::function<bool(std::size_t)>& holds) const {
  unsigned bits = 0;
  for (std::size_t rule = group * group_rules; rule < std::min((group + 1) * group_rules, counting_.size()); ++rule) {
    bits |= holds(rule) ? 1U << (rule % group_rules) : 0;
  }
  return static_cast<std::uint8_t>(bits);
}

ByteTable Layout::members(std::size_t group) const {
  return table(
      [&](Symbol symbol) { return rule_bits(group, [&](std::size_t rule) { return counting_[rule][symbol]; }); });
}

Sighting Layout::shortest_run(std::size_t rule, bool from_right) const {
  const std::size_t least = std::min(least_count(mode.pays.rows[rule].by_count), reels);
  return {.symbols = counting_[rule],
          .least = least,
          .reels = ((1U << least) - 1) << (from_right ? reels - least : 0),
          .counts_reels = true};
}

ByteTable Layout::fixed_multipliers(std::size_t reel) const {
  return table([&](Symbol symbol) {
    const std::uint32_t multiplier = mode.wilds.is_wild(symbol) ? mode.wilds.of(symbol).multipliers[reel].largest() : 1;
    return carried_wilds[symbol] ? 0 : std::min<unsigned>(multiplier, UINT8_MAX);
  });
}

void Layout::add_line_sieve(bool from_right) {
  LineSieve& sieve = line_sieves.emplace_back();
  sieve.open_runs.resize(groups() > 1 ? 2 : 1);
  for (std::size_t place = 0; place < start_cells; ++place) {
    const std::size_t read = std::min(place, reels - 1);
    sieve.reels[place] = from_right ? reels - 1 - read : read;
    for (std::size_t rule = 0; rule < counting_.size(); ++rule) {
      ByteTable& bits = sieve.open_runs[rule / group_rules % 2][place];
      const bool is_paid = place >= least_count(mode.pays.rows[rule].by_count);
      bits.size = symbol_count;
      for (std::size_t symbol = 0; symbol < symbol_count; ++symbol) {
        bits.bytes[symbol] |=
            static_cast<std::uint8_t>(is_paid || counting_[rule][symbol] ? 1U << (rule % group_rules) : 0);
      }
    }
  }
  for (const Line& path : mode.lines.paths) {
    const std::array start{path[sieve.reels[0]], path[sieve.reels[1]], path[sieve.reels[2]]};
    if (std::ranges::find(sieve.starts, start) == sieve.starts.end()) {
      sieve.starts.push_back(start);
    }
  }
}

}  // namespace longrun::slot::lanes
