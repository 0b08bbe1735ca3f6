#include "games/slot/mechanics/scatters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/slot/mechanics/mode.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_scatters = 32;

}  // namespace

SymbolSet Scatters::symbols() const {
  SymbolSet all;
  for (const Scatter& scatter : list) {
    all |= scatter.symbols;
  }
  return all;
}

Combination Scatters::combination(std::size_t rule, std::size_t count) const {
  const Credits pay = list[rule].pays[count];
  return pay == 0 ? Combination()
                  : Combination{.kind = Combination::Kind::scatter, .rule = rule, .count = count, .pay = pay};
}

void Scatters::read(const ModeKeys& keys, const Mode& mode) {
  const CountLimit limit = mode.heights.cell_limit(keys.is_inherited("scatter"));
  for (const FileValue& table : one_or_more_tables(keys.find("scatter"), max_scatters)) {
    allow_in_table(table, {"symbol", "pays"});
    const FileValue& symbol = table.require("symbol", R"("BONUS")");
    Scatter scatter{.symbols = keys.file.symbols.symbol_or_group(symbol), .pays = ByCount(limit.count + 1)};
    if (std::ranges::count(list, scatter.symbols, &Scatter::symbols) > 0) {
      symbol.fail("this scatter is listed twice; give it one table");
    }
    if (const FileValue* pays = table.find("pays")) {
      scatter.pays = read_by_count(*pays, limit, [&](const FileValue& pay) { return keys.file.amounts.bets(pay); });
    }
    list.push_back(std::move(scatter));
  }
}

std::string Scatters::digest(const DigestText& text) const {
  std::string digest;
  for (const Scatter& scatter : list) {
    const std::string group = text.symbols(scatter.symbols);
    digest += fmt::format("scatter {}{}\n", group.substr(1, group.size() - 2), text.steps_in_bets(scatter.pays));
  }
  return digest;
}

std::string Scatters::words(const MachineWords& wording, const Mode& /*mode*/) const {
  std::string words;
  for (const Scatter& scatter : list) {
    if (const std::string pays = MachineWords::by_count(scatter.pays, wording.bet); !pays.empty()) {
      words += fmt::format("{} anywhere pays the stake times {}\n", wording.any_of(scatter.symbols), pays);
    }
  }
  return words;
}

void Scatters::bound(WinBound& bound, const Mode& /*mode*/) const {
  for (const Scatter& scatter : list) {
    bound.scatter_wins += std::ranges::max(scatter.pays);
  }
}

void Scatters::count(Spin& spin, const Mode& /*mode*/) const {
  for (std::size_t rule = 0; rule < list.size(); ++rule) {
    const Cells cells = spin.window.showing(list[rule].symbols);
    if (const Combination won = combination(rule, cells.count()); won.pay > 0) {
      spin.add(Win{.combination = won, .cells = cells, .credits = won.pay});
    }
  }
}

}  // namespace longrun::slot
