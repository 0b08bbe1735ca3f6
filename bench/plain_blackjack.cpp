// Six decks with a cut card at 234, played by the usual chart, with Hi-Lo and bets of 1, 2, 4, 8 and 10.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <pcg_random.hpp>
#include <random>

#include "bench/plain_loops.hpp"

namespace longrun::bench {
namespace {

struct BlackjackHand {
  int sum = 0;
  int size = 0;
  bool has_ace = false;
  int stake = 1;

  void add(int card) {
    sum += card;
    ++size;
    has_ace = has_ace || card == 1;
  }
  [[nodiscard]] bool is_soft() const { return has_ace && sum <= 11; }
  [[nodiscard]] int total() const { return is_soft() ? sum + 10 : sum; }
  [[nodiscard]] int net_against(int dealer) const {
    if (total() > 21 || (dealer <= 21 && total() < dealer)) {
      return -stake;
    }
    return total() == dealer ? 0 : stake;
  }
};

// A row has the play against an ace, a two and so on. With 'D' the player hits if doubling is not allowed, and with 'd'
// stands.
constexpr std::array hard_from_8{"HHHHHHHHHH", "HHDDDDHHHH", "HDDDDDDDDH", "HDDDDDDDDD", "HHHSSSHHHH",
                                 "HSSSSSHHHH", "HSSSSSHHHH", "HSSSSSHHHH", "HSSSSSHHHH", "SSSSSSSSSS"};
constexpr std::array soft_from_13{"HHHHDDHHHH", "HHHHDDHHHH", "HHHDDDHHHH", "HHHDDDHHHH",
                                  "HHDDDDHHHH", "HSddddSSHH", "SSSSSSSSSS"};
constexpr std::array pairs_from_aces{"PPPPPPPPPP", "-PPPPPP---", "-PPPPPP---", "----PP----", "----------",
                                     "-PPPPP----", "-PPPPPP---", "PPPPPPPPPP", "-PPPPP-PP-", "----------"};

class PlainBlackjack {
 public:
  PlainBlackjack() {
    for (std::size_t place = 0; place < shoe_.size(); ++place) {
      shoe_[place] = std::min(static_cast<int>(place % 13) + 1, 10);
    }
  }

  // It gives the bet and the net win.
  std::pair<double, double> play() {
    if (dealt_ >= 234) {
      dealt_ = 0;
      running_ = 0;
    }
    constexpr std::array bets{1, 2, 4, 8, 10};
    const int true_count = running_ * 52 / static_cast<int>(shoe_.size() - dealt_);
    const double bet = bets[static_cast<std::size_t>(std::clamp(true_count, 0, 4))];
    return {bet, bet * net_win()};
  }

 private:
  int deal() {
    const auto place = std::uniform_int_distribution<std::uint32_t>(dealt_, 311)(generator_);
    std::swap(shoe_[dealt_], shoe_[place]);
    constexpr std::array tags{0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1};
    running_ += tags[static_cast<std::size_t>(shoe_[dealt_])];
    return shoe_[dealt_++];
  }

  void play_hand(BlackjackHand& hand, int up) {
    while (hand.total() < 21) {
      const char play =
          (hand.is_soft() ? soft_from_13[static_cast<std::size_t>(std::clamp(hand.total() - 13, 0, 6))]
                          : hard_from_8[static_cast<std::size_t>(std::clamp(hand.total() - 8, 0, 9))])[up - 1];
      if ((play == 'D' || play == 'd') && hand.size == 2) {
        hand.stake = 2;
        hand.add(deal());
        return;
      }
      if (play == 'S' || play == 'd') {
        return;
      }
      hand.add(deal());
    }
  }

  double net_win() {
    const int first = deal();
    const int up = deal();
    int second = deal();
    BlackjackHand dealer;
    dealer.add(up);
    dealer.add(deal());
    const bool is_blackjack = first + second == 11 && std::min(first, second) == 1;
    if (dealer.total() == 21) {
      return is_blackjack ? 0 : -1;
    }
    if (is_blackjack) {
      return 1.5;
    }
    std::array<BlackjackHand, 4> hands{};
    std::size_t count = 1;
    bool needs_dealer = false;
    for (std::size_t number = 0; number < count; ++number) {
      second = number == 0 ? second : deal();
      while (second == first && count < (first == 1 ? 2U : 4U) &&
             pairs_from_aces[static_cast<std::size_t>(first - 1)][up - 1] == 'P') {
        ++count;
        second = deal();
      }
      hands[number].add(first);
      hands[number].add(second);
      if (count == 1 || first != 1) {
        play_hand(hands[number], up);
      }
      needs_dealer = needs_dealer || hands[number].total() <= 21;
    }
    while (needs_dealer && dealer.total() < 17) {
      dealer.add(deal());
    }
    int net = 0;
    for (std::size_t number = 0; number < count; ++number) {
      net += hands[number].net_against(dealer.total());
    }
    return net;
  }

  pcg32 generator_{1};
  std::array<int, 312> shoe_{};
  std::uint32_t dealt_ = 0;
  int running_ = 0;
};

}  // namespace

std::uint64_t plain_blackjack() {
  constexpr std::uint64_t rounds = 1'000'000;
  static PlainBlackjack game;
  std::array<double, 3> sums{};
  for (std::uint64_t round = 0; round < rounds; ++round) {
    const auto [bet, net] = game.play();
    sums = {sums[0] + bet, sums[1] + net, sums[2] + (net * net)};
  }
  benchmark::DoNotOptimize(sums);
  return rounds;
}

}  // namespace longrun::bench
