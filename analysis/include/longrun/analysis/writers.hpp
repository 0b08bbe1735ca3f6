#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "longrun/analysis/report.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {

/// For people. `colour` marks verdicts with ANSI codes.
std::string to_text(const Report& report, bool colour = false);

struct TextOptions {
  bool colour = false;
  /// Lists every outcome, where a long list would be cut to the few that are furthest from their expected counts.
  bool all_outcomes = false;
};

std::string to_text(const Report& report, const TextOptions& options);

/// The `longrun.report/1` schema.
std::string to_json(const Report& report);

/// The JSON report as one table with the columns part, section, name, field and value.
std::string to_csv(const Report& report);

/// One self-contained page with inline SVG plots. It has no scripts and loads nothing.
std::string to_html(const Report& report);

/// The bytes of an .xlsx workbook with a sheet for each table. Throws SystemError if it cannot use a temporary folder.
std::string to_xlsx(const Report& report);

/// The verdict with its reason, in a sentence. Empty if there is no verdict.
std::string verdict_sentence(const Report& report);

/// If chance could explain a simulation's failure: the length and the seed of a run that settles it. Otherwise empty.
std::vector<OptionValue> retest_options(const Report& report);

using ReportWriter = std::string (*)(const Report&);

/// The writer of "text", "json", "csv" or "html". Throws InputError for any other name.
ReportWriter report_writer(std::string_view format);

/// Writes a file in the format of its extension: .txt, .json, .csv, .html or .xlsx. Throws InputError for any other.
/// If the write fails, it throws SystemError, and the file holds what it held before.
void save_report(const Report& report, const std::filesystem::path& path, const TextOptions& options = {});

/// For use before long work: throws InputError if a report could not be saved there, or would replace one of `inputs`.
void check_report_path(const std::filesystem::path& path, const std::vector<std::filesystem::path>& inputs = {});

}  // namespace longrun
