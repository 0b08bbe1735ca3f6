#include "cli/serve/messages.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/report/report_view.hpp"
#include "engine/support/text.hpp"
#include "games/play/rules_text.hpp"
#include "games/roulette/board.hpp"
#include "games/roulette/reader.hpp"
#include "longrun/engine/errors.hpp"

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

Json step_json(const Step& step) {
  const auto face_json = [](const Face& face) { return Json{{"name", face.name}, {"wins", face.wins}}; };
  return {{"title", step.title},
          {"chance", step.chance},
          {"faces", json_list(step.faces, [&](const std::vector<Face>& row) { return json_list(row, face_json); })},
          {"events", step.events}};
}

Json trace_json(const std::pair<std::uint64_t, RoundTrace>& told) {
  const auto& [round, trace] = told;
  return {{"round", round},
          {"scenes", json_list(trace.steps, step_json)},
          {"pay", to_double(trace.pay)},
          {"hit", trace.hit},
          {"result", trace.result}};
}

Json summary_json(const Ruleset& rules) {
  return {{"title", rules.source.info.name}, {"kind", rules.source.info.kind}, {"bets", rules.bets()}};
}

Json wheel_json(const roulette::Wheel& wheel) {
  return json_list(wheel.physical_order(), [](std::size_t bin) {
    return Json{{"name", roulette::bin_name(bin)}, {"colour", roulette::colour_name(roulette::colour_of(bin))}};
  });
}

Json layout_json(const roulette::Board& board) {
  return json_list(board.bets(), [&](const roulette::Bet& bet) {
    Json bins = Json::array();
    for (const roulette::Piece& piece : bet.pieces) {
      for (const std::size_t bin : board.spots()[piece.spot].bins) {
        bins.push_back(roulette::bin_name(bin));
      }
    }
    const Json odds = bet.is_called() ? Json() : Json(board.spots()[bet.pieces.front().spot].odds);
    return Json{{"bet", bet.name}, {"bins", bins}, {"odds", odds}};
  });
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
      throw InputError(unknown_name("field", key, known));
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

std::string game_message(const Ruleset& rules) {
  Json game = summary_json(rules);
  game["rules"] = rules_text(rules);
  const std::unique_ptr<Narrator> narrator = rules.narrator("");
  game["sample"] = step_json(RoundSeries(*narrator, 0).next().steps.front());
  if (const roulette::Wheel* wheel = roulette::wheel_of(rules)) {
    game["wheel"] = wheel_json(*wheel);
    game["layout"] = layout_json(roulette::Board(*wheel));
  }
  return json_line(game);
}

std::string exact_message(const ExactFigures& exact) { return json_line(exact_json(exact)); }

std::string play_message(const PlayedRounds& played) {
  return json_line({{"seed", std::to_string(played.seed)},
                    {"games", played.totals.games},
                    {"wins", played.totals.wins},
                    {"returned", to_double(played.totals.returned)},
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
                    {"exact", exact_json(exact)}});
}

std::string progress_message(const std::vector<Estimate>& estimates) {
  return json_line({{"event", "progress"}, {"convergence", json_list(estimates, [](const Estimate& estimate) {
                                              return Json{{"rounds", estimate.rounds}, {"rtp", estimate.rtp}};
                                            })}});
}

std::string finished_message(const Report& report) {
  return json_line({{"event", "finished"},
                    {"complete", find_field(report.run, "complete") == Cell(true)},
                    {"verdict", verdict_name(report.verdict.value_or(Verdict::inconclusive))},
                    {"summary", verdict_sentence(report)}});
}

}  // namespace longrun::cli::serve
