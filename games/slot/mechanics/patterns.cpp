#include "games/slot/mechanics/patterns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "engine/support/text.hpp"
#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_patterns = 1000;

Pattern read_pattern(const FileValue& table, std::size_t reel_count, SlotFile& file) {
  allow_in_table(table, {"name", "match", "pay", "any_order", "same"});
  const FileValue& match = table.require("match", R"(["A", "A", "*"])");
  if (const std::size_t count = match.list(0, SIZE_MAX).size(); count != reel_count) {
    match.fail(fmt::format(R"(this has {}, but the game has {}; give each reel a symbol, a group or "*")",
                           counted(count, "item"), counted(reel_count, "reel")));
  }
  Pattern pattern{.any_order = read_switch(table, "any_order"),
                  .pay = file.amounts.credits(table.require("pay", "10"))};
  for (const FileValue& item : match.list(reel_count, reel_count)) {
    pattern.match.push_back(symbol_name(item) == "*" ? SymbolSet() : file.symbols.symbol_or_group(item));
    pattern.name += (pattern.name.empty() ? "" : " ") + symbol_name(item);
  }
  if (const FileValue* same = table.find("same")) {
    if (pattern.any_order) {
      same->fail("a pattern in any order has no fixed reels; keep either 'same' or 'any_order'");
    }
    pattern.same = read_reel_numbers(*same, reel_count, 2);
    pattern.name += ", same on reels";
    std::ranges::for_each(pattern.same, [&](std::size_t reel) { pattern.name += fmt::format(" {}", reel + 1); });
  }
  pattern.name += pattern.any_order ? " in any order" : "";
  if (const FileValue* name = table.find("name"); name != nullptr && !trimmed(name->text()).empty()) {
    pattern.name = name->text();
  }
  return pattern;
}

// Each item needs a reel that shows one of its symbols or a wild. The `same` reels need `shared` or a wild.
Cue cue_of(const Pattern& pattern, const SymbolSet& shared, const SymbolSet& wilds) {
  Cue cue{.is_on_one_line = true};
  for (std::size_t reel = 0; reel < pattern.match.size(); ++reel) {
    const SymbolSet& item = std::ranges::count(pattern.same, reel) > 0 ? shared : pattern.match[reel];
    const auto alike = static_cast<std::size_t>(std::ranges::count(pattern.match, item));
    if (item.any()) {
      cue.sightings.push_back(pattern.any_order
                                  ? Sighting{.symbols = item | wilds, .least = alike, .counts_reels = true}
                                  : Sighting{.symbols = item | wilds, .reels = 1U << reel});
    }
  }
  return cue;
}

// The symbols of which the `same` reels may all show one. The result is empty if there are no such reels.
SymbolSet shareable(const Pattern& pattern, const Mode& mode) {
  SymbolSet shown;
  for (const std::size_t reel : pattern.same) {
    shown |= mode.symbols_shown()[reel];
  }
  for (const std::size_t reel : pattern.same) {
    shown &= pattern.match[reel].any() ? pattern.match[reel] | mode.wilds.symbols : shown;
  }
  return shown;
}

// A pattern may not take the name of an outcome that is not one.
std::set<std::string> names_of_runs(const SymbolNames& names, const Mode& mode) {
  std::set<std::string> taken{"No win"};
  for (const std::string& symbol : names.list()) {
    for (std::size_t count = 1; mode.pays.in_use() && count <= mode.reel_count(); ++count) {
      taken.insert(fmt::format("{} of {}", count, symbol));
    }
  }
  return taken;
}

void add_to_sieve(const Pattern& pattern, FoldedSet bit, Patterns& patterns) {
  SymbolSet named;
  std::ranges::for_each(pattern.match, [&](const SymbolSet& item) { named |= item; });
  const bool has_free_reel = std::ranges::count(pattern.match, SymbolSet()) > 0;
  patterns.allowing.resize(pattern.match.size());
  for (std::size_t reel = 0; reel < pattern.match.size(); ++reel) {
    const bool is_free = pattern.any_order ? has_free_reel : pattern.match[reel].none();
    const SymbolSet wanted = pattern.any_order ? named : pattern.match[reel];
    for (const std::size_t symbol : members_of(is_free ? ~SymbolSet() : wanted)) {
      patterns.allowing[reel][symbol] |= bit;
    }
  }
  patterns.naming.resize(max_symbols);
  for (const std::size_t symbol : members_of(pattern.same.empty() ? named : ~SymbolSet())) {
    patterns.naming[symbol] |= bit;
  }
}

// "reel 2", "reels 1 and 3" or "all 3 reels".
std::string reels_in_words(const std::vector<std::size_t>& reels, std::size_t reel_count) {
  if (reels.size() == reel_count && reel_count > 2) {
    return fmt::format("all {} reels", reel_count);
  }
  std::string words = fmt::format("{} {}", reels.size() == 1 ? "reel" : "reels", reels.front() + 1);
  for (std::size_t place = 1; place < reels.size(); ++place) {
    words += fmt::format("{} {}", place + 1 < reels.size() ? "," : " and", reels[place] + 1);
  }
  return words;
}

// If the `same` reels agree on their item, this names it and takes it out of `left`.
std::string same_reels_in_words(const Pattern& pattern, const MachineWords& wording, std::vector<SymbolSet>& left) {
  const SymbolSet item = left[pattern.same.front()];
  std::string symbols = "the same symbol";
  if (item.any() && std::ranges::all_of(pattern.same, [&](std::size_t reel) { return left[reel] == item; })) {
    symbols = item.count() == 1 ? wording.any_of(item) : fmt::format("{} ({})", symbols, wording.any_of(item));
    std::ranges::for_each(pattern.same, [&](std::size_t reel) { left[reel].reset(); });
  }
  return symbols + " on " + reels_in_words(pattern.same, left.size());
}

// Reels that want the same item share a clause.
std::string pattern_in_words(const Pattern& pattern, const MachineWords& wording) {
  std::vector<SymbolSet> left = pattern.match;
  std::vector<std::string> clauses;
  if (!pattern.same.empty()) {
    clauses.push_back(same_reels_in_words(pattern, wording, left));
  }
  std::size_t reels_named = 0;
  for (std::size_t first = 0; first < left.size(); ++first) {
    const SymbolSet item = left[first];
    if (item.none()) {
      continue;
    }
    std::vector<std::size_t> reels;
    for (std::size_t reel = first; reel < left.size(); ++reel) {
      if (left[reel] == item) {
        reels.push_back(reel);
        left[reel].reset();
      }
    }
    reels_named += reels.size();
    const std::string symbols = (item.count() > 1 && reels.size() > 1 ? "any mix of " : "") + wording.any_of(item);
    clauses.push_back(pattern.any_order
                          ? fmt::format("{} {}{}", reels.size(), item.count() > 1 ? "of " : "", wording.any_of(item))
                          : symbols + " on " + reels_in_words(reels, left.size()));
  }
  if (clauses.empty()) {
    return "any symbols";
  }
  clauses.back().insert(0, clauses.size() > 1 ? "and " : "");
  const char* order = reels_named < left.size() ? ", anywhere on the line" : ", in any order";
  return fmt::format("{}{}", fmt::join(clauses, ", "), pattern.any_order ? order : "");
}

}  // namespace

void Patterns::read(const ModeKeys& keys, const Mode& mode) {
  const FileValue* tables = keys.find("patterns");
  if (tables == nullptr || (!mode.lines.in_use() && keys.is_inherited("patterns"))) {
    return;
  }
  std::set<std::string> taken = names_of_runs(keys.file.symbols, mode);
  for (const FileValue& table : tables->list(0, max_patterns)) {
    Pattern& pattern = list.emplace_back(read_pattern(table, mode.reel_count(), keys.file));
    add_to_sieve(pattern, folded_bit(list.size() - 1), *this);
    const std::string name = pattern.name;
    for (int repeat = 2; !taken.insert(pattern.name).second; ++repeat) {
      pattern.name = fmt::format("{} ({})", name, repeat);
    }
  }
  if (in_use() && !mode.lines.in_use()) {
    tables->fail("patterns pay on lines, and this game has none; use [pays], or pay by 'lines'");
  }
}

std::string Patterns::digest(const DigestText& text) const {
  std::string digest;
  for (const Pattern& pattern : list) {
    std::vector<std::string> items;
    std::ranges::transform(pattern.match, std::back_inserter(items),
                           [&](const SymbolSet& item) { return item.any() ? text.symbols(item) : "*"; });
    if (pattern.any_order) {
      std::ranges::sort(items);
    }
    digest += fmt::format("pattern {} pays {}{}{}\n", fmt::join(items, " "), pattern.pay,
                          pattern.any_order ? " in any order" : "",
                          pattern.same.empty() ? "" : fmt::format(" same {}", fmt::join(pattern.same, ",")));
  }
  return digest;
}

std::string Patterns::words(const MachineWords& wording, const Mode& /*mode*/) const {
  std::string words;
  for (const Pattern& pattern : list) {
    words += fmt::format("{} pays {} for {}\n", printable(pattern.name), wording.in_credits(pattern.pay),
                         pattern_in_words(pattern, wording));
  }
  return words;
}

// A line pays only its best win, so the lines' bound covers the patterns.
void Patterns::bound(WinBound& /*bound*/, const Mode& /*mode*/) const {}

std::vector<Cue> Patterns::cues(const Mode& mode) const {
  // Looking for more than this many would take longer than playing the spin.
  constexpr std::size_t most_cues = 200;
  std::vector<Cue> all;
  for (const Pattern& pattern : list) {
    if (pattern.same.empty()) {
      all.push_back(cue_of(pattern, {}, mode.wilds.symbols));
    }
    for (const std::size_t symbol : members_of(shareable(pattern, mode))) {
      all.push_back(cue_of(pattern, SymbolSet().set(symbol), mode.wilds.symbols));
    }
    if (all.size() > most_cues) {
      return Mechanic::cues(mode);
    }
  }
  return all;
}

}  // namespace longrun::slot
