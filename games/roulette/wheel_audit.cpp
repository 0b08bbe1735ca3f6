#include <fmt/format.h>

#include <algorithm>

#include "analysis/audit/count_checks.hpp"
#include "analysis/audit/sequence/sequence_checks.hpp"
#include "analysis/stats/assessment.hpp"
#include "analysis/stats/measures.hpp"
#include "analysis/stats/verdicts.hpp"
#include "engine/support/lists.hpp"
#include "games/roulette/roulette.hpp"

namespace longrun::roulette {
namespace {

constexpr std::array<std::size_t, 6> sector_widths{3, 5, 7, 9, 13, 18};

// Each change of colour starts a run.
PairClasses colour_runs(const Wheel& wheel, const std::function<Colour(std::size_t)>& colour_at) {
  const auto class_of = [colour_at](std::size_t first, std::size_t second) -> std::optional<std::size_t> {
    if (colour_at(first) == Colour::green || colour_at(second) == Colour::green) {
      return std::nullopt;
    }
    return colour_at(first) != colour_at(second) ? 0 : 1;
  };
  return {.check_name = "runs",
          .question = "Does the colour change between red and black as often as it should?",
          .names = {"a change of colour", "no change"},
          .class_of = class_of,
          .overlap_is_harmless = wheel.is_fair()};
}

std::vector<double> chances_of_bins(const Wheel& wheel) {
  return mapped(wheel.weights(), [&](double weight) { return weight / wheel.total_weight(); });
}

std::string name_of_bins(std::size_t first, std::size_t last) {
  return first == last ? std::string(bin_name(first)) : fmt::format("{} to {}", bin_name(first), bin_name(last));
}

class LoggedColours final : public LoggedGroup, public OutcomeCounts {
 public:
  explicit LoggedColours(const Wheel& wheel)
      : OutcomeCounts(labels.size()), wheel_(wheel), sequence_({.chances = chances(), .name_of = name_of_colours}) {}

  void add(std::span<const std::uint8_t> outcomes) override {
    OutcomeCounts::add(outcomes);
    sequence_.add(outcomes);
  }

  [[nodiscard]] std::uint64_t rounds() const override { return total(); }
  [[nodiscard]] std::size_t check_count() const override { return 4 + SequenceChecks::check_count; }
  [[nodiscard]] const SequenceChecks* sequence() const override { return &sequence_; }

  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    const double level = terms.level;
    Findings findings{.notes = {"The log has colours alone, so no number or sector is checked."}};
    std::vector<FitCell> cells;
    for (std::size_t place = 0; place < labels.size(); ++place) {
      const std::string name = name_of_colours(place, place);
      const Fraction chance = chance_of(place);
      cells.push_back({.name = name, .count = counts()[place], .probability = to_double(chance)});
      findings.outcomes.push_back({.name = name, .count = counts()[place], .probability = chance});
      findings.metrics.push_back(estimate_mean(
          {.name = name, .label = labels.at(place), .style = Style::percent, .is_event = true, .mean = chance},
          {.rounds = total(), .sum = to_integer(counts()[place])}, terms.confidence));
    }
    findings.checks = {check_fit("colours", cells, level, "colour"), check_evenness("evenness", cells, level),
                       check_pairs(*this, chances(), colour_runs(wheel_, colour_at), level), order().check(level)};
    std::ranges::move(sequence_.checks(level), std::back_inserter(findings.checks));
    return findings;
  }

 private:
  // These are in the order of Colour.
  static constexpr std::array labels{"Green", "Red", "Black"};

  static Colour colour_at(std::size_t place) { return static_cast<Colour>(place); }

  static std::string name_of_colours(std::size_t first, std::size_t last) {
    const std::string name(colour_name(colour_at(first)));
    return first == last ? name : fmt::format("{} or {}", name, name_of_colours(first + 1, last));
  }

  [[nodiscard]] Fraction chance_of(std::size_t place) const {
    std::uint64_t weight = 0;
    for (std::size_t bin = 0; bin < wheel_.bin_count(); ++bin) {
      weight += colour_of(bin) == colour_at(place) ? wheel_.weights()[bin] : 0;
    }
    return ratio(weight, wheel_.total_weight());
  }

  [[nodiscard]] std::vector<double> chances() const {
    return {to_double(chance_of(0)), to_double(chance_of(1)), to_double(chance_of(2))};
  }

  const Wheel& wheel_;
  SequenceChecks sequence_;
};

class LoggedWheel final : public LoggedGroup, public OutcomeCounts {
 public:
  LoggedWheel(const Wheel& wheel, const std::shared_ptr<const Model>& model)
      : OutcomeCounts(wheel.bin_count()),
        wheel_(wheel),
        model_(model),
        order_(wheel.physical_order()),
        chances_(chances_of_bins(wheel)),
        sequence_({.chances = chances_, .name_of = name_of_bins}) {}

  void add(std::span<const std::uint8_t> outcomes) override {
    OutcomeCounts::add(outcomes);
    sequence_.add(outcomes);
  }

  [[nodiscard]] std::uint64_t rounds() const override { return total(); }
  [[nodiscard]] std::size_t check_count() const override { return 13 + SequenceChecks::check_count; }
  [[nodiscard]] const SequenceChecks* sequence() const override { return &sequence_; }

  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    const double level = terms.level;
    Findings findings = longrun::assess(*model_, *model_, {.rounds = total(), .counts = counts()},
                                        level * static_cast<double>(model_->measures.size() + 1), terms.confidence);
    const auto third_by = [](auto place_of) {
      return [=](std::size_t bin) { return is_zero(bin) ? 0 : 1 + place_of(bin - 1); };
    };
    const std::vector<Check> checks{
        check_evenness("evenness", arcs({1}), level),
        check_most_deviant("numbers", arcs({1}), total(), level, "number"),
        asking("sectors", "Does each sector, of 3 to 18 bins side by side on the wheel, get its share of the spins?",
               check_most_deviant("", arcs({sector_widths.begin(), sector_widths.end()}), total(), level, "sector")),
        check_groups(
            "colours", "colour", {"green", "red", "black"},
            [](std::size_t bin) { return static_cast<std::size_t>(colour_of(bin)); }, level),
        check_groups("dozens", "dozen", {"zero", "1 to 12", "13 to 24", "25 to 36"},
                     third_by([](std::size_t n) { return n / 12; }), level),
        check_groups("columns", "column", {"zero", "column 1", "column 2", "column 3"},
                     third_by([](std::size_t n) { return n % 3; }), level),
        check_pairs(*this, chances_, repeats_of("number", wheel_.is_fair()), level),
        check_pairs(*this, chances_, colour_runs(wheel_, colour_of), level),
        check_pairs(*this, chances_, distances(), level),
        order().check(level)};
    findings.checks.insert(findings.checks.end(), checks.begin(), checks.end());
    std::ranges::move(sequence_.checks(level), std::back_inserter(findings.checks));
    findings.outcomes_repeat_tables = true;
    add_number_findings(findings, wheel_, counts(), terms.confidence);
    return findings;
  }

 private:
  // Every sector of the wheel is tested, at each of these widths.
  [[nodiscard]] std::vector<FitCell> arcs(const std::vector<std::size_t>& widths) const {
    std::vector<FitCell> cells;
    for (const std::size_t width : widths) {
      for (std::size_t start = 0; start < order_.size(); ++start) {
        const auto bin_at = [&](std::size_t step) { return order_[(start + step) % order_.size()]; };
        FitCell& cell = cells.emplace_back(
            FitCell{.name = width == 1 ? bin_name(bin_at(0))
                                       : fmt::format("the {} bins from {} to {}", width, bin_name(bin_at(0)),
                                                     bin_name(bin_at(width - 1)))});
        for (std::size_t step = 0; step < width; ++step) {
          cell.count += counts()[bin_at(step)];
          cell.probability += chances_[bin_at(step)];
        }
      }
    }
    return cells;
  }

  [[nodiscard]] Check check_groups(const char* name, const char* noun, const std::vector<std::string>& names,
                                   const std::function<std::size_t(std::size_t)>& group_of, double level) const {
    std::vector<FitCell> cells(names.size());
    for (std::size_t bin = 0; bin < chances_.size(); ++bin) {
      FitCell& cell = cells[group_of(bin)];
      cell = {.name = names[group_of(bin)],
              .count = cell.count + counts()[bin],
              .probability = cell.probability + chances_[bin]};
    }
    // The zeros have the check of the numbers.
    cells.erase(cells.begin());
    const double rest = summed(cells, &FitCell::probability);
    for (FitCell& cell : cells) {
      cell.probability = rest > 0 ? cell.probability / rest : 0;
    }
    return asking(name, fmt::format("Does each {} get its share of the spins that are not zeros?", noun),
                  check_fit("", cells, level, noun));
  }

  [[nodiscard]] PairClasses distances() const {
    std::vector<std::size_t> places(order_.size());
    PairClasses classes{
        .check_name = "distance",
        .question =
            "Counting bins round the wheel, does the ball land at each distance from the last spin as it should?",
        .overlap_is_harmless = wheel_.is_fair()};
    for (std::size_t place = 0; place < order_.size(); ++place) {
      places[order_[place]] = place;
      classes.names.push_back(fmt::format("{} bins on from the last", place));
    }
    classes.class_of = [places](std::size_t first, std::size_t second) {
      return (places[second] + places.size() - places[first]) % places.size();
    };
    return classes;
  }

  const Wheel& wheel_;
  std::shared_ptr<const Model> model_;
  std::vector<std::size_t> order_;
  std::vector<double> chances_;
  SequenceChecks sequence_;
};

class WheelAuditor final : public Auditor {
 public:
  WheelAuditor(const Ruleset& rules, const Wheel& wheel) : rules_(rules), wheel_(wheel) {}

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    refuse_stake_options(request);
    Model model = rules_.experiment(request.bet).model;
    // What a bet in prison comes to is not settled by one spin.
    std::erase_if(model.measures, [](const Measure& measure) { return measure.by_outcome.empty(); });
    const auto shared_model = std::make_shared<const Model>(std::move(model));
    ReadLog log;
    log.summary =
        read_spin_log(request.log, wheel_.bin_count(), log.sinks<OutcomeSink, LoggedWheel>(wheel_, shared_model),
                      log.sinks<OutcomeSink, LoggedColours>(wheel_));
    if (dynamic_cast<const LoggedWheel*>(log.groups.front().second.get()) != nullptr) {
      log.summary.tables.push_back(wheel_table(wheel_));
    }
    return log;
  }

 private:
  const Ruleset& rules_;
  const Wheel& wheel_;
};

}  // namespace

std::shared_ptr<const Auditor> make_auditor(const Ruleset& rules, const Wheel& wheel) {
  return std::make_shared<WheelAuditor>(rules, wheel);
}

}  // namespace longrun::roulette
