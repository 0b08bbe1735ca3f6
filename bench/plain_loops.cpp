#include "bench/plain_loops.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <numeric>
#include <pcg_random.hpp>
#include <random>

namespace longrun::bench {
namespace {

constexpr std::uint64_t plain_rounds = 1'000'000;

enum Face : std::uint8_t { cherry, apple, lemon, coin, bell, seven };

std::size_t fruit_rule(int left, int centre, int right) {
  if (left == centre && centre == right) {
    if (left == coin) {
      return 0;
    }
    return left == seven ? 1 : 2;
  }
  if (left <= lemon && centre <= lemon && right <= lemon && left != centre && centre != right && left != right) {
    return 3;
  }
  if (centre != coin) {
    return 7;
  }
  if (left == right) {
    return left <= lemon ? 4 : 5;
  }
  return 6;
}

}  // namespace

std::uint64_t plain_slot() {
  pcg32 generator(1);
  std::uniform_int_distribution<int> reel(cherry, seven);
  std::array<std::uint64_t, 8> counts{};
  for (std::uint64_t round = 0; round < plain_rounds; ++round) {
    const int left = reel(generator);
    const int centre = reel(generator);
    const int right = reel(generator);
    ++counts[fruit_rule(left, centre, right)];
  }
  benchmark::DoNotOptimize(counts);
  return plain_rounds;
}

std::uint64_t plain_craps() {
  pcg32 generator(1);
  std::uniform_int_distribution<int> die(1, 6);
  std::uint64_t wins = 0;
  std::uint64_t rolls = 0;
  const auto roll = [&] {
    ++rolls;
    return die(generator) + die(generator);
  };
  for (std::uint64_t round = 0; round < plain_rounds; ++round) {
    const int point = roll();
    if (point == 7 || point == 11) {
      ++wins;
    } else if (point != 2 && point != 3 && point != 12) {
      int total = roll();
      while (total != point && total != 7) {
        total = roll();
      }
      wins += total == point ? 1 : 0;
    }
  }
  benchmark::DoNotOptimize(wins);
  benchmark::DoNotOptimize(rolls);
  return plain_rounds;
}

std::uint64_t plain_roulette() {
  pcg32 generator(1);
  std::uniform_int_distribution<std::size_t> wheel(0, 37);
  std::array<std::uint64_t, 38> counts{};
  for (std::uint64_t round = 0; round < plain_rounds; ++round) {
    ++counts[wheel(generator)];
  }
  benchmark::DoNotOptimize(counts);
  return plain_rounds;
}

// A partial shuffle leaves all the cards in the shoe, so each coup has a fresh one.
std::uint64_t plain_baccarat() {
  pcg32 generator(1);
  std::array<int, 416> shoe{};
  for (std::size_t card = 0; card < shoe.size(); ++card) {
    shoe[card] = card % 13 < 10 ? static_cast<int>(card % 13) : 0;
  }
  std::array<std::uint64_t, 3> counts{};
  for (std::uint64_t round = 0; round < plain_rounds; ++round) {
    std::uint32_t dealt = 0;
    const auto deal = [&] {
      std::swap(shoe[dealt], shoe[std::uniform_int_distribution<std::uint32_t>(dealt, 415)(generator)]);
      return shoe[dealt++];
    };
    int player = (deal() + deal()) % 10;
    int banker = (deal() + deal()) % 10;
    if (player < 8 && banker < 8) {
      bool banker_draws = banker <= 5;
      if (player <= 5) {
        const int third = deal();
        player = (player + third) % 10;
        banker_draws = banker <= 3 ? banker < 3 || third != 8 : banker < 7 && third >= 2 * (banker - 3) && third <= 7;
      }
      banker = banker_draws ? (banker + deal()) % 10 : banker;
    }
    ++counts[(player >= banker ? 1U : 0U) + (player > banker ? 1U : 0U)];
  }
  benchmark::DoNotOptimize(counts);
  return plain_rounds;
}

std::uint64_t plain_keno() {
  pcg32 generator(1);
  std::array<int, 80> balls{};
  std::iota(balls.begin(), balls.end(), 0);
  std::array<std::uint64_t, 5> counts{};
  for (std::uint64_t round = 0; round < plain_rounds; ++round) {
    std::size_t caught = 0;
    for (std::uint32_t drawn = 0; drawn < 20; ++drawn) {
      std::swap(balls[drawn], balls[std::uniform_int_distribution<std::uint32_t>(drawn, 79)(generator)]);
      caught += balls[drawn] < 4 ? 1U : 0U;
    }
    ++counts[caught];
  }
  benchmark::DoNotOptimize(counts);
  return plain_rounds;
}

}  // namespace longrun::bench
