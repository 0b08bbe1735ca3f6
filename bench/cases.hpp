#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace longrun::bench {

struct Case {
  std::string name;
  /// The case whose rate this one is divided by, if any.
  std::string baseline;
  /// The least ratio that is aimed for, or 0.
  double target = 0;
  /// Does some work, and returns how many items that was.
  std::function<std::uint64_t()> work;
  /// Anything else that was measured, to print beside the ratio.
  std::function<std::string()> remark;
  /// For a case too slow for the usual number.
  std::optional<int> repetitions;
};

void add(Case added);
const std::vector<Case>& all_cases();

struct CommandRun {
  /// An upper bound: the kernel counts this process's own memory too.
  double peak_megabytes = 0;
  bool has_failed_check = false;
};

/// Runs a program with its output thrown away. Throws if it exits with more than 1.
CommandRun run_program(std::vector<std::string> words);

void add_generator_cases();
void add_game_cases();
void add_rules_cases();
void add_script_cases();
void add_session_cases();
void add_command_cases();
void add_long_run_cases();
void add_audit_cases();
/// These need the package to be installed for the interpreter that $BENCH_PYTHON names.
void add_python_cases();

}  // namespace longrun::bench
