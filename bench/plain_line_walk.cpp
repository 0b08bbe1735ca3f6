#include "bench/plain_line_walk.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <pcg_random.hpp>
#include <random>
#include <stdexcept>

#include "games/slot/rules/spin.hpp"

namespace longrun::bench {
namespace {

class LineWalk {
 public:
  explicit LineWalk(const slot::Machine& machine) {
    if (machine.reel_count() != reel_count || machine.rows != row_count || machine.lines.size() != line_count ||
        !machine.base.wild || !machine.base.scatter || !machine.free) {
      throw std::logic_error("the plain line walk is for a 5x3 game of 20 lines with wilds, scatters and free spins");
    }
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      const slot::Strip& strip = machine.base.reels[reel];
      stops_[reel] = StopDistribution(0, static_cast<std::uint32_t>(strip.size() - 1));
      for (std::size_t place = 0; place < strip.size() + row_count; ++place) {
        strips_[reel].push_back(strip.at(place));
      }
      for (std::size_t line = 0; line < line_count; ++line) {
        lines_[line][reel] = machine.lines[line][reel];
      }
    }
    for (const slot::RunPay& run : machine.base.pays) {
      std::copy_n(run.by_length.begin(), reel_count + 1, pays_[run.symbol].begin());
    }
    wild_ = *machine.base.wild;
    scatter_ = *machine.base.scatter;
    bet_ = machine.bet;
    awards_ = machine.base.awards;
    free_multiplier_ = machine.free->multiplier;
    check_against_rules(machine.base, machine, 1);
    check_against_rules(*machine.free, machine, free_multiplier_);
  }

  std::uint64_t operator()() {
    constexpr std::uint64_t rounds = 200'000;
    std::uint64_t hits = 0;
    std::uint64_t total = 0;
    std::uint64_t squares = 0;
    for (std::uint64_t round = 0; round < rounds; ++round) {
      auto [win, spins_left] = evaluate(draw());
      for (; spins_left > 0; --spins_left) {
        const Result free = evaluate(draw());
        win += free.credits * free_multiplier_;
        spins_left += free.award;
      }
      hits += win > 0 ? 1 : 0;
      total += win;
      squares += win * win;
    }
    benchmark::DoNotOptimize(hits);
    benchmark::DoNotOptimize(total);
    benchmark::DoNotOptimize(squares);
    return rounds;
  }

 private:
  static constexpr std::size_t reel_count = 5;
  static constexpr std::size_t row_count = 3;
  static constexpr std::size_t line_count = 20;

  using StopDistribution = std::uniform_int_distribution<std::uint32_t>;
  using Stops = std::array<std::uint32_t, reel_count>;
  using Rows = std::array<std::uint8_t, reel_count>;
  using Screen = std::array<std::array<slot::Symbol, row_count>, reel_count>;

  struct Result {
    std::uint64_t credits = 0;
    std::uint32_t award = 0;
  };

  Stops draw() {
    Stops stops{};
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      stops[reel] = stops_[reel](generator_);
    }
    return stops;
  }

  [[nodiscard]] std::uint64_t pay_line(const Screen& window, const Rows& rows) const {
    std::size_t length = 0;
    while (length < reel_count && window[length][rows[length]] == wild_.symbol) {
      ++length;
    }
    const std::uint64_t wilds_alone = pays_[wild_.symbol][length];
    if (length == reel_count) {
      return wilds_alone;
    }
    const slot::Symbol symbol = window[length][rows[length]];
    bool has_wild = length > 0;
    for (++length; length < reel_count; ++length) {
      if (const slot::Symbol face = window[length][rows[length]]; face == wild_.symbol) {
        has_wild = true;
      } else if (face != symbol) {
        break;
      }
    }
    return std::max(wilds_alone, pays_[symbol][length] * (has_wild ? wild_.multiplier : 1));
  }

  [[nodiscard]] Result evaluate(const Stops& stops) const {
    Screen window{};
    std::size_t scatters = 0;
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      for (std::size_t row = 0; row < row_count; ++row) {
        window[reel][row] = strips_[reel][stops[reel] + row];
        scatters += window[reel][row] == scatter_.symbol ? 1U : 0U;
      }
    }
    std::uint64_t credits = scatter_.pays[scatters] * bet_;
    for (const Rows& rows : lines_) {
      credits += pay_line(window, rows);
    }
    return {.credits = credits, .award = awards_[scatters]};
  }

  void check_against_rules(const slot::Mode& mode, const slot::Machine& machine, std::uint64_t multiplier) {
    for (int spin = 0; spin < 5000; ++spin) {
      const Stops stops = draw();
      const Result walked = evaluate(stops);
      const slot::Spin ruled = slot::evaluate_spin(machine, mode, {stops.begin(), stops.end()});
      if (walked.credits * multiplier != ruled.credits || walked.award != ruled.award) {
        throw std::logic_error("the plain line walk does not play this game");
      }
    }
  }

  pcg32 generator_{1};
  std::array<StopDistribution, reel_count> stops_;
  std::array<std::vector<slot::Symbol>, reel_count> strips_;
  std::array<Rows, line_count> lines_{};
  std::array<std::array<std::uint64_t, reel_count + 1>, slot::max_symbols> pays_{};
  slot::Wild wild_;
  slot::Scatter scatter_;
  std::uint64_t bet_ = 0;
  std::vector<std::uint32_t> awards_;
  std::uint64_t free_multiplier_ = 1;
};

}  // namespace

std::function<std::uint64_t()> plain_line_walk(const slot::Machine& machine) { return LineWalk(machine); }

}  // namespace longrun::bench
