#pragma once

#include "longrun/analysis/report.hpp"

namespace longrun::python {

/// The report as the program would word it. Every report passes through this on its way to Python.
Report in_program_terms(Report report);

}  // namespace longrun::python
