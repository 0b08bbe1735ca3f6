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
  std::string bytes(4 * (text.size() + 1), '\0');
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

TEST_CASE("Unicode is read however little of it is outside ASCII", "[encoding]") {
  const std::string name = GENERATE("A", "Café", "Müller", "Señor", "Øst", "£5", "Joe’s", "Рулетка", "老虎机", "🍒");
  const std::string log = log_of_table(name, GENERATE(1, 300));
  const char* encoding = GENERATE("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE");
  CAPTURE(name, encoding);
  CHECK(decode_text(log, "t") == log);
  CHECK(decode_text(saved_as(encoding, "\ufeff" + log), "t") == log);
}

TEST_CASE("An older encoding is detected and named", "[encoding]") {
  const auto [encoding, names] = GENERATE(table<const char*, std::string>({
      {"windows-1250", "Śliwka,Jabłko,Pomarańcza,Wiśnia"},
      {"windows-1250", "Třešeň,Švestka,Pomeranč,Hvězda"},
      {"windows-1252", "Café,Müller,5 €,Joe’s"},
      {"windows-1253", "Κεράσι,Λεμόνι,Πορτοκάλι"},
      {"KOI8-R", "вишня,лимон,колокол"},
      {"Shift_JIS", "チェリー,スイカ,ベル,リプレイ"},
      {"GB18030", "老虎机,樱桃,西瓜,铃铛"},
  }));
  const std::string log = log_of_table(names, 20);
  const std::string bytes = saved_as(encoding, log);
  TextDecoder decoder(bytes_of(bytes), "t");
  std::string text;
  while (decoder.append_to(text)) {
  }
  CHECK(text == log);
  CHECK(decode_text(bytes, "t", decoder.detected_encoding()) == log);
  CHECK_FALSE(decoder.detected_encoding().empty());
}

TEST_CASE("Russian words are read as Windows-1251", "[encoding]") {
  CHECK(decode_text("\xf1\xf2\xee\xeb;\xed\xee\xec\xe5\xf0\r\n\xd0\xf3\xeb\xe5\xf2\xea\xe0;17\r\n", "t") ==
        "стол;номер\nРулетка;17\n");
  const std::string log = log_of_table(GENERATE("Рулетка", "Стол 1", "Вишня"), GENERATE(1, 300));
  CHECK(decode_text(saved_as("windows-1251", log), "t") == log);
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
  log.insert(place, "€ Café");
  log += log_of_table("B", 40'000) + "€";
  const bool is_same = decode_text(saved_as(encoding, log), "t") == log;
  CHECK(is_same);
}

TEST_CASE("Bytes that cannot be read are refused with their line and the option", "[encoding]") {
  using namespace std::string_literals;
  const auto refusal = [](const std::string& start) { return Catch::Matchers::Matches(start + ".*`encoding.*"); };
  CHECK_THROWS_WITH(decode_text("a", "t", "klingon"), refusal("unknown encoding 'klingon'"));
  CHECK_THROWS_WITH(decode_text("a\rb\rCaf\xe9\rc", "t", "utf-8"), refusal("t:3: this is not text in utf-8"));
  CHECK_THROWS_WITH(decode_text("\xff\xfe\x61\0\n\0b"s, "t"), refusal("t:2: this is not text in UTF-16"));
  CHECK_THROWS_WITH(decode_text("table\nb\0\nc\n"s, "t"), refusal("t:2: this is not text, as it has a zero byte"));
}

TEST_CASE("UTF-16 without a byte-order mark must be named", "[encoding]") {
  const std::string log = log_of_table(GENERATE("A", "Café"), 3);
  CHECK_THROWS_WITH(decode_text(saved_as("UTF-16LE", log), "t"), ContainsSubstring("utf-16le"));
  CHECK(decode_text(saved_as("UTF-16LE", log), "t", "utf-16le") == log);
}

TEST_CASE("A file that goes on in another encoding after UTF-8 is refused at that line", "[encoding]") {
  const int rows = GENERATE(1, 40'000);
  const std::string log = log_of_table("Café", rows);
  CHECK_THROWS_WITH(decode_text(log + saved_as("windows-1252", log), "t"),
                    Catch::Matchers::StartsWith("t:" + std::to_string(rows + 3) + ": this is not text in UTF-8"));
}

TEST_CASE("A line of UTF-8 may be longer than the pieces that are read", "[encoding]") {
  std::string line(GENERATE(0U, 1U, 2U, 3U), 'a');
  for (int count = 0; count < 40'000; ++count) {
    line += "🍒";
  }
  const bool is_same = decode_text(line, "t") == line;
  CHECK(is_same);
}

}  // namespace longrun
