#include "games/slot/machine/warnings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "engine/support/text.hpp"
#include "games/slot/file/sheet_cells.hpp"
#include "games/slot/file/symbol_names.hpp"
#include "games/slot/machine/machine_reader.hpp"

namespace longrun::slot {
namespace {

// Short names such as H1 and H2 are all near one another.
std::string typo_for(const std::string& name, const std::vector<std::string>& known) {
  const std::string nearest = nearest_name(name, known);
  return name.size() > 2 || lower_case(name) == lower_case(nearest) ? nearest : "";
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

// Text that is read in the wrong encoding keeps its ASCII, and has another character in place of each of the rest.
std::string ascii_outline(std::string name) {
  std::erase_if(name, [](unsigned char byte) { return byte >= 0x80 && byte < 0xc0; });
  std::ranges::replace_if(name, [](unsigned char byte) { return byte >= 0x80; }, '\0');
  return name;
}

// Codes such as H1 and H2, BN and BL, or 100 and 101, are near one another by design.
bool are_like_names(const std::string& one, const std::string& other) {
  constexpr std::size_t min_abbreviation = 3;
  const auto is_code = [](const std::string& name) {
    return name.size() <= 2 || name.find_first_not_of("0123456789") == std::string::npos;
  };
  const auto abbreviates = [](const std::string& part, const std::string& whole) {
    return part.size() >= min_abbreviation && caseless(whole).starts_with(caseless(part));
  };
  const auto without_leading_zeros = [](const std::string& name) {
    return caseless(name.substr(std::min(name.find_first_not_of('0'), name.size())));
  };
  if (ascii_outline(one) == ascii_outline(other)) {
    return true;
  }
  if (is_code(one) && is_code(other)) {
    return without_leading_zeros(one) == without_leading_zeros(other);
  }
  return !nearest_name(one, {other}).empty() || abbreviates(one, other) || abbreviates(other, one);
}

// "Wild" and "MOON (scatter)" can only mean WILD and MOON.
bool is_label_for(const std::string& label, const std::string& symbol) {
  return caseless(trimmed(std::string_view(label).substr(0, label.find('(')))) == caseless(symbol);
}

const FileValue* find_pay_row(const FileValue& table, const std::string& symbol) {
  for (const FileValue& entry : table.entries()) {
    if (table.key() == "pays" && trimmed(entry.key()) == symbol) {
      return &entry;
    }
    if (const FileValue* row = entry.kind() == FileValue::Kind::table ? find_pay_row(entry, symbol) : nullptr) {
      return row;
    }
  }
  return nullptr;
}

// In a table with a row for each pay, one row may spell its symbol in another case, and that pay would be lost.
void refuse_second_spelling(const Machine& machine, const std::string& name, const FileValue& root) {
  const SymbolSet shown = symbols_shown(machine);
  const FileValue* row = find_pay_row(root, name);
  for (std::size_t symbol = 0; row != nullptr && symbol < machine.symbols.size(); ++symbol) {
    if (shown[symbol] && caseless(machine.symbols[symbol]) == caseless(name)) {
      row->fail(fmt::format("the symbol {} is on no reel, but {} is; spell the two alike, or remove this row",
                            in_quotes(name), in_quotes(machine.symbols[symbol])));
    }
  }
}

void warn_once(std::string warning, std::vector<std::string>& warnings) {
  if (std::ranges::count(warnings, warning) == 0) {
    warnings.push_back(std::move(warning));
  }
}

void warn_of_falling_pay(const ByCount& pays, const std::string& symbol, std::vector<std::string>& warnings) {
  if (const auto higher = std::ranges::adjacent_find(pays, std::greater()); higher != pays.end()) {
    const std::ptrdiff_t count = higher - pays.begin();
    warn_once(fmt::format("{} of {} pay less than {} do; check its pays and their counts", count + 1, in_quotes(symbol),
                          count),
              warnings);
  }
}

std::size_t stops_with(const Machine& machine, const std::string& name, const std::vector<Strip>& strips) {
  std::size_t stops = 0;
  for (const Strip& strip : strips) {
    stops += static_cast<std::size_t>(
        std::ranges::count_if(strip.symbols(), [&](Symbol symbol) { return machine.symbols[symbol] == name; }));
  }
  return stops;
}

std::size_t stops_with(const Machine& machine, const std::string& name) {
  std::size_t stops = 0;
  for (const Mode* mode : machine.modes()) {
    for (const std::vector<Strip>& strips : mode->reels.sets) {
      stops += stops_with(machine, name, strips);
    }
  }
  return stops;
}

// Of two like names that no rule uses, the rarer is the slip. BLANK1 and BLANK2 differ by design.
std::string commoner_spelling(const Machine& machine, const std::string& name, std::vector<std::string> others) {
  const auto stem = [](const std::string& word) { return word.substr(0, word.find_last_not_of("0123456789") + 1); };
  std::erase_if(others, [&](const std::string& other) { return stem(other) == stem(name); });
  const std::string nearest = typo_for(name, others);
  return !nearest.empty() && stops_with(machine, nearest) >= 2 * stops_with(machine, name) ? nearest : "";
}

// A slip in a short name is like no other name, but it stands out as one stop among many.
bool is_lone_stop(const Machine& machine, const std::string& name) {
  constexpr std::size_t many_stops = 50;
  for (const Mode* mode : machine.modes()) {
    for (const std::vector<Strip>& strips : mode->reels.sets) {
      std::size_t stops = 0;
      for (const Strip& strip : strips) {
        stops += strip.size();
      }
      if (stops_with(machine, name, strips) > (stops >= many_stops ? 1U : 0U)) {
        return false;
      }
    }
  }
  return stops_with(machine, name) > 0;
}

// `named` holds the names that the rules use.
void warn_of_typos(const Machine& machine, const std::vector<std::string>& named, std::vector<std::string>& warnings) {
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

  const auto warn = [&](const std::string& name, std::string_view fault) {
    const auto symbol = static_cast<std::size_t>(std::ranges::find(machine.symbols, name) - machine.symbols.begin());
    warnings.push_back(fmt::format("{}: the symbol {} is {}", machine.symbol_places[symbol], in_quotes(name), fault));
  };
  const auto guess = [](const std::string& nearest) {
    return nearest.empty() ? "" : fmt::format("; did you mean {}?", in_quotes(nearest));
  };
  for (const std::string& name : on_no_reel) {
    warn(name, is_top_level_key(name) ? "under [pays] but on no reel; if you mean the key, move it above [pays]"
                                      : "in the rules but on no reel" + guess(typo_for(name, on_reels)));
  }
  for (const std::string& name : in_no_rule) {
    if (const std::string nearest = typo_for(name, named); !nearest.empty()) {
      warn(name, "on a reel but in no rule" + guess(nearest));
    } else if (const std::string commoner = commoner_spelling(machine, name, in_no_rule); !commoner.empty()) {
      warn(name, "on a reel but in no rule" + guess(commoner));
    } else if (is_lone_stop(machine, name) ||
               std::ranges::any_of(name, [](char letter) { return letter < ' ' || letter > '~'; })) {
      // Beyond plain ASCII, names that look the same can differ in every byte.
      warn(name, "on a reel but in no rule; retype it, or if it is a blank give it a pay of 0");
    }
  }
}

// These are features that nothing starts, and jackpots that nothing gives.
void warn_of_unused_parts(const Machine& machine, std::vector<std::string>& warnings) {
  std::vector<bool> is_started(machine.features.size());
  std::vector<Award> awards_without_cells;
  for (const Bet& bet : machine.bets) {
    std::ranges::for_each(machine.reachable_features(bet), [&](std::size_t feature) { is_started[feature] = true; });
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
}

// These are `sticky` and `keep` where they have no effect.
void warn_of_idle_switches(const Machine& machine, const FileValue& root, std::vector<std::string>& warnings) {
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
}

// These are more symbols that pay less than fewer, and a scatter that also pays on lines or ways.
void warn_of_odd_pays(const Machine& machine, std::vector<std::string>& warnings) {
  for (const Mode* mode : machine.modes()) {
    for (const PayRow& row : mode->pays.rows) {
      const std::string& name = machine.symbols[row.symbol];
      warn_of_falling_pay(row.by_count, name, warnings);
      const bool is_scatter = mode->scatters.symbols()[row.symbol];
      if ((is_scatter || starts_with_word(name, {"scatter", "scatters", "scat"})) && !mode->wilds.is_wild(row.symbol) &&
          !mode->anywhere.in_use()) {
        warn_once(fmt::format("the {} {} has a row in [pays], so it pays credits as any other symbol does, and not "
                              "wherever it lands; for that, move the row under [scatter] as pays, in bets",
                              is_scatter ? "scatter" : "symbol", in_quotes(name)),
                  warnings);
      }
    }
    for (const Scatter& scatter : mode->scatters.list) {
      warn_of_falling_pay(scatter.pays, machine.symbols[*members_of(scatter.symbols)], warnings);
    }
  }
}

}  // namespace

const FileValue& table_of_feature(const FileValue& root, const std::string& name) {
  const FileValue* table = root.find("features") != nullptr ? root.find("features")->find(name) : nullptr;
  return table != nullptr ? *table : *root.find(name);
}

std::vector<std::string> likely_mistakes(const Machine& machine, const FileValue& root) {
  const std::vector<std::string> named = names_in_rules(root);
  std::vector<std::string> warnings;
  warn_of_typos(machine, named, warnings);
  warn_of_repeated_lines(machine.base().lines.paths, warnings);
  const bool has_reels_in_csv = any_text_of_key(root, "reels", [](const FileValue& /*path*/) { return true; });
  for (const std::string& name : machine.symbols) {
    if (has_reels_in_csv && std::ranges::count(named, name) == 0 && !is_named_by_script(machine, name)) {
      warn_of_padding(machine, name, warnings);
    }
  }
  warn_of_odd_pays(machine, warnings);
  warn_of_unused_parts(machine, warnings);
  warn_of_idle_switches(machine, root, warnings);
  return warnings;
}

void refuse_misspelt_symbols(const Machine& machine, const FileValue& root) {
  const SymbolSet shown = symbols_shown(machine);
  const std::vector<std::string> named = names_in_rules(root);
  std::vector<std::string> on_no_reel;
  std::vector<std::string> in_no_rule;
  std::vector<std::string> unpaid;
  for (std::size_t symbol = 0; symbol < machine.symbols.size(); ++symbol) {
    const std::string& name = machine.symbols[symbol];
    if ((!shown[symbol] || std::ranges::count(named, name) == 0) && !is_named_by_script(machine, name)) {
      (shown[symbol] ? in_no_rule : on_no_reel).push_back(name);
    } else if (shown[symbol] && find_pay_row(root, name) == nullptr) {
      unpaid.push_back(name);
    }
  }
  for (const std::string& name : on_no_reel) {
    const auto refuse_if = [&](const std::vector<std::string>& others, const auto& are_alike, std::string_view lack) {
      const auto like = std::ranges::find_if(others, [&](const std::string& other) { return are_alike(name, other); });
      if (const FileValue* row = like != others.end() ? find_pay_row(root, name) : nullptr) {
        row->fail(
            fmt::format("the symbol {0} is on no reel, and the reels' {1} {2}; spell the two alike, or if they do "
                        "differ, give {1} a pay of 0",
                        in_quotes(name), in_quotes(*like), lack));
      }
    };
    refuse_if(in_no_rule, are_like_names, "is in no rule");
    refuse_if(unpaid, is_label_for, "has no pays");
    refuse_second_spelling(machine, name, root);
  }
}

}  // namespace longrun::slot
