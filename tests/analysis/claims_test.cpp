#include "analysis/stats/claims.hpp"

#include "tests/support/catch.hpp"

namespace longrun {
namespace {

Verdict claim_verdict(const std::string& value, const std::optional<Exact>& exact) {
  return check_claims({{.metric = "rtp", .value = value, .origin = "game.toml:7"}}, {{.name = "rtp", .exact = exact}})
      .at(0)
      .verdict;
}

}  // namespace

TEST_CASE("A fraction must equal the exact value, and a decimal must be it rounded", "[claims]") {
  for (const char* value : {"8/9", "192/216", "89%", "88.9%", "0.8889", "0.9", "0.88888888888888888888888889"}) {
    INFO(value);
    CHECK(claim_verdict(value, ratio(8, 9)) == Verdict::pass);
  }
  for (const char* value : {"89/100", "88%", "89.0%", "0.8888", "89", "-8/9", "0.88888888888888888888888888"}) {
    INFO(value);
    CHECK(claim_verdict(value, ratio(8, 9)) == Verdict::fail);
  }
}

TEST_CASE("A value half way may be rounded either way", "[claims]") {
  CHECK(claim_verdict("12%", ratio(1, 8)) == Verdict::pass);
  CHECK(claim_verdict("13%", ratio(1, 8)) == Verdict::pass);
}

TEST_CASE("A claim is skipped where the exact value cannot settle it", "[claims]") {
  const Exact rough = Exact::numeric(0.95, 1e-4);
  CHECK(claim_verdict("95%", rough) == Verdict::pass);
  CHECK(claim_verdict("95.000%", rough) == Verdict::skipped);
  CHECK(claim_verdict("95.100%", rough) == Verdict::fail);
  CHECK(claim_verdict("95%", std::nullopt) == Verdict::skipped);
}

TEST_CASE("A claim that cannot be read names its origin and the fix", "[claims]") {
  CHECK_THROWS_WITH(claim_verdict("most", ratio(8, 9)), ContainsSubstring("game.toml:7") && ContainsSubstring("8/9"));
  CHECK_THROWS_WITH(check_claims({{.metric = "rpt", .value = "1"}}, {{.name = "rtp"}}),
                    ContainsSubstring("did you mean 'rtp'"));
}

}  // namespace longrun
