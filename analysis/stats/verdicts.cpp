#include "analysis/stats/verdicts.hpp"

#include <algorithm>

namespace longrun {
namespace {

void correct_by_holm(const std::vector<Findings*>& family, double alpha) {
  std::vector<Check*> tests;
  for (Findings* findings : family) {
    for (Check& check : findings->checks) {
      if (check.p_value) {
        tests.push_back(&check);
      }
    }
  }
  std::ranges::stable_sort(tests, {}, &Check::p_value);
  double adjusted = 0;
  auto left = static_cast<double>(tests.size());
  for (Check* check : tests) {
    adjusted = std::min(1.0, std::max(adjusted, check->p_value.value_or(1) * left--));
    check->adjusted_p_value = adjusted;
    check->verdict = adjusted <= alpha ? Verdict::fail : Verdict::pass;
  }
}

std::optional<Verdict> verdict_of(const std::vector<Findings*>& family) {
  const auto any_check = [&](const auto& test) {
    return std::ranges::any_of(family,
                               [&](const Findings* findings) { return std::ranges::any_of(findings->checks, test); });
  };
  if (any_check([](const Check& check) { return check.verdict == Verdict::fail; })) {
    return Verdict::fail;
  }
  if (any_check([](const Check& check) { return check.verdict == Verdict::pass; }) && !any_check(is_unanswered)) {
    return Verdict::pass;
  }
  const bool has_checks = any_check([](const Check& /*check*/) { return true; });
  return has_checks ? std::optional(Verdict::inconclusive) : std::nullopt;
}

}  // namespace

Check asking(std::string name, std::string question, Check check) {
  check.name = std::move(name);
  check.question = std::move(question);
  return check;
}

bool is_unanswered(const Check& check) { return check.is_required && check.verdict == Verdict::skipped; }

void judge(const std::vector<Findings*>& family, double alpha) {
  correct_by_holm(family, alpha);
  for (Findings* findings : family) {
    findings->verdict = verdict_of({findings});
  }
}

void judge(Report& report, double alpha) {
  std::vector<Findings*> family{&report};
  for (Part& part : report.parts) {
    family.push_back(&part);
  }
  judge(family, alpha);
  report.verdict = verdict_of(family);
}

}  // namespace longrun
