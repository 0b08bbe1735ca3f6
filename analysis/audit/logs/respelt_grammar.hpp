#pragma once

#include "analysis/audit/logs/log_reading.hpp"
#include "analysis/audit/logs/outcome_grammar.hpp"

namespace longrun {

/// What the request says that a cell stands for, or else the cell itself.
std::string_view respelt_cell(std::string_view text, const LogRequest& request);

/// A game's grammar, for a log that has codes of its own for some values. The request must outlive it.
class RespeltGrammar final : public OutcomeGrammar {
 public:
  /// Throws InputError for a code that is given twice, or is to be read as something that the game does not have.
  RespeltGrammar(OutcomeGrammar& game, const LogRequest& request);

  [[nodiscard]] OutcomeWords words() const override { return game_.words(); }
  [[nodiscard]] std::optional<std::uint8_t> read(std::string_view text) const override {
    return game_.read(respelt(text));
  }
  [[nodiscard]] std::string fault(std::string_view text) const override { return game_.fault(respelt(text)); }
  [[nodiscard]] std::string fix(std::string_view text) const override { return game_.fix(respelt(text)); }
  [[nodiscard]] bool resembles(std::string_view text) const override { return game_.resembles(respelt(text)); }
  [[nodiscard]] bool is_half(std::string_view text) const override { return game_.is_half(respelt(text)); }
  [[nodiscard]] bool is_qualifier(std::string_view text) const override { return game_.is_qualifier(respelt(text)); }
  [[nodiscard]] Agreement compare(std::uint8_t outcome, std::string_view cell) const override {
    return game_.compare(outcome, respelt(cell));
  }
  void settle(std::span<const std::string> values) override;

 private:
  [[nodiscard]] std::string_view respelt(std::string_view text) const { return respelt_cell(text, request_); }

  OutcomeGrammar& game_;
  const LogRequest& request_;
};

}  // namespace longrun
