#include "games/slot/estimate/part_samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>

#include "engine/support/sha256.hpp"
#include "engine/support/worker_pool.hpp"
#include "games/slot/exact/bet_solver.hpp"
#include "games/slot/fast/fast_game.hpp"
#include "games/slot/play/round_draws.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun::slot {
namespace {

// These divide a block's rounds. A batch of features is as many as a kernel plays side by side.
constexpr std::uint64_t features_in_batch = 1U << 11U;
constexpr std::uint64_t paid_spins_in_batch = 1U << 14U;

DigestText plain_digest_text(const Machine& machine) {
  std::vector<Symbol> symbols(machine.symbols.size());
  std::iota(symbols.begin(), symbols.end(), Symbol{0});
  return {machine.symbols, symbols, machine.bet};
}

// All that the features of this bet depend on.
std::string rules_of_features(const Machine& machine, const Bet& bet) {
  const DigestText text = plain_digest_text(machine);
  std::string rules = fmt::format("{} {}\n", machine.bet, machine.max_win);
  for (const std::size_t place : machine.reachable_features(bet)) {
    const Feature& feature = machine.features[place];
    rules += fmt::format("feature {}\n{}{}", place, feature.digest(text),
                         feature.hold() != nullptr ? bet.paid_spin.heights.digest(text) : "");
  }
  return rules;
}

Bet buying(Bet bet, const AwardSize& award) {
  bet.bought = Award{.feature = award.feature, .count = award.count};
  return bet;
}

// A machine with two bets always draws by round, so any of its rounds can be played at once.
std::shared_ptr<Machine> with_bet_alone(const Machine& machine, const Bet& bet) {
  auto copy = std::make_shared<Machine>(machine);
  copy->bets = {bet, bet};
  return copy;
}

// Its features reach the cap at once, so the kernel's wins tell which paid spins need a closer look.
std::shared_ptr<Machine> with_features_at_cap(const Machine& machine, const Bet& bet) {
  std::shared_ptr<Machine> marked = with_bet_alone(machine, bet);
  marked->max_win = std::min(machine.max_win, max_round_win / 2);
  for (Feature& feature : marked->features) {
    feature.kind = Wheel{.prizes = {.list = {Prize{.pay = marked->max_win}}}};
  }
  return marked;
}

struct Batch {
  Block block;
  /// It counts from the block's first round.
  std::uint64_t first = 0;
  std::span<const Credits> wins;
};

struct BatchPlan {
  const SlotGame& game;
  std::uint64_t seed = 0;
  std::uint64_t size = 0;
  const PartSampler::Plan& plan;
  const std::stop_token& stop;
};

// Batches are added in their order, so the sums do not depend on the threads. With no kernel, every win is the cap.
template <class Sample, class Read>
void play_batches(const BatchPlan& batches, Sample& sample, Read read) {
  const auto start = std::chrono::steady_clock::now();
  const unsigned threads = batches.plan.threads > 0 ? batches.plan.threads : usable_cores();
  std::vector<std::unique_ptr<WinKernel>> kernels(threads);
  while (sample.rounds < batches.plan.rounds) {
    const std::uint64_t count =
        std::min<std::uint64_t>(64 * threads, (batches.plan.rounds - sample.rounds + batches.size - 1) / batches.size);
    std::vector<Sample> found(count);
    const auto work = [&](WorkerPool::Worker& worker) {
      std::unique_ptr<WinKernel>& kernel = kernels[worker.number()];
      kernel = kernel ? std::move(kernel) : batches.game.make_win_kernel(best_isa());
      std::vector<Credits> wins(batches.size, batches.game.machine().max_win);
      while (const std::optional<TaskRange> task = worker.take()) {
        if (batches.stop.stop_requested()) {
          throw BlockAbandoned();
        }
        const std::uint64_t round = sample.rounds + (task->first * batches.size);
        const Batch batch{.block = {.seed = batches.seed, .index = round / batches.game.block_rounds()},
                          .first = round % batches.game.block_rounds(),
                          .wins = wins};
        if (kernel) {
          kernel->list_wins(batch.block, batch.first, wins);
        }
        found[task->first].rounds = batches.size;
        read(batch, found[task->first]);
      }
    };
    WorkerPool(threads, count).run(work);
    std::ranges::for_each(found, [&](const Sample& part) { sample.add(part); });
    if (batches.plan.on_progress) {
      batches.plan.on_progress(sample.rounds);
    }
  }
  sample.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Counts a batch of paid spins. Those that the marked machine took to its cap are played again by the rules.
class PaidSpinReader {
 public:
  PaidSpinReader(const SlotGame& game, Credits mark, bool leaves_out_spin, const std::stop_token& stop)
      : game_(game), mark_(mark), leaves_out_spin_(leaves_out_spin), stop_(stop) {}

  void operator()(const Batch& batch, PaidSample& sample) const {
    RoundDraws draws(batch.block);
    PaidSample::Finished plain;
    for (auto round = static_cast<std::uint32_t>(batch.first); const Credits win : batch.wins) {
      if (win == mark_) {
        replay(draws, round, sample);
      } else {
        sample.see(win);
        plain.wins.add(leaves_out_spin_ ? 0 : static_cast<double>(win));
      }
      ++round;
    }
    sample.finished[{}].wins.add(plain.wins);
    sample.finished[{}].caps.add(0, plain.wins.count);
  }

 private:
  void replay(RoundDraws& draws, std::uint32_t round, PaidSample& sample) const {
    if (stop_.stop_requested()) {
      throw BlockAbandoned();
    }
    const Machine& machine = game_.machine();
    Awards awards;
    draws.go_to(round, 0);
    const Credits paid =
        std::min(play_spin(game_.bet().paid_spin, {.draws = draws, .awards = awards}).credits, machine.max_win);
    std::vector<AwardSize> alone;
    for (const Award& award : awards) {
      if (plays_alone(machine, award.feature, award.count)) {
        alone.push_back({.feature = award.feature, .count = award.count});
      }
    }
    if (awards.size() == 1 && alone.size() == 1 && paid < machine.max_win / 2) {
      sample.see(paid);
      ++sample.starts[{alone.front(), paid}];
      return;
    }
    draws.go_to(round, 0);
    const Credits win = awards.empty() ? paid : game_.play_slot_round(draws).win;
    const Credits left_out = leaves_out_spin_ ? paid : 0;
    sample.see(win);
    PaidSample::Finished& group = sample.finished[alone];
    group.wins.add(static_cast<double>(win - left_out));
    group.caps.add(win == machine.max_win && left_out < win ? 1 : 0);
  }

  const SlotGame& game_;
  Credits mark_;
  bool leaves_out_spin_;
  const std::stop_token& stop_;
};

std::optional<FeatureSample> solve_feature(const Machine& machine, bool is_rough, const std::stop_token& stop) {
  const bool needs_wins = machine.is_capped() && !is_rough;
  SolveOptions options = SolveOptions::before_a_run();
  options.level = needs_wins ? SolveOptions::Level::distribution : SolveOptions::Level::mean;
  options.lists_wins = needs_wins;
  options.threads = 1;
  options.stop = stop;
  const BetFigures figures = BetSolver(machine, options).solve(machine.bets.front());
  const std::optional<Exact>& mean = needs_wins ? figures.mean : figures.uncapped.mean;
  if (!mean || (needs_wins && (figures.wins.chances.empty() || figures.wins.pooled_from))) {
    return std::nullopt;
  }
  FeatureSample sample{{}, {.count = 1, .sum = mean->value}, {}};
  for (auto win = figures.wins.chances.lower_bound(machine.max_win / 2); win != figures.wins.chances.end(); ++win) {
    sample.large_wins[win->first] = win->second.value;
  }
  return sample;
}

}  // namespace

void PowerSums::add(double value, double times) {
  count += times;
  sum += times * value;
  squares += times * value * value;
  cubes += times * value * value * value;
}

void PowerSums::add(const PowerSums& other, double factor, double shift) {
  const double first = factor * other.sum;
  const double second = factor * factor * other.squares;
  add(shift, other.count);
  sum += first;
  squares += second + (2 * shift * first);
  cubes += (factor * factor * factor * other.cubes) + (3 * shift * (second + (shift * first)));
}

void WinSample::add(const WinSample& other) {
  rounds += other.rounds;
  hits += other.hits;
  total += other.total;
  largest = std::max(largest, other.largest);
}

void WinSample::see(Credits win) {
  hits += win > 0 ? 1 : 0;
  total += static_cast<double>(win);
  largest = std::max(largest, win);
}

void FeatureSample::add(const FeatureSample& other) {
  WinSample::add(other);
  wins.add(other.wins);
  std::ranges::for_each(other.large_wins, [&](const auto& win) { large_wins[win.first] += win.second; });
}

void PaidSample::add(const PaidSample& other) {
  WinSample::add(other);
  std::ranges::for_each(other.starts, [&](const auto& start) { starts[start.first] += start.second; });
  for (const auto& [awards, group] : other.finished) {
    finished[awards].wins.add(group.wins);
    finished[awards].caps.add(group.caps);
  }
}

bool plays_alone(const Machine& machine, std::size_t feature, std::uint32_t award) {
  const Mode* script = machine.features[feature].script_mode();
  return script != nullptr ? !ScriptPlay::may_read_window(machine, *script, award)
                           : !std::holds_alternative<Hold>(machine.features[feature].kind);
}

bool all_play_alone(const Machine& machine, const Bet& bet) {
  return std::ranges::all_of(bet.paid_spin.triggers.list, [&](const Trigger& trigger) {
    return std::ranges::all_of(trigger.awards, [&](std::uint64_t award) {
      return award == 0 || plays_alone(machine, trigger.feature, static_cast<std::uint32_t>(award));
    });
  });
}

template <class Sample, class Extend>
std::shared_ptr<const Sample> PartSampler::kept(Shelf<Sample>& shelf, const std::string& rules, std::uint64_t rounds,
                                                Extend extend) {
  // A search tries thousands of games. What is dropped comes out the same if it is played again.
  constexpr std::size_t max_kept = 512;
  const std::string key = sha256(rules);
  Sample sample;
  {
    const std::scoped_lock lock(mutex_);
    const auto& lengths = shelf[key];
    const auto longer = lengths.lower_bound(rounds);
    if (longer != lengths.end() && (gives_longer_ || longer->first == rounds)) {
      return longer->second;
    }
    if (longer != lengths.begin()) {
      sample = *std::prev(longer)->second;
    }
  }
  const auto result = extend(sample) ? std::make_shared<const Sample>(std::move(sample)) : nullptr;
  const std::scoped_lock lock(mutex_);
  if (shelf.size() > max_kept) {
    shelf.clear();
  }
  return shelf[key][rounds] = result;
}

std::shared_ptr<const FeatureSample> PartSampler::feature(const Machine& machine, const Bet& bet,
                                                          const AwardSize& award, const Plan& plan) {
  const Bet bought = buying(bet, award);
  const std::string name = fmt::format("{} {}\n", award.feature, award.count);
  return kept(features_, name + rules_of_features(machine, bought), plan.rounds, [&](FeatureSample& sample) {
    // Each award has a seed of its own, so that the errors of their samples are independent.
    const std::uint64_t seed = seed_ ^ (0x9e3779b97f4a7c15U * (((award.feature + 1) << 32U) + award.count));
    const FastSlotGame game(with_bet_alone(machine, bought), 1);
    play_batches({game, seed, features_in_batch, plan, stop_}, sample, [&](const Batch& batch, FeatureSample& found) {
      for (const Credits win : batch.wins) {
        found.see(win);
        found.wins.add(static_cast<double>(win));
        if (win >= machine.max_win / 2) {
          ++found.large_wins[win];
        }
      }
    });
    return true;
  });
}

std::shared_ptr<const FeatureSample> PartSampler::solved_feature(const Machine& machine, const Bet& bet,
                                                                 const AwardSize& award, bool is_rough) {
  const Bet bought = buying(bet, award);
  const std::string name = fmt::format("solved {} {} {}\n", award.feature, award.count, is_rough);
  return kept(features_, name + rules_of_features(machine, bought), 0, [&](FeatureSample& sample) {
    const std::optional<FeatureSample> solved = solve_feature(*with_bet_alone(machine, bought), is_rough, stop_);
    if (stop_.stop_requested()) {
      throw BlockAbandoned();
    }
    sample = solved.value_or(sample);
    return solved.has_value();
  });
}

std::shared_ptr<const PaidSample> PartSampler::paid_spin(const Machine& machine, const Bet& bet, bool leaves_out_spin,
                                                         const Plan& plan) {
  // The features count too, since a few rounds are played to their end.
  const std::string rules = fmt::format("{}\n{}{}", leaves_out_spin, rules_of_features(machine, bet),
                                        mode_digest(bet.paid_spin, plain_digest_text(machine)));
  return kept(paid_spins_, rules, plan.rounds, [&](PaidSample& sample) {
    const FastSlotGame marked(with_features_at_cap(machine, bet));
    const SlotGame game(with_bet_alone(machine, bet));
    play_batches({marked, seed_, paid_spins_in_batch, plan, stop_}, sample,
                 PaidSpinReader(game, marked.machine().max_win, leaves_out_spin, stop_));
    return true;
  });
}

}  // namespace longrun::slot
