#include "command_line.hpp"

#include <fmt/format.h>

#include "longrun/analysis/user_text.hpp"
#include "longrun/analysis/writers.hpp"

namespace longrun::cli {

std::string shell_word(const std::string& word) {
  constexpr std::string_view harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";
  if (!word.empty() && word.find_first_not_of(harmless) == std::string::npos) {
    return word;
  }
  // What a page cannot show as it is goes through printf.
  const bool is_printable = user_text::printable(word) == word;
  std::string quoted;
  for (const char letter : word) {
    if (is_printable) {
      quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
    } else if (letter != '%' && letter != '-' && harmless.find(letter) != std::string_view::npos) {
      quoted += letter;
    } else {
      quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    }
  }
  return is_printable ? "'" + quoted + "'" : "\"$(printf '" + quoted + "')\"";
}

namespace {

std::vector<std::string> values_to_repeat(const std::string& key, const Arguments& arguments, const Report& report) {
  // A state file belongs to the length that was asked for.
  const bool stopped_early =
      find_field(report.run, "complete") == Cell(false) && !arguments.has("--shard") && !arguments.has("--checkpoint");
  if (key == "--format" || key == "--output" || key == "--rows" || (key == "--precision" && stopped_early)) {
    return {};
  }
  if (key == "--seed" && !arguments.has(key)) {
    if (const Cell seed = find_field(report.run, "seed"); std::holds_alternative<std::string>(seed)) {
      return {std::get<std::string>(seed)};
    }
  }
  if ((key == "--rounds" || key == "--sessions") && stopped_early) {
    if (const Cell count = find_field(report.run, key.substr(2)); std::holds_alternative<std::int64_t>(count)) {
      return {std::to_string(std::get<std::int64_t>(count))};
    }
  }
  return arguments.all(key);
}

}  // namespace

std::string reproducing_command(const Arguments& arguments, const Report& report) {
  std::string line = "simulate " + arguments.command->name;
  for (const Option& option : arguments.command->options) {
    const std::string key = option.key();
    for (const std::string& value : values_to_repeat(key, arguments, report)) {
      const bool looks_like_option = value.starts_with('-') && value != "-";
      if (option.is_positional()) {
        line += " " + shell_word(looks_like_option ? "./" + value : value);
      } else if (option.value.empty()) {
        line += " " + key;
      } else {
        line += " " + key + (looks_like_option ? "=" : " ") + shell_word(value);
      }
    }
  }
  return line;
}

std::string retesting_command(const Arguments& arguments, const Report& report) {
  const std::vector<OptionValue> options = retest_options(report);
  if (options.empty() || !arguments.has("--game")) {
    return "";
  }
  Arguments again = arguments;
  for (const char* key : {"--precision", "--checkpoint", "--checkpoint-every", "--shard"}) {
    again.values.erase(key);
  }
  for (const auto& [name, value] : options) {
    again.values[option_words(name)] = {value};
  }
  return reproducing_command(again, Report());
}

}  // namespace longrun::cli
