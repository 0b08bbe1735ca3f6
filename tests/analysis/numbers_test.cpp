#include "analysis/tables/numbers.hpp"

#include "engine/support/text.hpp"
#include "tests/support/property.hpp"

namespace longrun {

TEST_CASE("Counts are read as people write them", "[numbers]") {
  for (const char* text :
       {"100000000", "1e8", "1E+8", "0.1e9", "100_000_000", "100,000,000", "100M", "0.1G", " 100m "}) {
    INFO(text);
    CHECK(parse_count(text) == 100'000'000U);
  }
  CHECK(parse_count("010") == 10U);
  CHECK(parse_count("18446744073709551615") == UINT64_MAX);
  CHECK(parse_count("9.007199254740993e15") == 9'007'199'254'740'993U);
  check_property([](std::uint64_t count) {
    RC_ASSERT(parse_count(std::to_string(count)) == count);
    RC_ASSERT(parse_count(with_commas(count)) == count);
  });
}

TEST_CASE("A count that is doubtful, broken or too large is refused", "[numbers]") {
  for (const char* text : {"",      "-5",
                           "1.5",   "1.000",
                           "1,5",   "1,0000",
                           "0,100", "1_",
                           "_1",    "1e",
                           "e8",    "1e-1",
                           "M",     "1MM",
                           "0x10",  "100%",
                           "100%k", "100% M",
                           "nan",   "inf",
                           "1 000", "18446744073709551616",
                           "1e999", "1e99999999999"}) {
    INFO(text);
    CHECK_FALSE(parse_count(text));
  }
}

TEST_CASE("A decimal keeps its exact value and its last digit", "[numbers]") {
  for (const auto& [text, value, last_digit] : {std::tuple{"0.125", ratio(1, 8), ratio(1, 1000)},
                                                {"12.5 %", ratio(1, 8), ratio(1, 1000)},
                                                {"89%", ratio(89, 100), ratio(1, 100)},
                                                {".50", ratio(1, 2), ratio(1, 100)},
                                                {"-1.5e-3", ratio(-3, 2000), ratio(1, 10'000)}}) {
    INFO(text);
    REQUIRE(parse_decimal(text));
    CHECK(parse_decimal(text)->value == value);
    CHECK(parse_decimal(text)->last_digit == last_digit);
  }
  for (const char* text : {"", ".", "%", "0,95", "1/2", "--1", "1%%", "1.2.3"}) {
    INFO(text);
    CHECK_FALSE(parse_decimal(text));
  }
}

TEST_CASE("A fraction is reduced, and needs a denominator above zero", "[numbers]") {
  CHECK(parse_fraction("192/216")->get_str() == "8/9");
  CHECK(parse_fraction(" -010 / 4 ")->get_str() == "-5/2");
  for (const char* text : {"1/0", "1/00", "1/", "/2", "1/-2", "1/2/3", "0.5/2", "3"}) {
    INFO(text);
    CHECK_FALSE(parse_fraction(text));
  }
}

TEST_CASE("A fraction becomes the nearest double", "[numbers]") {
  check_property([](std::int32_t numerator, std::uint32_t below) {
    const std::uint32_t denominator = std::max(below, 1U);
    RC_ASSERT(to_double(ratio(numerator, denominator)) == static_cast<double>(numerator) / denominator);
  });
}

}  // namespace longrun
