#pragma once

#include <map>
#include <vector>

#include "analysis/audit/logs/outcome_grammar.hpp"

namespace longrun {

inline constexpr std::size_t max_named_outcomes = 255;

/// Reads outcomes by their names, in any case. Words that several names start or end with may be left out, so that
/// "Player" is "Player wins" and "5" is "Stops on 5". Initials do too, if they all differ.
class NameGrammar final : public OutcomeGrammar {
 public:
  /// A fair log shows about `variety` of the names often.
  NameGrammar(std::vector<std::string> names, std::size_t variety);

  /// Lets the outcome be written in one more way.
  void add_spelling(std::string_view spelling, std::uint8_t outcome);

  [[nodiscard]] OutcomeWords words() const override;
  [[nodiscard]] std::optional<std::uint8_t> read(std::string_view text) const override;
  [[nodiscard]] std::string fault(std::string_view text) const override;

 private:
  void add_short_forms();

  std::vector<std::string> names_;
  std::size_t variety_;
  std::size_t max_words_ = 1;
  /// A spelling that two outcomes share means neither.
  std::map<std::string, std::optional<std::uint8_t>> spellings_;
};

}  // namespace longrun
