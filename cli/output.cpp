#include "output.hpp"

#include "command_line.hpp"
#include "interrupt.hpp"
#include "longrun/engine/errors.hpp"
#include "terminal.hpp"

namespace longrun::cli {

Output::Output(const Arguments& arguments, const std::vector<std::filesystem::path>& inputs) : arguments_(arguments) {
  if (arguments.has("--format") && arguments.text("--format") != "text") {
    write_ = report_writer(arguments.text("--format"));
  }
  for (const std::string& path : arguments.all("--output")) {
    check_report_path(path, inputs);
  }
}

std::function<void(std::string_view)> Output::csv_stream() {
  if (write_ != to_csv || arguments_.has("--output")) {
    return {};
  }
  return [this](std::string_view lines) {
    has_printed_csv_header_ = true;
    print(lines);
  };
}

int Output::deliver(Report report) const {
  report.execution.emplace_back("command", reproducing_command(arguments_, report));
  if (const std::string retest = retesting_command(arguments_, report); !retest.empty()) {
    report.execution.emplace_back("retest_command", retest);
  }
  const bool all_outcomes = arguments_.has("--all-outcomes");
  for (const std::string& warning : report.warnings) {
    complain("warning: " + warning);
  }
  // Files come first, since a closed pipe ends the program; and one that fails must not cost the others.
  bool failed = find_field(report.execution, "unsaved") == Cell(true);
  for (const std::string& path : arguments_.all("--output")) {
    try {
      save_report(report, path, {.all_outcomes = all_outcomes});
    } catch (const SystemError& error) {
      complain(error.what());
      failed = true;
    }
  }
  const std::string text =
      prints_text() ? to_text(report, {.colour = wants_colour(), .all_outcomes = all_outcomes}) : write_(report);
  print(std::string_view(text).substr(has_printed_csv_header_ ? text.find('\n') + 1 : 0));
  if (failed) {
    return exit_system_failed;
  }
  if (caught_signal() != 0) {
    return exit_signal_base + caught_signal();
  }
  return report.verdict == Verdict::fail ? exit_check_failed : exit_ok;
}

void save_rows_until_signal(RowReader& rows, const std::filesystem::path& path) {
  const bool is_saved = [&] {
    ProgressBar bar;
    return save_rows(rows, path, stop_on_signal(), [&](std::uint64_t done) { bar.show(done, rows.total()); });
  }();
  if (!is_saved) {
    complain(path.string() + " was not written, as the command was stopped");
  }
}

}  // namespace longrun::cli
