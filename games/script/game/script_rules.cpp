#include "games/script/game/script_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <mutex>
#include <tuple>

#include "engine/support/lists.hpp"
#include "engine/support/text.hpp"
#include "games/rows/model_lister.hpp"
#include "games/script/game/carrying_game.hpp"
#include "games/script/game/script_model.hpp"
#include "games/table/bet_sheet.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

// There are none if the bet is not solved.
std::vector<RoundEnd> solved_ends(const Experiment& experiment) {
  if (const auto* game = dynamic_cast<const RecordedCarryingGame*>(experiment.game.get())) {
    return game->ends();
  }
  const auto* game = dynamic_cast<const RecordedGame*>(experiment.game.get());
  return game != nullptr ? game->ends() : std::vector<RoundEnd>();
}

std::string top_pay_in_words(const Experiment& experiment) {
  const std::vector<RoundEnd> ends = solved_ends(experiment);
  const auto pay_of = [](const RoundEnd& end) { return end.pay.fraction(); };
  return ends.empty() ? "Not solved" : pay_in_words(std::ranges::max(ends, {}, pay_of).pay) + " at most";
}

// This gives "36 for 1 (Catch 3), 2 for 1 (Catch 2)", or nothing if the pays are too many or slow to solve.
std::string pays_in_words(const ScriptBet& bet) {
  constexpr std::uint64_t max_paths = 30'000;
  constexpr std::size_t max_pays = 12;
  const SolvedBet solved = solve_script(bet, {.max_paths = max_paths});
  std::vector<std::string> pays;
  for (const auto& [pay, name, raised, carry] : solved_ends(solved.experiment)) {
    if (pay.numerator > 0) {
      pays.push_back(fmt::format("{} for {}{}", pay_in_words(pay).substr(std::size("Pays")), stake_in_words(raised),
                                 name.empty() ? "" : " (" + name + ")"));
    }
  }
  return pays.size() > max_pays ? "" : fmt::format("{}", fmt::join(pays, ", "));
}

// Bets that follow each other and pay alike share a line.
std::string rules_in_words(const std::vector<ScriptBet>& bets, const std::string& description) {
  constexpr std::size_t max_bets = 100;
  std::vector<std::string> pays;
  try {
    pays = mapped(std::span(bets).first(std::min(bets.size(), max_bets)), pays_in_words);
  } catch (const InputError&) {
    // The fault is reported when the game is played or solved.
    pays.clear();
  }
  std::string text;
  for (std::size_t first = 0, end = 0; first < pays.size(); first = end) {
    while (end < pays.size() && pays[end] == pays[first]) {
      ++end;
    }
    const char* joint = end - first > 2 ? " ... " : ", ";
    const std::string names = bets[first].name + (end - first > 1 ? joint + bets[end - 1].name : "");
    text += pays[first].empty() ? ""
                                : printable(fmt::format("  {:<{}}{}", names + (names.empty() ? "" : " "),
                                                        names.empty() ? 0 : 24, pays[first])) +
                                      '\n';
  }
  return description + (text.empty() ? "" : "What comes back, for all that is staked:\n" + text);
}

class ScriptRules final : public Ruleset {
 public:
  ScriptRules(std::vector<ScriptBet> bets, std::string description)
      : bets_(std::move(bets)), description_(std::move(description)) {}

  [[nodiscard]] std::vector<std::string> bets() const override {
    std::vector<std::string> names = mapped(bets_, &ScriptBet::name);
    std::erase(names, "");
    return names;
  }

  [[nodiscard]] Report exact(const ExactRequest& request) const override {
    const RecordingLimits limits{.max_paths = request.max_cycle.value_or(RecordingLimits::default_paths),
                                 .stop = request.stop,
                                 .is_played = request.max_cycle <= RecordingLimits::default_paths,
                                 .threads = request.threads,
                                 .on_progress = request.on_progress};
    const auto [first, plan, carried_returns, call_ends] = solve_script(find(request.bet), limits);
    Report report = exact_report(with_source(first, request.claims));
    add_strategy(report, *plan);
    if (carried_returns) {
      report.tables.push_back(*carried_returns);
    }
    if (request.bet.empty() && bets_.size() > 1) {
      std::vector<SheetBet> sheet;
      for (const ScriptBet& bet : bets_) {
        const Experiment experiment = sheet.empty() ? first : solve_script(bet, limits).experiment;
        sheet.push_back({.experiment = with_source(experiment, {}), .pay = top_pay_in_words(experiment)});
      }
      add_bet_sheet(report, std::move(sheet), "round");
    }
    return report;
  }

  [[nodiscard]] std::unique_ptr<Narrator> narrator(const std::string& bet) const override {
    // Only the solved game knows the best choices, how its hands are drawn, and how its blocks start.
    const ScriptBet& found = find(bet);
    return make_narrator(found,
                         found.file->chooses || found.file->deals || found.carries()
                             ? solved(found, {.threads = 0})
                             : SolvedBet{.plan = std::make_shared<Plan>()},
                         [bets = bets_, description = description_] { return rules_in_words(bets, description); });
  }

  [[nodiscard]] std::shared_ptr<const RoundLister> lister(const std::string& bet) const override {
    return std::make_shared<ModelLister>(solve(bet, {}), true);
  }

  [[nodiscard]] std::shared_ptr<const Auditor> auditor() const override { return make_auditor(*this); }

  [[nodiscard]] bool has_choices(const std::string& bet) const override { return find(bet).file->chooses; }

  void solve_ahead(const std::string& bet, unsigned threads,
                   const std::function<void(std::uint64_t, std::uint64_t)>& on_progress) const override {
    std::ignore = solved(find(bet), {.threads = threads, .on_progress = on_progress});
  }

  [[nodiscard]] std::vector<ShortPlay> short_plays(const std::string& bet) const override {
    const ScriptBet& found = find(bet);
    return mapped(solve_short_plays(found, solved(found, {.threads = 0})), [&](const SolvedBet& play) {
      return ShortPlay{.experiment = play.experiment, .narrator = make_narrator(found, play, {})};
    });
  }

 protected:
  [[nodiscard]] Experiment solve(const std::string& name, const std::stop_token& stop) const override {
    return solved(find(name), {.stop = stop, .threads = 0}).experiment;
  }

 private:
  [[nodiscard]] SolvedBet solved(const ScriptBet& bet, const RecordingLimits& limits) const {
    const std::scoped_lock lock(mutex_);
    if (!solved_.contains(bet.name)) {
      SolvedBet found = solve_for_play(bet, limits);
      // A later call may have the time to solve it.
      if (limits.stop.stop_requested()) {
        return found;
      }
      solved_[bet.name] = std::move(found);
    }
    return solved_[bet.name];
  }

  [[nodiscard]] const ScriptBet& find(const std::string& name) const {
    const auto found = name.empty() ? bets_.begin() : std::ranges::find(bets_, name, &ScriptBet::name);
    if (found == bets_.end()) {
      if (bets().empty()) {
        refuse_bet(name);
      }
      throw InputError(unknown_name("bet", name, bets()));
    }
    return *found;
  }

  std::vector<ScriptBet> bets_;
  std::string description_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, SolvedBet> solved_;
};

}  // namespace

std::unique_ptr<Ruleset> make_ruleset(std::vector<ScriptBet> bets, std::string description) {
  return std::make_unique<ScriptRules>(std::move(bets), std::move(description));
}

}  // namespace longrun::script
