#include <fmt/format.h>

#include <array>

#include "analysis/tables/numbers.hpp"
#include "engine/state/record.hpp"
#include "engine/support/text_file.hpp"
#include "games/file/game_bundle.hpp"
#include "games/run/task.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun {
namespace {

constexpr std::array optional_numbers{std::pair{"unit", &SessionRequest::unit},
                                      std::pair{"bankroll", &SessionRequest::bankroll},
                                      std::pair{"goal", &SessionRequest::goal},
                                      std::pair{"max_rounds", &SessionRequest::max_rounds},
                                      std::pair{"max_states", &SessionRequest::max_states},
                                      std::pair{"max_shooters", &SessionRequest::max_shooters}};

Record record_of(const NamedText& file) { return Record().put("label", file.label).put("text", file.text); }

NamedText named_text_of(const Record& record) { return {.label = record.text("label"), .text = record.text("text")}; }

std::string game_bytes(const GameDefinition& game) {
  const GameBundle bundle = GameBundle::of(game);
  Record record = record_of(bundle.file);
  for (const auto& [name, text] : bundle.named_files) {
    record.put("file", record_of({.label = name, .text = text}).bytes());
  }
  return record.bytes();
}

GameDefinition game_of_bytes(std::string_view game) {
  const Record record(game);
  GameBundle bundle{.file = named_text_of(record), .is_of_saved_run = true};
  // A file of format 1 may hold the game in the encoding that it was written in.
  bundle.file.text = decode_text(bundle.file.text, bundle.file.label);
  for (const std::string& bytes : record.all("file")) {
    const NamedText file = named_text_of(Record(bytes));
    bundle.named_files[file.label] = file.text;
  }
  bundle.rules = read_bundle(bundle);
  return bundle.definition();
}

double share_of(const std::string& text) { return to_double(parse_decimal(text).value_or(Decimal()).value); }

template <class Request>
Record shared_fields(const Request& request) {
  Record record;
  record.put("game", game_bytes(request.game)).put("bet", request.bet);
  record.put("alpha", fmt::format("{}", request.alpha)).put("confidence", fmt::format("{}", request.confidence));
  return record;
}

template <class Request>
Request with_shared_fields(const Record& record) {
  return {.game = game_of_bytes(record.text("game")),
          .bet = record.text("bet"),
          .alpha = share_of(record.text("alpha")),
          .confidence = share_of(record.text("confidence"))};
}

Record record_of(const RunRequest& run) {
  Record record = shared_fields(run);
  for (const Claim& claim : run.claims) {
    record.put("claim", Record().put("metric", claim.metric).put("value", claim.value).bytes());
  }
  if (run.against) {
    record.put("against", game_bytes(*run.against));
  }
  if (run.breakdown) {
    record.put("breakdown", 1);
  }
  return record;
}

RunRequest run_request_of(const Record& record) {
  auto run = with_shared_fields<RunRequest>(record);
  for (const std::string& claim : record.all("claim")) {
    run.claims.push_back({.metric = Record(claim).text("metric"),
                          .value = Record(claim).text("value"),
                          .origin = option_words("claim")});
  }
  if (record.has("against")) {
    run.against = game_of_bytes(record.text("against"));
  }
  run.breakdown = record.has("breakdown");
  return run;
}

Record record_of(const SessionRequest& session) {
  Record record = shared_fields(session);
  for (const auto& [label, text] : session.strategies) {
    record.put("strategy", record_of(NamedText{.label = label, .text = text}).bytes());
  }
  for (const StrategyParameter& parameter : session.parameters) {
    Record values = Record().put("name", parameter.name);
    for (const std::string& value : parameter.values) {
      values.put("value", value);
    }
    record.put("parameter", values.bytes());
  }
  for (const auto& [key, member] : optional_numbers) {
    if (const std::optional<std::uint64_t> number = session.*member) {
      record.put(key, *number);
    }
  }
  return record;
}

SessionRequest session_request_of(const Record& record) {
  auto session = with_shared_fields<SessionRequest>(record);
  for (const std::string& strategy : record.all("strategy")) {
    const NamedText file = named_text_of(Record(strategy));
    session.strategies.push_back({.label = file.label, .text = file.text});
  }
  for (const std::string& parameter : record.all("parameter")) {
    session.parameters.push_back({.name = Record(parameter).text("name"), .values = Record(parameter).all("value")});
  }
  for (const auto& [key, member] : optional_numbers) {
    if (record.has(key)) {
      session.*member = record.number(key);
    }
  }
  return session;
}

}  // namespace

std::string run_spec_bytes(const RunSpec& spec, std::optional<double> precision) {
  Record record = std::visit([](const auto& request) { return record_of(request); }, spec);
  if (precision) {
    record.put("precision", fmt::format("{}", *precision));
  }
  return record.bytes();
}

RunSpec run_spec_of_bytes(std::string_view bytes) {
  const Record record(bytes);
  return record.has("strategy") ? RunSpec(session_request_of(record)) : RunSpec(run_request_of(record));
}

std::optional<double> precision_in_spec(std::string_view bytes) {
  const Record record(bytes);
  return record.has("precision") ? std::optional(share_of(record.text("precision"))) : std::nullopt;
}

}  // namespace longrun
