#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/audit/count_checks.hpp"
#include "analysis/audit/logs/log_readers.hpp"
#include "analysis/audit/logs/log_rows.hpp"
#include "analysis/audit/logs/name_grammar.hpp"
#include "analysis/audit/logs/stake_columns.hpp"
#include "analysis/audit/outcome_order.hpp"
#include "analysis/audit/sequence/sequence_checks.hpp"
#include "analysis/exact/exact_arithmetic.hpp"
#include "analysis/report/figures.hpp"
#include "analysis/stats/measures.hpp"
#include "engine/support/lists.hpp"
#include "games/audit/auditor.hpp"
#include "games/audit/stake_audit.hpp"
#include "games/script/game/script_game.hpp"
#include "games/script/game/script_rules.hpp"
#include "longrun/analysis/simulation.hpp"

namespace longrun::script {
namespace {

// The outcomes that a log can tell apart. Those that have one name and several pays are one.
struct NamedOutcomes {
  explicit NamedOutcomes(const Experiment& bet) {
    const auto* game = dynamic_cast<const RecordedGame*>(bet.game.get());
    if (game == nullptr || std::ranges::all_of(game->ends(), &std::string::empty, &RoundEnd::name)) {
      return;
    }
    std::map<std::string, std::size_t> places;
    for (std::size_t end = 0; end < game->ends().size(); ++end) {
      const Outcome& outcome = bet.model.outcomes[end];
      const std::string& name = game->ends()[end].name.empty() ? outcome.name : game->ends()[end].name;
      const auto [place, is_new] = places.try_emplace(name, rows.size());
      spellings.emplace_back(outcome.name, place->second);
      if (is_new) {
        rows.push_back({.name = name, .pay = outcome.pay, .probability = outcome.probability});
      } else {
        OutcomeRow& row = rows[place->second];
        row.probability = row.probability.value_or(Exact()) + outcome.probability.value_or(Exact());
        row.pay.reset();
      }
    }
    if (rows.size() == game->ends().size()) {
      rtp = bet.model.measures.front();
    }
  }

  [[nodiscard]] bool can_be_read() const { return !rows.empty() && rows.size() <= max_named_outcomes; }

  [[nodiscard]] NameGrammar grammar() const {
    const double chance_of_repeat =
        summed(rows, [](const OutcomeRow& row) { return std::pow(row.probability.value_or(Exact()).value, 2); });
    NameGrammar grammar(mapped(rows, &OutcomeRow::name),
                        static_cast<std::size_t>(std::max(3L, std::lround(1 / chance_of_repeat))));
    for (const auto& [spelling, place] : spellings) {
      grammar.add_spelling(spelling, static_cast<std::uint8_t>(place));
    }
    return grammar;
  }

  // The checks of a sequence take many outcomes in bands.
  [[nodiscard]] std::size_t bands() const { return std::min<std::size_t>(rows.size(), 64); }

  [[nodiscard]] ValueClasses classes() const {
    const ValueClasses each{
        .chances = mapped(rows, [](const OutcomeRow& row) { return row.probability.value_or(Exact()).value; }),
        .name_of = [this](std::size_t first, std::size_t last) {
          return rows[first].name + (first == last ? "" : " to " + rows[last].name);
        }};
    return each.joined(bands());
  }

  std::vector<OutcomeRow> rows;
  // These are the names in reports and in lists of rounds, each with its place in `rows`.
  std::vector<std::pair<std::string, std::size_t>> spellings;
  // It is absent if a name does not fix the pay.
  std::optional<Measure> rtp;
};

class LoggedNames final : public LoggedGroup, public OutcomeSink {
 public:
  explicit LoggedNames(const std::shared_ptr<const NamedOutcomes>& named)
      : named_(named), tally_{.counts = std::vector<std::uint64_t>(named->rows.size())}, sequence_(named->classes()) {}

  void add(std::span<const std::uint8_t> outcomes) override {
    std::ranges::for_each(outcomes, [this](std::uint8_t outcome) { add_count(outcome, 1); });
    order_.add(outcomes);
    bands_.resize(outcomes.size());
    std::ranges::transform(outcomes, bands_.begin(),
                           [bands = named_->bands(), all = named_->rows.size()](auto outcome) {
                             return static_cast<std::uint8_t>(bands == all ? outcome : outcome * bands / all);
                           });
    sequence_.add(bands_);
  }
  void add_gap() override { order_.add_gap(); }
  void add_count(std::uint8_t outcome, std::uint64_t count) override {
    tally_.counts[outcome] += count;
    tally_.rounds += count;
  }

  [[nodiscard]] std::uint64_t rounds() const override { return tally_.rounds; }
  [[nodiscard]] std::size_t check_count() const override { return (named_->rtp ? 5 : 4) + SequenceChecks::check_count; }
  [[nodiscard]] const SequenceChecks* sequence() const override { return &sequence_; }

  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    Findings findings{.outcomes = named_->rows};
    if (const std::optional<Measure>& rtp = named_->rtp) {
      const Sample sample = sample_of(*rtp, tally_);
      findings.metrics.push_back(estimate_mean(*rtp, sample, terms.confidence));
      findings.checks.emplace_back(check_mean(*rtp, sample, terms.level)).is_required = true;
    } else {
      findings.notes.emplace_back("The outcomes' names do not say what they paid, so the log shows no return.");
    }
    std::vector<FitCell> cells;
    for (OutcomeRow& row : findings.outcomes) {
      const Exact chance = row.probability.value_or(Exact());
      const std::uint64_t count = row.count.emplace(tally_.counts[cells.size()]);
      cells.push_back({.name = row.name, .count = count, .probability = chance.value + chance.error_bound});
    }
    findings.checks.insert(findings.checks.end(),
                           {check_fit("outcomes", pool_rare_cells(cells), terms.level, "outcome"),
                            check_most_deviant("frequencies", cells, rounds(), terms.level, "outcome"),
                            check_evenness("evenness", cells, terms.level), order_.check(terms.level)});
    std::ranges::move(sequence_.checks(terms.level), std::back_inserter(findings.checks));
    return findings;
  }

 private:
  std::shared_ptr<const NamedOutcomes> named_;
  Tally tally_;
  OutcomeOrder order_;
  SequenceChecks sequence_;
  std::vector<std::uint8_t> bands_;
};

// It says whether the log's sample has any of the bet's names.
bool shows_outcomes_of(const Experiment& bet, const LogRows& rows) {
  const NamedOutcomes named(bet);
  if (!named.can_be_read()) {
    return false;
  }
  const NameGrammar grammar = named.grammar();
  // Beside a column of stakes, a bare number may as well be a win.
  const bool numbers_count = !heads_stakes(rows);
  return std::ranges::any_of(rows.sample(), [&](const SampleRow& row) {
    return std::ranges::any_of(row.cells, [&](std::string_view cell) {
      return grammar.read(cell) && (numbers_count || kind_of_cell(cell) == CellKind::word);
    });
  });
}

// Throws InputError if the bet is not solved, or has no names or too many.
ReadLog read_outcomes_of(const Experiment& bet, LogRows& rows, const AuditRequest& request) {
  const auto named = std::make_shared<const NamedOutcomes>(bet);
  if (!named->can_be_read()) {
    rows.fail_whole(fmt::format(
        "a log of outcomes needs a game that is solved and gives them names, {} at most; log stakes and wins "
        "instead, and name them with {} and {}",
        max_named_outcomes, option_words("stake_column"), option_words("win_column")));
  }
  refuse_stake_options(request);
  NameGrammar grammar = named->grammar();
  ReadLog log;
  log.summary = read_outcome_log(rows, request.log, grammar, log.sinks<OutcomeSink, LoggedNames>(named));
  return log;
}

// A log shows what was paid and not why, so outcomes that pay alike are one.
class SolvedStakes final : public StakedGame {
 public:
  explicit SolvedStakes(const Model& model) {
    std::map<Fraction, double> chances;
    for (const Outcome& outcome : model.outcomes) {
      chances[outcome.pay.value_or(0)] += outcome.probability.value_or(Exact()).value;
    }
    for (const auto& [pay, chance] : chances) {
      pays_.push_back(to_double(pay));
      outcomes.push_back({.name = "Pays " + show_number(pays_.back()), .probability = Exact::numeric(chance)});
    }
    can_lose = pays_.front() == 0;
    knows_pays = true;
  }

  [[nodiscard]] Paid read(const StakeRow& row) const override {
    const auto stake = static_cast<double>(row.stake);
    const std::size_t place = nearest_place(pays_, static_cast<double>(row.win) / stake);
    return {.outcome = place, .is_payable = is_logged_as(pays_[place] * stake, row.win)};
  }

 private:
  // They are in rising order.
  std::vector<double> pays_;
};

class UnsolvedStakes final : public StakedGame {
 public:
  explicit UnsolvedStakes(const Model& model) {
    outcomes = mapped(model.outcomes, [](const Outcome& outcome) { return OutcomeRow{.name = outcome.name}; });
  }

  [[nodiscard]] Paid read(const StakeRow& row) const override {
    const LoggedAmount win = ((row.win * units_in_bet) + row.stake - 1) / row.stake;
    return {.outcome = InterpretedGame::outcome_of(static_cast<std::uint64_t>(std::min<LoggedAmount>(win, INT64_MAX)))};
  }
};

std::shared_ptr<const StakedGame> staked_game_of(const Experiment& experiment) {
  const Model& model = experiment.model;
  std::shared_ptr<StakedGame> staked;
  if (model.outcomes.front().probability) {
    staked = std::make_shared<SolvedStakes>(model);
  } else {
    staked = std::make_shared<UnsolvedStakes>(model);
  }
  staked->game = experiment.game;
  staked->rtp = model.measures.front();
  staked->outcome_noun = "pay";
  return staked;
}

class ScriptAuditor final : public Auditor {
 public:
  explicit ScriptAuditor(const Ruleset& rules) : rules_(rules) {}

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    const Experiment experiment = rules_.experiment(request.bet);
    refuse_if_carrying(*experiment.game);
    LogRows rows(request.log, true);
    const LogRequest& log = request.log;
    const bool asks_for_outcomes = !log.columns.empty() || !log.read_as.empty() || log.each_column;
    // Stakes and wins take two columns.
    const bool has_one_column = !rows.sample().empty() && std::ranges::all_of(rows.sample(), [](const SampleRow& row) {
      return row.cells.size() == 1;
    });
    if (asks_for_outcomes || (!has_stake_options(request) && !shows_stakes_and_wins(rows) &&
                              (has_one_column || shows_outcomes_of(experiment, rows)))) {
      return read_outcomes_of(experiment, rows, request);
    }
    if (experiment.model.has_extra_stakes()) {
      return read_extra_stakes_of(experiment.model, rows, request);
    }
    return read_stakes_of(staked_game_of(experiment), rows, request);
  }

 private:
  const Ruleset& rules_;
};

}  // namespace

std::shared_ptr<const Auditor> make_auditor(const Ruleset& rules) { return std::make_shared<ScriptAuditor>(rules); }

}  // namespace longrun::script
