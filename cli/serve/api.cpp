#include "serve/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>

#include "command_line.hpp"
#include "longrun/analysis/user_text.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/solving.hpp"
#include "serve/page.hpp"
#include "serve/requested_game.hpp"

namespace longrun::cli::serve {
namespace {

constexpr std::string_view api_prefix = "/api/1/";
constexpr std::uint64_t max_games_a_click = 100'000;
constexpr std::uint64_t max_told = 1000;
constexpr std::uint64_t default_run_rounds = 10'000'000;
constexpr std::chrono::seconds max_search_for_feature(5);

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

[[noreturn]] void refuse_route() { throw Refusal(404, "there is nothing at this address"); }

RequestFields fields_in(const Request& request, std::vector<std::string> known) {
  known.insert(known.begin(), game_fields.begin(), game_fields.end());
  known.emplace_back("version");
  return read_fields(request.body, known);
}

std::uint64_t seed_in(const RequestFields& fields) { return fields.count("seed", 0, UINT64_MAX, random_seed()); }

ExactFigures figures_of(const Model& model) {
  ExactFigures figures;
  for (const Measure& measure : model.measures) {
    const std::optional<double> mean = measure.mean ? std::optional(measure.mean->value) : std::nullopt;
    if (measure.name == "rtp") {
      figures.rtp = mean;
      figures.std_dev = measure.variance ? std::optional(std::sqrt(measure.variance->value)) : std::nullopt;
    } else if (measure.name == "hit_frequency") {
      figures.hit_frequency = mean;
    }
  }
  return figures;
}

std::string command_for(const std::string& game, const Report& report) {
  const auto field = [&](const char* key) { return find_field(report.run, key); };
  const Cell bet = field("bet");
  return fmt::format("simulate run --game {}{} --rounds {} --seed {}", shell_word(game),
                     std::holds_alternative<std::string>(bet) ? " --bet " + shell_word(std::get<std::string>(bet)) : "",
                     std::get<std::int64_t>(field("rounds")), std::get<std::string>(field("seed")));
}

Reply report_reply(const Report& report, std::string_view extension) {
  if (extension == "html") {
    return {.type = "text/html; charset=utf-8",
            .body = to_html(report),
            .policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"};
  }
  if (extension == "csv") {
    return {.type = "text/csv; charset=utf-8", .body = to_csv(report)};
  }
  if (extension == "xlsx") {
    return {.type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", .body = to_xlsx(report)};
  }
  if (extension != "json") {
    refuse_route();
  }
  return {.body = to_json(report)};
}

}  // namespace

template <class Work>
auto Api::while_wanted(const Request& request, Work work) const {
  std::stop_source stop;
  auto working = std::async(std::launch::async, [&] { return work(stop.get_token()); });
  while (working.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    if (closing_.stop_requested() || request.is_abandoned()) {
      stop.request_stop();
    }
  }
  if (closing_.stop_requested()) {
    refuse_while_stopping();
  }
  if (stop.stop_requested()) {
    throw Refusal(409, "the request was stopped, because its client closed the connection");
  }
  return working.get();
}

Reply Api::answer(const Request& request) {
  const Handler on_get = get(request);
  const Handler on_post = post(request);
  if (request.method == "GET" && on_get) {
    return on_get();
  }
  if (request.method == "POST" && on_post) {
    return on_post();
  }
  if (!on_get && !on_post) {
    refuse_route();
  }
  const std::string methods =
      fmt::format("{}{}{}", on_get ? "GET, HEAD" : "", on_get && on_post ? ", " : "", on_post ? "POST" : "");
  return {.status = 405, .body = error_message("this address takes only " + methods), .allowed_methods = methods};
}

Handler Api::get(const Request& request) {
  std::string_view route = request.path;
  if (!take_prefix(route, api_prefix)) {
    return page_file(route);
  }
  if (route == "games") {
    return [] { return Reply{.body = games_message()}; };
  }
  if (take_prefix(route, "games/")) {
    return [route] { return Reply{.body = game_message(built_in_game(std::string(route)))}; };
  }
  if (route == "file") {
    return [this] {
      return Reply{.body = file_message(file_ != nullptr ? std::optional(file_->latest()) : std::nullopt)};
    };
  }
  const bool is_run = take_prefix(route, "runs/");
  if (is_run || take_prefix(route, "sheets/")) {
    const std::string id(route.substr(0, route.find('/')));
    if (is_run && route == id) {
      return [this, id] { return Reply{.body = finished_message(*runs_.report(id))}; };
    }
    if (take_prefix(route, id + "/report.")) {
      return [&store = is_run ? runs_ : sheets_, id, route] { return report_reply(*store.report(id), route); };
    }
  }
  return nullptr;
}

Handler Api::post(const Request& request) {
  std::string_view route = request.path;
  if (!take_prefix(route, api_prefix)) {
    return nullptr;
  }
  if (route == "games") {
    return [&] {
      const WorkLimit::Permit permit = table_limit_.take();
      return Reply{.body = game_message(requested_game(fields_in(request, {}), file_))};
    };
  }
  if (route == "play") {
    return [&] { return play(request); };
  }
  if (route == "exact") {
    return [&] { return exact(request); };
  }
  if (route == "sheets") {
    return [&] { return sheet(request); };
  }
  if (route == "runs") {
    return [&] { return start_run(request); };
  }
  if (take_prefix(route, "runs/") && route.ends_with("/stop")) {
    return [this, route] {
      runs_.stop(std::string(route.substr(0, route.rfind('/'))));
      return Reply{.body = "{}\n"};
    };
  }
  return nullptr;
}

Reply Api::play(const Request& request) {
  const RequestFields fields = fields_in(request, {"bet", "games", "seed", "round", "tell", "until", "choices", "ask"});
  const WorkLimit::Permit permit = table_limit_.take();
  const std::uint64_t games = fields.count("games", 1, max_games_a_click, 1);
  const std::uint64_t first_round = fields.count("round", 1, max_rounds, 1);
  const std::uint64_t tell = fields.count("tell", 0, max_told, 1);
  if (fields.has("until") && fields.text("until") != "feature") {
    throw InputError(user_text::unknown_name("until", fields.text("until"), {"feature"}));
  }
  const RequestedGame game = requested_game(fields, file_);
  const std::unique_ptr<Narrator> narrator = game.rules->narrator(fields.text("bet"));

  PlayedRounds played{.seed = seed_in(fields)};
  std::stop_source over;
  const auto deadline = std::chrono::steady_clock::now() + max_search_for_feature;
  const auto listen = [&](std::uint64_t round, const RoundTrace& trace) {
    played.stake = trace.stake;
    if (trace.pay > played.largest_pay) {
      played.largest_pay = trace.pay;
      played.largest_round = round;
    }
    const auto is_in_feature = [](const RoundTrace::Step& step) { return !step.feature.empty(); };
    const bool is_over = fields.has("until") && (std::ranges::any_of(trace.steps, is_in_feature) ||
                                                 std::chrono::steady_clock::now() > deadline);
    if (is_over) {
      over.request_stop();
    }
    if (first_round + games - round <= tell || (is_over && tell > 0) || trace.waiting) {
      played.told.emplace_back(round, trace);
    }
  };
  const UserChoices choices{.answers = fields.answers("choices"), .asks = fields.count("ask", 0, 1, 0) == 1};
  played.totals = while_wanted(request, [&](const std::stop_token& stop) {
    const std::stop_callback pass_on(stop, [&] { over.request_stop(); });
    return narrate_rounds(*narrator, played.seed, first_round, games, listen, over.get_token(), choices);
  });
  return {.body = play_message(played)};
}

Reply Api::exact(const Request& request) {
  const RequestFields fields = fields_in(request, {"bet"});
  const WorkLimit::Permit permit = table_limit_.take();
  const RequestedGame game = requested_game(fields, file_);
  const auto solve = [&](const std::stop_token& stop) {
    return solve_experiment(*game.rules, fields.text("bet"), stop);
  };
  return {.body = exact_message(figures_of(while_wanted(request, solve).value_or(Experiment()).model))};
}

Reply Api::sheet(const Request& request) {
  const RequestFields fields = fields_in(request, {"bet"});
  const WorkLimit::Permit permit = sheet_limit_.take();
  const RequestedGame game = requested_game(fields, file_);
  const Report report = while_wanted(request, [&](const std::stop_token& stop) {
    return game.rules->exact({.bet = fields.text("bet"), .stop = stop});
  });
  const std::string id = sheets_.open().id;
  sheets_.file(id, report);
  return {.body = sheet_message(id, report)};
}

Reply Api::start_run(const Request& request) {
  const RequestFields fields = fields_in(request, {"bet", "rounds", "seed"});
  WorkLimit::Permit permit = run_limit_.take();
  const RunPlan plan{.rounds = fields.count("rounds", 1, max_rounds, default_run_rounds), .seed = seed_in(fields)};
  const RequestedGame requested = requested_game(fields, file_);
  const auto solve = [&](const std::stop_token& stop) {
    return solve_experiment(*requested.rules, fields.text("bet"), stop, plan.rounds);
  };
  Experiment experiment = while_wanted(request, solve).value_or(Experiment());
  exact_report(experiment);  // A mistyped claim must not cost a long run.

  auto stream = [this, plan, game = requested.name, permit = std::move(permit),
                 experiment = std::move(experiment)](const Send& send) {
    const RunStore::Entry entry = runs_.open();
    const auto say = [&](const std::string& message) {
      if (!send(message) || closing_.stop_requested()) {
        entry.stop->request_stop();
      }
    };
    try {
      say(started_message(entry.id, experiment, plan, figures_of(experiment.model)));
      const auto show = [&](const std::vector<ReturnEstimate>& estimates) { say(progress_message(estimates)); };
      Report report =
          simulate_live(experiment, {.rounds = plan.rounds, .seed = plan.seed, .stop = entry.stop->get_token()}, show);
      report.execution.emplace_back("command", command_for(game, report));
      runs_.file(entry.id, report);
      say(finished_message(report));
    } catch (const std::exception& error) {
      say(error_message(error.what()));
    }
  };
  return {.type = "application/x-ndjson", .stream = std::move(stream)};
}

}  // namespace longrun::cli::serve
