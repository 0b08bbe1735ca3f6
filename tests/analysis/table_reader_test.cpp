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
  const auto [encoding, row, cell] = GENERATE(std::tuple("", "\"\xe2\x82\xac\r\nx\"\r\r\n"s, "\u20ac\nx"s),
                                              std::tuple("windows-1252", "\"\x80\rxy\"\r"s, "\u20ac\nxy"s),
                                              std::tuple("", "\"\0\x3d\xd8\x00\xde\n\0\"\0\r\0\n\0"s, "\U0001f600"s));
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
