#include "longrun/games/catalogue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "games/lua/strategies.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

// "straight" for "straight:17".
std::string family_of(const std::string& bet) { return bet.substr(0, bet.find(':')); }

struct BetFamily {
  std::string kind;
  std::string name;
  std::string example;
  std::vector<std::string> games;
};

Table families_table(const std::vector<BetFamily>& families, const std::map<std::string, std::size_t>& games_of_kind) {
  Table table{.key = "bets",
              .title = "Bets (" + command_words("list", {{"game", "NAME"}}) + " gives every one)",
              .columns = {{"kind", "Kind"}, {"name", "Bet"}, {"only_in", "Only in"}}};
  for (const BetFamily& family : families) {
    const std::string only_in = fmt::format("{}", fmt::join(family.games, ", "));
    table.rows.push_back(
        {family.kind, family.example, family.games.size() < games_of_kind.at(family.kind) ? Cell(only_in) : Cell()});
  }
  return table;
}

Table strategies_table() {
  Table table{.key = "strategies",
              .title = "Strategies, for " + command_words("session"),
              .columns = {{"name", "Name"}, {"only_in", "Only in"}, {"description", "Plays"}}};
  for (const StrategySummary& strategy : built_in_strategy_summaries()) {
    table.rows.push_back({strategy.name, strategy.game.empty() ? Cell() : Cell(strategy.game), strategy.description});
  }
  return table;
}

}  // namespace

Report catalogue() {
  Table games{.key = "games",
              .title = "Games",
              .columns = {{"name", "Name"}, {"kind", "Kind"}, {"title", "Title"}, {"default_bet", "Default bet"}}};
  std::vector<BetFamily> families;
  std::map<std::string, std::size_t> games_of_kind;
  for (const std::string& name : built_in_games()) {
    const std::unique_ptr<Ruleset> rules = load_game(name);
    const GameInfo& info = rules->source.info;
    std::vector<std::string> bets = rules->bets();
    if (bets.empty() && info.kind == "slot") {
      // A slot with no choice of bets still takes the name of its one.
      bets.emplace_back("base");
    }
    games.rows.push_back({name, info.kind, info.name, bets.empty() ? Cell() : Cell(bets.front())});
    ++games_of_kind[info.kind];
    for (const std::string& bet : bets) {
      const auto family = std::ranges::find_if(
          families, [&](const BetFamily& known) { return known.kind == info.kind && known.name == family_of(bet); });
      if (family == families.end()) {
        families.push_back({.kind = info.kind, .name = family_of(bet), .example = bet, .games = {name}});
      } else if (family->games.back() != name) {
        family->games.push_back(name);
      }
    }
  }
  Report report;
  report.tables = {games, families_table(families, games_of_kind), strategies_table()};
  return report;
}

Report catalogue(const Ruleset& rules) {
  Table bets{.key = "bets", .title = "Bets, the default first", .columns = {{"name", "Bet"}}};
  for (const std::string& bet : rules.bets()) {
    bets.rows.push_back({bet});
  }
  Report report;
  report.title = "Bets";
  report.game = rules.source.info;
  report.tables = {bets};
  if (bets.rows.empty()) {
    report.notes = {"This game has no choice of bets."};
  }
  return report;
}

}  // namespace longrun
