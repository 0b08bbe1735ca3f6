#include "analysis/tables/cell_formats.hpp"

#include "tests/support/catch.hpp"

namespace longrun {

TEST_CASE("A number format keeps the digits and the times that a cell shows", "[workbook]") {
  const auto [code, value, text] = GENERATE(table<const char*, double, std::string>({
      {"General", 0, "0"},
      {"00", 0, "00"},
      {"#00", 0, "00"},
      {"\\00", 0, "00"},
      {"\"0\"0", 0, "00"},
      {"\"00\"", 0, "00"},
      {"[Green]00_)", 7, "07"},
      {"00;@", 0, "00"},
      {"0;-0;00", 0, "00"},
      {"0;-0;00", 7, "7"},
      {"00;-00", -7, "-7"},
      {"[=37]\"00\";General", 37, "00"},
      {"[=37]\"00\";General", 0, "0"},
      {"[<10]00;0", 10, "10"},
      {"0;-0;\"-\"", 0, "0"},
      {"0;-0;;@", 0, "0"},
      {"#", 0, "0"},
      {"#,##0.00", 1200, "1200"},
      {"0\"x\"", 5, "5"},
      {"0.0%", 0.965, "0.9650"},
      {"[h]:mm", 1.25, "30:00:00"},
      {"[HH]:MM:SS", -0.25, "-06:00:00"},
      {"[mm]:ss", 0.0625, "01:30:00"},
      {"[$-409]h:mm AM/PM", 1.75, "18:00:00"},
      {"[Magenta]0", 3, "3"},
      {"d mmm yyyy", 46'082, "2026-03-01"},
      {"yyyy\\-mm\\-dd hh:mm", 46'082.5, "2026-03-01T12:00:00"},
      {"0\\", 3, "3"},
  }));
  CAPTURE(code, value);
  CHECK(CellFormat::of_code(code).text_of(value, false) == text);
}

TEST_CASE("The built-in format of elapsed time passes 24 hours", "[workbook]") {
  CHECK(CellFormat::built_in(46).text_of(1.25, false) == "30:00:00");
  CHECK(CellFormat::built_in(21).text_of(1.25, false) == "06:00:00");
}

}  // namespace longrun
