#include "analysis/audit/logs/name_grammar.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "analysis/audit/logs/cell_text.hpp"
#include "analysis/audit/logs/logged_amounts.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

std::vector<std::string> words_of_name(std::string_view name) { return pieces_of(caseless(name), " "); }

std::string joined_words(std::span<const std::string> words) { return fmt::format("{}", fmt::join(words, " ")); }

}  // namespace

NameGrammar::NameGrammar(std::vector<std::string> names, std::size_t variety)
    : names_(std::move(names)), variety_(variety) {
  for (std::size_t place = 0; place < names_.size(); ++place) {
    add_spelling(names_[place], static_cast<std::uint8_t>(place));
  }
  add_short_forms();
}

void NameGrammar::add_spelling(std::string_view spelling, std::uint8_t outcome) {
  const std::vector<std::string> words = words_of_name(spelling);
  max_words_ = std::max(max_words_, words.size());
  std::optional<std::uint8_t>& meaning = spellings_.try_emplace(joined_words(words), outcome).first->second;
  meaning = meaning == outcome ? meaning : std::nullopt;
}

void NameGrammar::add_short_forms() {
  std::map<std::string, std::size_t> uses;
  for (const std::string& name : names_) {
    const std::vector<std::string> words = words_of_name(name);
    for (const std::string& word : std::set(words.begin(), words.end())) {
      ++uses[word];
    }
  }
  const auto is_shared = [&](const std::string& word) { return uses.at(word) > 1; };
  std::map<std::string, std::uint8_t> short_forms;
  std::map<char, std::uint8_t> initials;
  for (std::size_t place = 0; place < names_.size(); ++place) {
    std::vector<std::string> words = words_of_name(names_[place]);
    words.erase(words.begin(), std::ranges::find_if_not(words, is_shared));
    while (!words.empty() && is_shared(words.back())) {
      words.pop_back();
    }
    if (!words.empty()) {
      short_forms[joined_words(words)] = static_cast<std::uint8_t>(place);
      initials[words.front().front()] = static_cast<std::uint8_t>(place);
    }
  }
  spellings_.insert(short_forms.begin(), short_forms.end());
  for (const auto& [initial, outcome] : initials) {
    if (initials.size() == names_.size() && is_ascii_letter(initial)) {
      spellings_.try_emplace({initial}, outcome);
    }
  }
}

OutcomeWords NameGrammar::words() const {
  return {.noun = "round",
          .sure_headings = "winning|winner|result|results|outcome|outcomes|ergebnis",
          .likely_headings = "number|value|hand|segment|stop|symbol",
          .variety = variety_,
          .max_words = max_words_};
}

std::optional<std::uint8_t> NameGrammar::read(std::string_view text) const {
  auto found = spellings_.find(joined_words(words_of_name(text)));
  if (const std::optional<unsigned> number = read_whole_real(text); number && found == spellings_.end()) {
    found = spellings_.find(std::to_string(*number));
  }
  return found == spellings_.end() ? std::nullopt : found->second;
}

std::string NameGrammar::fault(std::string_view text) const {
  constexpr std::size_t max_listed = 8;
  const std::vector<std::string> listed =
      mapped(std::span(names_).first(std::min(names_.size(), max_listed)), in_quotes);
  return fmt::format("{} is none of this game's outcomes ({}{})", in_quotes(text), fmt::join(listed, ", "),
                     names_.size() > max_listed ? " and more" : "");
}

}  // namespace longrun
