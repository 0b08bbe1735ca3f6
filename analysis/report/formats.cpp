#include "analysis/report/formats.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "analysis/tables/workbook.hpp"
#include "engine/support/atomic_file.hpp"
#include "engine/support/text.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

struct ReportFormat {
  /// It is empty for a format that is not text.
  std::string_view name;
  std::string_view extension;
  ReportWriter write;
};

constexpr std::array known_formats{
    ReportFormat{.name = "text", .extension = ".txt", .write = [](const Report& report) { return to_text(report); }},
    ReportFormat{.name = "json", .extension = ".json", .write = to_json},
    ReportFormat{.name = "csv", .extension = ".csv", .write = to_csv},
    ReportFormat{.name = "html", .extension = ".html", .write = to_html},
    ReportFormat{.extension = ".xlsx", .write = to_xlsx},
};

ReportWriter find_writer(std::string_view ReportFormat::* field, std::string_view value, const std::string& what) {
  std::vector<std::string> known;
  for (const ReportFormat& format : known_formats) {
    if ((format.*field).empty()) {
      continue;
    }
    if (format.*field == value) {
      return format.write;
    }
    known.emplace_back(format.*field);
  }
  throw InputError(unknown_name(what, value, known));
}

ReportWriter writer_for_file(const std::filesystem::path& path) {
  return find_writer(&ReportFormat::extension, lower_case(path.extension().string()),
                     option_words("output") + " extension");
}

}  // namespace

ReportWriter report_writer(std::string_view format) {
  return find_writer(&ReportFormat::name, format, option_words("format"));
}

void check_report_path(const std::filesystem::path& path, const std::vector<std::filesystem::path>& inputs) {
  writer_for_file(path);
  check_output_path(path, "output", inputs);
}

void save_report(const Report& report, const std::filesystem::path& path, const TextOptions& options) {
  const ReportWriter write = writer_for_file(path);
  replace_file(path, write == report_writer("text") ? to_text(report, options) : write(report));
}

void check_output_path(const std::filesystem::path& path, std::string_view option,
                       const std::vector<std::filesystem::path>& inputs) {
  check_writable(path);
  std::vector<std::filesystem::path> files;
  std::ranges::transform(inputs, std::back_inserter(files), file_of_table);
  if (is_one_of(path, files)) {
    throw InputError(option_words(option, path.string()) +
                     " would overwrite a file that this command reads; choose another name");
  }
}

}  // namespace longrun
