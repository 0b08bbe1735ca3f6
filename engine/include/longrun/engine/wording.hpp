#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace longrun {

/// An option with a value, as a message suggests it.
struct OptionValue {
  std::string name;
  std::string value;
};

/// How errors, warnings and notes refer to options and commands.
///
/// The library knows an option by a name in lower case with underscores, such as `max_stake`, and a command by a word,
/// such as `play`. It never spells either out in a message, but asks for the words:
///
///     throw InputError("the variance is not known; give " + option_words("rounds"));
///
/// A front end overrides these methods to speak as its users type: `--max-stake` on a command line, or `max_stake=` in
/// Python. The words go in while a message is composed. No finished message is searched or rewritten, so a user's text
/// that looks like an option stays as it is.
class Wording {
 public:
  virtual ~Wording() = default;

  /// By default, "`max_stake`".
  [[nodiscard]] virtual std::string option(std::string_view name) const;

  /// Options to give together. A name comes more than once if it takes a list. By default, "`seed = 1, round = 2`".
  [[nodiscard]] virtual std::string options(const std::vector<OptionValue>& values) const;

  /// By default, "`play`", or "`list` with `game = NAME`".
  [[nodiscard]] virtual std::string command(std::string_view name, const std::vector<OptionValue>& values) const;
};

/// The program's wording: "--max-stake", "--seed 1 --round 2" and "'simulate play'".
std::shared_ptr<const Wording> flag_wording();

/// Sets the wording of later messages on all threads, as a locale does. Null brings back the default.
void set_wording(std::shared_ptr<const Wording> wording);

/// These ask the wording that is set.
std::string option_words(std::string_view name);
std::string option_words(std::string_view name, std::string_view value);
std::string options_words(const std::vector<OptionValue>& values);
std::string command_words(std::string_view name, const std::vector<OptionValue>& values = {});

}  // namespace longrun
