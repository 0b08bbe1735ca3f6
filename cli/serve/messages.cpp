#include "serve/messages.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "command_line.hpp"
#include "longrun/analysis/user_text.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/catalogue.hpp"

namespace longrun::cli::serve {
namespace {

using Json = nlohmann::json;

std::string json_line(const Json& message) {
  return message.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

template <class Range, class Convert>
Json json_list(const Range& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) {
    list.push_back(convert(item));
  }
  return list;
}

Json exact_json(const ExactFigures& exact) {
  const auto figure = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  return {
      {"rtp", figure(exact.rtp)}, {"hit_frequency", figure(exact.hit_frequency)}, {"std_dev", figure(exact.std_dev)}};
}

Json face_json(const RoundTrace::Face& face) {
  Json json{{"name", face.name}, {"wins", face.wins}};
  if (!face.value.empty()) {
    json["value"] = face.value;
  }
  if (face.is_held) {
    json["held"] = true;
  }
  if (face.is_revealed) {
    json["revealed"] = true;
  }
  if (face.is_on_top) {
    json["top"] = true;
  }
  if (face.is_changed) {
    json["changed"] = true;
  }
  if (!face.cash.empty()) {
    json["cash"] = face.cash;
  }
  if (face.cell_multiplier > 0) {
    json["cell_multiplier"] = face.cell_multiplier;
  }
  if (face.times > 1) {
    json["times"] = face.times;
  }
  return json;
}

Json win_json(const RoundTrace::Win& win) {
  return {{"text", win.text}, {"cells", win.cells}, {"line", win.line}, {"expands", win.expands}};
}

Json hand_json(const RoundTrace::Hand& hand) {
  return {{"label", hand.label}, {"cards", json_list(hand.cards, face_json)}, {"value", hand.value}};
}

Json choice_json(const RoundTrace::Choice& choice) {
  return {{"options", choice.options},
          {"advised", choice.advised},
          {"values", choice.values},
          {"holds_cards", choice.holds_cards}};
}

Json meter_json(const RoundTrace::Meter& meter) {
  return {{"label", meter.label}, {"count", meter.count}, {"levels", meter.levels}, {"level", meter.level}};
}

Json step_json(const RoundTrace::Step& step) {
  constexpr std::array kinds{"draw", "tumble", "respin", "wheel", "pick", "modifier"};
  return {{"title", step.title},
          {"chance", step.chance},
          {"faces", json_list(step.faces, [](const auto& row) { return json_list(row, face_json); })},
          {"hands", json_list(step.hands, hand_json)},
          {"events", step.events},
          {"other_bet_events", step.other_bet_events},
          {"point", step.point},
          {"kind", kinds.at(static_cast<std::size_t>(step.kind))},
          {"wins", json_list(step.wins, win_json)},
          {"multiplier", step.multiplier},
          {"prizes", json_list(step.prizes, face_json)},
          {"meters", json_list(step.meters, meter_json)},
          {"feature", step.feature},
          {"award", step.award},
          {"feature_depth", step.feature_depth},
          {"feature_total", step.feature_total},
          {"round_total", step.round_total}};
}

Json trace_json(const std::pair<std::uint64_t, RoundTrace>& told) {
  const auto& [round, trace] = told;
  return {{"round", round},
          {"scenes", json_list(trace.steps, step_json)},
          {"events", Json::parse(events_json(trace))},
          {"pay", to_double(trace.pay)},
          {"raised", to_double(trace.raised)},
          {"choice", trace.waiting ? choice_json(*trace.waiting) : Json()},
          {"hit", trace.hit},
          {"result", trace.result}};
}

Json summary_json(const Ruleset& rules) {
  Json game{{"title", rules.source.info.name}, {"kind", rules.source.info.kind}, {"bets", rules.bets()}};
  if (const std::optional<SlotLayout> slot = slot_layout(rules)) {
    game["summary"] = slot->summary;
  }
  return game;
}

Json failed_claims_json(const Report& report) {
  Json claims = Json::array();
  const auto add_from = [&](const Findings& findings) {
    for (const Check& check : findings.checks) {
      if (check.verdict == Verdict::fail && check.name.starts_with("claim")) {
        claims.push_back({{"name", check.name}, {"detail", check.detail}});
      }
    }
  };
  add_from(report);
  std::ranges::for_each(report.parts, add_from);
  return claims;
}

Json figures_json(const Report& report) {
  constexpr std::size_t max_figures = 8;
  std::vector<std::string> names = report.main_metrics;
  if (names.empty()) {
    std::ranges::transform(report.metrics, std::back_inserter(names), &Metric::name);
  }
  Json figures = Json::array();
  for (const std::string& name : names) {
    const Metric* metric = find_metric(report, name);
    if (metric != nullptr && metric->exact && !metric->label.empty() && figures.size() < max_figures) {
      constexpr std::array styles{"text", "count", "number", "percent", "odds", "fraction"};
      figures.push_back({{"name", name},
                         {"label", metric->label},
                         {"style", styles.at(static_cast<std::size_t>(metric->style))},
                         {"exact", metric->exact->value}});
    }
  }
  return figures;
}

Json bin_json(const WheelLayout::Bin& bin) { return {{"name", bin.name}, {"colour", bin.colour}}; }

Json bet_json(const WheelLayout::Bet& bet) {
  return {{"bet", bet.name}, {"bins", bet.bins}, {"odds", bet.odds ? Json(*bet.odds) : Json()}};
}

}  // namespace

RequestFields read_fields(const std::string& body, const std::vector<std::string>& known) {
  const auto refuse_nesting = [](int depth, Json::parse_event_t event, const Json& /*value*/) {
    if (event == Json::parse_event_t::array_start || (event == Json::parse_event_t::object_start && depth > 0)) {
      throw InputError("a request is one JSON object with no lists or objects in it");
    }
    return true;
  };
  const Json request = Json::parse(body, refuse_nesting, false);
  if (!request.is_object()) {
    throw InputError(R"(a request is a JSON object, such as {"game": "slot"})");
  }
  RequestFields fields;
  for (const auto& [key, value] : request.get_ref<const Json::object_t&>()) {
    if (std::ranges::find(known, key) == known.end()) {
      throw InputError(user_text::unknown_name("field", key, known));
    }
    // A number that is not a whole one of 64 bits has been rounded by now.
    if (!value.is_string() && !value.is_number_integer()) {
      throw InputError("write " + key + " as text in quotes, or in plain digits");
    }
    fields.values[key] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return fields;
}

std::string error_message(std::string_view reason) { return json_line({{"error", reason}}); }

std::string games_message() {
  return json_line({{"games", json_list(built_in_games(), [](const std::string& name) {
                       Json game = summary_json(*load_game(name));
                       game["name"] = name;
                       return game;
                     })}});
}

std::string game_message(const RequestedGame& requested) {
  const Ruleset& rules = *requested.rules;
  Json game = summary_json(rules);
  game["argument"] = shell_word(requested.name);
  game["digest"] = rules.source.info.digest;
  game["warnings"] = rules.source.warnings;
  if (requested.text) {
    game["text"] = *requested.text;
  }
  if (const std::optional<SlotLayout> slot = slot_layout(rules)) {
    game["lines"] = slot->lines;
    game["has_features"] = slot->has_features;
  }
  game["rules"] = rules_text(rules);
  game["sample"] = step_json(rules.narrator("")->round(0, 1).steps.front());
  if (const std::optional<WheelLayout> wheel = wheel_layout(rules)) {
    game["wheel"] = json_list(wheel->bins, bin_json);
    game["layout"] = json_list(wheel->bets, bet_json);
  }
  return json_line(game);
}

std::string file_message(const std::optional<FollowedFile::Version>& file) {
  if (!file) {
    return json_line({{"file", nullptr}});
  }
  return json_line({{"file",
                     {{"path", file->path},
                      {"absolute_path", std::filesystem::absolute(file->path).lexically_normal().string()},
                      {"encodings", file->encodings},
                      {"text", file->text},
                      {"version", file->id}}}});
}

std::string sheet_message(const std::string& id, const Report& report) {
  return json_line({{"id", id},
                    {"figures", figures_json(report)},
                    {"warnings", report.warnings},
                    {"failed_claims", failed_claims_json(report)}});
}

std::string exact_message(const ExactFigures& exact) { return json_line(exact_json(exact)); }

std::string play_message(const PlayedRounds& played) {
  return json_line({{"seed", std::to_string(played.seed)},
                    {"games", played.totals.games},
                    {"wins", played.totals.wins},
                    {"returned", to_double(played.totals.returned)},
                    {"raised", to_double(played.totals.raised)},
                    {"stake", to_double(played.stake)},
                    {"largest_win", to_double(played.largest_pay)},
                    {"largest_win_round", played.largest_round},
                    {"told", json_list(played.told, trace_json)}});
}

std::string started_message(const std::string& id, const Experiment& experiment, const RunPlan& plan,
                            const ExactFigures& exact) {
  return json_line({{"event", "started"},
                    {"id", id},
                    {"title", experiment.info.name},
                    {"bet", experiment.bet},
                    {"rounds", plan.rounds},
                    {"seed", std::to_string(plan.seed)},
                    {"exact", exact_json(exact)},
                    {"warnings", experiment.warnings}});
}

std::string progress_message(const std::vector<ReturnEstimate>& estimates) {
  return json_line({{"event", "progress"}, {"convergence", json_list(estimates, [](const ReturnEstimate& estimate) {
                                              return Json{{"rounds", estimate.rounds}, {"rtp", estimate.rtp}};
                                            })}});
}

std::string finished_message(const Report& report) {
  const auto count = [&](const char* key) {
    const Cell cell = find_field(report.run, key);
    return std::holds_alternative<std::int64_t>(cell) ? std::get<std::int64_t>(cell) : 0;
  };
  return json_line({{"event", "finished"},
                    {"rounds", count("rounds")},
                    {"largest_win_round", count("largest_win_round")},
                    {"failed_claims", failed_claims_json(report)},
                    {"complete", find_field(report.run, "complete") == Cell(true)},
                    {"verdict", verdict_name(report.verdict.value_or(Verdict::inconclusive))},
                    {"summary", verdict_sentence(report)}});
}

}  // namespace longrun::cli::serve
