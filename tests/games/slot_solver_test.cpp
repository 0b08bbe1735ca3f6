// The solver of any slot against the readable rules: on every path of draws where those are few, and in simulation
// where they are not.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "games/slot/exact/bet_figures.hpp"
#include "games/slot/exact/payable_wins.hpp"
#include "games/slot/slot_rules.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mixed_slots.hpp"
#include "tests/support/tiny_slots.hpp"

namespace longrun::slot {
namespace {

// Gives one path of draws after another, until it has given them all.
class EveryPath final : public Draws {
 public:
  std::uint32_t below(std::uint32_t range) override {
    if (used_ == path_.size()) {
      path_.emplace_back(0, range);
    }
    chance /= range;
    return path_[used_++].first;
  }

  bool next() {
    while (!path_.empty() && ++path_.back().first == path_.back().second) {
      path_.pop_back();
    }
    used_ = 0;
    chance = 1;
    return !path_.empty();
  }

  double chance = 1;

 private:
  std::vector<std::pair<std::uint32_t, std::uint32_t>> path_;
  std::size_t used_ = 0;
};

enum class Quantity : std::uint8_t {
  mean,
  square,
  hit,
  cap,
  bucket,
  paid_hit,
  any_feature,
  tumbles,
  paid_scatters,
  paid_symbols,
  paid_mean,
  chance,
  plays,
  steps,
  credits,
  jackpot,
  wins,
  win_credits,
  prizes,
  prize_credits
};

// A quantity, and the bucket, feature, jackpot or combination that it is of.
using FigureKey = std::tuple<Quantity, std::size_t, CombinationKey>;
template <class Value>
using ByFigure = std::map<FigureKey, Value>;

FigureKey figure(Quantity quantity, std::size_t place = 0, const CombinationKey& key = {}) {
  return {quantity, place, key};
}

// Measures in one round every quantity whose mean the solver gives.
class RoundMeasurer : public RoundObserver, public SpinObserver {
 public:
  const ByFigure<double>& play(const SlotGame& game, Draws& draws) {
    values_.clear();
    features_.clear();
    levels_.clear();
    const RoundResult result = game.play_round({.draws = draws, .observer = this}, *this);
    const auto win = static_cast<double>(result.credits);
    add(figure(Quantity::mean), win);
    add(figure(Quantity::square), win * win);
    add(figure(Quantity::hit), result.credits > 0);
    add(figure(Quantity::cap), result.credits == game.machine().max_win);
    add(figure(Quantity::bucket, WinBuckets(game.machine().bet).of(result.credits)), 1);
    add(figure(Quantity::paid_hit), result.paid_spin.credits > 0);
    add(figure(Quantity::any_feature), result.plays_feature);
    add(figure(Quantity::tumbles, result.paid_spin.tumbles), 1);
    add(figure(Quantity::paid_scatters), result.paid_spin.scatter_credits);
    add(figure(Quantity::paid_symbols), result.paid_spin.credits - result.paid_spin.scatter_credits);
    add(figure(Quantity::paid_mean), std::min(result.paid_spin.credits, game.machine().max_win));
    return values_;
  }

  void on_feature_start(const Award& award) {
    features_.push_back(award.feature);
    levels_.push_back(0);
    values_[figure(Quantity::chance, award.feature)] = 1;
    add(figure(Quantity::plays, award.feature), 1);
  }
  void on_feature_end() {
    features_.pop_back();
    levels_.pop_back();
  }
  void on_level(const Spins& feature, const Spins::Progress& progress) {
    levels_.back() = feature.first_paying_as(progress.level);
  }
  void on_full_window(Credits pay) { on_prize({.pay = pay, .place = Prize::full_window}); }
  void on_step(std::uint64_t /*number*/, std::uint64_t /*total*/) { add(figure(Quantity::steps, features_.back()), 1); }
  void on_prize(const Prize& prize) {
    add(figure(Quantity::jackpot, prize.jackpot.value_or(0)), prize.jackpot.has_value());
    add(figure(Quantity::prizes, prize.place, {.feature = features_.back()}), 1);
    add(figure(Quantity::prize_credits, prize.place, {.feature = features_.back()}), prize.pay);
  }
  void on_pay(Credits credits) {
    if (!features_.empty()) {
      add(figure(Quantity::credits, features_.back()), credits);
    }
  }
  void on_win(const Spin& /*spin*/, const Win& win) override {
    const CombinationKey key{.feature = features_.empty() ? std::nullopt : std::optional(features_.back()),
                             .level = levels_.empty() ? 0 : levels_.back(),
                             .kind = win.combination.kind,
                             .rule = win.combination.rule,
                             .count = win.combination.count};
    add(figure(Quantity::wins, 0, key), 1);
    add(figure(Quantity::win_credits, 0, key), win.credits);
  }

 private:
  template <class Value>
  void add(const FigureKey& key, Value value) {
    values_[key] += static_cast<double>(value);
  }

  ByFigure<double> values_;
  std::vector<std::size_t> features_;
  std::vector<std::size_t> levels_;
};

ByFigure<Exact> known_figures(const BetFigures& figures) {
  ByFigure<Exact> known;
  const auto add = [&](const FigureKey& key, const std::optional<Exact>& value) {
    if (value) {
      known[key] = *value;
    }
  };
  const auto add_all = [&](Quantity quantity, const auto& values) {
    for (std::size_t place = 0; place < values.size(); ++place) {
      add(figure(quantity, place), values[place]);
    }
  };
  add(figure(Quantity::mean), figures.mean);
  if (figures.mean && figures.variance) {
    add(figure(Quantity::square),
        Exact::numeric(figures.variance->value + std::pow(figures.mean->value, 2),
                       figures.variance->error_bound + (3 * figures.mean->value * figures.mean->error_bound)));
  }
  add(figure(Quantity::hit), figures.hit_chance);
  add(figure(Quantity::cap), figures.cap_chance);
  add(figure(Quantity::paid_hit), figures.paid_hit_chance);
  add(figure(Quantity::any_feature), figures.feature_chance);
  add(figure(Quantity::paid_scatters), figures.uncapped.paid_scatters);
  add(figure(Quantity::paid_symbols), figures.uncapped.paid_symbols);
  add_all(Quantity::bucket, figures.buckets);
  add_all(Quantity::tumbles, figures.paid_tumbles);
  add(figure(Quantity::paid_mean), figures.paid_mean);
  for (std::size_t place = 0; place < figures.features.size(); ++place) {
    const FeatureFigures& feature = figures.features[place];
    add(figure(Quantity::chance, place), feature.chance);
    add(figure(Quantity::plays, place), feature.plays);
    add(figure(Quantity::steps, place), feature.steps);
    add(figure(Quantity::credits, place), feature.credits);
  }
  if (figures.cap_matters) {
    return known;
  }
  add_all(Quantity::jackpot, figures.uncapped.jackpot_wins);
  for (const auto& [key, won] : figures.uncapped.combinations) {
    add(figure(Quantity::wins, 0, key), won.wins);
    add(figure(Quantity::win_credits, 0, key), won.credits);
  }
  for (const auto& [key, won] : figures.uncapped.prize_returns) {
    add(figure(Quantity::prizes, key.second, {.feature = key.first}), won.wins);
    add(figure(Quantity::prize_credits, key.second, {.feature = key.first}), won.credits);
  }
  return known;
}

// Nothing if the paths are too many, or one of them never ends.
std::optional<ByFigure<double>> means_over_every_path(const SlotGame& game) {
  constexpr int max_paths = 1500;
  ByFigure<double> means;
  RoundMeasurer measurer;
  EveryPath paths;
  try {
    for (int played = 0; played < max_paths; ++played) {
      for (const auto& [key, value] : measurer.play(game, paths)) {
        means[key] += paths.chance * value;
      }
      if (!paths.next()) {
        return means;
      }
    }
  } catch (const RoundLimitError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::shared_ptr<const SlotGame> game_if_sound(const std::string& text, const std::string& bet) {
  try {
    return game_of(*parse_game(text, "tiny.toml"), bet);
  } catch (const InputError&) {
    return nullptr;
  }
}

std::shared_ptr<const SlotGame> slot_from(const std::string& keys) {
  return game_of(*parse_game("format = 1\ngame = 'slot'\n" + keys, "test.toml"));
}

// These are the games whose return is promised.
bool has_linear_return(const SlotGame& game) {
  const std::vector<const Mode*> modes = game.machine().modes();
  return !game.machine().is_capped() && std::ranges::none_of(modes, [](const Mode* mode) {
    return mode->tumble.in_use() || mode->clusters.in_use() || mode->multiplier_symbol.in_use() ||
           mode->modifiers.in_use() ||
           (mode->cash.in_use() &&
            std::ranges::count(mode->triggers.list, Trigger::Count::lines, &Trigger::count) > 0) ||
           (mode->top_row.in_use() && mode->triggers.in_use()) ||
           (mode->sticky_wilds.in_use() && (mode->triggers.in_use() || mode->meter.in_use()));
  });
}

// How often a test has met each quantity, and each kind of free spins that needs a route of its own.
struct SolverCoverage {
  std::map<Quantity, int> figures;
  int sticky = 0;
  int kept = 0;
  int expanding = 0;
  int retriggered = 0;
  /// The games with each of the later mechanics whose return was known.
  std::map<std::string, int> later;

  void add_later(const SlotGame& game, const UncappedFigures& known) {
    const Mode& paid = game.bet().paid_spin;
    for (const auto& [name, is_used] : {std::pair("independent", paid.independent.in_use()),
                                        {"top row", paid.top_row.in_use()},
                                        {"splits", paid.splits.in_use()},
                                        {"collectors", paid.cash.collectors.any()},
                                        {"refills", paid.refills.in_use()},
                                        {"modifiers", paid.modifiers.in_use()},
                                        {"cell multipliers", paid.cell_multipliers.in_use()}}) {
      later[name] += is_used && !game.bet().bought ? 1 : 0;
    }
    for (std::size_t place = 0; place < known.features.size(); ++place) {
      const Feature& feature = game.machine().features[place];
      const Hold* hold = std::get_if<Hold>(&feature.kind);
      if (known.features[place].credits.value_or(Exact()).value > 0) {
        later["meter"] += feature.modes().size() > 1 ? 1 : 0;
        later["by reel"] += hold != nullptr && hold->differs_by_reel() ? 1 : 0;
        later["effects"] += hold != nullptr && hold->has_effects() ? 1 : 0;
        later["landed cash"] += known.prize_returns.contains({place, Prize::landed_cash}) ? 1 : 0;
      }
    }
  }

  void add(const Mode& free) {
    sticky += free.sticky_wilds.in_use() ? 1 : 0;
    kept += free.tumble.keeps || free.multiplier_symbol.keeps ? 1 : 0;
    expanding += free.expanding_symbol.in_use() ? 1 : 0;
    retriggered += free.triggers.in_use() ? 1 : 0;
  }
};

void check_figures(const BetFigures& figures, ByFigure<double> means, SolverCoverage& checked) {
  for (const auto& [key, exact] : known_figures(figures)) {
    CAPTURE(std::get<0>(key), std::get<1>(key), exact.value, means[key]);
    REQUIRE(std::abs(exact.value - means[key]) <= exact.error_bound + (1e-12 * (1 + means[key])));
    REQUIRE(exact.error_bound <= 1e-4 * (1 + means[key]));
    checked.figures[std::get<0>(key)] += means[key] > 0 ? 1 : 0;
  }
  const double variance = means[figure(Quantity::square)] - std::pow(means[figure(Quantity::mean)], 2);
  REQUIRE(figures.variance_bound.value_or(variance) >= variance - (1e-9 * (1 + variance)));
}

// With little work allowed, the whole spins are not known, and the figures that remain come by other routes.
void check_every_path(const std::string& text, const std::string& bet, SolverCoverage& checked) {
  INFO(text << "bet " << bet);
  const std::shared_ptr<const SlotGame> game = game_if_sound(text, bet);
  const std::optional<ByFigure<double>> means = game ? means_over_every_path(*game) : std::nullopt;
  if (!means) {
    return;
  }
  const BetFigures figures = solve_bet(*game, {.max_work = 30'000'000, .threads = 1});
  check_figures(figures, *means, checked);
  if (!figures.cap_matters && figures.uncapped.features.front().credits.value_or(Exact()).value > 0) {
    checked.add(*game->machine().features.front().mode());
  }
  if (figures.mean) {
    checked.add_later(*game, figures.uncapped);
  }
  REQUIRE((!has_linear_return(*game) || (figures.mean && figures.mean->fraction)));
  check_figures(solve_bet(*game, {.level = SolveOptions::Level::variance, .max_cycle = 0}), *means, checked);
  check_figures(solve_bet(*game, {.max_cycle = 0, .max_work = 12'000}), *means, checked);
}

TEST_CASE("the figures of a tiny spin are its means over every path of draws", "[slot][solver][heavy]") {
  SolverCoverage checked;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    check_every_path(tiny_spin_slot(seed), "", checked);
  }
  CHECK(checked.figures[Quantity::square] > 400);
  CHECK(checked.figures[Quantity::win_credits] > 1000);
  CHECK(checked.figures[Quantity::tumbles] > 20);
}

TEST_CASE("the figures of tiny features are their means over every path of draws", "[slot][solver][heavy]") {
  SolverCoverage checked;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    check_every_path(tiny_feature_slot(seed), "", checked);
    check_every_path(tiny_feature_slot(seed), "buy", checked);
  }
  CHECK(checked.figures[Quantity::credits] > 300);
  CHECK(checked.figures[Quantity::chance] > 300);
  CHECK(checked.figures[Quantity::jackpot] > 50);
  CHECK(checked.figures[Quantity::cap] > 20);
  CHECK(checked.sticky > 10);
  CHECK(checked.kept > 10);
  CHECK(checked.expanding > 5);
  CHECK(checked.retriggered > 10);
}

TEST_CASE("tiny games with cash, meters and modifiers have their means over every path", "[slot][solver][heavy]") {
  SolverCoverage checked;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    check_every_path(tiny_spin_slot(seed, true), "", checked);
    check_every_path(tiny_feature_slot(seed, true), "", checked);
    check_every_path(tiny_feature_slot(seed, true), "buy", checked);
  }
  for (const auto& [mechanic, games] : checked.later) {
    CAPTURE(mechanic);
    CHECK(games >= 3);
  }
  CHECK(checked.later.size() == 11);
}

TEST_CASE("a hold that doubles and collects its landed cash has its means over every path", "[slot][solver]") {
  SolverCoverage checked;
  check_every_path(R"(
    format = 1
    game = 'slot'
    reels = [['C'], ['E'], ['E'], ['E']]
    cash = { symbol = 'C', values = 3 }
    triggers = { symbol = 'C', feature = 'coins', awards = { 1 = 1 } }
    jackpots.top.seed = 7
    features.unused.kind = 'spins'
    [features.coins]
    kind = 'hold'
    chance = ['1/2', '1/2', '1/2', '1/1']
    full_pay = 5
    prizes = [{ pay = 1, effect = 'double' }, { pay = 2, effect = 'collect' }, { pay = 4, jackpot = 'top' }])",
                   "", checked);
  CHECK(checked.later["effects"] == 1);
}

TEST_CASE("a drawn value that is won more than once has its figures over every path", "[slot][solver]") {
  const std::string cash = R"(
    reels = [['C', 'E'], ['C', 'E']]
    cash = { symbol = 'C', values = { 1 = 1, 9 = 1 } }
    features.coins = { kind = 'hold', chance = '1/1', prizes = [{ pay = 1 }] }
  )";
  const std::string trigger = "{ symbol = 'C', feature = 'coins', awards = { 1 = 1 }";
  const std::string synced = R"(
    rows = 2
    reels = [['A', 'M', 'B'], ['A', 'B']]
    ways = true
    pays = { A = { 2 = 4 } }
    modifiers = { kind = 'sync', on_reels = [1, 2] }
  )";
  const std::string rules =
      GENERATE_COPY(cash + "triggers = [" + trigger + " }, " + trigger + ", on_reels = [1] }]",
                    cash + "rows = 2\nlines = [[1, 1], [1, 2]]\ntriggers = " + trigger + ", count = 'lines' }",
                    synced + "multiplier_symbol = { symbol = 'M', values = { 1 = 1, 9 = 1 } }",
                    synced + "cash = { symbol = 'M', values = 3, collector = 'B' }");
  const std::string cap = GENERATE("", "max_win = 12\n");
  const std::string text = "format = 1\ngame = 'slot'\nbet = 1\n" + cap + rules;
  INFO(text);
  const std::shared_ptr<const SlotGame> game = game_of(*parse_game(text, "shared.toml"));
  const BetFigures figures = solve_bet(*game, {.threads = 1});
  SolverCoverage checked;
  check_figures(figures, means_over_every_path(*game).value(), checked);
  CHECK(figures.uncapped.mean.has_value());
}

// These are a quantity's sums over a run.
struct RunSums {
  double seen = 0;
  double sum = 0;
  double square = 0;
};

ByFigure<RunSums> sums_of_run(const SlotGame& game, std::uint64_t seed, int rounds) {
  ByFigure<RunSums> sums;
  RoundMeasurer measurer;
  const std::unique_ptr<Draws> draws = game.block_draws({.seed = seed});
  for (int round = 0; round < rounds; ++round, draws->end_round()) {
    for (const auto& [key, value] : measurer.play(game, *draws)) {
      sums[key].seen += value > 0 ? 1 : 0;
      sums[key].sum += value;
      sums[key].square += value * value;
    }
  }
  return sums;
}

TEST_CASE("the figures of a mixed slot agree with a simulation", "[slot][solver][heavy]") {
  constexpr int rounds = 3000;
  // Few rich games have an exact return as a whole, so theirs are checked part by part.
  const bool is_rich = GENERATE(true, false);
  int returns_checked = 0;
  int figures_checked = 0;
  // Games are added until enough has been checked, so a change to the generator cannot thin the test out.
  for (std::uint64_t seed = 0; returns_checked < (is_rich ? 0 : 10) || figures_checked < (is_rich ? 60 : 200); ++seed) {
    REQUIRE(seed < 200);
    const std::string text = is_rich ? rich_slot(seed) : mixed_slot(seed);
    INFO(text);
    const std::shared_ptr<const SlotGame> game = game_of(*parse_game(text, "mixed.toml"));
    const BetFigures figures = solve_bet(*game, {.max_cycle = 20'000, .max_work = 20'000'000, .threads = 1});
    ByFigure<RunSums> sums = sums_of_run(*game, seed, rounds);

    // Only the solver's own variance, or its bound on that, limits how far short a run's return may fall.
    const std::optional<double> variance = figures.variance ? figures.variance->value : figures.variance_bound;
    if (figures.mean && variance) {
      const double error = std::abs((sums[figure(Quantity::mean)].sum / rounds) - figures.mean->value);
      const double tolerance = (6 * std::sqrt(*variance / rounds)) + figures.mean->error_bound;
      REQUIRE(error <= tolerance);
      // A return counts as checked only if a run that won nothing would have failed.
      returns_checked += tolerance < figures.mean->value ? 1 : 0;
    }
    for (const auto& [key, exact] : known_figures(figures)) {
      const Quantity quantity = std::get<0>(key);
      const auto [seen, sum, square] = sums[key];
      const double excess = sum - (exact.value * rounds);
      CAPTURE(quantity, std::get<1>(key), exact.value, sum / rounds);
      // A short run misses the largest wins, so its amounts may fall far short by its own deviation.
      constexpr std::array amounts{Quantity::mean,         Quantity::square,  Quantity::paid_symbols,
                                   Quantity::paid_mean,    Quantity::credits, Quantity::win_credits,
                                   Quantity::prize_credits};
      if (seen >= 200) {
        REQUIRE((std::ranges::count(amounts, quantity) > 0 ? excess : std::abs(excess)) <=
                (6 * std::sqrt(square - (sum * sum / rounds) + 1)) + (exact.error_bound * rounds));
        ++figures_checked;
      }
    }
  }
}

TEST_CASE("an audit allows every win that a slot pays", "[slot][solver]") {
  int games_checked = 0;
  for (std::uint64_t seed = 0; games_checked < 25; ++seed) {
    REQUIRE(seed < 200);
    const std::string text = mixed_slot(seed);
    INFO(text);
    const std::shared_ptr<const SlotGame> game = game_of(*parse_game(text, "mixed.toml"));
    const BetFigures figures = solve_bet(
        *game, {.level = SolveOptions::Level::variance, .max_cycle = 5000, .max_work = 5'000'000, .threads = 1});
    if (!figures.win_sizes) {
      continue;
    }
    const PayableWins payable(*figures.win_sizes, figures.largest_round, game->machine().max_win);
    const std::unique_ptr<Draws> draws = game->block_draws({.seed = seed});
    for (int round = 0; round < 500; ++round, draws->end_round()) {
      REQUIRE(payable.contains(game->play(*draws).win));
    }
    ++games_checked;
  }
}

TEST_CASE("plain free spins have in fractions the figures that any feature has in numbers", "[slot][solver]") {
  const auto figures_of = [](const std::string& cap, const std::string& free_keys) {
    return solve_bet(*slot_from(cap + R"(
      rows = 2
      lines = [[1, 1, 1], [2, 2, 2], [1, 2, 1]]
      direction = 'both'
      reels = [['A', 'B', 'S', 'A', 'E', 'E'], ['A', 'W', 'B', 'S', 'E', 'E', 'E'], ['A', 'B', 'E', 'S', 'W', 'E']]
      pays = { A = { 2 = 1, 3 = 9 }, B = { 3 = 20 } }
      wild = { symbol = 'W', multiplier = 2 }
      scatter = { symbol = 'S', pays = { 3 = 1 } }
      triggers = { symbol = 'S', feature = 'free', awards = { 2 = 2, 3 = 6 } }
      features.free = { kind = 'spins', multiplier = 2)" +
                                free_keys + " }"),
                     {.max_work = 30'000'000});
  };
  const auto agree = [](const Exact& fraction, const Exact& number) {
    return fraction.fraction && std::abs(fraction.value - number.value) <= number.error_bound + 1e-15 &&
           number.error_bound < 1e-6 * (1 + number.value);
  };
  for (const char* cap : {"", "max_win = 25\n"}) {
    const BetFigures plain = figures_of(cap, "");
    // No play reaches this limit, but it makes the spins no longer plain.
    const BetFigures limited = figures_of(cap, ", max_spins = 100");
    REQUIRE_FALSE(limited.variance.value().fraction);
    CHECK(agree(plain.mean.value(), limited.mean.value()));
    CHECK(agree(plain.variance.value(), limited.variance.value()));
    CHECK(agree(plain.hit_chance.value(), limited.hit_chance.value()));
    CHECK(std::ranges::equal(plain.buckets, limited.buckets, agree));
  }
}

TEST_CASE("a meter's spins that retrigger without limit have their worked means", "[slot][solver]") {
  // Each spin wins 1, and one in four adds a spin. One in two starts the level, which adds a spin and triples the wins.
  // So n = 1 + n/8 spins come before the level, which is 8/7, and it starts 4 times in 7.
  const BetFigures figures = solve_bet(*slot_from(R"(
    reels = [['A'], ['S', 'E', 'E', 'E'], ['M', 'E']]
    triggers = { symbol = 'A', feature = 'free', awards = { 1 = 1 } }
    [features.free]
    kind = 'spins'
    pays = { A = { 1 = 1 } }
    triggers = { symbol = 'S', feature = 'free', awards = { 1 = 1 } }
    meter = { symbol = 'M', levels = [{ at = 1, spins = 1, multiplier = 3 }] })"));
  const double before = 8.0 / 7;
  const double after = (4.0 / 7) * (1 + 0.25) / (1 - 0.25);
  const FeatureFigures& free = figures.uncapped.features.front();
  CHECK(std::abs(free.steps.value().value - (before + after)) <= free.steps.value().error_bound);
  CHECK(std::abs(figures.mean.value().value - (before + (3 * after))) <= figures.mean.value().error_bound);
  CHECK(figures.mean.value().error_bound < 1e-9);
}

TEST_CASE("a wheel that starts itself has a geometric win", "[slot][solver]") {
  // Each round pays 1 for each time that a chance of 3/4 comes up before it fails.
  const BetFigures figures = solve_bet(*slot_from(R"(
    reels = [['S']]
    triggers = { symbol = 'S', feature = 'wheel', awards = { 1 = 1 } }
    features.wheel = { kind = 'wheel', prizes = [{ pay = 0 }, { pay = 1, feature = 'wheel', award = 1, weight = 3 }] })"),
                                       {.max_work = 30'000'000});
  CHECK(figures.mean.value().fraction == 3);
  CHECK(figures.uncapped.features.front().plays.value().fraction == 4);
  CHECK(std::abs(figures.variance.value().value - 12) <= figures.variance.value().error_bound);
  CHECK(std::abs(figures.buckets.at(3).value - (std::pow(0.75, 2) - std::pow(0.75, 5))) <=
        figures.buckets.at(3).error_bound);
  CHECK(figures.buckets.at(3).error_bound < 1e-8);
}

TEST_CASE("a kept multiplier grows through spins that have no limit", "[slot][solver]") {
  // Half of the spins win 1 and tumble once. A quarter land S, and another quarter drop it in. If a play that starts
  // after t tumbles wins a + b t, then b = 1/2 + b/2 and a = 1/2 + a/4 + (a + b)/4.
  const BetFigures figures = solve_bet(*slot_from(R"(
    reels = [['S']]
    pays = { A = { 1 = 1 } }
    triggers = { symbol = 'S', feature = 'free', awards = { 1 = 1 } }
    [features.free]
    kind = 'spins'
    reels = [['S', 'A', 'E', 'A']]
    tumble = { step = 1, keep = true }
    triggers = { symbol = 'S', feature = 'free', awards = { 1 = 1 } })"));
  CHECK(std::abs(figures.mean.value().value - 1.5) <= figures.mean.value().error_bound);
  CHECK(figures.mean.value().error_bound < 1e-10);
}

TEST_CASE("an enumeration follows every draw of the wilds' multipliers", "[slot][solver]") {
  // The two wilds' tables have one total and different edges.
  SolverCoverage checked;
  check_every_path(R"(
    format = 1
    game = 'slot'
    tumble = { step = 1 }
    reels = [['A', 'E', 'W', 'B'], ['A', 'V', 'E', 'W', 'E'], ['V', 'A', 'E', 'B']]
    pays = { A = { 2 = 1, 3 = 3 }, B = { 3 = 5 }, W = { 2 = 7 } }
    wild_combine = 'sum'
    features.unused = { kind = 'wheel', prizes = [{ pay = 1 }] }
    wild = [{ symbol = 'W', multiplier = { 1 = 2, 4 = 1 } }, { symbol = 'V', multiplier = { 2 = 1, 3 = 2 } }])",
                   "", checked);
  CHECK(checked.figures[Quantity::square] > 0);
}

TEST_CASE("the losses of pays anywhere are found without their wins", "[slot][solver]") {
  const std::string strip = "['A', 'B', 'A', 'C', 'S', 'B', 'B', 'E', 'C', 'A', 'C']";
  const std::shared_ptr<const SlotGame> game = slot_from(
      "rows = 3\npay_anywhere = true\nbet = 1\ntumble = true\nscatter = { symbol = 'S', pays = { 3 = 1 } }\n"
      "pays = { A = { 4 = 1 }, B = { 5 = 2 }, C = { 3 = 1, 5 = 3 } }\nreels = [" +
      strip + ", " + strip + ", " + strip + ", " + strip + "]");
  const BetFigures listed = solve_bet(*game);
  const BetFigures swept = solve_bet(*game, {.max_cycle = 0});
  REQUIRE((listed.mean && !swept.mean));
  CHECK(swept.hit_chance.value().fraction == listed.hit_chance.value().fraction);
}

TEST_CASE("an enumeration is the same on any number of threads, and can be stopped", "[slot][solver]") {
  const std::string strip = "['A', 'B', 'E', 'A', 'A', 'E', 'B', 'B', 'E', 'A', 'E', 'E', 'B', 'A', 'E', 'B', 'E']";
  const std::shared_ptr<const SlotGame> game =
      slot_from("rows = 2\nways = true\nbet = 1\ntumble = true\npays = { A = { 3 = 1 }, B = { 4 = 5 } }\nreels = [" +
                strip + ", " + strip + ", " + strip + ", " + strip + "]");
  const BetFigures alone = solve_bet(*game, {.threads = 1});
  REQUIRE(alone.variance.value().fraction);
  CHECK(solve_bet(*game, {.threads = 3}).variance.value().fraction == alone.variance.value().fraction);
  std::stop_source stop;
  stop.request_stop();
  const BetFigures stopped = solve_bet(*game, {.stop = stop.get_token()});
  CHECK_FALSE(stopped.mean);
  CHECK(stopped.hit_chance.value().fraction == alone.hit_chance.value().fraction);
}

}  // namespace
}  // namespace longrun::slot
