#include "longrun/analysis/report.hpp"

#include <algorithm>
#include <array>

namespace longrun {

const Metric* find_metric(const Findings& findings, const std::string& name) {
  const auto found = std::ranges::find(findings.metrics, name, &Metric::name);
  return found == findings.metrics.end() ? nullptr : &*found;
}

Cell find_field(const Fields& fields, const std::string& key) {
  const auto found = std::ranges::find(fields, key, &Fields::value_type::first);
  return found == fields.end() ? Cell() : found->second;
}

const char* verdict_name(Verdict verdict) {
  constexpr std::array names{"pass", "fail", "skipped", "inconclusive"};
  return names.at(static_cast<std::size_t>(verdict));
}

const char* version() { return LONGRUN_VERSION; }

}  // namespace longrun
