#include "games/slot/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/src/text.hpp"
#include "games/slot/slot_rules.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {
namespace {

using Names = std::map<std::string, SymbolSet>;

const SymbolSet& look_up(const Names& names, const FileValue& value) {
  if (!names.contains(value.text())) {
    std::vector<std::string> known;
    std::ranges::transform(names, std::back_inserter(known), &Names::value_type::first);
    value.fail(unknown_name("symbol", value.text(), known));
  }
  return names.at(value.text());
}

void read_reels(const FileValue& reels, Machine& machine, Names& names) {
  for (const FileValue& strip : reels.list(1, 8)) {
    std::vector<Symbol> reel;
    for (const FileValue& stop : strip.list(1, 100000)) {
      const auto symbol =
          static_cast<std::size_t>(std::ranges::find(machine.symbols, stop.text()) - machine.symbols.begin());
      if (symbol == max_symbols) {
        stop.fail("a game has at most 128 symbols");
      }
      if (symbol == machine.symbols.size()) {
        machine.symbols.push_back(stop.text());
        names[stop.text()].set(symbol);
      }
      reel.push_back(static_cast<Symbol>(symbol));
    }
    machine.base.reels.emplace_back(reel);
  }
}

Pattern read_pattern(const FileValue& value, std::size_t reel_count, const Names& names) {
  value.allow_only({"name", "match", "pay", "any_order", "same"});
  Pattern pattern;
  for (const FileValue& item : value.require("match", R"(["A", "A", "*"])").list(reel_count, reel_count)) {
    pattern.match.push_back(look_up(names, item));
    pattern.name += (pattern.name.empty() ? "" : " ") + item.text();
  }
  pattern.name = value.find("name") != nullptr ? value.find("name")->text() : pattern.name;
  pattern.pay = static_cast<std::uint64_t>(value.require("pay", "10").whole(1, 1'000'000'000));
  pattern.any_order = value.find("any_order") != nullptr && value.find("any_order")->truth();
  if (const FileValue* same = value.find("same")) {
    for (const FileValue& reel : same->list(2, reel_count)) {
      pattern.same.push_back(static_cast<std::size_t>(reel.whole(1, static_cast<std::int64_t>(reel_count)) - 1));
    }
  }
  return pattern;
}

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& file) {
  file.allow_only({"reels", "groups", "patterns"});
  Machine machine;
  Names names{{"*", SymbolSet()}};
  read_reels(file.root.require("reels", R"([["A", "B"], ["A", "B"]])"), machine, names);
  if (const FileValue* groups = file.root.find("groups")) {
    for (const FileValue& group : groups->entries()) {
      for (const FileValue& member : group.list(1, max_symbols)) {
        names[group.key()] |= look_up(names, member);
      }
    }
  }
  std::string canonical = "slot";
  for (const Strip& reel : machine.base.reels) {
    canonical += fmt::format("\nreel {}", fmt::join(reel.symbols(), " "));
  }
  for (const FileValue& value : file.root.require("patterns", "[{ match = [...], pay = 10 }]").list(1, 1000)) {
    const Pattern& pattern = machine.patterns.emplace_back(read_pattern(value, machine.reel_count(), names));
    canonical += fmt::format("\npattern {} {} {}", pattern.pay, pattern.any_order, fmt::join(pattern.same, ","));
    for (const SymbolSet& allowed : pattern.match) {
      canonical += ' ' + allowed.to_string();
    }
  }
  machine.lines = {Line(machine.reel_count())};
  auto rules = make_ruleset(machine);
  rules->source.info.digest = digest_of(canonical);
  return rules;
}

}  // namespace longrun::slot
