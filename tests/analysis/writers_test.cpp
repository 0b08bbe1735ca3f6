#include "longrun/analysis/writers.hpp"

#include "tests/support/catch.hpp"

namespace longrun {
namespace {

// A report with the text in every place that a user's words can reach.
Report report_saying(const std::string& text) {
  Findings findings{
      .outcomes = {{.name = text, .pay = 1, .probability = Fraction(1)}},
      .tables = {{.key = "rows", .title = text, .columns = {{.key = "cell", .heading = text}}, .rows = {{text}}}},
      .checks = {{.name = text, .verdict = Verdict::fail, .detail = text}},
      .verdict = Verdict::fail,
      .notes = {text}};
  Report report;
  static_cast<Findings&>(report) = findings;
  report.game = {.name = text, .kind = "slot"};
  report.run = {{"bet", text}};
  report.warnings = {text};
  report.parts.push_back({findings, text});
  return report;
}

}  // namespace

TEST_CASE("A user's text never starts a spreadsheet formula", "[writers]") {
  for (const std::string text : {"=1+1", "+A1", "-2+3", "@SUM(A1)"}) {
    const std::string csv = to_csv(report_saying(text));
    CHECK_THAT(csv, ContainsSubstring(",game,,name,'" + text + "\n"));
    CHECK_THAT(csv, !ContainsSubstring("," + text) && !ContainsSubstring("\n" + text));
  }
  CHECK_THAT(to_csv(report_saying(" =1")), ContainsSubstring(",name,' =1\n"));
  CHECK_THAT(to_csv(report_saying("-0.5")), ContainsSubstring(",name,-0.5\n"));
}

TEST_CASE("CSV quotes commas and quotes", "[writers]") {
  CHECK_THAT(to_csv(report_saying(R"(a, "b")")), ContainsSubstring(R"(,game,,name,"a, ""b""")"));
}

TEST_CASE("A user's text cannot drive a terminal in any format", "[writers]") {
  const Report report = report_saying("red\x1b[31m\a\r\xc2\x9b\xff\x7f");
  for (const std::string& page : {to_text(report), to_json(report), to_csv(report)}) {
    CHECK_THAT(page, ContainsSubstring("red"));
    CHECK(page.find_first_of("\x1b\a\r\x9b\xff\x7f") == std::string::npos);
  }
}

TEST_CASE("Colour marks the verdict only when asked", "[writers]") {
  CHECK_THAT(to_text(report_saying("x"), true), ContainsSubstring("\x1b[1;31mFAIL\x1b[0m"));
  CHECK_THAT(to_text(report_saying("x")), ContainsSubstring("\nFAIL"));
}

TEST_CASE("A report leaves out what it lacks", "[writers]") {
  CHECK(to_json({}) == "{\n  \"schema\": \"longrun.report/1\"\n}\n");
  CHECK(to_csv({}) == "part,section,name,field,value\n,report,,schema,longrun.report/1\n");
}

}  // namespace longrun
