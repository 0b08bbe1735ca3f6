#include "games/slot/machine/warnings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "engine/support/text.hpp"
#include "games/slot/file/symbol_names.hpp"
#include "games/slot/machine/misplaced_keys.hpp"

namespace longrun::slot {
namespace {

// Short names such as H1 and H2 are all near one another.
std::string typo_for(const std::string& name, const std::vector<std::string>& known) {
  const std::string nearest = nearest_name(name, known);
  return name.size() > 2 || lower_case(name) == lower_case(nearest) ? nearest : "";
}

bool has_reels_in_csv(const FileValue& value) {
  using Kind = FileValue::Kind;
  if (value.kind() == Kind::table || value.kind() == Kind::list) {
    return std::ranges::any_of(value.kind() == Kind::table ? value.entries() : value.list(0, SIZE_MAX),
                               has_reels_in_csv);
  }
  return value.kind() == Kind::text && value.key() == "reels";
}

// An export may have filled out short reels with a code, which then stands nowhere but at their ends.
void warn_of_padding(const Machine& machine, const std::string& name, std::vector<std::string>& warnings) {
  const auto is_it = [&](Symbol symbol) { return machine.symbols[symbol] == name; };
  std::vector<std::size_t> lengths;
  for (const Mode* mode : machine.modes()) {
    for (const std::vector<Strip>& strips : mode->reels.sets) {
      for (const Strip& strip : strips) {
        const auto first = std::ranges::find_if(strip.symbols(), is_it);
        if (!std::all_of(first, strip.symbols().end(), is_it)) {
          return;
        }
        if (lengths.empty() && first != strip.symbols().end()) {
          std::ranges::transform(strips, std::back_inserter(lengths), &Strip::size);
        }
      }
    }
  }
  if (!lengths.empty()) {
    warnings.push_back(
        fmt::format("the symbol {} is in no rule and only ends reels, which have {} stops with it; remove it if it is "
                    "padding, or give it a pay of 0",
                    in_quotes(name), fmt::join(lengths, ", ")));
  }
}

void warn_of_repeated_lines(const std::vector<Line>& lines, std::vector<std::string>& warnings) {
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (const auto first = std::find(lines.begin(), line, *line); first != line) {
      warnings.push_back(fmt::format("payline {} repeats payline {}, and both pay", line - lines.begin() + 1,
                                     first - lines.begin() + 1));
    }
  }
}

bool sets_switch(const FileValue* tables, std::string_view name) {
  return tables != nullptr && tables->kind() != FileValue::Kind::truth &&
         std::ranges::any_of(one_or_more_tables(tables, SIZE_MAX),
                             [&](const FileValue& table) { return read_switch(table, name); });
}

}  // namespace

const FileValue& table_of_feature(const FileValue& root, const std::string& name) {
  const FileValue* table = root.find("features") != nullptr ? root.find("features")->find(name) : nullptr;
  return table != nullptr ? *table : *root.find(name);
}

std::vector<std::string> likely_typos(const Machine& machine, const std::vector<std::string>& named) {
  const SymbolSet shown = symbols_shown(machine);
  std::vector<std::string> on_reels;
  std::vector<std::string> in_no_rule;
  std::vector<std::string> on_no_reel;
  for (std::size_t symbol = 0; symbol < machine.symbols.size(); ++symbol) {
    const std::string& name = machine.symbols[symbol];
    if (is_named_by_script(machine, name)) {
      continue;
    }
    (shown[symbol] ? on_reels : on_no_reel).push_back(name);
    if (std::ranges::find(named, name) == named.end()) {
      in_no_rule.push_back(name);
    }
  }
  std::ranges::sort(on_no_reel);

  std::vector<std::string> warnings;
  for (const std::string& name : on_no_reel) {
    if (is_top_level_key(name)) {
      warnings.push_back(fmt::format(
          "{} is under [pays], so it is read as a symbol, which is on no reel; for the key, move it above [pays]",
          in_quotes(name)));
      continue;
    }
    const std::string nearest = typo_for(name, on_reels);
    warnings.push_back(fmt::format("the symbol {} is in the rules but on no reel{}", in_quotes(name),
                                   nearest.empty() ? "" : fmt::format("; did you mean {}?", in_quotes(nearest))));
  }
  for (const std::string& name : in_no_rule) {
    if (const std::string nearest = typo_for(name, named); !nearest.empty()) {
      warnings.push_back(fmt::format("the symbol {} is on a reel but in no rule; did you mean {}?", in_quotes(name),
                                     in_quotes(nearest)));
    } else if (std::ranges::any_of(name, [](char letter) { return letter < ' ' || letter > '~'; })) {
      // Beyond plain ASCII, names that look the same can differ in every byte.
      warnings.push_back(
          fmt::format("the symbol {} is on a reel but in no rule; retype it, or if it is a blank give it a pay of 0",
                      in_quotes(name)));
    }
  }
  warn_of_repeated_lines(machine.base().lines.paths, warnings);
  return warnings;
}

std::vector<std::string> likely_padding(const Machine& machine, const FileValue& root) {
  const std::vector<std::string> named = names_in_rules(root);
  const bool has_csv = has_reels_in_csv(root);
  std::vector<std::string> warnings;
  for (const std::string& name : machine.symbols) {
    if (has_csv && std::ranges::count(named, name) == 0 && !is_named_by_script(machine, name)) {
      warn_of_padding(machine, name, warnings);
    }
  }
  return warnings;
}

std::vector<std::string> unused_parts(const Machine& machine) {
  std::vector<bool> is_started(machine.features.size());
  std::vector<Award> awards_without_cells;
  for (const Bet& bet : machine.bets) {
    const std::vector<bool> in_reach = machine.features_in_reach(bet);
    for (std::size_t feature = 0; feature < in_reach.size(); ++feature) {
      is_started[feature] = is_started[feature] || in_reach[feature];
    }
    if (bet.bought) {
      awards_without_cells.push_back(*bet.bought);
    }
  }
  std::vector<bool> is_won;
  std::ranges::transform(machine.jackpots, std::back_inserter(is_won),
                         [](const Jackpot& jackpot) { return static_cast<bool>(jackpot.must_hit_by); });
  for (const Feature& feature : machine.features) {
    for (const Prize& prize : feature.prizes()) {
      if (prize.jackpot) {
        is_won[*prize.jackpot] = true;
      }
      if (prize.award) {
        awards_without_cells.push_back(*prize.award);
      }
    }
  }

  std::vector<std::string> warnings;
  for (std::size_t place = 0; place < machine.features.size(); ++place) {
    const std::string name = in_quotes(machine.features[place].name);
    const Hold* hold = machine.features[place].hold();
    // A script may land windows from the reels of free spins that nothing starts.
    if (!is_started[place] && (machine.features[place].mode() == nullptr || !has_script(machine))) {
      warnings.push_back(fmt::format("nothing starts the feature {}; name it in a trigger, a prize or a bet", name));
    } else if (hold != nullptr && !hold->start_cells &&
               std::ranges::count(awards_without_cells, place, &Award::feature) > 0) {
      warnings.push_back(
          fmt::format("a prize or a bet starts the hold {} with no cells held; give it start_cells", name));
    }
  }
  for (std::size_t place = 0; place < machine.jackpots.size(); ++place) {
    if (!is_won[place]) {
      warnings.push_back(fmt::format("no prize gives the jackpot {}", in_quotes(machine.jackpots[place].name)));
    }
  }
  return warnings;
}

std::vector<std::string> idle_switches(const Machine& machine, const FileValue& root) {
  std::vector<std::string> warnings;
  for (const auto& [key, name] : {std::pair("wild", "sticky"), std::pair("tumble", "keep"),
                                  std::pair("multiplier_symbol", "keep"), std::pair("cell_multipliers", "keep")}) {
    bool is_inherited = false;
    for (const Feature& feature : machine.features) {
      is_inherited |= feature.any_mode() != nullptr && table_of_feature(root, feature.name).find(key) == nullptr;
    }
    if (!is_inherited && sets_switch(root.find(key), name)) {
      warnings.push_back(
          fmt::format("{}.{} does nothing, as it works only in a feature's spins and none inherits it", key, name));
    }
    for (const Bet& bet : std::span(machine.bets).subspan(1)) {
      if (sets_switch(root.find("bets")->find(bet.name)->find(key), name)) {
        warnings.push_back(fmt::format("{}.{} does nothing in the bet {}, as it works only in a feature's spins", key,
                                       name, in_quotes(bet.name)));
      }
    }
  }
  for (const Feature& feature : machine.features) {
    const FileValue* own = table_of_feature(root, feature.name).find("tumble");
    if (const Mode* mode = feature.mode();
        mode != nullptr && !mode->tumble.keeps && sets_switch(own != nullptr ? own : root.find("tumble"), "keep")) {
      warnings.push_back(
          fmt::format("tumble.keep has no multiplier to keep in the feature {}; give it a step or multipliers",
                      in_quotes(feature.name)));
    }
  }
  return warnings;
}

}  // namespace longrun::slot
