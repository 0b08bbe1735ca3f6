#include "engine/support/text.hpp"

#include <algorithm>

#include "tests/support/property.hpp"

namespace longrun {

TEST_CASE("Printable text keeps letters and escapes what drives a terminal", "[text]") {
  CHECK(printable("Café 🍒") == "Café 🍒");
  CHECK(printable("a\x1b[2J\n") == R"(a\x1b[2J\x0a)");
  CHECK(printable("\xc2\x9b") == R"(\xc2\x9b)");
  CHECK(printable("\xc0\x80 \xed\xa0\x80 \xe2\x82") == R"(\xc0\x80 \xed\xa0\x80 \xe2\x82)");
  CHECK(printable("a\u2028\u200f") == "a\\xe2\\x80\\xa8\u200f");
  // NOLINTNEXTLINE(misc-misleading-bidirectional): this is the override to catch.
  CHECK(printable("\xe2\x80\xae") == R"(\xe2\x80\xae)");
  check_property([](const std::string& raw) {
    const std::string text = printable(raw);
    RC_ASSERT(std::ranges::none_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x20; }));
    RC_ASSERT(printable(text) == text);
  });
}

TEST_CASE("Names match whatever their case and the composition of their accents", "[text]") {
  CHECK(caseless("Caf\u00e9") == "caf\u00e9");
  CHECK(caseless("CAF\u00c9") == "caf\u00e9");
  CHECK(caseless("CAFE\u0301") == "caf\u00e9");
  CHECK(caseless("CAFE") == "cafe");
  CHECK(caseless("X²") != caseless("X2"));
  CHECK(caseless("⑦") != caseless("7"));
  CHECK(caseless("Größe") == caseless("GRÖSSE"));
  CHECK(lower_case("GRÜN Вишня \xff") == "grün вишня \xff");
}

TEST_CASE("Text is as wide as a terminal shows it", "[text]") {
  CHECK(display_width("Caf\u00e9") == 4);
  CHECK(display_width("Cafe\u0301") == 4);
  CHECK(display_width("老虎机 🍒") == 9);
}

TEST_CASE("Messages quote briefly and suggest the nearest name", "[text]") {
  CHECK(in_quotes(std::string(1000, 'x')) == "'" + std::string(60, 'x') + "...'");
  CHECK(nearest_name("carps", {"slot", "craps"}) == "craps");
  CHECK(nearest_name("SLOT", {"slot", "craps"}) == "slot");
  CHECK(nearest_name("poker", {"slot", "craps"}).empty());
  CHECK(trimmed("\xef\xbb\xbf a b\xc2\xa0\r\n") == "a b");
}

}  // namespace longrun
