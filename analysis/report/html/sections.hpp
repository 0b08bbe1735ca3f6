#pragma once

#include <string>

#include "longrun/analysis/report.hpp"

namespace longrun::html {

/// The chief figures, the plots and the tables of a report, and then those of its parts.
std::string sections_of(const Report& report);

}  // namespace longrun::html
