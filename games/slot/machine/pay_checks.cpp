#include "games/slot/machine/pay_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "engine/support/text.hpp"
#include "games/slot/file/symbol_names.hpp"
#include "games/slot/machine/warnings.hpp"

namespace longrun::slot {
namespace {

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

}  // namespace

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

std::vector<std::string> odd_pays(const Machine& machine) {
  std::vector<std::string> warnings;
  for (const Mode* mode : machine.modes()) {
    for (const PayRow& row : mode->pays.rows) {
      const std::string& name = machine.symbols[row.symbol];
      warn_of_falling_pay(row.by_count, name, warnings);
      if (mode->scatters.symbols()[row.symbol] && !mode->wilds.is_wild(row.symbol) && !mode->anywhere.in_use()) {
        warn_once(fmt::format("the scatter {} has a row in [pays], which pays as for any other symbol; for pays "
                              "anywhere, in bets, move them under [scatter]",
                              in_quotes(name)),
                  warnings);
      }
    }
    for (const Scatter& scatter : mode->scatters.list) {
      warn_of_falling_pay(scatter.pays, machine.symbols[*members_of(scatter.symbols)], warnings);
    }
  }
  return warnings;
}

}  // namespace longrun::slot
