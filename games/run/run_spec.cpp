#include "games/run/run_spec.hpp"

#include <fmt/format.h>

#include <array>

#include "analysis/tables/numbers.hpp"
#include "engine/state/record.hpp"

namespace longrun {
namespace {

constexpr std::array optional_numbers{std::pair{"unit", &Recipe::unit}, std::pair{"bankroll", &Recipe::bankroll},
                                      std::pair{"goal", &Recipe::goal}, std::pair{"max_rounds", &Recipe::max_rounds},
                                      std::pair{"max_states", &Recipe::max_states}};

Record record_of(const NamedText& file) { return Record().put("label", file.label).put("text", file.text); }

NamedText named_text_of(const Record& record) { return {.label = record.text("label"), .text = record.text("text")}; }

std::string bundle_bytes(const GameBundle& bundle) {
  Record record = record_of(bundle.file);
  for (const auto& [name, text] : bundle.named_files) {
    record.put("file", record_of({.label = name, .text = text}).bytes());
  }
  return record.bytes();
}

GameBundle bundle_of(const Record& record) {
  GameBundle bundle{.file = named_text_of(record)};
  for (const std::string& bytes : record.all("file")) {
    const NamedText file = named_text_of(Record(bytes));
    bundle.named_files[file.label] = file.text;
  }
  return bundle;
}

double share_of(const std::string& text) { return to_double(parse_decimal(text).value_or(Decimal()).value); }

}  // namespace

std::string recipe_bytes(const Recipe& recipe) {
  Record record;
  record.put("game", bundle_bytes(recipe.game)).put("bet", recipe.bet);
  record.put("alpha", fmt::format("{}", recipe.alpha)).put("confidence", fmt::format("{}", recipe.confidence));
  for (const Claim& claim : recipe.claims) {
    record.put("claim", Record().put("metric", claim.metric).put("value", claim.value).bytes());
  }
  if (recipe.against) {
    record.put("against", bundle_bytes(*recipe.against));
  }
  for (const NamedText& strategy : recipe.strategies) {
    record.put("strategy", record_of(strategy).bytes());
  }
  for (const auto& [key, member] : optional_numbers) {
    if (const std::optional<std::uint64_t> number = recipe.*member) {
      record.put(key, *number);
    }
  }
  return record.bytes();
}

Recipe recipe_of_bytes(std::string_view bytes) {
  const Record record(bytes);
  Recipe recipe{.game = bundle_of(Record(record.text("game"))),
                .bet = record.text("bet"),
                .alpha = share_of(record.text("alpha")),
                .confidence = share_of(record.text("confidence"))};
  for (const std::string& claim : record.all("claim")) {
    recipe.claims.push_back(
        {.metric = Record(claim).text("metric"), .value = Record(claim).text("value"), .origin = "--claim"});
  }
  if (record.has("against")) {
    recipe.against = bundle_of(Record(record.text("against")));
  }
  for (const std::string& strategy : record.all("strategy")) {
    recipe.strategies.push_back(named_text_of(Record(strategy)));
  }
  for (const auto& [key, member] : optional_numbers) {
    if (record.has(key)) {
      recipe.*member = record.number(key);
    }
  }
  return recipe;
}

}  // namespace longrun
