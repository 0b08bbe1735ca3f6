#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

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

/// The verdict with its reason, in a sentence. Empty if there is no verdict.
std::string verdict_sentence(const Report& report);

using ReportWriter = std::string (*)(const Report&);

/// The writer of "text", "json", "csv" or "html". Throws InputError for any other name.
ReportWriter report_writer(std::string_view format);

/// Writes a file in the format of its extension: .txt, .json, .csv or .html. Throws InputError for any other. If the
/// write fails, it throws SystemError, and the file holds what it held before.
void save_report(const Report& report, const std::filesystem::path& path);

/// For use before long work: throws InputError if a report could not be saved there, or would replace one of `inputs`.
void check_report_path(const std::filesystem::path& path, const std::vector<std::filesystem::path>& inputs = {});

}  // namespace longrun
