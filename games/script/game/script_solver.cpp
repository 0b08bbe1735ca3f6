#include "games/script/game/script_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <set>

#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "games/script/game/script_model.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_script_outcomes = 10'000;

// The first stake is left out, since it is the same however the round is played.
double net_win_of(const RoundEnd& end) { return to_double(end.pay.fraction() - end.stake() + 1); }

std::uint64_t most_raised(const RecordedGame& game) {
  return std::ranges::max(game.ends(), {}, &RoundEnd::raised).raised;
}

// It numbers what calls come to, for any number of threads.
class EndNumbers {
 public:
  std::optional<std::uint32_t> number_of(const RoundEnd& end) {
    const std::scoped_lock lock(mutex_);
    const auto [found, is_new] = numbers_.try_emplace(end, ends_.size());
    if (is_new) {
      ends_.push_back(end);
    }
    // The first stands for a call that returns nothing.
    return ends_.size() <= max_script_outcomes + 1 ? std::optional(found->second) : std::nullopt;
  }

  ResultNumbering numbering_for(const BetPlayer& player) {
    return [this, &player, known = std::map<RoundEnd, std::optional<std::uint32_t>>()](bool is_last,
                                                                                       std::string& reason) mutable {
      const RoundEnd going_on{.raised = player.end().raised};
      const auto [found, is_new] = known.try_emplace(is_last ? player.end() : going_on);
      if (is_new) {
        found->second = number_of(found->first);
      }
      if (!found->second) {
        reason =
            fmt::format("it has more than {} outcomes; give fewer names or pays", with_commas(max_script_outcomes));
      }
      return found->second;
    };
  }

  [[nodiscard]] const std::vector<RoundEnd>& ends() const { return ends_; }

 private:
  std::mutex mutex_;
  std::vector<RoundEnd> ends_{RoundEnd()};
  std::map<RoundEnd, std::uint32_t> numbers_{{RoundEnd(), 0}};
};

// An outcome has all of a round's stakes, so each call remembers those before it.
std::optional<RecordedGame> game_under(const PathGraph& graph, std::span<const std::uint32_t> options,
                                       const std::vector<RoundEnd>& ends) {
  EndNumbers totals;
  const auto add_up = [&](const PathGraph::Leaf& leaf, std::uint64_t raised) -> std::optional<Relabelled> {
    RoundEnd end = ends[leaf.result];
    end.raised += raised;
    const std::optional<std::uint32_t> result = leaf.next == PathGraph::none ? totals.number_of(end) : 0;
    return result && end.raised < UINT64_MAX / 2 ? std::optional(Relabelled{*result, end.raised}) : std::nullopt;
  };
  std::optional<PathGraph> draws = graph_under(graph, options, add_up);
  return draws ? std::optional(RecordedGame(std::move(*draws), totals.ends())) : std::nullopt;
}

class ScriptSolver {
 public:
  ScriptSolver(const ScriptBet& bet, const RecordingLimits& limits) : bet_(bet), limits_(limits), player_(bet) {}

  SolvedBet solve() {
    Recording recording = record();
    plan_->obstacle = recording.obstacle;
    if (recording.graph && !bet_.file->chooses && !bet_.file->stakes && !bet_.file->deals) {
      return finish(solved(std::make_shared<RecordedGame>(std::move(*recording.graph), numbers_.ends())));
    }
    std::optional<Policy> best =
        recording.graph ? policy_for(*recording.graph, Aim::best, plan_->obstacle) : std::nullopt;
    if (!recording.graph || !best) {
      return finish(std::nullopt);
    }
    plan_->policy = std::move(*best);
    PathGraph& graph = plan_->graph.emplace(std::move(*recording.graph));
    // Merged draws are not the script's, so such a game is played in Lua, and a round that is told is that of the run.
    SolvedBet whole = finish(limits_.is_followed ? std::nullopt : solved_under(graph, plan_->policy));
    whole.call_ends = numbers_.ends();
    Model& model = whole.experiment.model;
    if (!model.measures.front().mean) {
      model.measures.front().mean = numeric_return(graph, plan_->policy);
      model.notes = {limits_.is_followed
                         ? fmt::format("This is the best play. {} gives its other exact figures with {}.",
                                       command_words("exact"), option_words("max_cycle", "1e9"))
                         : "Only the return of this game is solved, since its stakes or its states are too many."};
    }
    if (!graph.choices.empty()) {
      add_return(model, graph, Aim::worst, {.name = "rtp_worst", .label = "Return with the worst play"});
    }
    if (std::ranges::any_of(graph.choices, [](const Choice& choice) { return choice.rule.has_value(); })) {
      add_return(model, graph, Aim::rule, {.name = "rtp_rule", .label = "Return with the script's rule"});
    }
    for (std::size_t node = 0; limits_.is_followed && node < graph.nodes.size(); ++node) {
      graph.nodes[node].range = recording.is_tail[node] ? 0 : graph.nodes[node].range;
    }
    return whole;
  }

 private:
  Recording record() {
    const MakeHelper make_helper = [&](const HelpWith& help) {
      BetPlayer helper(bet_);
      helper.dealer().draws_whole_hands = true;
      help(helper.interpreter(), numbers_.numbering_for(helper));
    };
    player_.dealer().draws_whole_hands = true;
    return record_paths(player_.interpreter(), numbers_.numbering_for(player_), limits_,
                        limits_.max_paths > RecordingLimits::default_paths ? make_helper : MakeHelper());
  }

  std::optional<Policy> policy_for(const PathGraph& graph, Aim aim, std::string& obstacle) const {
    return solve_policy(graph, mapped(numbers_.ends(), net_win_of), aim, obstacle, limits_.stop);
  }

  static Exact numeric_return(const PathGraph& graph, const Policy& policy) {
    const double value = policy.value_of(graph.roots.front());
    return Exact::numeric(value, 1e-10 * (1 + std::abs(value)));
  }

  std::optional<Experiment> solved_under(const PathGraph& graph, const Policy& policy) {
    std::optional<RecordedGame> game = game_under(graph, policy.options, numbers_.ends());
    return game ? solved(std::make_shared<RecordedGame>(std::move(*game))) : std::nullopt;
  }

  std::optional<Experiment> solved(const std::shared_ptr<const RecordedGame>& game) {
    std::optional<SolvedScript> found = solve_recorded(*game);
    if (!found) {
      plan_->obstacle = "its states lead back to each other in too many ways";
      return std::nullopt;
    }
    if (found->mean_calls > max_round_calls) {
      player_.interpreter().fail(
          fmt::format("a round would call 'play' {:.2g} times on average, and the limit is {}; let it end sooner",
                      found->mean_calls, with_commas(max_round_calls)));
    }
    player_.check_raised(most_raised(*game));
    return Experiment{.bet = bet_.name, .game = game, .model = std::move(found->model)};
  }

  SolvedBet finish(std::optional<Experiment> experiment) {
    if (!experiment) {
      experiment = {.bet = bet_.name,
                    .game = std::make_shared<InterpretedGame>(bet_, plan_),
                    .model = unsolved_model(bet_, plan_->obstacle)};
      if (bet_.file->chooses && !plan_->graph) {
        experiment->model.notes.emplace_back(
            "Its best play is not known, so each choice needs a 'rule', which is played instead.");
      }
    }
    return {.experiment = std::move(*experiment), .plan = plan_};
  }

  void add_return(Model& model, const PathGraph& graph, Aim aim, Metric figure) {
    std::string obstacle;
    const std::optional<Policy> policy = policy_for(graph, aim, obstacle);
    if (!policy) {
      model.notes.push_back(fmt::format("There is no {}, since {}.", lower_case(figure.label), obstacle));
      return;
    }
    std::optional<Experiment> played;
    try {
      played = solved_under(graph, *policy);
    } catch (const InputError&) {
      // The limits on a round's length and stakes are for the play that is run.
      played.reset();
    }
    figure.style = Style::percent;
    figure.exact = played ? played->model.measures.front().mean : numeric_return(graph, *policy);
    model.figures.push_back(std::move(figure));
  }

  const ScriptBet& bet_;
  const RecordingLimits& limits_;
  BetPlayer player_;
  EndNumbers numbers_;
  std::shared_ptr<Plan> plan_ = std::make_shared<Plan>();
};

// Samples miss a rare hand, so the only sound test of `suits_alike` is to solve the bet without it.
SolvedBet solve_checking_suits(const ScriptBet& bet, const RecordingLimits& limits) {
  SolvedBet solved = ScriptSolver(bet, limits).solve();
  Model& merged = solved.experiment.model;
  if (!merged.measures.front().mean || !relies_on_suits_alike(bet)) {
    return solved;
  }
  ScriptBet with_suits = bet;
  with_suits.suits_alike = false;
  // A bet that is solved only to be played has too many paths already.
  const Model unmerged = limits.is_followed ? Model() : ScriptSolver(with_suits, limits).solve().experiment.model;
  if (!unmerged.measures.empty() && unmerged.measures.front().mean) {
    check_merged_suits(bet, merged, unmerged);
  } else {
    merged.notes.push_back(
        fmt::format("The exact figures rest on 'suits_alike', which was tested only on samples. With a higher {}, {} "
                    "checks it on every hand.",
                    option_words("max_cycle"), command_words("exact")));
  }
  return solved;
}

// It goes by some rounds on fixed draws.
bool has_choice_without_rule(const ScriptBet& bet) {
  constexpr int rounds = 2000;
  BetPlayer player(bet);
  StreamDraws draws{Stream(Block())};
  bool lacks_rule = false;
  player.interpreter().decide = [&](const Offer& offer) {
    lacks_rule = !offer.rule;
    return option_by_rule(offer, "");
  };
  try {
    for (int round = 0; round < rounds; ++round) {
      player.play(draws);
    }
  } catch (const InputError&) {
    // Any other fault is reported by the round that meets it.
    return lacks_rule;
  }
  return false;
}

}  // namespace

SolvedBet solve_for_play(const ScriptBet& bet, RecordingLimits limits) {
  constexpr std::uint64_t max_paths_without_rule = 1'000'000'000;
  SolvedBet solved = solve_script(bet, {.stop = limits.stop});
  if (!bet.file->chooses || solved.plan->graph || limits.stop.stop_requested() || !has_choice_without_rule(bet)) {
    return solved;
  }
  limits.max_paths = max_paths_without_rule;
  limits.is_played = false;
  limits.is_followed = true;
  return solve_checking_suits(bet, limits);
}

// Each play has a limit on what one call may stake, and a call that passes it counts as a vast loss.
std::vector<SolvedBet> solve_short_plays(const ScriptBet& bet, const SolvedBet& best) {
  constexpr std::size_t max_limits = 32;
  constexpr double vast_loss = -1e30;
  const auto* whole = dynamic_cast<const RecordedGame*>(best.experiment.game.get());
  if (whole == nullptr || !bet.file->chooses || !best.plan->graph) {
    return {};
  }
  const PathGraph& graph = *best.plan->graph;
  std::set<std::uint64_t, std::greater<>> limits;
  std::ranges::transform(best.call_ends, std::inserter(limits, limits.end()), &RoundEnd::raised);
  while (limits.size() > max_limits) {
    limits.erase(limits.begin());
  }
  std::vector<SolvedBet> plays;
  for (std::uint64_t to_beat = most_raised(*whole); const std::uint64_t limit : limits) {
    if (limit >= to_beat) {
      continue;
    }
    const std::vector<double> net_wins =
        mapped(best.call_ends, [&](const RoundEnd& end) { return end.raised > limit ? vast_loss : net_win_of(end); });
    std::string obstacle;
    const std::optional<Policy> policy = solve_policy(graph, net_wins, Aim::best, obstacle);
    std::optional<RecordedGame> game = policy ? game_under(graph, policy->options, best.call_ends) : std::nullopt;
    // Nobody would bet only to fold.
    if (!policy || !game || most_raised(*game) >= to_beat ||
        game->ends().front().pay.fraction() <= game->ends().front().stake()) {
      continue;
    }
    if (std::optional<SolvedScript> found = solve_recorded(*game); found && found->mean_calls <= max_round_calls) {
      to_beat = most_raised(*game);
      plays.push_back({.experiment = {.bet = bet.name,
                                      .game = std::make_shared<RecordedGame>(std::move(*game)),
                                      .model = std::move(found->model)},
                       .plan = std::make_shared<Plan>(Plan{.graph = graph, .policy = *policy, .obstacle = ""})});
    }
  }
  return plays;
}

std::optional<RecordedGame> record_round(BetPlayer& player, const RecordingLimits& limits, std::uint64_t& calls,
                                         std::string& obstacle) {
  EndNumbers numbers;
  const ResultNumbering number = numbers.numbering_for(player);
  const auto counting = [&](bool is_last, std::string& reason) {
    ++calls;
    return number(is_last, reason);
  };
  Recording recording = record_paths(player.interpreter(), counting, limits);
  if (!recording.graph) {
    obstacle = recording.obstacle;
    return std::nullopt;
  }
  if (!player.bet().file->stakes) {
    return RecordedGame(std::move(*recording.graph), numbers.ends());
  }
  obstacle = "its stakes are too many";
  return game_under(*recording.graph, std::vector<std::uint32_t>(recording.graph->nodes.size()), numbers.ends());
}

SolvedBet solve_script(const ScriptBet& bet, const RecordingLimits& limits) {
  if (bet.file->deals) {
    test_symmetries(bet, limits.stop);
  }
  return bet.carries() ? solve_carrying(bet, limits) : solve_checking_suits(bet, limits);
}

}  // namespace longrun::script
