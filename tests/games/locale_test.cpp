// A host, such as a Python program, may have set a locale. Nothing that Longrun works out or writes may follow it.

#include <fmt/format.h>

#include <clocale>
#include <cstdlib>
#include <cstring>

#include "analysis/tables/xml_archive.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/games/definition.hpp"
#include "tests/library/scratch_folder.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

// Few machines have the locale installed, so it is built from the C library's sources.
class GermanHost {
 public:
  explicit GermanHost(const std::filesystem::path& folder) {
    REQUIRE(std::system(fmt::format("localedef -i de_DE -f ISO-8859-1 '{}/host'", folder.string()).c_str()) == 0);
    setenv("LOCPATH", folder.c_str(), 1);
    REQUIRE(std::setlocale(LC_ALL, "host") != nullptr);
  }
  GermanHost(const GermanHost&) = delete;
  GermanHost& operator=(const GermanHost&) = delete;
  ~GermanHost() {
    std::setlocale(LC_ALL, "C");
    unsetenv("LOCPATH");
  }

  static bool is_in_force() { return std::strcoll("bar", "Wild") < 0 && *std::localeconv()->decimal_point == ','; }
};

}  // namespace

TEST_CASE("A host's locale changes neither a script nor a workbook, and is left as it was", "[script]") {
  const ScratchFolder folder;
  const GermanHost host(folder.path(""));
  REQUIRE(GermanHost::is_in_force());

  GameDefinition game;
  game.set("game", "script").set("script", "g.lua").set("params.pay", 0.75).set_file("g.lua", R"(
    local names = { "bar", "Wild" }
    table.sort(names)
    return { format = 1, params = { pay = 0.5 }, play = function(game)
      assert(names[1] == "Wild" and "Z" < "a", "the order")
      assert(tonumber("1,5") == nil and tonumber("1.5") == 1.5, "reading")
      assert(1.5 .. "" == "1.5" and ("%.1f"):format(2) == "2.0", "writing")
      assert(("\228"):upper() == "\228", "letters")
      return game.params.pay
    end })");
  save_report(game.rules()->exact({}), folder.path("report.xlsx"));

  std::vector<std::string> values;
  XmlArchive(folder.path("report.xlsx"))
      .parse("xl/worksheets/sheet2.xml",
             {.on_end = [&](std::string_view /*name*/, const std::string& text) { values.push_back(text); }});
  CHECK_THAT(values, Catch::Matchers::VectorContains(std::string("0.75")));
  CHECK(GermanHost::is_in_force());
}

}  // namespace longrun
