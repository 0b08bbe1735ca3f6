#include "serve/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>

#include "longrun/analysis/user_text.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/solving.hpp"
#include "serve/page.hpp"

namespace longrun::cli::serve {
namespace {

constexpr std::uint64_t max_games_a_click = 100'000;
constexpr std::uint64_t max_told = 1000;
constexpr std::uint64_t default_run_rounds = 10'000'000;

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

[[noreturn]] void refuse_route() { throw Refusal(404, "there is nothing at this address"); }

// `load_game` would take any other name for a path.
std::unique_ptr<Ruleset> built_in_game(std::string_view name) {
  const std::vector<std::string> names = built_in_games();
  if (std::ranges::find(names, name) == names.end()) {
    throw InputError(user_text::unknown_name("game", name, names));
  }
  return load_game(std::string(name));
}

std::unique_ptr<Ruleset> game_to_run(const RequestFields& fields) {
  if (fields.has("game") == fields.has("text")) {
    throw InputError("give either game, the name of a built-in game, or text, the content of a game file");
  }
  return fields.has("text") ? parse_game(fields.text("text"), "pasted game") : built_in_game(fields.text("game"));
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

// A built-in game's name and a bet's full name need no quoting.
std::string command_for(const std::string& game, const Report& report) {
  const auto field = [&](const char* key) { return find_field(report.run, key); };
  const Cell bet = field("bet");
  return fmt::format("simulate run --game {}{} --rounds {} --seed {}", game,
                     std::holds_alternative<std::string>(bet) ? " --bet " + std::get<std::string>(bet) : "",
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
  if (extension != "json") {
    refuse_route();
  }
  return {.body = to_json(report)};
}

}  // namespace

Reply Api::answer(const Request& request) {
  if (std::string_view route = request.path; take_prefix(route, "/api/1/")) {
    return request.method == "GET" ? get(route) : post(route, request);
  }
  std::optional<Reply> file = page_file(request.path);
  if (!file || request.method != "GET") {
    refuse_route();
  }
  return std::move(*file);
}

Reply Api::get(std::string_view route) {
  if (route == "games") {
    return {.body = games_message()};
  }
  if (take_prefix(route, "games/")) {
    return {.body = game_message(*built_in_game(route))};
  }
  if (take_prefix(route, "runs/")) {
    const std::string id(route.substr(0, route.find('/')));
    if (take_prefix(route, id + "/report.")) {
      return report_reply(*runs_.report(id), route);
    }
  }
  refuse_route();
}

Reply Api::post(std::string_view route, const Request& request) {
  const std::string& body = request.body;
  if (route == "play") {
    return play(read_fields(body, {"game", "bet", "games", "seed", "round", "tell"}));
  }
  if (route == "exact") {
    return exact(read_fields(body, {"game", "bet"}));
  }
  if (route == "runs") {
    return start_run(read_fields(body, {"game", "text", "bet", "rounds", "seed"}), request);
  }
  if (take_prefix(route, "runs/") && route.ends_with("/stop")) {
    runs_.stop(std::string(route.substr(0, route.rfind('/'))));
    return {.body = "{}\n"};
  }
  refuse_route();
}

Reply Api::play(const RequestFields& fields) {
  const WorkLimit::Permit permit = table_limit_.take();
  const std::uint64_t games = fields.count("games", 1, max_games_a_click, 1);
  const std::uint64_t first_round = fields.count("round", 1, max_rounds, 1);
  const std::uint64_t tell = fields.count("tell", 0, max_told, 1);
  const std::unique_ptr<Ruleset> rules = built_in_game(fields.text("game"));
  const std::unique_ptr<Narrator> narrator = rules->narrator(fields.text("bet"));

  PlayedRounds played{.seed = seed_in(fields)};
  const auto keep_the_last = [&](std::uint64_t round, const RoundTrace& trace) {
    if (first_round + games - round <= tell) {
      played.told.emplace_back(round, trace);
    }
  };
  played.totals = narrate_rounds(*narrator, played.seed, first_round, games, keep_the_last, &closing_);
  return {.body = play_message(played)};
}

Reply Api::exact(const RequestFields& fields) {
  const WorkLimit::Permit permit = table_limit_.take();
  const std::unique_ptr<Ruleset> rules = built_in_game(fields.text("game"));
  return {.body = exact_message(figures_of(rules->experiment(fields.text("bet")).model))};
}

Experiment Api::solve_for(const Request& request, const Ruleset& rules, const std::string& bet,
                          std::uint64_t rounds) const {
  std::atomic<bool> stop = false;
  auto solving = std::async(std::launch::async, [&] { return solve_experiment(rules, bet, stop, rounds); });
  while (solving.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    stop = stop || closing_ || request.is_abandoned();
  }
  std::optional<Experiment> experiment = solving.get();
  if (!experiment) {
    throw Refusal(409, "the run was stopped while its exact figures were being worked out");
  }
  return std::move(*experiment);
}

Reply Api::start_run(const RequestFields& fields, const Request& request) {
  WorkLimit::Permit permit = run_limit_.take();
  const RunPlan plan{.rounds = fields.count("rounds", 1, max_rounds, default_run_rounds), .seed = seed_in(fields)};
  Experiment experiment = solve_for(request, *game_to_run(fields), fields.text("bet"), plan.rounds);
  exact_report(experiment);  // A mistyped claim must not cost a long run.

  const std::string game = fields.has("game") ? fields.text("game") : "pasted-game.toml";
  auto stream = [this, plan, game, permit = std::move(permit), experiment = std::move(experiment)](const Send& send) {
    const RunStore::Entry entry = runs_.open();
    const auto say = [&](const std::string& message) {
      if (!send(message) || closing_) {
        *entry.stop = true;
      }
    };
    try {
      say(started_message(entry.id, experiment, plan, figures_of(experiment.model)));
      const auto show = [&](const std::vector<ReturnEstimate>& estimates) { say(progress_message(estimates)); };
      Report report = simulate_live(experiment, plan, show, {}, {.stop = &*entry.stop});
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
