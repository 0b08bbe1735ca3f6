#include "engine/support/text_decoder.hpp"

#include <unicode/unistr.h>

#include <string>
#include <utility>

#include "engine/support/text_file.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

std::string saved_as(const char* encoding, const std::string& text) {
  const icu::UnicodeString units = icu::UnicodeString::fromUTF8(text);
  std::string bytes(4 * text.size(), '\0');
  const std::int32_t size =
      units.extract(0, units.length(), bytes.data(), static_cast<std::uint32_t>(bytes.size()), encoding);
  return bytes.substr(0, static_cast<std::size_t>(size));
}

std::string log_of_table(const std::string& name, int rows) {
  std::string log = "table,number\n";
  for (int row = 0; row < rows; ++row) {
    log += name + "," + std::to_string(row % 37) + "\n";
  }
  return log;
}

}  // namespace

TEST_CASE("One Western name is enough to read a file", "[encoding]") {
  const std::string name =
      GENERATE("Café", "CAFÉ", "Müller", "Señor", "Øst", "Città", "Zoë", "£5", "5 €", "Joe’s", "×2");
  const char* encoding = GENERATE("UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252");
  const std::string log = log_of_table(name, GENERATE(1, 300));
  CAPTURE(name, encoding);
  CHECK(decode_text(saved_as(encoding, log), "t") == log);
}

TEST_CASE("Unicode is read with or without a byte-order mark", "[encoding]") {
  const std::string log = log_of_table(GENERATE("Рулетка", "老虎机", "🍒", "A"), 1);
  const char* encoding = GENERATE("UTF-8", "UTF-16LE", "UTF-16BE");
  CHECK(decode_text(saved_as(encoding, log), "t") == log);
  CHECK(decode_text(saved_as(encoding, "\ufeff" + log), "t") == log);
}

TEST_CASE("Russian words are read as Windows-1251", "[encoding]") {
  CHECK(decode_text("\xf1\xf2\xee\xeb;\xed\xee\xec\xe5\xf0\r\n\xd0\xf3\xeb\xe5\xf2\xea\xe0;17\r\n", "t") ==
        "стол;номер\nРулетка;17\n");
  const std::string log = log_of_table(GENERATE("Рулетка", "Стол 1", "Вишня"), GENERATE(1, 300));
  CHECK(decode_text(saved_as("windows-1251", log), "t") == log);
}

TEST_CASE("A lone Western word above numbers is read as Windows-1252", "[encoding]") {
  const std::string log = "# " + std::string(GENERATE("Glück", "£5", "Äpfel Öl Übel", "ÉÉ", "°")) + "\n17\n4\n";
  CHECK(decode_text(saved_as("windows-1252", log), "t") == log);
}

TEST_CASE("A named encoding overrules detection", "[encoding]") {
  CHECK(decode_text("table\n\xd0\xf3\xeb\xe5\xf2\xea\xe0", "t", "windows-1251") == "table\nРулетка");
  CHECK(decode_text("\xa3\xf3\x64\x9f", "t", "CP1250") == "Łódź");
  CHECK(decode_text("Café", "t", "windows-1252") == "CafÃ©");
}

TEST_CASE("The first letter outside ASCII may come late, even across two pieces", "[encoding]") {
  const char* encoding = GENERATE("UTF-8", "windows-1252");
  const std::size_t place = GENERATE(range<std::size_t>((1U << 17U) - 3, (1U << 17U) + 2));
  std::string log = log_of_table("A", 40'000);
  log.insert(place, "é");
  log += log_of_table("B", 40'000) + "€";
  const bool is_same = decode_text(saved_as(encoding, log), "t") == log;
  CHECK(is_same);
}

TEST_CASE("Bytes that cannot be read are refused with their line and the option", "[encoding]") {
  using namespace std::string_literals;
  const auto refusal = [](const std::string& start) { return Catch::Matchers::Matches(start + ".*`encoding.*"); };
  CHECK_THROWS_WITH(decode_text("a", "t", "klingon"), refusal("unknown encoding 'klingon'"));
  CHECK_THROWS_WITH(decode_text("a\rb\rCaf\xe9\rc", "t", "utf-8"), refusal("t:3: this is not text in utf-8"));
  CHECK_THROWS_WITH(decode_text("\xff\xfe\x61\0\n\0b"s, "t"), refusal("t:2: this is not text in UTF-16LE"));
  CHECK_THROWS_WITH(decode_text("table\nb\0\nc\n"s, "t"), refusal("t:2: this is not text, as it has a zero byte"));
}

TEST_CASE("A file may mix UTF-8 with Windows-1252, as in release 0.1", "[encoding]") {
  const std::string log = log_of_table("Café", GENERATE(1, 40'000));
  const std::string western = saved_as("windows-1252", log);
  const bool is_same = decode_text(log + western, "t") == log + log && decode_text(western + log, "t") == log + log;
  CHECK(is_same);
}

}  // namespace longrun
