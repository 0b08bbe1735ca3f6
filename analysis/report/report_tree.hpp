#pragma once

#include <nlohmann/json.hpp>

#include "longrun/analysis/report.hpp"

namespace longrun {

using Json = nlohmann::ordered_json;

/// The one definition of the report's fields, from which both JSON and CSV are written.
Json report_tree(const Report& report);

}  // namespace longrun
