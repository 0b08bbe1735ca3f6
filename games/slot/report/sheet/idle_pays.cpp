#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "engine/support/text.hpp"
#include "games/slot/exact/common/exact_means.hpp"
#include "games/slot/report/sheet/par_sheet.hpp"

namespace longrun::slot {
namespace {

/// Upper bounds on what a kind of spin can show, from its strips alone.
class LargestCounts {
 public:
  /// The mode must outlive it, and have no script.
  explicit LargestCounts(const Mode& mode) : mode_(mode) {}

  /// The longest run, or the largest count, for which this symbol can be paid.
  [[nodiscard]] std::size_t of_win(Symbol symbol) const {
    const SymbolSet natural = SymbolSet().set(symbol);
    const bool is_run_of_wilds = mode_.lines.in_use() && mode_.wilds.is_wild(symbol);
    const SymbolSet members = is_run_of_wilds ? mode_.wilds.symbols : natural | mode_.wilds.standing_for(symbol);
    if (mode_.anywhere.in_use() || mode_.clusters.in_use()) {
      return in_window(natural) > 0 ? in_window(members) : 0;
    }
    std::size_t longest = longest_run(symbol, members, false);
    if (mode_.lines.both_directions) {
      longest = std::max(longest, longest_run(symbol, members, true));
    }
    // An expanding symbol pays by the reels that show it, next to each other or not.
    std::size_t reels = 0;
    for (std::size_t reel = 0; mode_.expanding_symbol.in_use() && reel < mode_.reel_count(); ++reel) {
      reels += can_show(reel, natural) ? 1U : 0U;
    }
    return std::max(longest, reels);
  }

  /// The most cells that can show these symbols at once.
  [[nodiscard]] std::size_t in_window(const SymbolSet& symbols) const {
    std::size_t cells = 0;
    for (std::size_t reel = 0; reel < mode_.reel_count(); ++reel) {
      cells += on_reel(reel, symbols);
    }
    return cells;
  }

 private:
  // A mystery symbol never shows as itself.
  [[nodiscard]] SymbolSet landing_as(SymbolSet symbols) const {
    if (const std::optional<Symbol>& mystery = mode_.mystery.symbol) {
      symbols.set(*mystery,
                  std::ranges::any_of(mode_.mystery.reveals.entries(),
                                      [&](const Drawn::Entry& revealed) -> bool { return symbols[revealed.value]; }));
    }
    return symbols;
  }

  [[nodiscard]] bool can_show(std::size_t reel, const SymbolSet& symbols) const {
    return (shown_[reel] & landing_as(symbols)).any();
  }

  [[nodiscard]] std::size_t on_reel(std::size_t reel, const SymbolSet& symbols) const {
    const std::size_t rows = mode_.heights.rows(reel);
    // Where a window is not a piece of its strips, it can gather any symbols. Wilds that stick or expand can fill a
    // reel.
    const bool gathers =
        mode_.tumble.in_use() || mode_.independent.in_use() || mode_.top_row.in_use() || mode_.modifiers.in_use();
    if (can_show(reel, gathers ? symbols : symbols & (mode_.sticky_wilds.symbols | mode_.expanding_wilds.symbols))) {
      return rows;
    }
    const SymbolSet landing = landing_as(symbols);
    std::size_t most = 0;
    for (const std::vector<Strip>& strips : mode_.reels.sets) {
      std::size_t showing = 0;
      for (std::size_t stop = 0; stop < strips[reel].size() + rows; ++stop) {
        showing += landing[strips[reel].at(stop)] ? 1U : 0U;
        showing -= stop >= rows && landing[strips[reel].at(stop - rows)] ? 1U : 0U;
        most = std::max(most, showing);
      }
    }
    return most;
  }

  [[nodiscard]] std::size_t longest_run(Symbol symbol, const SymbolSet& members, bool from_right) const {
    std::size_t length = 0;
    bool has_natural = false;
    for (; length < mode_.reel_count(); ++length) {
      const std::size_t reel = from_right ? mode_.reel_count() - 1 - length : length;
      if (!can_show(reel, members)) {
        break;
      }
      has_natural = has_natural || can_show(reel, SymbolSet().set(symbol));
    }
    return has_natural ? length : 0;
  }

  const Mode& mode_;
  ReelSymbols shown_ = mode_.symbols_shown();
};

constexpr std::string_view never_wins = "can never win: the reels cannot show it, or another win always beats it";

// An entry of a paytable covers the counts up to the next. These are the first and last count of each that pays.
std::vector<std::pair<std::size_t, std::size_t>> paying_ranges(std::span<const std::uint64_t> pays) {
  std::vector<std::pair<std::size_t, std::size_t>> ranges;
  for (std::size_t first = 0, last = 0; first < pays.size(); first = ++last) {
    while (last + 1 < pays.size() && pays[last + 1] == pays[first]) {
      ++last;
    }
    if (pays[first] > 0) {
      ranges.emplace_back(first, last);
    }
  }
  return ranges;
}

class IdlePays {
 public:
  IdlePays(const SlotGame& game, const BetFigures& figures)
      : machine_(game.machine()), wording_(machine_.words()), shown_(symbols_shown(machine_)) {
    std::map<std::pair<std::optional<std::size_t>, std::size_t>, Hits> hits;
    for (const auto& [key, won] : figures.uncapped.combinations) {
      if (!is_zero(won.wins)) {
        hits[{key.feature, key.level}].push_back(key);
      }
    }
    for (const Bet& bet : machine_.bets) {
      if (!bet.bought) {
        add(bet.paid_spin, &bet == &machine_.bets.front() ? "" : "the bet " + in_quotes(bet.name),
            &bet == &game.bet() ? hits[{std::nullopt, 0}] : Hits());
      }
    }
    for (std::size_t place = 0; place < machine_.features.size(); ++place) {
      // Another bet may award more spins, in which more wilds stick.
      const Feature& feature = machine_.features[place];
      for (std::size_t level = 0; feature.mode() != nullptr && level < feature.modes().size(); ++level) {
        const Mode& mode = *feature.mode(level);
        add(mode, "the feature " + in_quotes(feature.name),
            mode.sticky_wilds.in_use() ? Hits() : hits[{place, feature.first_paying_as(level)}]);
      }
    }
  }

  [[nodiscard]] std::vector<std::string> warnings() const {
    std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> idle_counts;
    std::vector<std::string> all;
    for (const auto& [key, entry] : entries_) {
      const auto& [kind, name, count, pay] = key;
      if (!entry.can_win && kind == Combination::Kind::pattern) {
        all.push_back(fmt::format("the pattern {} {}", in_quotes(name), never_wins));
      } else if (!entry.can_win) {
        idle_counts[{entry.owner, name}].push_back(count);
      }
    }
    for (const auto& [row, counts] : idle_counts) {
      all.push_back(fmt::format("{}the pay for {} of {} {}", row.first.empty() ? "" : "in " + row.first + ", ",
                                fmt::join(counts, " or "), in_quotes(row.second), never_wins));
    }
    all.insert(all.end(), idle_spins_.begin(), idle_spins_.end());
    return all;
  }

 private:
  // All the combinations that a spin can win. It is empty if they are not known.
  using Hits = std::vector<CombinationKey>;

  // A pay that several spins share is idle only if it is idle in them all.
  struct Entry {
    std::string owner;
    bool can_win = false;
  };

  static bool has_hit(const Hits& hits, Combination::Kind kind, std::size_t rule, std::size_t first, std::size_t last) {
    return std::ranges::any_of(hits, [&](const CombinationKey& hit) {
      const bool is_expanded_run = kind == Combination::Kind::run && hit.kind == Combination::Kind::expanding_symbol;
      return (hit.kind == kind || is_expanded_run) && hit.rule == rule && hit.count >= first && hit.count <= last;
    });
  }

  void add(const Mode& mode, const std::string& owner, const Hits& hits) {
    bool has_win = mode.patterns.in_use() || mode.triggers.in_use() || mode.cash.collectors.any() ||
                   mode.meter.in_use() || mode.carried_meter.in_use();
    const auto note = [&](Combination::Kind kind, const std::string& name, std::size_t count, Credits pay,
                          bool can_win) {
      entries_.try_emplace({kind, name, count, pay}, Entry{.owner = owner}).first->second.can_win |= can_win;
      has_win = has_win || can_win;
    };
    const auto add_row = [&](Combination::Kind kind, std::size_t rule, const SymbolSet& symbols, const ByCount& pays,
                             std::size_t largest) {
      // The reader has already warned of a symbol that is on no reel.
      if ((symbols & shown_).none()) {
        return;
      }
      for (const auto& [first, last] : paying_ranges(pays)) {
        note(kind, wording_.any_of(symbols), first, pays[first],
             hits.empty() ? first <= largest : has_hit(hits, kind, rule, first, last));
      }
    };
    const LargestCounts largest(mode);
    for (std::size_t rule = 0; rule < mode.pays.rows.size(); ++rule) {
      const PayRow& row = mode.pays.rows[rule];
      add_row(Combination::Kind::run, rule, SymbolSet().set(row.symbol), row.by_count, largest.of_win(row.symbol));
    }
    for (std::size_t rule = 0; rule < mode.scatters.list.size(); ++rule) {
      const Scatter& scatter = mode.scatters.list[rule];
      add_row(Combination::Kind::scatter, rule, scatter.symbols, scatter.pays, largest.in_window(scatter.symbols));
    }
    for (std::size_t rule = 0; rule < mode.patterns.list.size(); ++rule) {
      const Pattern& pattern = mode.patterns.list[rule];
      note(Combination::Kind::pattern, pattern.name, 0, pattern.pay,
           hits.empty() || has_hit(hits, Combination::Kind::pattern, rule, 0, SIZE_MAX));
    }
    if (!has_win && !owner.empty()) {
      idle_spins_.push_back(
          fmt::format("the spins of {} can never win; give them pays that their reels can show", owner));
    }
  }

  const Machine& machine_;
  MachineWords wording_;
  SymbolSet shown_;
  // The key is the kind, the name, the least count and the pay.
  std::map<std::tuple<Combination::Kind, std::string, std::size_t, Credits>, Entry> entries_;
  std::vector<std::string> idle_spins_;
};

}  // namespace

std::vector<std::string> idle_pay_warnings(const SlotGame& game, const BetFigures& figures) {
  // A script may put any symbol anywhere.
  return has_script(game.machine()) ? std::vector<std::string>() : IdlePays(game, figures).warnings();
}

}  // namespace longrun::slot
