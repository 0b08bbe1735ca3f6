#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "analysis/exact/carried_chain.hpp"
#include "analysis/report/table_cells.hpp"
#include "analysis/stats/dependence.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "games/lua/memory.hpp"
#include "games/script/game/carrying_game.hpp"
#include "games/script/game/script_model.hpp"
#include "games/script/game/script_solver.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::script {
namespace {

constexpr std::size_t max_carried_states = 20'000;
constexpr std::size_t max_carried_outcomes = 30'000;
constexpr const char* unbroken_note =
    "A run of it is one unbroken series of rounds, which more threads do not speed up.";

class CarryingSolver {
 public:
  CarryingSolver(const ScriptBet& bet, RecordingLimits limits) : bet_(bet), limits_(std::move(limits)), player_(bet) {
    limits_.is_played = true;
    limits_.on_progress = nullptr;
  }

  SolvedBet solve() {
    if (bet_.file->deals) {
      return unsolved("it both deals cards and carries a state");
    }
    if (!record_rounds() || !link_states()) {
      return unsolved(obstacle_);
    }
    const std::optional<std::uint32_t> home = home_state(chain_);
    if (!home) {
      return unsolved(
          "chance decides which of its carried states it keeps to, so each run may have a return of its own");
    }
    const std::optional<LongRun> long_run = solve_long_run(chain_, *home);
    if (!long_run) {
      return unsolved("its carried states lead to each other in too many ways");
    }
    Model model = model_with_chances(ends_, long_run->chances, long_run->error_bound);
    add_long_run_variances(chain_, *long_run, model.measures);
    Table returns = describe_states(*home, *long_run, model);
    const auto game = std::make_shared<RecordedCarryingGame>(std::move(states_), ends_, long_run->shares, *home,
                                                             memory_of(*long_run, model));
    if (game->is_unbroken()) {
      model.notes.emplace_back(unbroken_note);
    }
    game->cycles().give_to(model.measures);
    return {.experiment = {.bet = bet_.name, .game = game, .model = std::move(model)},
            .plan = std::make_shared<Plan>(),
            .carried_returns = std::move(returns)};
  }

 private:
  [[nodiscard]] SolvedBet unsolved(const std::string& obstacle) const {
    const auto plan = std::make_shared<const Plan>(Plan{.obstacle = obstacle});
    const auto game = std::make_shared<UnbrokenGame>(bet_, plan);
    Model model = unsolved_model(bet_, obstacle);
    game->cycles().give_to(model.measures);
    model.notes.emplace_back(unbroken_note);
    return {.experiment = {.bet = bet_.name, .game = game, .model = std::move(model)}, .plan = plan};
  }

  [[nodiscard]] std::string text_of(std::size_t state) const {
    return printable(lua::state_text(state == 0 ? bet_.first_carry : states_[state].bytes));
  }

  bool record_rounds() {
    std::uint64_t calls = 0;
    std::size_t bytes = 0;
    while (rounds_.size() < states_.size()) {
      player_.start_from(states_[rounds_.size()].bytes);
      std::optional<RecordedGame> round = record_round(player_, limits_, calls, obstacle_);
      if (!round) {
        return false;
      }
      for (const RoundEnd& end : round->ends()) {
        player_.check_raised(end.raised);
        bytes += sizeof(end) + end.name.size() + end.carry.size();
        if (numbers_.try_emplace(end.carry, states_.size()).second) {
          states_.push_back({.bytes = end.carry});
        }
      }
      rounds_.push_back(std::move(*round));
      if (states_.size() > max_carried_states || bytes > RecordingLimits::max_bytes) {
        obstacle_ = fmt::format("it can carry {} states or more, such as {}", with_commas(states_.size()),
                                text_of(states_.size() - 1));
        return false;
      }
      if (calls > limits_.max_paths) {
        obstacle_ =
            fmt::format("its carried states have more paths of draws than the limit of {}, which {} raises with {}",
                        with_commas(limits_.max_paths), command_words("exact"), option_words("max_cycle"));
        return false;
      }
    }
    return true;
  }

  // An outcome is the same whatever it carries on.
  bool link_states() {
    const auto outcome_of = [](const RoundEnd& end) {
      return RoundEnd{.pay = end.pay, .name = end.name, .raised = end.raised};
    };
    std::map<RoundEnd, std::uint32_t> places;
    for (const RecordedGame& round : rounds_) {
      std::ranges::for_each(round.ends(), [&](const RoundEnd& end) { places.try_emplace(outcome_of(end)); });
    }
    if (places.size() > max_carried_outcomes) {
      obstacle_ =
          fmt::format("it has more than {} outcomes; give fewer names or pays", with_commas(max_carried_outcomes));
      return false;
    }
    ends_ = mapped(places, [](const auto& entry) { return entry.first; });
    std::ranges::sort(ends_, is_listed_before);
    for (const RoundEnd& end : ends_) {
      places[end] = static_cast<std::uint32_t>(chain_.outcome_count++);
    }
    for (const RecordedGame& round : rounds_) {
      const std::optional<std::vector<Fraction>> chances = chances_of_ends(round);
      if (!chances || limits_.stop.stop_requested()) {
        obstacle_ = chances ? "its solving was interrupted"
                            : "the states of its rounds lead back to each other in too many ways";
        return false;
      }
      RecordedCarryingGame::State& state = states_[chain_.moves.size()];
      std::vector<CarriedChain::Move>& moves = chain_.moves.emplace_back();
      state.graph = round.graph();
      for (const RoundEnd& end : round.ends()) {
        const auto [outcome, next] = state.ways.emplace_back(places.at(outcome_of(end)), numbers_.at(end.carry));
        moves.push_back({.outcome = outcome, .next = next, .chance = (*chances)[moves.size()]});
      }
    }
    return true;
  }

  // This is the mean wait for the likeliest state, from the reset or from the long run, whichever is longer.
  [[nodiscard]] double memory_of(const LongRun& long_run, const Model& model) const {
    const auto likeliest = std::ranges::max_element(long_run.shares) - long_run.shares.begin();
    const std::vector<StateWorth> worths =
        state_worths(chain_, static_cast<std::uint32_t>(likeliest), model.measures.front());
    // Where that wait is not known, the most states that a solved game has stand in for it.
    const auto wait_from = [&](std::size_t state) {
      return worths[state].rounds_to_home.value_or(static_cast<double>(max_carried_states));
    };
    double mean = 0;
    for (std::size_t state = 0; state < worths.size(); ++state) {
      mean += long_run.shares[state] * wait_from(state);
    }
    return std::max(mean, wait_from(0));
  }

  // It gives the table of returns, and adds to the model where those pass 100%.
  Table describe_states(std::uint32_t home, const LongRun& long_run, Model& model) const {
    constexpr std::size_t max_rows = 100;
    const std::vector<StateWorth> worths = state_worths(chain_, home, model.measures.front());
    const auto pays_to_play = [](const StateWorth& worth) { return worth.mean_to_home > 1 + 1e-9; };
    const auto first = static_cast<std::size_t>(std::ranges::find_if(worths, pays_to_play) - worths.begin());
    const auto cell = [](const std::optional<double>& value) { return value ? estimate_cell(*value) : Cell(); };
    const std::size_t step = (worths.size() + max_rows - 1) / max_rows;
    Table table = carried_returns_table();
    table.title += step > 1 ? fmt::format(", for 1 in {} of the {}", step, with_commas(worths.size())) : "";
    double share = 0;
    for (std::size_t state = 0; state < worths.size(); ++state) {
      const StateWorth& worth = worths[state];
      share += pays_to_play(worth) ? long_run.shares[state] : 0;
      if (state % step == 0 || state == first) {
        table.rows.push_back(
            {text_of(state), cell(worth.next_round), cell(worth.mean_to_home), cell(worth.rounds_to_home)});
      }
    }
    if (home > 0) {
      model.notes.push_back(fmt::format(
          "Play does not keep coming back to its first 'carry', so {} counts as the reset.", text_of(home)));
    }
    if (worths.front().mean_to_home) {
      model.figures.push_back(
          {.name = "advantage_share",
           .label = "Rounds from which play until the reset returns over 100%",
           .style = Style::percent,
           .exact = share > 0 ? Exact::numeric(share, long_run.error_bound.value_or(1e-12)) : Exact(0)});
      model.notes.push_back(
          first == worths.size()
              ? "There is no carried state from which play until the reset returns over 100%."
              : fmt::format("Play until the reset returns over 100% from {} of the {}. The first to be reached is {}.",
                            with_commas(static_cast<std::uint64_t>(std::ranges::count_if(worths, pays_to_play))),
                            counted(worths.size(), "carried state"), text_of(first)));
    }
    return table;
  }

  const ScriptBet& bet_;
  RecordingLimits limits_;
  BetPlayer player_;
  std::string obstacle_;
  std::vector<RecordedCarryingGame::State> states_{1};
  std::unordered_map<std::string, std::uint32_t> numbers_{{"", 0}};
  std::vector<RecordedGame> rounds_;
  std::vector<RoundEnd> ends_;
  CarriedChain chain_;
};

}  // namespace

SolvedBet solve_carrying(const ScriptBet& bet, const RecordingLimits& limits) {
  return CarryingSolver(bet, limits).solve();
}

}  // namespace longrun::script
