#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "analysis/audit/logs/log_reading.hpp"

namespace longrun {

/// The words that a game's logs use. Phrases are in lower case and separated by '|'.
struct OutcomeWords {
  /// What one outcome is called.
  std::string_view noun;
  /// Phrases that mark a heading as that of the outcomes, and whole headings that may also be something else.
  std::string_view sure_headings;
  std::string_view likely_headings;
  /// Phrases in the headings of the two halves of an outcome. Empty if outcomes have no halves.
  std::string_view half_headings;
  /// About how many different outcomes, and halves, a fair log shows often.
  std::size_t variety = 0;
  std::size_t half_variety = 0;
  /// The most words in an outcome's name.
  std::size_t max_words = 1;
};

enum class Agreement : std::uint8_t { unrelated, agrees, contradicts };

/// How a game's outcomes are written.
class OutcomeGrammar {
 public:
  virtual ~OutcomeGrammar() = default;

  [[nodiscard]] virtual OutcomeWords words() const = 0;
  [[nodiscard]] virtual std::optional<std::uint8_t> read(std::string_view text) const = 0;
  /// Why `read` refuses it, as a clause that quotes it.
  [[nodiscard]] virtual std::string fault(std::string_view text) const = 0;
  /// What would have it read, if the grammar knows.
  [[nodiscard]] virtual std::string fix(std::string_view /*text*/) const { return {}; }
  /// It says whether it is written as an outcome, if perhaps one of another variant of the game.
  [[nodiscard]] virtual bool resembles(std::string_view text) const { return read(text).has_value(); }

  /// It says whether it is half of an outcome. `read` takes two halves with a space between them.
  [[nodiscard]] virtual bool is_half(std::string_view /*text*/) const { return false; }
  /// It says whether it is a word that describes the outcome beside it. `read` takes the two with a space between them.
  [[nodiscard]] virtual bool is_qualifier(std::string_view /*text*/) const { return false; }
  /// What another cell of the row says of the outcome.
  [[nodiscard]] virtual Agreement compare(std::uint8_t /*outcome*/, std::string_view /*cell*/) const {
    return Agreement::unrelated;
  }

  /// Shows it the first values. A game whose logs come in forms that may not be mixed then holds to one.
  virtual void settle(std::span<const std::string> /*values*/) {}
};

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
