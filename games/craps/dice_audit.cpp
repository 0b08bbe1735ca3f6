#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/audit/count_checks.hpp"
#include "analysis/audit/sequence/sequence_checks.hpp"
#include "analysis/stats/measures.hpp"
#include "games/craps/craps.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::craps {
namespace {

constexpr std::size_t lowest_total = 2;

// The pass line, which a throw's total alone moves on.
struct PassLine {
  explicit PassLine(const HouseRules& house)
      : dice(house.dice), graph(RoundRules{.house = house}), model(solve_bet(CrapsGame({.house = house}), false)) {}

  Dice dice;
  RoundGraph graph;
  Model model;
};

Throw throw_of_outcome(std::uint8_t outcome) {
  if (outcome < logged_total_base) {
    return throw_of((outcome / die_faces) + 1, (outcome % die_faces) + 1);
  }
  const unsigned total = outcome - unsigned{logged_total_base};
  return throw_of(total / 2, total - (total / 2));
}

// The totals are numbered from 0.
std::uint8_t place_of_total(std::size_t total) { return static_cast<std::uint8_t>(total - lowest_total); }

std::string name_of_totals(std::size_t first, std::size_t last) {
  return std::to_string(first + lowest_total) + (first == last ? "" : fmt::format(" to {}", last + lowest_total));
}

class LoggedDice final : public LoggedGroup, public OutcomeSink {
 public:
  explicit LoggedDice(const std::shared_ptr<const PassLine>& line)
      : line_(line),
        totals_(highest_total + 1 - lowest_total),
        sequence_({.chances = chances(), .name_of = name_of_totals}),
        line_counts_(line->graph.ends.size()) {}

  void add(std::span<const std::uint8_t> outcomes) override {
    batch_.clear();
    for (const std::uint8_t outcome : outcomes) {
      const Throw dice = throw_of_outcome(outcome);
      batch_.push_back(place_of_total(dice.total()));
      throw_counts_[dice.index()] += outcome < logged_total_base ? 1 : 0;
      const RoundGraph::Edge edge = line_->graph.edges[line_state_][dice.index()];
      line_state_ = edge.ends ? 0 : edge.target;
      if (edge.ends) {
        ++line_counts_[edge.target];
      }
    }
    totals_.add(batch_);
    sequence_.add(batch_);
  }

  void add_gap() override {
    totals_.add_gap();
    line_state_ = 0;
  }

  void add_count(std::uint8_t outcome, std::uint64_t count) override {
    totals_.add_count(place_of_total(throw_of_outcome(outcome).total()), count);
    throw_counts_[throw_of_outcome(outcome).index()] += outcome < logged_total_base ? count : 0;
  }

  [[nodiscard]] std::uint64_t rounds() const override { return totals_.total(); }
  [[nodiscard]] std::size_t check_count() const override { return 9 + SequenceChecks::check_count; }
  [[nodiscard]] const SequenceChecks* sequence() const override { return &sequence_; }

  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    const double level = terms.level;
    Findings findings;
    std::vector<FitCell> cells;
    for (std::size_t total = lowest_total; total <= highest_total; ++total) {
      cells.push_back({.name = std::to_string(total),
                       .count = totals_.counts()[place_of_total(total)],
                       .probability = to_double(chance_of(total))});
      findings.outcomes.push_back(
          {.name = cells.back().name, .count = cells.back().count, .probability = chance_of(total)});
    }
    findings.checks.push_back(check_fit("totals", pool_rare_cells(cells), level, "total"));
    findings.checks.push_back(check_evenness("evenness", cells, level));
    add_pair_checks(findings, level);

    const auto add = [&](const Measure& measure, const Sample& sample) {
      findings.metrics.push_back(estimate_mean(measure, sample, terms.confidence));
      findings.checks.push_back(check_mean(measure, sample, level));
    };
    add({.name = "sevens", .label = "Sevens", .style = Style::percent, .is_event = true, .mean = chance_of(7)},
        {.rounds = rounds(), .sum = to_integer(totals_.counts()[place_of_total(7)])});
    Measure wins = *std::ranges::find(line_->model.measures, "win_probability", &Measure::name);
    wins.label = "Pass line wins";
    add(wins, sample_of(wins, {.rounds = std::accumulate(line_counts_.begin(), line_counts_.end(), std::uint64_t{0}),
                               .counts = line_counts_}));
    findings.tables.push_back(line_table());

    findings.checks.push_back(check_pairs(totals_, chances(), repeats_of("total", false), level));
    findings.checks.push_back(totals_.order().check(level));
    std::ranges::move(sequence_.checks(level), std::back_inserter(findings.checks));
    return findings;
  }

 private:
  [[nodiscard]] Fraction chance_of(std::size_t total) const {
    return ratio(line_->dice.weight_of_total(total), line_->dice.range());
  }

  [[nodiscard]] std::vector<double> chances() const {
    std::vector<double> chances;
    for (std::size_t total = lowest_total; total <= highest_total; ++total) {
      chances.push_back(to_double(chance_of(total)));
    }
    return chances;
  }

  // A log may give the lower die first, so no check tells the two dice apart.
  void add_pair_checks(Findings& findings, double level) const {
    const Dice& dice = line_->dice;
    std::vector<FitCell> pairs;
    std::vector<FitCell> faces;
    faces.reserve(die_faces);
    for (const std::uint32_t weight : dice.first.weights) {
      faces.push_back(
          {.name = std::to_string(faces.size() + 1), .probability = static_cast<double>(weight) / dice.first.range()});
    }
    bool has_pairs = false;
    for (const Throw shown : throws) {
      const std::uint64_t count = throw_counts_[shown.index()];
      has_pairs = has_pairs || count > 0;
      pairs.push_back({.name = fmt::format("{}-{}", shown.low, shown.high),
                       .count = count,
                       .probability = static_cast<double>(dice.weight(shown)) / dice.range()});
      faces[shown.low - 1].count += count;
      faces[shown.high - 1].count += count;
    }
    if (has_pairs && dice.first == dice.second) {
      findings.checks.push_back(check_fit("faces", faces, level, "face"));
      findings.checks.push_back(check_evenness("face_evenness", faces, level));
    }
    if (has_pairs) {
      findings.checks.push_back(check_fit("throws", pool_rare_cells(pairs), level, "throw"));
    }
  }

  [[nodiscard]] Table line_table() const {
    Table table{.key = "pass_line", .columns = {{"name"}, {"count"}, {"probability"}}};
    for (std::size_t i = 0; i < line_counts_.size(); ++i) {
      const Outcome& outcome = line_->model.outcomes[i];
      table.rows.push_back(
          {outcome.name, static_cast<std::int64_t>(line_counts_[i]), outcome.probability.value_or(Exact()).value});
    }
    return table;
  }

  std::shared_ptr<const PassLine> line_;
  OutcomeCounts totals_;
  SequenceChecks sequence_;
  std::vector<std::uint8_t> batch_;
  std::array<std::uint64_t, throws.size()> throw_counts_{};
  std::vector<std::uint64_t> line_counts_;
  std::size_t line_state_ = 0;
};

class DiceAuditor final : public Auditor {
 public:
  explicit DiceAuditor(const HouseRules& house) : line_(std::make_shared<const PassLine>(house)) {}

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    refuse_stake_options(request);
    if (!request.bet.empty() && request.bet != "pass") {
      throw InputError("an audit of throws follows the pass line; leave out " + option_words("bet"));
    }
    ReadLog log;
    log.summary = read_throw_log(request.log, log.sinks<OutcomeSink, LoggedDice>(line_));
    return log;
  }

 private:
  std::shared_ptr<const PassLine> line_;
};

}  // namespace

std::shared_ptr<const Auditor> make_auditor(const HouseRules& house) { return std::make_shared<DiceAuditor>(house); }

}  // namespace longrun::craps
