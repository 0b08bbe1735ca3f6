// A program written against the installed headers of release 0.1. It must build and pass with every later release, so
// it is never edited to follow a change.

#include <array>
#include <atomic>
#include <iostream>
#include <longrun/analysis/exact.hpp>
#include <longrun/analysis/model.hpp>
#include <longrun/analysis/report.hpp>
#include <longrun/analysis/simulation.hpp>
#include <longrun/analysis/writers.hpp>
#include <longrun/engine/draws.hpp>
#include <longrun/engine/errors.hpp>
#include <longrun/engine/game.hpp>
#include <longrun/engine/isa.hpp>
#include <longrun/engine/job.hpp>
#include <longrun/engine/runner.hpp>
#include <longrun/engine/stream.hpp>
#include <longrun/engine/tally.hpp>
#include <longrun/games/ruleset.hpp>

namespace {

namespace lr = longrun;

int failures = 0;

void expect(bool holds, const char* what) {
  if (!holds) {
    std::cerr << "failed: " << what << '\n';
    ++failures;
  }
}

template <class Work>
bool is_refused(Work work) {
  try {
    work();
  } catch (const lr::InputError&) {
    return true;
  }
  return false;
}

class Alternating final : public lr::Draws {
 public:
  std::uint32_t below(std::uint32_t range) override { return rounds_ % range; }
  void end_round() override { ++rounds_; }
  Draws& bonus() override { return *this; }

 private:
  std::uint32_t rounds_ = 0;
};

class Coin final : public lr::Game {
 public:
  [[nodiscard]] std::size_t outcome_count() const override { return 2; }
  lr::Round play(lr::Draws& draws) const override {
    const std::uint32_t side = draws.below(2);
    return {.outcome = side, .win = std::uint64_t{2} * side, .counters = {1}};
  }
  [[nodiscard]] std::unique_ptr<lr::Draws> block_draws(lr::Block block) const override {
    return std::make_unique<lr::StreamDraws>(lr::Stream(block, 3, lr::Isa::scalar));
  }
  [[nodiscard]] std::unique_ptr<lr::Kernel> make_kernel(lr::Isa /*isa*/) const override {
    return lr::make_rules_kernel(*this);
  }
};

class CountingKernel final : public lr::Kernel {
 public:
  void play(lr::Block block, std::uint64_t rounds, lr::Tally& tally) override {
    tally.counts[0] += rounds;
    tally.sums[0].add_product(lr::Uint128{2}, rounds);
    tally.peak.offer(lr::Peak{.win = 1, .round = block.index});
  }
};

class CountingJob final : public lr::Job {
 public:
  [[nodiscard]] lr::Tally empty_tally() const override {
    return {.rounds = 0, .counts = {0}, .sums = {lr::WideSum{}}, .peak = {}};
  }
  [[nodiscard]] std::unique_ptr<lr::Kernel> make_kernel(lr::Isa /*isa*/) const override {
    return std::make_unique<CountingKernel>();
  }
  [[nodiscard]] std::uint64_t block_rounds() const override { return lr::default_block_rounds / 4; }
  [[nodiscard]] bool keeps_doublings() const override { return false; }
};

class CoinRules final : public lr::Ruleset {
 public:
  [[nodiscard]] std::vector<std::string> bets() const override { return {"heads"}; }
  [[nodiscard]] lr::Report exact(const lr::ExactRequest& request) const override {
    return lr::exact_report(with_source(solve(request.bet), request.claims));
  }

 protected:
  [[nodiscard]] lr::Experiment solve(const std::string& /*bet*/) const override {
    const std::vector<lr::Outcome> outcomes{{"tails", lr::Fraction(0), lr::ratio(1, 2), false},
                                            {"heads", lr::Fraction(2), lr::ratio(1, 2), true}};
    return {.bet = "heads", .game = std::make_shared<Coin>(), .model = lr::make_model(outcomes)};
  }
};

void use_the_engine() {
  const Coin coin;
  lr::ScriptedDraws scripted({1});
  Alternating alternating;
  lr::Tally tally = coin.empty_tally();
  lr::add_rounds(tally, coin.play(scripted), 3);
  lr::add_rounds(tally, coin.play(alternating));
  tally.merge(coin.empty_tally());
  expect(scripted.remaining() == 0 && tally.counts == std::vector<std::uint64_t>{1, 3}, "counts");
  expect(lr::to_integer(tally.sums[lr::win_sum]) == 6 && tally.sums[lr::win_square_sum].low == 12, "sums");
  expect(tally.sums.size() == lr::counter_sum(lr::round_counters) && lr::round_counters == 6, "counters");

  std::array<std::uint32_t, 2> words{};
  lr::Stream({.seed = 1, .index = 2}).fill(words);
  const lr::StreamSeed seed = lr::stream_seed({.seed = 1, .index = 2}, 0);
  expect(words[0] != words[1] && seed.state != seed.sequence && lr::stream_format == 1, "streams");
  expect(lr::parse_isa(lr::isa_name(lr::best_isa())) == lr::available_isas().back(), "instruction sets");
  expect(lr::draws_at_round(coin, 1, 5)->below(2) < 2, "a round's draws");

  const std::atomic<bool> stop{false};
  const lr::RunResult result = lr::run(CountingJob(), {.rounds = 100'000, .seed = 1, .threads = 2},
                                       {.stop = &stop, .on_progress = [](std::uint64_t /*rounds*/) {}});
  const auto& [rounds, counts, sums, peak] = result.total;
  expect(result.complete && rounds == counts[0] && sums[0].low == 200'000 && peak == lr::Peak{1, 0}, "a job");
  expect(lr::usable_cores() <= lr::max_threads && rounds < lr::max_rounds, "limits");
}

void use_the_analysis() {
  CoinRules rules;
  rules.source = {.info = {.name = "Coin", .kind = "coin", .digest = "none"},
                  .claims = {lr::GameSource::BetClaim{.bet = "", .claim = {"rtp", "1/1", "here"}}}};
  lr::Experiment experiment = rules.experiment();
  experiment.model.win_unit = 1;
  const lr::Measure solved =
      lr::solve_measure({.name = "side", .style = lr::Style::number, .by_outcome = {0, 1}}, experiment.model.outcomes);
  const lr::Law& law = solved.law;
  const lr::Atom& atom = law.atoms.back();
  expect(atom.value == 1 && atom.probability == 0.5 && law.step == 1, "a measure's distribution");
  const lr::Measure given{.name = "given", .mean = lr::Exact::numeric(0.5), .law = {.atoms = {{0, 1}}, .step = 0}};
  expect(given.law.atoms.size() == 1 && !given.variance_bound, "a given distribution");
  expect(lr::square_root(*solved.variance).value == 0.5 && lr::complement(*solved.mean).fraction == lr::ratio(1, 2),
         "exact values");

  const lr::RunPlan plan{.rounds = lr::rounds_for_precision(experiment.model, 0.01, 0.95), .seed = 1};
  const lr::CheckOptions options{.alpha = 1e-4, .confidence = 0.9, .against = &experiment};
  lr::Report report = lr::analyse(experiment, plan, lr::run(*experiment.game, plan), options);
  expect(report.verdict == lr::Verdict::pass && lr::verdict_name(*report.verdict) == std::string("pass"), "verdict");
  expect(lr::find_field(report.run, "rounds") == lr::Cell(std::int64_t{38'415}), "rounds for a precision");
  expect(lr::find_metric(report, "rtp")->interval->low < 1.02, "interval");

  report.tables.push_back(lr::Table{"mine", "Mine", {lr::Column{"a", "A", lr::Style::count}}, {{std::int64_t{1}}}});
  report.parts.push_back(lr::Part{lr::Findings{}, "part"});
  for (const std::string& text : {lr::to_text(report, false), lr::to_html(report)}) {
    expect(text.find("Mine") != std::string::npos, "a table for people");
  }
  for (const std::string& text : {lr::to_json(report), lr::to_csv(report)}) {
    expect(text.find("mine") != std::string::npos && text.find(lr::version()) != std::string::npos, "a table as data");
  }
  expect(rules.exact({}).verdict == lr::Verdict::pass, "a claim");
  expect(is_refused([&] { static_cast<void>(rules.table()); }), "a game without a table");
}

void use_the_games() {
  expect(lr::built_in_games().size() >= 11, "built-in games");
  const std::unique_ptr<lr::Ruleset> slot = lr::load_game("slot");
  const lr::Report exact = slot->exact({.bet = "", .claims = {}, .confidence = 0.95});
  expect(lr::find_metric(exact, "rtp")->exact->fraction == lr::ratio(8, 9) && slot->auditor() != nullptr, "a slot");
  const lr::Report run = lr::simulate(slot->experiment(), {.rounds = 1000, .seed = 7});
  expect(lr::to_double(lr::ratio(936, 1000)) == lr::find_metric(run, "rtp")->observed, "a seeded run");

  const auto wheel = lr::parse_game("format = 1\ngame = 'roulette'\nzeros = 1\n", "wheel", std::nullopt);
  expect(wheel->bets().front() == "red" && wheel->source.files.empty() && wheel->table() != nullptr, "a game's text");
  expect(is_refused([] { lr::load_game("no-such-game"); }), "an unknown game");
  expect(lr::SystemError("full").what() == std::string("full"), "a system error");
}

}  // namespace

int main() try {
  use_the_engine();
  use_the_analysis();
  use_the_games();
  std::cout << (failures == 0 ? "The interface of release 0.1 works.\n" : "");
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
