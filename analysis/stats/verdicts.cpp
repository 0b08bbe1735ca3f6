#include "analysis/stats/verdicts.hpp"

#include <algorithm>

#include "analysis/stats/claims.hpp"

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

// A failure outranks a pass, and a pass outranks having learnt nothing.
void fold_in(std::optional<Verdict>& overall, Verdict verdict) {
  if (verdict == Verdict::fail || (verdict == Verdict::pass && overall != Verdict::fail)) {
    overall = verdict;
  } else if (!overall) {
    overall = Verdict::inconclusive;
  }
}

}  // namespace

void judge(const std::vector<Findings*>& family, double alpha) {
  correct_by_holm(family, alpha);
  for (Findings* findings : family) {
    findings->verdict.reset();
    for (const Check& check : findings->checks) {
      fold_in(findings->verdict, check.verdict);
    }
  }
}

void judge(Report& report, double alpha) {
  std::vector<Findings*> family{&report};
  for (Part& part : report.parts) {
    family.push_back(&part);
  }
  judge(family, alpha);
  for (const Part& part : report.parts) {
    if (part.verdict) {
      fold_in(report.verdict, *part.verdict);
    }
  }
  const auto is_in_doubt = [](const Findings* findings) {
    return std::ranges::any_of(findings->checks, is_unchecked_bound);
  };
  if (report.verdict == Verdict::pass && std::ranges::any_of(family, is_in_doubt)) {
    report.verdict = Verdict::inconclusive;
  }
}

}  // namespace longrun
