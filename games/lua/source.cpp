#include "games/lua/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "engine/support/text.hpp"
#include "games/lua/program.hpp"
#include "games/lua/quick_code.hpp"
#include "games/lua/tokens.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr std::size_t max_source_bytes = std::size_t{1} << 20U;

// Lua's compiler finds every assignment to a constant, so the name is made one in each function that starts on the
// line.
bool assigns_to(const std::string& name, int function_line, std::string_view code) {
  const Tokens tokens(code);
  std::string strict;
  std::size_t copied = 0;
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    if (tokens.is(place, {"function"}) &&
        (tokens[place].line == function_line || tokens[place + 1].line == function_line)) {
      const std::size_t closing = tokens[tokens.next(place + 1, {"("})].closer;
      const auto end = static_cast<std::size_t>(tokens.text(closing).end() - code.begin());
      strict += fmt::format("{} local {} <const> = 0;", code.substr(copied, end - copied), name);
      copied = end;
    } else if (copied > 0 && !tokens.is(place - 1, {","}) && tokens.match(place, {name, "=", name, "or"})) {
      // The common `state = state or {}` loses nothing, so it is given another name to assign to.
      const auto start = static_cast<std::size_t>(tokens.text(place).begin() - code.begin());
      strict += fmt::format("{}_", code.substr(copied, start - copied));
      copied = start;
    }
  }
  strict += code.substr(copied);
  try {
    Sandbox sandbox("");
    sandbox.run([&](lua_State*) { sandbox.compile(strict); });
    return copied == 0;
  } catch (const InputError&) {
    return true;
  }
}

// Whether a statement starts with `name = {`. It does not count if the name is returned, since a caller may keep that.
bool gives_table_to(std::string_view name, const Tokens& tokens) {
  bool is_given = false;
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    if (tokens.match(place, {"return", name}) && !tokens.is(place + 2, {".", "["})) {
      return false;
    }
    is_given |= tokens.match(place + 1, {name, "=", "{"}) && !tokens.is(place, {"local", ".", "{", ","});
  }
  return is_given;
}

// If the tokens at this place give the table of parameters a second name, this is that name and how many they are.
std::pair<std::string_view, std::size_t> alias_of_params(const Tokens& tokens, std::size_t place) {
  if (tokens.match(place, {"params", "="}) && tokens.is(place + 3, {",", ";", "}"}) && !tokens.is(place + 2, {"{"})) {
    return {tokens.text(place + 2), 3};
  }
  if (tokens.is(place, {"local"}) && tokens.is(place + 2, {"="}) && tokens.match(place + 4, {".", "params"}) &&
      !tokens.is(place + 6, {".", "["})) {
    return {tokens.text(place + 1), 6};
  }
  return {};
}

// Lua knows only the line of a return, and a line may have several. So each return whose first value is `nil`, or ends
// in `or nil`, is given a local that shows when it runs. It returns whether there is any.
bool mark_spelled_nils(std::string& code) {
  const Tokens tokens(code);
  std::string marked;
  const char* copied = code.data();
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    if (tokens.is(place, {"return"})) {
      std::size_t last = tokens.next(place + 1, {"end", "until", ",", ";", "else", "elseif", "return"}) - 1;
      while (tokens.is(last, {")"})) {
        --last;
      }
      if (const char* mark = tokens.text(place).data();
          tokens.is(last, {"nil"}) && tokens.is(last - 1, {"return", "or"})) {
        marked.append(std::exchange(copied, mark), mark).append(fmt::format("local {} ", Sandbox::nil_mark));
      }
    }
  }
  const bool has_marks = !marked.empty();
  code = marked.append(copied, code.c_str() + code.size());
  return has_marks;
}

}  // namespace

Source::Source(NamedText file, ProgramForm form, const Work& read_heading)
    : file_(std::move(file)), form_(std::move(form)) {
  if (file_.text.size() > max_source_bytes) {
    throw InputError(
        fmt::format("{} is over the limit of {} bytes", printable(file_.label), with_commas(max_source_bytes)));
  }
  file_.text.erase(file_.text.find_last_not_of('\n') + 1);
  code_ = file_.text.starts_with("#!") ? "--" + file_.text : file_.text;
  spells_out_nil_ = mark_spelled_nils(code_);
  survey_code();

  const Program::Facts facts = Program(*this, read_heading).facts();
  defaults_ = facts.parameters;
  parameter_bytes_ = facts.parameter_bytes;
  may_assign_state_in_helper_ = gives_table_to(facts.state_name, Tokens(code_));
  may_assign_state_ = may_assign_state_in_helper_ ||
                      (!facts.state_name.empty() && assigns_to(facts.state_name, facts.function_line, code_));
  quick_code_ = quick_code_of(code_);
}

void Source::check_carry_argument() const {
  Program program(*this);
  const std::string& name = program.facts().carry_name;
  if (name.empty()) {
    throw InputError(program.place() + ": 'carry' is the third argument; write play = function(game, state, carry)");
  }
  // A semicolon may part the keys of the file's table, as a comma does.
  Tokens tokens(code_);
  std::ranges::for_each(tokens, [](Token& token) { token.text = token.text == ";" ? "," : token.text; });
  if (gives_table_to(name, tokens) || assigns_to(name, program.facts().function_line, code_)) {
    throw InputError(
        fmt::format("{0}: what is assigned to '{1}' would be lost; change its entries instead, as in {1}.n = 0",
                    program.place(), name));
  }
}

// A name that is followed by a comma may be one of several that are assigned together.
void Source::survey_code() {
  const Tokens tokens(code_);
  const auto is_target = [&](std::size_t place) {
    return tokens.is(place + 1, {"=", ","}) && !tokens[place].is_in_brackets;
  };
  bool is_defining = false;
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    const std::string_view text = tokens.text(place);
    is_defining = text == "function" ? !tokens.is(place - 1, {"local"}) : is_defining && text != "(";
    if (is_defining || (is_target(place) && !tokens.is(place - 1, {"local"}))) {
      assigned_.insert(fmt::format("{}{}", tokens.is(place - 1, {".", ":"}) ? "." : "", text));
    }
    if (is_defining || !tokens.is(place + 1, {"."}) || is_target(place + 2)) {
      handled_.emplace(text);
    }
    names_globals_ = names_globals_ || text == "_ENV";
    may_take_lengths_ = may_take_lengths_ || names_globals_ || text == "#" || text == "table";
  }
}

void Source::overrule(const ParameterValues& typed, const Work& read_heading) {
  if (typed.empty()) {
    return;
  }
  Sandbox(file_.label).run([&](lua_State* lua) {
    for (const auto& [name, by_default] : defaults_) {
      if (const auto value = typed.find(name); value != typed.end()) {
        settings_[name] = parse_parameter(lua, name, by_default, value->second);
      }
    }
  });
  for (const auto& [name, value] : settings_) {
    if (value != defaults_.at(name)) {
      check_is_read(name);
      has_changed_parameters_ = true;
    }
  }
  if (has_changed_parameters_) {
    const Program::Facts set_late = Program(*this, read_heading).facts();
    early_table_ = set_late.parameter_table;
    const Program::Facts set_early = Program(*this, read_heading).facts();
    parameter_bytes_ = set_early.parameter_bytes;
    settings_act_on_load_ = set_early.fingerprint != set_late.fingerprint;
  }
}

std::vector<std::string> Source::parameter_names() const {
  std::vector<std::string> names;
  std::ranges::transform(defaults_, std::back_inserter(names), &Parameters::value_type::first);
  return names;
}

bool Source::mentions(std::string_view word) const {
  return std::ranges::any_of(Tokens(code_), [&](const Token& token) { return token.names(word); });
}

bool Source::calls(std::string_view method) const {
  const Tokens tokens(code_);
  return !std::ranges::search(tokens, std::initializer_list<std::string_view>{":", method}, {}, &Token::text).empty();
}

// Once the table is used in any way but to define it, to name it or to read an entry by name, any entry may be read.
void Source::check_is_read(const std::string& parameter) const {
  const Tokens tokens(code_);
  std::set<std::string_view> table_names{"params"};
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    if (const auto [alias, length] = alias_of_params(tokens, place); length > 0) {
      table_names.insert(alias);
    }
  }
  int line = 0;
  bool is_past_params = false;
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    const bool is_table = table_names.contains(tokens.text(place)) || tokens[place].names("params");
    if (const std::size_t length = alias_of_params(tokens, place).second; length > 0) {
      place += length - 1;
    } else if (is_table && tokens.match(place + 1, {"=", "{"})) {
      is_past_params = true;
    } else if (is_table && (!tokens.is(place + 1, {"."}) || tokens.text(place + 2) == parameter)) {
      return;
    } else if (line == 0 && is_past_params && tokens[place].names(parameter)) {
      line = tokens[place].line;
    }
  }
  if (line > 0) {
    throw InputError(
        fmt::format("{}:{}: nothing reads the parameter {}, so setting it would change nothing; read it "
                    "in '{}', as game.params.{}",
                    printable(file_.label), line, in_quotes(parameter), form_.function, printable(parameter)));
  }
}

}  // namespace longrun::lua
