#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "longrun/analysis/exact.hpp"

namespace longrun::cli {

inline constexpr int exit_ok = 0;
inline constexpr int exit_check_failed = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_system_failed = 3;
inline constexpr int exit_signal_base = 128;

struct Option {
  /// "--game", "-i,--interactive", or a bare word for a positional argument. The last name is its key.
  std::string names;
  /// The placeholder in the help. Empty for a flag.
  std::string value;
  std::string help;
  bool repeats = false;
  /// The other options that it does not go with.
  std::vector<std::string> excludes;
  /// The heading that it stands under in the help.
  std::string group = "Options";

  [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
  [[nodiscard]] std::string key() const { return names.substr(names.rfind(',') + 1); }
};

struct OptionGroup {
  std::string heading;
  std::vector<Option> options;
};

/// The common options, and then those of each group, with their headings set.
std::vector<Option> grouped(std::vector<Option> common, const std::vector<OptionGroup>& groups);

struct Command;

/// What was typed, by option. The accessors throw InputError, naming the option, for a value that they cannot read.
struct Arguments {
  const Command* command = nullptr;
  std::map<std::string, std::vector<std::string>> values;

  [[nodiscard]] bool has(const std::string& key) const { return values.contains(key); }
  [[nodiscard]] std::vector<std::string> all(const std::string& key) const;
  /// Empty if the option is left out.
  [[nodiscard]] std::string text(const std::string& key) const;
  /// Every value. `example` shows one to give if the option is missing.
  [[nodiscard]] const std::vector<std::string>& required(const std::string& key, const std::string& example) const;
  [[nodiscard]] std::optional<std::uint64_t> count(const std::string& key, std::uint64_t least,
                                                   std::uint64_t most) const;
  /// A share strictly between 0 and 1, as a decimal or a percentage.
  [[nodiscard]] std::optional<double> share(const std::string& key, const std::string& example) const;
  /// Any decimal that is not a percentage.
  [[nodiscard]] std::optional<Fraction> amount(const std::string& key, const std::string& example) const;
};

/// Throws InputError for a value that an option cannot take.
[[noreturn]] void refuse(const std::string& key, const std::string& typed, const std::string& fix);

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::vector<std::string> examples;
  /// Returns the exit status.
  std::function<int(const Arguments&)> run;
};

/// Runs the command that `words` name; the first of `commands` is the default. Throws InputError for bad usage.
int dispatch(const std::vector<Command>& commands, std::vector<std::string> words);

}  // namespace longrun::cli
