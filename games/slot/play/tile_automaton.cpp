#include "games/slot/play/tile_automaton.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "games/slot/play/line_signature.hpp"

namespace longrun::slot {
namespace {

using LettersByReel = std::vector<std::vector<Letter>>;

SymbolSet symbols_seen_on(const Mode& mode, std::size_t reel) {
  SymbolSet shown = mode.reels.symbols_on_reel(reel);
  if (const std::optional<Symbol>& mystery = mode.mystery.symbol; mystery && shown[*mystery]) {
    shown.reset(*mystery);
    std::ranges::for_each(mode.mystery.reveals.entries(), [&](const Drawn::Entry& entry) { shown.set(entry.value); });
  }
  return shown;
}

// This is roughly the cost of signing one line, or of paying it.
std::size_t work_per_line(const Mode& mode, bool paying) {
  std::size_t work = 8 + (mode.pays.rows.size() / 4);
  for (const Pattern& pattern : mode.patterns.list) {
    const auto items = static_cast<std::size_t>(
        std::ranges::count_if(pattern.match, [](const SymbolSet& item) { return item.any(); }));
    work += paying && pattern.any_order ? std::size_t{1} << items : 1;
  }
  return work;
}

TileAutomaton::Wins wins_read(const Mode& mode, std::span<const Tile> tiles, LineReading reading) {
  if (reading == LineReading::right_alone) {
    return {Combination(), is_one_run(mode, tiles) ? Combination() : best_run(mode, tiles)};
  }
  const auto [left, right] = line_wins(mode, tiles);
  return {left.combination, reading == LineReading::all || is_one_run(mode, tiles) ? right.combination : Combination()};
}

// Merges states that behave alike, from the last reel back. `renamed` gives the merged state of each final one.
void minimise(TileAutomaton& automaton, const LettersByReel& letters, std::vector<std::uint32_t> renamed) {
  for (std::size_t reel = automaton.next.size(); reel-- > 0;) {
    std::map<std::vector<std::uint32_t>, std::uint32_t> known;
    std::vector<std::uint32_t> merged;
    std::vector<std::uint32_t> names;
    for (std::size_t start = 0; start < automaton.next[reel].size(); start += automaton.letter_count) {
      std::vector<std::uint32_t> row(automaton.letter_count);
      for (const Letter letter : letters[reel]) {
        row[letter] = renamed[automaton.next[reel][start + letter]];
      }
      const auto [place, is_new] = known.try_emplace(row, static_cast<std::uint32_t>(known.size()));
      if (is_new) {
        merged.insert(merged.end(), row.begin(), row.end());
      }
      names.push_back(place->second);
    }
    automaton.next[reel] = std::move(merged);
    renamed = std::move(names);
  }
}

}  // namespace

TileLetters::TileLetters(const Mode& mode, std::size_t symbol_count) : on_reel(mode.reel_count()) {
  for (std::size_t symbol = 0; symbol < symbol_count; ++symbol) {
    tiles.push_back({.symbol = static_cast<Symbol>(symbol)});
  }
  for (const Wild& wild : mode.wilds.list) {
    std::set<std::uint32_t> values;
    for (const Drawn& multiplier : wild.multipliers) {
      std::ranges::transform(multiplier.entries(), std::inserter(values, values.end()), &Drawn::Entry::value);
    }
    tiles[wild.symbol].value = values.extract(values.begin()).value();
    std::ranges::for_each(values,
                          [&](std::uint32_t value) { tiles.push_back({.symbol = wild.symbol, .value = value}); });
  }
  for (std::size_t reel = 0; reel < on_reel.size(); ++reel) {
    const SymbolSet shown = symbols_seen_on(mode, reel);
    for (Letter letter = 0; letter < tiles.size(); ++letter) {
      const auto& [symbol, value] = tiles[letter];
      if (shown[symbol] && (value == 0 || std::ranges::count(mode.wilds.of(symbol).multipliers[reel].entries(), value,
                                                             &Drawn::Entry::value) > 0)) {
        on_reel[reel].push_back(letter);
      }
    }
  }
}

Letter TileLetters::of(const Tile& tile) const {
  return static_cast<Letter>(std::find(tiles.begin() + tile.symbol, tiles.end(), tile) - tiles.begin());
}

std::optional<TileAutomaton> make_tile_automaton(const Mode& mode, const TileLetters& letters, LineReading reading,
                                                 std::size_t max_work) {
  const LettersByReel by_reel = reading == LineReading::right_alone
                                    ? LettersByReel(letters.on_reel.rbegin(), letters.on_reel.rend())
                                    : letters.on_reel;
  TileAutomaton automaton{.letter_count = letters.tiles.size()};
  std::vector<std::vector<Tile>> examples(1);
  std::size_t work = 0;
  for (const std::vector<Letter>& shown : by_reel) {
    work += examples.size() * (automaton.letter_count / 4 + shown.size() * work_per_line(mode, false));
    if (work > max_work) {
      return std::nullopt;
    }
    std::vector<std::uint32_t>& next = automaton.next.emplace_back(examples.size() * automaton.letter_count);
    std::unordered_map<std::u32string, std::uint32_t> states;
    std::vector<std::vector<Tile>> longer_examples;
    for (std::size_t state = 0; state < examples.size(); ++state) {
      std::vector<Tile> tiles = examples[state];
      tiles.emplace_back();
      for (const Letter letter : shown) {
        tiles.back() = letters.tiles[letter];
        const auto [place, is_new] =
            states.try_emplace(line_signature(mode, tiles, reading), static_cast<std::uint32_t>(states.size()));
        if (is_new) {
          longer_examples.push_back(tiles);
        }
        next[(state * automaton.letter_count) + letter] = place->second;
      }
    }
    examples = std::move(longer_examples);
  }
  if (work + (examples.size() * work_per_line(mode, true)) > max_work) {
    return std::nullopt;
  }
  std::vector<TileAutomaton::Wins> endings;
  std::ranges::transform(examples, std::back_inserter(endings),
                         [&](const std::vector<Tile>& tiles) { return wins_read(mode, tiles, reading); });
  const std::set<TileAutomaton::Wins> distinct(endings.begin(), endings.end());
  automaton.endings = std::vector(distinct.begin(), distinct.end());
  std::vector<std::uint32_t> renamed;
  std::ranges::transform(endings, std::back_inserter(renamed), [&](const TileAutomaton::Wins& ending) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(automaton.endings, ending) - automaton.endings.begin());
  });
  minimise(automaton, by_reel, renamed);
  return automaton;
}

}  // namespace longrun::slot
