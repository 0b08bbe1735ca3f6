// The coverage of a slot run's intervals, and the false alarms of its checks. Tallies are drawn from known heavy-tailed
// distributions, which is far quicker than playing a game. "[.coverage]" prints the figures of docs/statistics.md.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "analysis/stats/distributions.hpp"
#include "analysis/stats/precision.hpp"
#include "engine/state/long_run.hpp"
#include "games/slot/play/round_counter.hpp"
#include "games/slot/report/run/bet_model.hpp"
#include "games/slot/report/run/bet_reader.hpp"
#include "games/slot/slot_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/experiments.hpp"

namespace longrun::slot {
namespace {

constexpr Credits tailed_bet = 10;
constexpr double tailed_confidence = 0.95;

struct TailShape {
  std::string name;
  /// The chance that the feature wins more than x falls as x to the minus this.
  double index = 2;
  /// In bets, or 0 for none. Without one, wins go up to a million bets.
  Credits cap = 0;
  /// The share of features that win the most that is possible, besides.
  double top_share = 0;
};

const std::vector<TailShape> tail_shapes{{"capped, index 1.5", 1.5, 5000},
                                         {"capped, rare top win", 6, 5000, 2e-4},
                                         {"no cap, index 2.5", 2.5},
                                         {"no cap, index 1.5", 1.5}};

// The rules matter only for the tally's layout and the cap.
std::shared_ptr<const SlotGame> tailed_game(Credits cap) {
  return game_of(*parse_game(fmt::format(R"(format = 1
game = "slot"
rows = 2
pay_anywhere = true
bet = 10
{}
tumble = true
reels = [["A", "B", "S", "C"], ["A", "C", "B", "S"], ["A", "S", "C", "B"]]
pays = {{ A = {{ 3 = 100 }} }}
triggers = [{{ symbol = "S", feature = "bonus", awards = {{ 3 = 1 }} }}]
features.bonus = {{ kind = "wheel", prizes = [{{ pay = 5 }}, {{ jackpot = "top" }}] }}
jackpots.top = {{ seed = 20 }}
)",
                                         cap > 0 ? fmt::format("max_win = {}", cap) : ""),
                             "tails.toml"),
                 "");
}

// Made-up rounds, each with its chance and with what it adds to a tally.
class TailedRounds {
 public:
  explicit TailedRounds(const TailShape& shape) : game_(tailed_game(shape.cap)), model_(make_bet_model(*game_, {})) {
    constexpr double feature_chance = 1.0 / 200;
    double left = 1 - feature_chance;
    for (std::uint32_t tumbles = 0; tumbles < 16; ++tumbles) {
      const double chance = tumbles == 15 ? left : 0.7 * left;
      add(chance, {.credits = Credits{9} * tumbles * tumbles, .tumbles = tumbles}, 0, 0, 0);
      left -= chance;
    }
    const auto top = static_cast<double>((shape.cap > 0 ? shape.cap : 1'000'000) * tailed_bet);
    const double ratio = 1.2;
    left = feature_chance * (1 - shape.top_share);
    std::uint64_t size = 0;
    for (double win = 200; win < top; win *= ratio, ++size) {
      const double chance = left * (1 - std::pow(ratio, -shape.index));
      add(chance, {}, size % 3 == 2 ? 2 : 1, 10 + (3 * size), static_cast<Credits>(win));
      left -= chance;
    }
    add(left + (feature_chance * shape.top_share), {}, 1, 10, static_cast<Credits>(top));
    truths_["std_dev"] = std::sqrt(square_ - std::pow(truths_["rtp"], 2));
    truths_["feature_mean_win:bonus"] = truths_["feature_rtp:bonus"] / truths_["feature_plays:bonus"];
    truths_["feature_mean_length:bonus"] = truths_["feature_steps:bonus"] / truths_["feature_plays:bonus"];
  }

  [[nodiscard]] const SlotGame& game() const { return *game_; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] double truth(const std::string& metric) const { return truths_.at(metric); }

  void play(std::uint64_t rounds, std::mt19937_64& random, Tally& tally) const {
    tally.rounds += rounds;
    double chance_left = 1;
    // The rarest come first, which keeps the chance that is left accurate.
    for (std::size_t place = kinds_.size(); place-- > 0;) {
      const Kind& kind = kinds_[place];
      const std::uint64_t times =
          place == 0 ? rounds : std::binomial_distribution<std::uint64_t>(rounds, kind.chance / chance_left)(random);
      rounds -= times;
      chance_left -= kind.chance;
      for (const auto& [count, value] : kind.counts) {
        tally.counts[count] += value * times;
      }
      for (std::size_t sum = 0; sum < kind.sums.size() && times > 0; ++sum) {
        tally.sums[sum].add_product(kind.sums[sum].low, times);
      }
    }
  }

 private:
  struct Kind {
    double chance = 0;
    std::vector<std::pair<std::size_t, std::uint64_t>> counts;
    std::vector<WideSum> sums;
  };

  void add(double chance, const SpinResult& paid, std::uint64_t plays, std::uint64_t steps, Credits feature_win) {
    const bool wins_jackpot = feature_win > 100 * tailed_bet;
    Tally tally = game_->empty_tally();
    RoundCounter counter(*game_, tally);
    for (std::uint64_t play = 0; play < plays; ++play) {
      counter.on_feature_start({});
      for (std::uint64_t step = 0; step < steps; ++step) {
        counter.on_step(step, steps);
      }
      if (play == 0) {
        counter.on_prize({.jackpot = wins_jackpot ? std::optional<std::size_t>(0) : std::nullopt});
        counter.on_pay(feature_win);
      }
      counter.on_feature_end();
    }
    const Credits win = paid.credits + feature_win;
    counter.add({.credits = win, .paid_spin = paid, .plays_feature = plays > 0}, 0);
    Kind& kind = kinds_.emplace_back(Kind{.chance = chance, .sums = tally.sums});
    for (std::size_t count = 0; count < tally.counts.size(); ++count) {
      if (tally.counts[count] > 0) {
        kind.counts.emplace_back(count, tally.counts[count]);
      }
    }
    const auto note = [&](const char* metric, std::uint64_t value, Credits unit) {
      truths_[metric] += chance * static_cast<double>(value) / static_cast<double>(unit);
    };
    note("rtp", win, tailed_bet);
    note("paid_spin_rtp", paid.credits, tailed_bet);
    note("feature_rtp:bonus", feature_win, tailed_bet);
    note("hit_frequency", win > 0 ? 1 : 0, 1);
    note("base_hit_frequency", paid.credits > 0 ? 1 : 0, 1);
    note("feature_frequency", plays > 0 ? 1 : 0, 1);
    note("feature_frequency:bonus", plays > 0 ? 1 : 0, 1);
    note("feature_plays:bonus", plays, 1);
    note("feature_steps:bonus", plays * steps, 1);
    note("jackpot_wins:top", wins_jackpot ? 1 : 0, 1);
    note("max_win_probability", win == game_->machine().max_win ? 1 : 0, 1);
    note("mean_tumbles", paid.tumbles, 1);
    square_ += chance * std::pow(static_cast<double>(win) / tailed_bet, 2);
  }

  std::shared_ptr<const SlotGame> game_;
  Model model_;
  std::vector<Kind> kinds_;
  std::map<std::string, double> truths_;
  double square_ = 0;
};

struct Coverage {
  std::uint64_t given = 0;
  std::uint64_t misses = 0;
  double widths = 0;
};

// By metric. The checks count false alarms at the same level, and "normal" is the usual interval of the return.
using Coverages = std::map<std::string, Coverage>;

void count_interval(Coverage& coverage, const std::optional<Interval>& interval, double truth) {
  if (interval) {
    ++coverage.given;
    coverage.misses += interval->low <= truth && truth <= interval->high ? 0U : 1U;
    coverage.widths += interval->high - interval->low;
  }
}

void count_intervals(Coverages& coverages, const TailedRounds& source, const Tally& tally) {
  const auto count = [&](const Metric& metric) {
    count_interval(coverages[metric.name], metric.interval, source.truth(metric.name));
  };
  for (Measure measure : source.model().measures) {
    const Sample sample = sample_of(source.model(), measure, tally);
    const Metric metric = estimate_mean(measure, sample, tailed_confidence);
    count(metric);
    if (measure.name == "rtp") {
      count(estimate_deviation(measure, sample, tailed_confidence));
      const double half = confidence_z(tailed_confidence) * metric.standard_error.value();
      count_interval(coverages["normal"], Interval{.low = sample.mean() - half, .high = sample.mean() + half},
                     source.truth("rtp"));
      measure.mean = Exact::numeric(source.truth("rtp"));
      ++coverages["check"].given;
      coverages["check"].misses += check_mean(measure, sample, 0.05).p_value.value_or(1) <= 0.05 ? 1U : 0U;
      measure.variance_bound = std::pow(source.truth("std_dev"), 2);
      ++coverages["bounded check"].given;
      coverages["bounded check"].misses += check_mean(measure, sample, 0.05).p_value.value_or(1) <= 0.05 ? 1U : 0U;
    }
  }
  const auto& reader = dynamic_cast<const BetReader&>(*source.model().reader);
  for (const BetReader::Figure& figure : reader.figures) {
    if (figure.sampler) {
      count(estimate_mean({.name = figure.metric.name}, figure.sampler(reader.samples, tally), tailed_confidence));
    }
  }
}

// With no rounds, each run goes on until its return is known to a point.
Coverages coverages_of(const TailedRounds& source, std::uint64_t rounds, std::uint64_t runs) {
  std::mt19937_64 random(rounds);
  Coverages coverages;
  for (std::uint64_t run = 0; run < runs; ++run) {
    Tally tally = source.game().empty_tally();
    source.play(rounds, random, tally);
    while (rounds == 0 &&
           (tally.rounds == 0 || !precision_reached(source.model(), tally, 0.01, tailed_confidence).is_over)) {
      const std::uint64_t blocks = tally.rounds / source.game().block_rounds();
      source.play(next_stopping_point(source.game(), blocks + 1) - tally.rounds, random, tally);
    }
    count_intervals(coverages, source, tally);
  }
  return coverages;
}

}  // namespace

TEST_CASE("Every interval of a slot's run covers on heavy tails, where the normal one does not", "[slot][intervals]") {
  constexpr std::uint64_t runs = 60;
  Coverages totals;
  for (const TailShape& shape : tail_shapes) {
    const TailedRounds source(shape);
    for (const std::uint64_t rounds : {10'000U, 1'000'000U}) {
      for (const auto& [metric, coverage] : coverages_of(source, rounds, runs)) {
        CAPTURE(shape.name, rounds, metric, coverage.misses);
        CHECK((metric == "normal" || binomial_at_least(coverage.misses, runs, 1 - tailed_confidence) > 1e-4));
        totals[metric].given += coverage.given;
        totals[metric].misses += coverage.misses;
      }
    }
  }
  for (const auto& [metric, total] : totals) {
    CAPTURE(metric, total.given, total.misses);
    CHECK(total.given >= 2 * runs);
    CHECK((binomial_at_least(total.misses, total.given, 1 - tailed_confidence) < 1e-3) == (metric == "normal"));
  }
}

TEST_CASE("A long run's interval is about as narrow as the normal one, and its check sees a small error",
          "[slot][intervals]") {
  const TailedRounds source(tail_shapes.front());
  const Coverages coverages = coverages_of(source, 1'000'000'000, 3);
  CHECK(coverages.at("rtp").widths / coverages.at("normal").widths == Approx(1).margin(0.02));

  std::mt19937_64 random(1);
  Tally tally = source.game().empty_tally();
  source.play(1'000'000'000, random, tally);
  Measure rtp = source.model().measures.front();
  const Sample sample = sample_of(source.model(), rtp, tally);
  for (const double error : {-0.003, 0.0, 0.003}) {
    rtp.mean = Exact::numeric(source.truth("rtp") + error);
    const Check check = check_mean(rtp, sample, 1e-4);
    CHECK((check.p_value.value() <= 1e-4) == (error != 0));
    CHECK(check.detectable_error.value() < 0.003);
  }
}

TEST_CASE("A loose bound on the variance does not blunt the check of a game with no cap", "[slot][intervals]") {
  const TailedRounds source(*std::ranges::find_if(tail_shapes, [](const TailShape& shape) { return shape.cap == 0; }));
  std::mt19937_64 random(1);
  Tally tally = source.game().empty_tally();
  source.play(100'000'000, random, tally);
  Measure rtp = source.model().measures.front();
  rtp.variance_bound = 1e6;
  const Sample sample = sample_of(source.model(), rtp, tally);
  for (const double error : {-0.02, 0.0, 0.02}) {
    rtp.mean = Exact::numeric(source.truth("rtp") + error);
    const Check check = check_mean(rtp, sample, 1e-4);
    // Wins that were not seen could make up for too low a return, so that can neither fail nor pass.
    if (error > 0) {
      CHECK((check.is_required && !check.p_value));
    } else {
      CHECK((check.p_value.value() <= 1e-4) == (error < 0));
    }
  }
}

TEST_CASE("For values of 0 and 1, the interval for heavy tails is Clopper and Pearson's", "[slot][intervals]") {
  constexpr std::uint64_t trials = 1'000'000;
  for (const std::uint64_t count : {0U, 1U, 7U, 1000U}) {
    const auto ones = static_cast<double>(count);
    const Interval exact = proportion_interval(count, trials, 0.99);
    const Interval interval = heavy_tail_interval(
        {.count = trials, .sum = ones, .spread = ones * (1 - (ones / trials)), .cube_sum = ones}, 1, 0.99);
    CHECK(interval.low == Approx(exact.low).epsilon(1e-4));
    CHECK(interval.high == Approx(exact.high).epsilon(1e-4));
  }
}

TEST_CASE("The coverage of each interval", "[.coverage]") {
  constexpr std::uint64_t runs = 1000;
  for (const TailShape& shape : tail_shapes) {
    const TailedRounds source(shape);
    for (const std::uint64_t rounds : {10'000U, 1'000'000U, 100'000'000U, 0U}) {
      const Coverages coverages = coverages_of(source, rounds, runs);
      fmt::print("\n{}, {} rounds: width {:.2f} times the normal\n", shape.name, rounds,
                 coverages.at("rtp").widths / static_cast<double>(coverages.at("rtp").given) /
                     (coverages.at("normal").widths / runs));
      for (const auto& [metric, coverage] : coverages) {
        fmt::print("  {} misses {} of {}\n", metric, coverage.misses, coverage.given);
        CHECK((metric == "normal" || binomial_at_least(coverage.misses, runs, 1 - tailed_confidence) > 1e-4));
      }
    }
  }
}

}  // namespace longrun::slot
