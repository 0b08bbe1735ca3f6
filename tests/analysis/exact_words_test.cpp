#include "analysis/report/exact_words.hpp"

#include "analysis/report/figures.hpp"
#include "analysis/report/table_cells.hpp"
#include "longrun/analysis/writers.hpp"
#include "tests/support/catch.hpp"

namespace longrun {
namespace {

// Each report has the chance in one of the places where people can meet it.
std::vector<Report> reports_with_chance(const Exact& chance) {
  std::vector<Report> reports(3);
  reports[0].outcomes = {{.name = "Top", .probability = chance}};
  reports[1].tables = {{.key = "wins",
                        .title = "Wins",
                        .columns = with_exact_columns({}, {"probability", "Chance", Style::percent}),
                        .rows = {with_exact({}, chance)}}};
  reports[2].metrics = {{.name = "top", .label = "Top", .style = Style::percent, .exact = chance}};
  return reports;
}

}  // namespace

TEST_CASE("A chance that is lost in its error bound is given as a bound, and never as 0", "[writers]") {
  for (const Report& report : reports_with_chance(Exact::numeric(7e-17, 1e-12))) {
    for (const std::string& page : {to_text(report), to_html(report)}) {
      CHECK_THAT(page, ContainsSubstring("under 1 in 500,000,000,000") && !ContainsSubstring("0.0000%"));
    }
  }
  CHECK(show_chance(Exact::numeric(0, 3e-9)) == "under 1 in 300,000,000");
  CHECK(show_chance(ratio(1, Integer(1) << 2000U)) == "under 1 in 1e+300");
}

TEST_CASE("Only a chance of exactly 0 cannot happen", "[writers]") {
  const std::vector<Report> reports = reports_with_chance(Fraction(0));
  CHECK_THAT(to_text(reports[0]), ContainsSubstring("cannot happen"));
  CHECK_THAT(to_text(reports[1]), ContainsSubstring("cannot happen"));
  CHECK_THAT(to_text(reports[2]), ContainsSubstring("0.0000%  exactly"));
}

TEST_CASE("A chance that is known keeps its digits, however near 0 or 1", "[writers]") {
  std::vector<Report> reports = reports_with_chance(ratio(7, 100'000'000'000'000'000));
  reports[2].metrics[0].observed = 0;
  reports[2].metrics[0].standard_error = 1e-11;
  for (const Report& report : reports) {
    CHECK_THAT(to_text(report), ContainsSubstring("7e-15%"));
  }
  CHECK(show_percent(1 - 2.5e-9) == "99.99999975%");
  CHECK(show_percent(1) == "100.0000%");
}

TEST_CASE("People see no negative zero, and no power of ten in an error bound", "[writers]") {
  CHECK(show_fixed(-0.04, 1) == "0.0");
  CHECK(show_fixed(-0.06, 1) == "-0.1");
  CHECK(show_percent(-0.0) == "0.0000%");
  CHECK(show_exact_form(Exact::numeric(3e-7, 1e-9), Style::number) == "±0.000000002");
}

}  // namespace longrun
