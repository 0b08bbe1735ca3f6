#include "cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/command_line.hpp"
#include "cli/interrupt.hpp"
#include "cli/terminal.hpp"
#include "engine/support/atomic_file.hpp"
#include "engine/support/text.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {
namespace {

struct Format {
  std::string_view name;
  std::string_view extension;
  std::string (*write)(const Report&);
};

constexpr std::array formats{
    Format{.name = "text", .extension = ".txt", .write = [](const Report& report) { return to_text(report); }},
    Format{.name = "json", .extension = ".json", .write = to_json},
    Format{.name = "csv", .extension = ".csv", .write = to_csv},
    Format{.name = "html", .extension = ".html", .write = to_html},
};

const Format& find_format(std::string_view Format::* field, const std::string& value, const std::string& what) {
  std::vector<std::string> known;
  for (const Format& format : formats) {
    if (format.*field == value) {
      return format;
    }
    known.emplace_back(format.*field);
  }
  throw InputError(unknown_name(what, value, known));
}

std::string to_terminal_text(const Report& report) { return to_text(report, wants_colour()); }

}  // namespace

Output::Output(const Arguments& arguments, const std::vector<std::filesystem::path>& inputs) : arguments_(arguments) {
  const Format& format = find_format(&Format::name, arguments.text("--format").value_or("text"), "--format");
  standard_output_ = format.name == "text" ? to_terminal_text : format.write;
  for (const std::filesystem::path path : arguments.all("--output")) {
    files_.emplace_back(
        path, find_format(&Format::extension, lower_case(path.extension().string()), "--output extension").write);
    check_writable(path);
    std::error_code ignored;
    if (std::ranges::any_of(inputs, [&](const auto& input) {
          return std::filesystem::equivalent(path, input, ignored) ||
                 std::filesystem::absolute(path).lexically_normal() ==
                     std::filesystem::absolute(input).lexically_normal();
        })) {
      throw InputError(fmt::format("--output {} would overwrite a file that this command reads; choose another name",
                                   path.string()));
    }
  }
}

int Output::deliver(Report report) const {
  if (arguments_.command() != nullptr) {
    report.execution.emplace_back("command", reproducing_command(arguments_, report));
  }
  for (const std::string& warning : report.warnings) {
    complain("warning: " + warning);
  }
  // Files come first, since a closed pipe ends the program; and one that fails must not cost the others.
  bool failed = false;
  for (const auto& [path, write] : files_) {
    try {
      replace_file(path, write(report));
    } catch (const SystemError& error) {
      complain(error.what());
      failed = true;
    }
  }
  print(standard_output_(report));
  if (failed) {
    return exit_system_failed;
  }
  if (caught_signal() != 0) {
    return exit_signal_base + caught_signal();
  }
  return report.verdict == Verdict::fail ? exit_check_failed : exit_ok;
}

}  // namespace longrun::cli
