#include "games/run/run_spec.hpp"

#include <fmt/format.h>

#include <array>

#include "analysis/tables/numbers.hpp"
#include "engine/state/record.hpp"
#include "engine/support/text_file.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::array optional_numbers{std::pair{"unit", &RunSpec::unit},
                                      std::pair{"bankroll", &RunSpec::bankroll},
                                      std::pair{"goal", &RunSpec::goal},
                                      std::pair{"max_rounds", &RunSpec::max_rounds},
                                      std::pair{"max_states", &RunSpec::max_states},
                                      std::pair{"max_shooters", &RunSpec::max_shooters}};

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
  // A file of format 1 may hold the game in the encoding that it was written in.
  bundle.file.text = decode_text(bundle.file.text, bundle.file.label);
  for (const std::string& bytes : record.all("file")) {
    const NamedText file = named_text_of(Record(bytes));
    bundle.named_files[file.label] = file.text;
  }
  bundle.rules = read_bundle(bundle);
  return bundle;
}

double share_of(const std::string& text) { return to_double(parse_decimal(text).value_or(Decimal()).value); }

}  // namespace

std::string run_spec_bytes(const RunSpec& spec) {
  Record record;
  record.put("game", bundle_bytes(spec.game)).put("bet", spec.bet);
  record.put("alpha", fmt::format("{}", spec.alpha)).put("confidence", fmt::format("{}", spec.confidence));
  for (const Claim& claim : spec.claims) {
    record.put("claim", Record().put("metric", claim.metric).put("value", claim.value).bytes());
  }
  if (spec.against) {
    record.put("against", bundle_bytes(*spec.against));
  }
  if (spec.breakdown) {
    record.put("breakdown", 1);
  }
  if (spec.precision) {
    record.put("precision", fmt::format("{}", *spec.precision));
  }
  for (const auto& [label, text] : spec.strategies) {
    record.put("strategy", record_of({.label = label, .text = text}).bytes());
  }
  for (const StrategyParameter& parameter : spec.parameters) {
    Record values = Record().put("name", parameter.name);
    for (const std::string& value : parameter.values) {
      values.put("value", value);
    }
    record.put("parameter", values.bytes());
  }
  for (const auto& [key, member] : optional_numbers) {
    if (const std::optional<std::uint64_t> number = spec.*member) {
      record.put(key, *number);
    }
  }
  return record.bytes();
}

RunSpec run_spec_of_bytes(std::string_view bytes) {
  const Record record(bytes);
  RunSpec spec{.game = bundle_of(Record(record.text("game"))),
               .bet = record.text("bet"),
               .alpha = share_of(record.text("alpha")),
               .confidence = share_of(record.text("confidence")),
               .breakdown = record.has("breakdown"),
               .precision = precision_in_spec(bytes)};
  for (const std::string& claim : record.all("claim")) {
    spec.claims.push_back({.metric = Record(claim).text("metric"),
                           .value = Record(claim).text("value"),
                           .origin = option_words("claim")});
  }
  if (record.has("against")) {
    spec.against = bundle_of(Record(record.text("against")));
  }
  for (const std::string& strategy : record.all("strategy")) {
    const NamedText file = named_text_of(Record(strategy));
    spec.strategies.push_back({.label = file.label, .text = file.text});
  }
  for (const std::string& parameter : record.all("parameter")) {
    spec.parameters.push_back({.name = Record(parameter).text("name"), .values = Record(parameter).all("value")});
  }
  for (const auto& [key, member] : optional_numbers) {
    if (record.has(key)) {
      spec.*member = record.number(key);
    }
  }
  return spec;
}

std::optional<double> precision_in_spec(std::string_view bytes) {
  const Record record(bytes);
  return record.has("precision") ? std::optional(share_of(record.text("precision"))) : std::nullopt;
}

}  // namespace longrun
