#pragma once

#include <string>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// For people. `colour` marks verdicts with ANSI codes.
std::string to_text(const Report& report, bool colour = false);

/// The `longrun.report/1` schema.
std::string to_json(const Report& report);

/// The JSON report as one table with the columns part, section, name, field and value.
std::string to_csv(const Report& report);

/// One self-contained page with inline SVG plots. It has no scripts and loads nothing.
std::string to_html(const Report& report);

}  // namespace longrun
