#include "longrun/games/definition.hpp"

#include <cstdint>
#include <string>
#include <vector>

#include "../support/catch.hpp"
#include "longrun/engine/errors.hpp"
#include "scratch_folder.hpp"

namespace longrun {
namespace {

Fraction exact_return(const GameDefinition& game) {
  return game.rules()->experiment().model.measures.front().mean.value().fraction.value();
}

// Two of the eight windows show three of a kind.
GameDefinition two_symbol_slot(int pay) {
  const std::vector<std::string> strip{"A", "B"};
  GameDefinition game;
  game.set("game", "slot").set("reels", std::vector{strip, strip, strip});
  game.set(
      "patterns[0]",
      GameValue::table({{"match", GameValue::list({"*", "*", "*"})}, {"same", std::vector{1, 2, 3}}, {"pay", pay}}));
  return game;
}

TEST_CASE("a slot is built and changed in code", "[library]") {
  const GameDefinition game = two_symbol_slot(3);
  GameDefinition copy = game;
  copy.set("patterns[0].pay", 2);
  CHECK(exact_return(game) == ratio(3, 4));
  CHECK(exact_return(copy) == ratio(1, 2));
  CHECK(copy.rules()->source.info.digest == two_symbol_slot(2).rules()->source.info.digest);

  // A third stop on the last reel leaves two wins in twelve.
  copy.set("reels[2][2]", "C");
  CHECK(exact_return(copy) == ratio(1, 3));
  CHECK(copy.remove("reels[2][2]"));
  CHECK_FALSE(copy.remove("reels[2][2]"));
  CHECK(exact_return(copy) == ratio(1, 2));
}

TEST_CASE("every built-in game is the same once it is written back as TOML", "[library]") {
  for (const std::string& name : built_in_games()) {
    INFO(name);
    const GameDefinition game = GameDefinition::load(name);
    GameDefinition written = GameDefinition::parse(GameDefinition().set("", game.get("").value()).to_toml(), name);
    for (const auto& [file, text] : game.files()) {
      written.set_file(file, text);
    }
    CHECK(written.get("pays") == game.get("pays"));
    CHECK(written.rules()->source.info.digest == load_game(name)->source.info.digest);
    CHECK(written.rules()->source.claims.size() == game.rules()->source.claims.size());
  }
}

TEST_CASE("keys keep their order and text stays text", "[library]") {
  const std::string awkward = "a \"b\" \\ \n\t\x7f # é = [x]";
  const GameValue table =
      GameValue::table({{"z", GameValue::table({{"y", 1}})}, {awkward, awkward}, {"", true}, {"a", -7}});
  GameDefinition game;
  game.set("pays", table).set("pays.'BAR.1'", GameValue::list({}));
  const GameDefinition read = GameDefinition::parse(game.to_toml(), "again");
  CHECK(read.get("") == game.get(""));
  CHECK(read.get("pays").value().entries().back().first == "BAR.1");
  CHECK(GameValue::parse(table.to_toml(), "value") == table);
  CHECK_FALSE(read.get("pays.z.y.deeper"));
}

TEST_CASE("a loaded game carries the files that it names", "[library]") {
  GameDefinition game = two_symbol_slot(3);
  {
    const ScratchFolder folder;
    folder.write("reels.csv", "Reel 1,Reel 2,Reel 3\nA,A,A\nB,B,B\n");
    folder.write("longer.csv", "Reel 1,Reel 2,Reel 3\nA,A,A\nB,B,B\n,,A\n");
    game = GameDefinition::load(folder.write("game.toml", game.set("reels", "reels.csv").to_toml()).string());
    CHECK(exact_return(GameDefinition(game).set("reels", "longer.csv")) == ratio(3, 4));
    CHECK(game.rules()->source.files.size() == 2);
  }
  CHECK(exact_return(game.set("patterns[0].pay", 1)) == ratio(1, 4));
  CHECK(exact_return(game.set_file("reels.csv", "Reel 1,Reel 2,Reel 3\nA,A,A\r\nB,B,C\r\n")) == ratio(1, 8));
}

TEST_CASE("a bad change is refused by name and changes nothing", "[library]") {
  GameDefinition game = GameDefinition::load("slot");
  const std::string before = game.to_toml();
  for (const char* path :
       {"a..b", ".a", "a.", "reels[", "reels[x]", "reels[-1]", "reels[0]x", "a.'b", "a]", "[0]", ""}) {
    INFO(path);
    CHECK_THROWS_AS(game.set(path, 1), InputError);
  }
  CHECK_THROWS_WITH(game.set("reels[4]", 1), ContainsSubstring("the next is [3]"));
  CHECK_THROWS_WITH(game.set("name.first", 1), ContainsSubstring("is not a table"));
  CHECK_THROWS_AS(game.remove(""), InputError);
  CHECK(game.to_toml() == before);

  CHECK_THROWS_AS(GameValue(UINT64_MAX), InputError);
  CHECK_THROWS_AS(GameValue::table({{"a", 1}, {"a", 2}}), InputError);
  CHECK_THROWS_AS(GameValue::parse("1\nother = 2", "value"), InputError);
  CHECK_THROWS_WITH(GameValue("5").whole(), "this value is text, not a whole number");
  CHECK_THROWS_WITH(game.set("rowz", 3).rules(), ContainsSubstring("slot (changed):") && ContainsSubstring("'rows'"));
}

}  // namespace
}  // namespace longrun
