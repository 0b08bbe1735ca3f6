#include "games/slot/file/strips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/support/text.hpp"
#include "games/slot/file/csv_tables.hpp"
#include "games/slot/file/named_tables.hpp"
#include "games/slot/file/values.hpp"

namespace longrun::slot {
namespace {

const std::vector<FileValue>& list_for_each_reel(const FileValue& value, std::string_view example) {
  if (value.kind() != FileValue::Kind::list || value.list(1, SIZE_MAX).front().kind() != FileValue::Kind::list) {
    value.fail(fmt::format("write a list for each reel, as in {}, or the path of a CSV file in quotes", example));
  }
  if (const std::size_t count = value.list(1, SIZE_MAX).size(); count > max_reels) {
    value.fail(fmt::format("there are {} here, and a game has at most {}; each inner list is one reel",
                           counted(count, "reel"), max_reels));
  }
  return value.list(1, max_reels);
}

std::vector<std::vector<std::uint64_t>> listed_weights(const FileValue& weights) {
  std::vector<std::vector<std::uint64_t>> table;
  for (const FileValue& reel : list_for_each_reel(weights, "[[1, 3], [2, 2]]")) {
    table.emplace_back();
    for (const FileValue& weight : reel.list(1, max_stops)) {
      table.back().push_back(read_weight_parts(weight));
    }
  }
  return table;
}

// A script may name a symbol in quotes or as the key of a table.
bool is_in_any_script(const GameFile& file, std::string_view name) {
  return any_text_of_key(file.root, "script", [&](const FileValue& entry) {
    const std::string script = file.read_named_file(entry).text;
    return std::ranges::any_of(std::array{"\"{}\"", "'{}'", "{} =", "{}="}, [&](const char* form) {
      return script.find(fmt::format(fmt::runtime(form), name)) != std::string::npos;
    });
  });
}

std::vector<Strip> strips_from_csv(const FileValue& path, const FileValue& spin, const GameFile& file,
                                   SymbolNames& names) {
  std::vector<std::string> named = names_in_rules(file.root);
  std::ranges::copy_if(names.list(), std::back_inserter(named),
                       [rules = named](const std::string& name) { return !std::ranges::binary_search(rules, name); });
  const NamedText csv = file.read_named_file(path);
  const std::size_t left_column = TablePath(csv.label).range.value_or(CellRange()).first_column;
  std::vector<Strip> strips;
  const auto is_in_script = [&](std::string_view name) { return is_in_any_script(file, name); };
  const ReelContext context{.named = named,
                            .is_in_script = is_in_script,
                            .window = window_in_rules(spin, file),
                            .asks_in_doubt = !file.is_of_saved_run};
  for (const SheetColumn& reel : reels_in_csv(csv, path.text(), context)) {
    std::vector<Symbol> symbols;
    symbols.reserve(reel.cells.size());
    for (const SheetCell& cell : reel.cells) {
      symbols.push_back(names.add(cell.text, [&] {
        return fmt::format("{}:{}: cell {}", csv.label, cell.line, cell_name(left_column + cell.column, cell.row));
      }));
    }
    strips.emplace_back(std::move(symbols));
  }
  return strips;
}

}  // namespace

Strip read_strip(const FileValue& list, SymbolNames& names) {
  std::vector<Symbol> symbols;
  for (const FileValue& stop : list.list(1, max_stops)) {
    symbols.push_back(names.add(symbol_name(stop), stop));
  }
  return Strip(std::move(symbols));
}

std::vector<Strip> read_strips(const FileValue& reels, const FileValue& spin, const GameFile& file,
                               SymbolNames& names) {
  if (reels.kind() == FileValue::Kind::text) {
    return strips_from_csv(reels, spin, file, names);
  }
  std::vector<Strip> strips;
  for (const FileValue& reel : list_for_each_reel(reels, R"([["A", "B"], ["A", "B"]])")) {
    strips.push_back(read_strip(reel, names));
  }
  return strips;
}

std::vector<Strip> with_weights(const std::vector<Strip>& strips, const FileValue& weights, const GameFile& file,
                                const SymbolNames& names) {
  const bool is_inline = weights.kind() != FileValue::Kind::text;
  const std::vector<std::vector<std::uint64_t>> table =
      is_inline ? listed_weights(weights)
                : weights_in_csv(file.read_named_file(weights), weights.text(), strips, names.list());
  if (table.size() != strips.size()) {
    weights.fail(fmt::format("there are weights for {}, but the game has {}; give weights for each reel",
                             counted(table.size(), "reel"), strips.size()));
  }
  std::vector<Strip> weighted;
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    const FileValue& source = is_inline ? weights.list(1, max_reels)[reel] : weights;
    if (table[reel].size() != strips[reel].size()) {
      source.fail(fmt::format("reel {} has {} but {}; give each stop one weight", reel + 1,
                              counted(strips[reel].size(), "stop"), counted(table[reel].size(), "weight")));
    }
    const auto [whole, scale] = whole_weights(table[reel], fmt::format("the weights of reel {}", reel + 1), source);
    weighted.emplace_back(strips[reel].symbols(), whole, scale);
  }
  return weighted;
}

}  // namespace longrun::slot
