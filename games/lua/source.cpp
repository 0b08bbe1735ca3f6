#include "games/lua/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <utility>

#include "engine/support/text.hpp"
#include "games/lua/metering.hpp"
#include "games/lua/program.hpp"
#include "games/lua/tokens.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr std::size_t max_source_bytes = std::size_t{1} << 20U;

bool starts_with_tokens(std::span<const Token> tokens, std::initializer_list<std::string_view> texts) {
  return std::ranges::equal(tokens.first(std::min(tokens.size(), texts.size())), texts, {}, &Token::text);
}

bool is_indexed(std::span<const Token> tokens) {
  return tokens.size() > 1 && (tokens[1].text == "." || tokens[1].text == "[");
}

// Lua's compiler finds every assignment to a constant, so the name is made one in each function that starts on the
// line.
bool assigns_to(const std::string& name, int function_line, std::string_view code) {
  const std::vector<Token> tokens = tokens_of(code);
  std::string strict;
  std::size_t copied = 0;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (token->text == "function" && (token->line == function_line || std::next(token)->line == function_line)) {
      const auto closing = std::ranges::find(token, tokens.end(), std::string_view(")"), &Token::text);
      const auto end = static_cast<std::size_t>(closing->text.end() - code.begin());
      strict += fmt::format("{} local {} <const> = 0;", code.substr(copied, end - copied), name);
      copied = end;
    } else if (copied > 0 && std::prev(token)->text != "," &&
               starts_with_tokens({token, tokens.end()}, {name, "=", name, "or"})) {
      // The common `state = state or {}` loses nothing, so it is given another name to assign to.
      const auto start = static_cast<std::size_t>(token->text.begin() - code.begin());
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
bool gives_table_to(std::string_view name, std::span<const Token> tokens) {
  bool is_given = false;
  for (std::span<const Token> rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
    const std::string_view first = rest.front().text;
    if (starts_with_tokens(rest, {"return", name}) && !is_indexed(rest.subspan(1))) {
      return false;
    }
    is_given = is_given || (starts_with_tokens(rest, {first, name, "=", "{"}) && first != "local" && first != "." &&
                            first != "{" && first != ",");
  }
  return is_given;
}

// If the tokens start by giving the table of parameters a second name, this is that name and how many they are.
std::pair<std::string_view, std::size_t> alias_of_params(std::span<const Token> tokens) {
  const auto is_among = [&](std::size_t place, std::initializer_list<std::string_view> texts) {
    return place < tokens.size() && std::ranges::count(texts, tokens[place].text) > 0;
  };
  if (starts_with_tokens(tokens, {"params", "="}) && is_among(3, {",", ";", "}"}) && !is_among(2, {"{"})) {
    return {tokens[2].text, 3};
  }
  if (is_among(0, {"local"}) && is_among(2, {"="}) && is_among(4, {"."}) && is_among(5, {"params"}) &&
      !is_indexed(tokens.subspan(5))) {
    return {tokens[1].text, 6};
  }
  return {};
}

// Lua knows only the line of a return, and a line may have several. So each return whose first value is `nil`, or ends
// in `or nil`, is given a local that shows when it runs. It returns whether there is any.
bool mark_spelled_nils(std::string& code) {
  const std::vector<Token> tokens = tokens_of(code);
  const auto is_among = [&](std::size_t place, std::initializer_list<std::string_view> texts) {
    return place < tokens.size() && std::ranges::count(texts, tokens[place].text) > 0;
  };
  std::set<const char*> marks;
  // For each open block or bracket, this has the `return` whose first value is being read.
  std::vector<const char*> open{nullptr};
  for (std::size_t place = 0; place <= tokens.size(); ++place) {
    const bool closes = is_among(place, {"end", "until", ")", "]", "}"});
    if (closes || place == tokens.size() || is_among(place, {",", ";", "else", "elseif"})) {
      if (const char* statement = std::exchange(open.back(), nullptr)) {
        std::size_t last = place - 1;
        while (is_among(last, {")"})) {
          --last;
        }
        if (is_among(last, {"nil"}) && is_among(last - 1, {"return", "or"})) {
          marks.insert(statement);
        }
      }
      open.resize(closes && open.size() > 1 ? open.size() - 1 : open.size());
    } else if (is_among(place, {"function", "if", "do", "repeat", "(", "[", "{"})) {
      open.push_back(nullptr);
    } else if (is_among(place, {"return"})) {
      open.back() = tokens[place].text.data();
    }
  }
  std::string marked;
  const char* copied = code.data();
  for (const char* mark : marks) {
    marked.append(std::exchange(copied, mark), mark).append(fmt::format("local {} ", Sandbox::nil_mark));
  }
  code = marked.append(copied, code.c_str() + code.size());
  return !marks.empty();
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
  may_assign_state_in_helper_ = gives_table_to(facts.state_name, tokens_of(code_));
  may_assign_state_ = may_assign_state_in_helper_ ||
                      (!facts.state_name.empty() && assigns_to(facts.state_name, facts.function_line, code_));
  metered_code_ = metered(code_);
}

void Source::check_carry_argument() const {
  Program program(*this);
  const std::string& name = program.facts().carry_name;
  if (name.empty()) {
    throw InputError(program.place() + ": 'carry' is the third argument; write play = function(game, state, carry)");
  }
  // A semicolon may part the keys of the file's table, as a comma does.
  std::vector<Token> tokens = tokens_of(code_);
  std::ranges::for_each(tokens, [](Token& token) { token.text = token.text == ";" ? "," : token.text; });
  if (gives_table_to(name, tokens) || assigns_to(name, program.facts().function_line, code_)) {
    throw InputError(
        fmt::format("{0}: what is assigned to '{1}' would be lost; change its entries instead, as in {1}.n = 0",
                    program.place(), name));
  }
}

// A name that is followed by a comma may be one of several that are assigned together.
void Source::survey_code() {
  const std::vector<Token> tokens = tokens_of(code_);
  const auto text_of = [&](std::size_t place) { return place < tokens.size() ? tokens[place].text : ""; };
  const auto is_target = [&](std::size_t place) { return text_of(place + 1) == "=" || text_of(place + 1) == ","; };
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    const std::string_view text = text_of(place);
    const std::string_view before = text_of(place - 1);
    const bool is_defined = before == "function" && text_of(place - 2) != "local";
    if (is_defined || (is_target(place) && before != "local" && before != ".")) {
      assigned_.emplace(text);
    }
    if (is_defined || text_of(place + 1) != "." || is_target(place + 2)) {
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
  return std::ranges::any_of(tokens_of(code_), [&](const Token& token) { return token.names(word); });
}

bool Source::calls(std::string_view method) const {
  const std::vector<Token> tokens = tokens_of(code_);
  return !std::ranges::search(tokens, std::initializer_list<std::string_view>{":", method}, {}, &Token::text).empty();
}

// Once the table is used in any way but to define it, to name it or to read an entry by name, any entry may be read.
void Source::check_is_read(const std::string& parameter) const {
  const std::vector<Token> tokens = tokens_of(code_);
  std::set<std::string_view> table_names{"params"};
  for (std::span<const Token> rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
    if (const auto [alias, length] = alias_of_params(rest); length > 0) {
      table_names.insert(alias);
    }
  }
  int line = 0;
  bool is_past_params = false;
  for (std::span<const Token> rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
    const std::string_view word = rest.front().text;
    const bool is_table = table_names.contains(word) || rest.front().names("params");
    if (const std::size_t length = alias_of_params(rest).second; length > 0) {
      rest = rest.subspan(length - 1);
    } else if (is_table && starts_with_tokens(rest, {word, "=", "{"})) {
      is_past_params = true;
    } else if (is_table && (!starts_with_tokens(rest, {word, "."}) || rest[2].text == parameter)) {
      return;
    } else if (line == 0 && is_past_params && rest.front().names(parameter)) {
      line = rest.front().line;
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
