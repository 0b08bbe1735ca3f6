#include "analysis/tables/table_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/support/text_file.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

// Each row as "line:cell/cell ".
std::string rows_read_from(std::string_view bytes, const TableOptions& options = {}) {
  TableReader table(bytes_of(bytes), "t.csv", options);
  std::string rows;
  while (table.next()) {
    rows += fmt::format("{}:{} ", table.line(), fmt::join(table.cells(), "/"));
  }
  return rows;
}

}  // namespace

TEST_CASE("A path may end in a range of cells", "[table]") {
  const auto parts = [](std::string_view written) {
    const TablePath path(written);
    return path.table + " " + (path.range ? path.range->text() : "whole");
  };
  CHECK(parts("game.xlsx#Base!C11:G60") == "game.xlsx#Base C11:G60");
  CHECK(parts("game.xlsx#'Bob''s #2!'!$c$11:$AB$60") == "game.xlsx#Bob's #2! C11:AB60");
  CHECK(parts("game.xlsx#G60:C11") == "game.xlsx C11:G60");
  CHECK(parts("a#1/reels.csv#!C:G") == "a#1/reels.csv C1:G");
  CHECK(parts("reels.csv#C11:G") == "reels.csv C11:G");
  for (const std::string whole : {"game.xlsx#Win!", "game.xlsx#A1", "a#A1:B2/reels.csv", "table #3 18:30.txt"}) {
    CHECK(parts(whole) == whole + " whole");
  }
  CHECK_THROWS_WITH(TablePath("game.xlsx#Base!C0:G60"), ContainsSubstring("'C0:G60' in game.xlsx#Base!C0:G60 is no"));
  CHECK_THROWS_WITH(TablePath("reels.csv#11:60"), ContainsSubstring("is no range of cells"));
  const CellRange cells{.first_column = 26, .first_row = 2, .last_column = 702, .last_row = 9};
  CHECK(TablePath("game.xlsx#Base!A1:B2").with(cells) == "game.xlsx#Base!AA2:AAA9");
  CHECK(TablePath("reels.csv").with(cells) == "reels.csv#AA2:AAA9");
}

TEST_CASE("A range gives the cells that a spreadsheet shows there", "[table]") {
  const auto within = [](std::string_view bytes, const std::string& range) {
    return rows_read_from(bytes, {.range = TablePath("t.csv#" + range).range});
  };
  CHECK(within("a,b,c,d\ne,f,g,h\ni\n\nj,k,l\nm,n\n", "B2:C5") == "2:f/g 3: 5:k/l ");
  CHECK(within("sep=;\n\"two\nlines\";b\nc;d\ne;f\n", "B2:B2") == "4:d ");
  CHECK(within("#,a\n#1,b\n", "B:B") == "1:a 2:b ");
  CHECK(within("x;y\nx;y\nx;y\na,b\n\"never closed\n", "A4:B4") == "4:a/b ");
}

TEST_CASE("A table's delimiter is found", "[table]") {
  CHECK(rows_read_from("a,b\nc,d") == "1:a/b 2:c/d ");
  CHECK(rows_read_from("Title, with a comma\n1,5;2,5\n3;\n") == "1:Title, with a comma 2:1,5/2,5 3:3/ ");
  CHECK(rows_read_from("a\tb\n\tc\n\t\n") == "1:a/b 2:/c 3:/ ");
  CHECK(rows_read_from("a,\tb\nc,\td\n") == "1:a/b 2:c/d ");
  CHECK(rows_read_from("sep=,\na;b,c\n") == "2:a;b/c ");
  CHECK(rows_read_from(" 1  2\t3\n\"4 5\" 6 \n7\n", {.spaces_may_delimit = true}) == "1:1/2/3 2:4 5/6 3:7 ");
  CHECK(rows_read_from("1,5\n", {.delimiter = ';'}) == "1:1,5 ");
}

TEST_CASE("Cells lose their quotes and spaces, and rows keep their lines", "[table]") {
  CHECK(rows_read_from("# it's a \"note\n\n a\u00a0, \"b,\"\"c\"\"\" \n\"d\ne\",5\" bar\n#N/A,f") ==
        "3:a/b,\"c\" 4:d\ne/5\" bar 6:#N/A/f ");
  CHECK(rows_read_from("=\"00\",\"=\"\"00\"\"\",\"\"\n") == "1:00/00/ ");
  CHECK(rows_read_from("#,a\n", {.has_comments = false}) == "1:#/a ");
  CHECK(rows_read_from("").empty());
}

TEST_CASE("A broken table is refused at its line", "[table]") {
  CHECK_THROWS_WITH(rows_read_from("a\n\"b\nc\n"), ContainsSubstring("t.csv:2: a quote opens"));
  CHECK_THROWS_WITH(rows_read_from("a\n\"b\"c\n"), ContainsSubstring("t.csv:2: a cell goes on"));
  CHECK_THROWS_WITH(rows_read_from("a\nb\x81\n", {.encoding = "utf-8"}),
                    ContainsSubstring("t.csv:2: this is not text"));
  const ByteSource endless = [](std::span<char> buffer) {
    std::ranges::fill(buffer, 'x');
    return buffer.size();
  };
  CHECK_THROWS_WITH(TableReader(endless, "t.csv"), ContainsSubstring("t.csv:1: this row is over the limit"));
}

TEST_CASE("Characters, line ends and quotes may straddle the pieces of a file", "[table]") {
  using namespace std::string_literals;
  // An odd length puts the pieces' edges at different places in the row.
  const auto [encoding, row, cell] =
      GENERATE(std::tuple("", "\"\xe2\x82\xac\r\nx\"\r\r\n"s, "\u20ac\nx"s),
               std::tuple("windows-1252", "\"\x80\rxy\"\r"s, "\u20ac\nxy"s),
               std::tuple("utf-16le", "\"\0\x3d\xd8\x00\xde\n\0\"\0\r\0\n\0"s, "\U0001f600"s));
  constexpr std::uint64_t count = 70'000;
  std::string bytes;
  for (std::uint64_t i = 0; i < count; ++i) {
    bytes += row;
  }
  TableReader table(bytes_of(bytes), "t.csv", {.encoding = encoding});
  std::uint64_t right = 0;
  while (table.next()) {
    right += table.cells().size() == 1 && table.cells()[0] == cell && table.line() == (2 * right) + 1 ? 1U : 0U;
  }
  CHECK(right == count);
}

TEST_CASE("Whole texts are decoded alike", "[table]") {
  CHECK(decode_text("\xef\xbb\xbf"
                    "a\r\nb\rc\r\r\n\r\rCaf\xe9",
                    "t") == "a\nb\nc\n\n\nCaf\u00e9");
}

}  // namespace longrun
