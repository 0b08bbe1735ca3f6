#include "games/slot/play/line_automaton.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "games/slot/machine/classic.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_automaton_work = 36'000'000;

// Two beginnings of a line with the same signature pay the same whatever follows, so one of them can stand for both.
using Signature = std::u16string;
using Faces = std::vector<Symbol>;

// While a run may still grow, its faces; once it has stopped, what it pays.
void sign_runs(const ClassicMode& mode, const Faces& faces, Signature& signature) {
  const auto may_grow = [&](const PayRow& run) {
    return std::ranges::all_of(faces,
                               [&](Symbol face) { return face == run.symbol || mode.stands_in(face, run.symbol); });
  };
  if (std::ranges::any_of(mode.pays(), may_grow)) {
    signature.push_back(0);
    signature.append(faces.begin(), faces.end());
    return;
  }
  const Combination run = mode.best_run(faces);
  signature.append({1, static_cast<char16_t>(run.rule), static_cast<char16_t>(run.count)});
  for (unsigned shift = 0; shift < 64; shift += 16) {
    signature.push_back(static_cast<char16_t>(run.multiplier >> shift));
  }
}

// Which items each face could fill, in no order.
void sign_any_order(const Pattern& pattern, const ClassicMode& mode, const Faces& faces, Signature& signature) {
  const std::size_t start = signature.size();
  for (const Symbol face : faces) {
    unsigned fills = mode.is_wild(face) ? 1 : 0;
    for (const SymbolSet& item : pattern.match) {
      fills = (2 * fills) + (item[face] ? 1 : 0);
    }
    signature.push_back(static_cast<char16_t>(fills));
  }
  std::sort(signature.begin() + static_cast<std::ptrdiff_t>(start), signature.end());
}

// That the pattern has failed, or else where its wilds are and which symbol its `same` reels show.
void sign_in_order(const Pattern& pattern, const ClassicMode& mode, const Faces& faces, Signature& signature) {
  constexpr char16_t failed = 0xffff;
  unsigned wilds = 0;
  char16_t shared = failed;
  for (std::size_t reel = 0; reel < faces.size(); ++reel) {
    const bool named = pattern.match[reel].any();
    const bool in_same = std::ranges::find(pattern.same, reel) != pattern.same.end();
    if (mode.is_wild(faces[reel])) {
      wilds |= named || in_same ? 1U << reel : 0;
    } else if ((named && !pattern.match[reel][faces[reel]]) || (in_same && shared != failed && shared != faces[reel])) {
      signature.push_back(failed);
      return;
    } else if (in_same) {
      shared = faces[reel];
    }
  }
  signature.append({static_cast<char16_t>(wilds), shared});
}

Signature signature_of(const ClassicMode& mode, const Faces& faces) {
  Signature signature;
  sign_runs(mode, faces, signature);
  for (const Pattern& pattern : mode.patterns()) {
    (pattern.any_order ? sign_any_order : sign_in_order)(pattern, mode, faces, signature);
  }
  return signature;
}

// This is roughly the cost of signing one line, or of paying it.
std::size_t work_per_line(const ClassicMode& mode, bool paying) {
  std::size_t work = 8 + (mode.pays().size() / 4);
  for (const Pattern& pattern : mode.patterns()) {
    const auto items = static_cast<std::size_t>(
        std::ranges::count_if(pattern.match, [](const SymbolSet& item) { return item.any(); }));
    work += paying && pattern.any_order ? std::size_t{1} << items : 1;
  }
  return work;
}

// Merges states that behave alike, from the last reel back. `renamed` gives the merged state of each final one.
void minimise(LineAutomaton& automaton, const ClassicMode& mode, std::vector<std::uint32_t> renamed) {
  for (std::size_t reel = automaton.next.size(); reel-- > 0;) {
    const std::vector<Symbol> symbols = symbols_on(mode.strips()[reel]);
    std::map<std::vector<std::uint32_t>, std::uint32_t> known;
    std::vector<std::uint32_t> merged;
    std::vector<std::uint32_t> names;
    for (std::uint32_t state = 0; state < automaton.state_count(reel); ++state) {
      std::vector<std::uint32_t> row(automaton.symbol_count);
      for (const Symbol symbol : symbols) {
        row[symbol] = renamed[automaton.step(reel, state, symbol)];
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

std::optional<LineAutomaton> make_line_automaton(const ClassicMode& mode) {
  LineAutomaton automaton{.symbol_count = mode.symbol_count()};
  std::vector<Faces> examples(1);
  std::size_t work = 0;
  for (const Strip& strip : mode.strips()) {
    const std::vector<Symbol> symbols = symbols_on(strip);
    work += examples.size() * (automaton.symbol_count / 4 + symbols.size() * work_per_line(mode, false));
    if (work > max_automaton_work) {
      return std::nullopt;
    }
    std::vector<std::uint32_t>& next = automaton.next.emplace_back(examples.size() * automaton.symbol_count);
    std::unordered_map<Signature, std::uint32_t> states;
    std::vector<Faces> longer_examples;
    for (std::size_t state = 0; state < examples.size(); ++state) {
      Faces faces = examples[state];
      faces.push_back(0);
      for (const Symbol symbol : symbols) {
        faces.back() = symbol;
        const auto [place, is_new] =
            states.try_emplace(signature_of(mode, faces), static_cast<std::uint32_t>(states.size()));
        if (is_new) {
          longer_examples.push_back(faces);
        }
        next[(state * automaton.symbol_count) + symbol] = place->second;
      }
    }
    examples = std::move(longer_examples);
  }
  if (work + (examples.size() * work_per_line(mode, true)) > max_automaton_work) {
    return std::nullopt;
  }
  std::vector<Combination> endings;
  std::ranges::transform(examples, std::back_inserter(endings),
                         [&](const Faces& faces) { return mode.line_win(faces); });
  const std::set<Combination> distinct(endings.begin(), endings.end());
  automaton.combinations.assign(distinct.begin(), distinct.end());
  std::vector<std::uint32_t> renamed;
  std::ranges::transform(endings, std::back_inserter(renamed), [&](const Combination& ending) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(automaton.combinations, ending) -
                                      automaton.combinations.begin());
  });
  minimise(automaton, mode, renamed);
  return automaton;
}

}  // namespace longrun::slot
