#include <algorithm>
#include <iterator>

#include "bindings.hpp"
#include "longrun/games/audit.hpp"
#include "longrun/games/compare.hpp"
#include "longrun/games/export.hpp"
#include "longrun/games/play.hpp"
#include "longrun/games/sheet.hpp"
#include "longrun/games/tune.hpp"
#include "reports.hpp"
#include "requests.hpp"
#include "waiting.hpp"

namespace longrun::python {
namespace {

using Pair = std::pair<std::string, std::string>;

template <class Work>
Report report_of(Work work, const Options& options) {
  return in_program_terms(
      result_of(std::move(work), options.has("progress") ? options.get<py::object>("progress") : py::none()));
}

std::vector<Claim> claims_in(const Options& options) {
  std::vector<Claim> claims;
  std::ranges::transform(options.get<std::vector<std::string>>("claims"), std::back_inserter(claims), parse_claim);
  return claims;
}

template <class Request>
Report play_long(Report (*play)(const Request&, const RunOptions&), const Request& request, const Options& options) {
  RunOptions run;
  options.take("seed", run.seed).take("threads", run.threads);
  options.take("checkpoint", run.checkpoint).take("checkpoint_every", run.checkpoint_every);
  if (options.has("isa")) {
    run.isa = parse_isa(options.get<std::string>("isa"));
  }
  if (options.has("shard")) {
    const auto [number, count] = options.get<std::pair<std::uint64_t, std::uint64_t>>("shard");
    run.shard = {.number = number, .count = count};
  }
  const auto work = [=](Watch& watch) {
    RunOptions watched = run;
    watched.stop = watch.stop.get_token();
    watched.on_progress = std::bind_front(&Watch::show, &watch);
    watched.on_warning = std::bind_front(&Watch::warn, &watch);
    return play(request, watched);
  };
  return report_of(work, options);
}

Report call_run(const GameDefinition& game, const py::kwargs& given) {
  const Options options(given);
  RunRequest request{.game = game, .claims = claims_in(options)};
  options.take("bet", request.bet).take("rounds", request.rounds).take("precision", request.precision);
  options.take("against", request.against).take("breakdown", request.breakdown);
  options.take("alpha", request.alpha).take("confidence", request.confidence);
  return play_long(run_game, request, options);
}

Report call_session(const GameDefinition& game, const py::kwargs& given) {
  const Options options(given);
  return play_long(run_sessions, session_request(game, options), options);
}

Report call_exact(const GameDefinition& game, const py::kwargs& given) {
  const Options options(given);
  SheetRequest request{.game = game, .exact = {.claims = claims_in(options)}};
  ExactRequest& exact = request.exact;
  options.take("bet", exact.bet).take("confidence", exact.confidence).take("max_cycle", exact.max_cycle);
  options.take("threads", exact.threads)
      .take("every_win", exact.every_win)
      .take("symbol_effects", exact.symbol_effects);
  options.take("hand", exact.hand);
  options.take("rounds", request.rounds).take("precision", request.precision).take("seed", request.seed);
  const auto work = [=](Watch& watch) mutable {
    request.exact.stop = watch.stop.get_token();
    request.on_progress = request.exact.on_progress = std::bind_front(&Watch::show, &watch);
    return make_sheet(request);
  };
  return report_of(work, options);
}

Report call_export(const GameDefinition& game, const std::filesystem::path& to, const py::kwargs& given) {
  const Options options(given);
  ExportRequest request{.to = to};
  options.take("books", request.books).take("seed", request.seed).take("rounds", request.rounds);
  options.take("threads", request.threads);
  const auto work = [=](Watch& watch) mutable {
    request.stop = watch.stop.get_token();
    request.on_progress = std::bind_front(&Watch::show, &watch);
    return export_books(*game.rules(), request);
  };
  return report_of(work, options);
}

Report call_play(const GameDefinition& game, const py::kwargs& given) {
  const Options options(given);
  PlayRequest request{.lists_rounds = true};
  options.take("bet", request.bet).take("seed", request.seed).take("round", request.round);
  options.take("rounds", request.rounds).take("quiet", request.quiet);
  return report_of([=](Watch& watch) { return play_rounds(*game.rules(), request, watch.stop.get_token()); }, options);
}

Report call_play_session(const GameDefinition& game, const py::kwargs& given) {
  const Options options(given);
  SessionReplay replay;
  options.take("seed", replay.seed).take("session", replay.session).take("lists_rounds", replay.lists_rounds);
  const auto work = [=, request = session_request(game, options)](Watch& watch) mutable {
    replay.stop = watch.stop.get_token();
    return replay_session(request, replay);
  };
  return report_of(work, options);
}

Report call_audit(const std::optional<GameDefinition>& game, const std::string& path, const py::kwargs& given) {
  const Options options(given);
  AuditOptions audit;
  options.take("text", audit.text).take("encoding", audit.encoding).take("decimal_mark", audit.decimal_mark);
  options.take("columns", audit.columns).take("by", audit.by).take("each_column", audit.each_column);
  options.take("read_as", audit.read_as).take("skip_invalid", audit.skip_invalid);
  options.take("stake_column", audit.stake_column).take("win_column", audit.win_column);
  options.take("rounds_column", audit.rounds_column).take("running_totals", audit.running_totals);
  options.take("max_stake", audit.max_stake).take("win_unit", audit.win_unit);
  options.take("bet", audit.bet).take("alpha", audit.alpha).take("confidence", audit.confidence);
  std::optional<Fraction> rtp;
  std::optional<Fraction> std_dev;
  std::optional<Fraction> max_win;
  options.take("rtp", rtp).take("std_dev", std_dev).take("max_win", max_win);
  const PublishedSlot published{.rtp = rtp.value_or(0), .std_dev = std_dev.value_or(0), .max_win = max_win};
  GeneratorOutput generator;
  options.take("range", generator.range).take("shuffles", generator.shuffles).take("draw_order", generator.draw_order);
  auto work = [=, audit = std::move(audit)](Watch& watch) mutable {
    audit.stop = watch.stop.get_token();
    if (!game && !rtp) {
      return audit_generator(generator, path, audit);
    }
    return game ? audit_log(*game->rules(), path, audit) : audit_published_slot(published, path, audit);
  };
  return report_of(std::move(work), options);
}

std::pair<Report, std::vector<GameDefinition>> call_tune(const GameDefinition& game, const py::kwargs& given) {
  const Options options(given);
  TuneRequest request{.game = game};
  options.take("bet", request.bet).take("targets", request.targets).take("budget", request.budget);
  options.take("seed", request.seed).take("save", request.save).take("threads", request.threads);
  options.take("inputs", request.inputs).take("vary", request.vary);
  for (const auto& [label, text] : options.get<std::vector<Pair>>("constraints")) {
    request.constraints.push_back({.label = label, .text = text});
  }
  if (options.has("counts")) {
    const auto [label, text] = options.get<Pair>("counts");
    request.counts = {.label = label, .text = text};
  }
  const auto work = [=](Watch& watch) mutable {
    request.stop = watch.stop.get_token();
    request.on_progress = std::bind_front(&Watch::show_line, &watch);
    return tune_slot(request);
  };
  TuneResult result = result_of(work, options.get<py::object>("progress"));
  return {in_program_terms(std::move(result.report)), result.variants};
}

Report call_compare(const std::vector<std::pair<std::string, GameDefinition>>& games, const py::kwargs& given) {
  const Options options(given);
  CompareRequest request{.games = games};
  options.take("bet", request.bet).take("rounds", request.rounds).take("seed", request.seed);
  options.take("threads", request.threads);
  const auto work = [=](Watch& watch) mutable {
    request.stop = watch.stop.get_token();
    return compare_games(request);
  };
  return report_of(work, options);
}

Report call_merge(const std::vector<std::filesystem::path>& paths) {
  return in_program_terms(result_of([=](Watch& watch) { return merge_checkpoints(paths, watch.stop.get_token()); }));
}

}  // namespace

SessionRequest session_request(const GameDefinition& game, const Options& options) {
  SessionRequest request{.game = game};
  options.take("bet", request.bet).take("unit", request.unit).take("bankroll", request.bankroll);
  options.take("goal", request.goal).take("max_rounds", request.max_rounds).take("max_shooters", request.max_shooters);
  options.take("sessions", request.sessions).take("max_states", request.max_states);
  options.take("alpha", request.alpha).take("confidence", request.confidence);
  for (const auto& [name, text] :
       options.get<std::vector<std::pair<std::string, std::optional<std::string>>>>("strategies")) {
    request.strategies.push_back(text ? StrategyScript{.label = name, .text = *text}
                                      : StrategyScript::load(name, options.get<std::string>("encoding")));
  }
  for (const auto& [name, values] :
       options.get<std::vector<std::pair<std::string, std::vector<std::string>>>>("parameters")) {
    request.parameters.push_back({.name = name, .values = values});
  }
  return request;
}

void bind_commands(py::module_& module) {
  module.def("run", call_run);
  module.def("session", call_session);
  module.def("exact", call_exact);
  module.def("export", call_export);
  module.def("play", call_play);
  module.def("play_session", call_play_session);
  module.def("audit", call_audit);
  module.def("tune", call_tune);
  module.def("compare", call_compare);
  module.def("merge", call_merge);
}

}  // namespace longrun::python
