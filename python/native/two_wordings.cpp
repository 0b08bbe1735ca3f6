#include "two_wordings.hpp"

#include <algorithm>

#include "longrun/analysis/user_text.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::python {
namespace {

constexpr std::string_view start_mark = "\uFDD0";
constexpr std::string_view middle_mark = "\uFDD1";
constexpr std::string_view end_mark = "\uFDD2";

thread_local bool has_program_terms_only = false;

std::string literal(const std::string& typed) {
  const bool is_number = user_text::read_number(typed) && !typed.ends_with('%');
  return is_number ? typed : '"' + typed + '"';
}

// "steps=3,4,5" gives {"steps": [3,4,5]}.
std::string dict_literal(const std::string& typed) {
  const std::size_t equals = std::min(typed.find('='), typed.size());
  const std::string value = typed.substr(std::min(equals + 1, typed.size()));
  const bool is_list = value.find(',') != std::string::npos && !value.starts_with('[') && !value.starts_with('{');
  return "{\"" + typed.substr(0, equals) + "\": " + (is_list ? "[" + value + "]" : value) + "}";
}

std::string keyword_argument(const std::string& name, const std::vector<std::string>& values) {
  const std::string& first = values.front();
  if (name == "game" || name == "output") {
    return name == "game" ? "longrun.load(" + literal(first) + ")" : literal(first);
  }
  if (name == "param") {
    return "param=" + dict_literal(first);
  }
  if (name == "read") {
    const std::size_t equals = first.rfind('=');
    return "read={\"" + first.substr(0, equals) + "\": \"" + first.substr(equals + 1) + "\"}";
  }
  std::string list;
  for (const std::string& value : values) {
    list += (list.empty() ? "" : ", ") + (name == "set" ? value : literal(value));
  }
  if (name == "set") {
    return "replace(" + list + ")";
  }
  return name + "=" + (values.size() > 1 ? "[" + list + "]" : list);
}

class BothWordings final : public Wording {
 public:
  [[nodiscard]] std::string option(std::string_view name) const override {
    if (name == "game" || name == "output") {
      return both(flags_->option(name), name == "game" ? "the game" : "file");
    }
    return both(flags_->option(name), "`" + std::string(name) + "`");
  }

  [[nodiscard]] std::string options(const std::vector<OptionValue>& values) const override {
    std::string arguments;
    for (auto first = values.begin(); first != values.end();) {
      const std::string& name = first->name;
      std::vector<std::string> of_name;
      for (; first != values.end() && first->name == name; ++first) {
        of_name.push_back(first->value);
      }
      arguments += (arguments.empty() ? "" : ", ") + keyword_argument(name, of_name);
    }
    return both(flags_->options(values), arguments);
  }

  [[nodiscard]] std::string command(std::string_view name, const std::vector<OptionValue>& values) const override {
    const std::string call = (name == "merge" ? "longrun." : "game.") + std::string(name) + "()";
    return both(flags_->command(name, values), name == "list" ? "game.bets" : call);
  }

 private:
  static std::string both(const std::string& for_program, const std::string& for_python) {
    if (has_program_terms_only) {
      return for_program;
    }
    return std::string(start_mark).append(for_program).append(middle_mark).append(for_python).append(end_mark);
  }

  std::shared_ptr<const Wording> flags_ = flag_wording();
};

std::string with_one_wording(std::string_view message, bool is_for_python) {
  std::string text;
  for (;;) {
    const std::size_t start = message.find(start_mark);
    const std::size_t middle = message.find(middle_mark, start);
    const std::size_t end = message.find(end_mark, middle);
    if (end == std::string_view::npos) {
      return text.append(message);
    }
    const std::size_t from = (is_for_python ? middle : start) + start_mark.size();
    text.append(message.substr(0, start)).append(message.substr(from, (is_for_python ? end : middle) - from));
    message.remove_prefix(end + end_mark.size());
  }
}

}  // namespace

void word_options_both_ways() { set_wording(std::make_shared<BothWordings>()); }

std::string in_python_terms(std::string_view message) { return with_one_wording(message, true); }
std::string in_program_terms(std::string_view message) { return with_one_wording(message, false); }

ProgramTermsOnly::ProgramTermsOnly() { has_program_terms_only = true; }
ProgramTermsOnly::~ProgramTermsOnly() { has_program_terms_only = false; }

}  // namespace longrun::python
