#pragma once

// Each function gives one or more figures, or nothing if the findings lack what it draws.
// `findings` is the report itself or one of its parts.

#include <string>

#include "longrun/analysis/report.hpp"

namespace longrun::html {

std::string convergence_plots(const Report& report, const Findings& findings);
std::string wheel_plot(const Report& report, const Findings& findings);
std::string outcomes_plot(const Report& report, const Findings& findings);
std::string deviations_plot(const Report& report, const Findings& findings);
std::string win_distribution_plot(const Findings& findings);
std::string return_plots(const Findings& findings);
std::string lines_plots(const Findings& findings);
std::string bankroll_plot(const Report& report, const Findings& findings);
std::string still_playing_plot(const Findings& findings);
std::string final_bankroll_plot(const Report& report, const Findings& findings);
std::string throughput_plots(const Findings& findings);
std::string parts_plots(const Report& report);

}  // namespace longrun::html
