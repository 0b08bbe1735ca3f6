#include "bench/plain_slots.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "bench/checked_loop.hpp"

namespace longrun::bench {
namespace {

// A strip is a string with a character for each symbol.
constexpr char wild = '*';
constexpr char scatter = '$';

constexpr std::size_t reel_count = 5;
constexpr std::size_t row_count = 3;
using Strips = std::array<std::string_view, reel_count>;
using Screen = std::array<std::array<std::uint8_t, row_count>, reel_count>;
using ByCount = std::array<std::uint64_t, reel_count + 1>;

class LinesRules {
 public:
  static constexpr Strips strips{
      "JswAKQKJAsQwTQKTQTQhQ*QhKaQJhKsTAQaAJKhTKAQJwQAJKAaT$KT*hsAaAQKTJhJ$wJTwJAaJTJaT",
      "QsJsJKAJaKJQwQJAQTwah*AhJ*Aw$KTJKQTAhQJQaKTaTaKThAaQATQKTJhATKQ$hThTwATJTQsKwKsQ*K",
      "*wQJTJAaQATwJK$QKasTKAJhTAKJw$QThJhKTwAJTKTJAQKAsJQKTwJQT$aAQTKJQh*Qsahwh*KhQaAQswAT",
      "QJQaAQAKhQh$QTQsKTwJhT*aTJQahwTJKAsKQA*AJKwAJATswKJKTQsQATKJQKh$KhTaAJTQKJaJsh*aJTAw",
      "haTwTKQ*JKsasThQJ$QKJsAJhTwQJsQAKwAJThAaAJaATATQKQaKJQTJTKhwAhKJ*AwaAKTKAQJKQhTJTQ$Q"};
  static constexpr std::uint64_t bet = 20;
  static constexpr ByCount scatter_pays{0, 0, 0, 3, 15, 100};
  static constexpr ByCount awards{0, 0, 0, 10, 15, 25};
  static constexpr std::uint64_t free_multiplier = 3;
  static constexpr bool retriggers = true;

  LinesRules() {
    pays_[wild] = {0, 0, 10, 100, 1000, 5000};
    pays_['s'] = {0, 0, 4, 50, 250, 1000};
    pays_['w'] = {0, 0, 3, 40, 150, 600};
    pays_['a'] = {0, 0, 0, 25, 100, 400};
    pays_['h'] = {0, 0, 0, 20, 75, 250};
    pays_['A'] = {0, 0, 0, 12, 40, 150};
    pays_['K'] = {0, 0, 0, 10, 40, 125};
    pays_['Q'] = {0, 0, 0, 8, 25, 100};
    pays_['J'] = {0, 0, 0, 5, 20, 80};
    pays_['T'] = {0, 0, 0, 5, 20, 80};
  }

  [[nodiscard]] std::uint64_t pay(const Screen& screen) const {
    std::uint64_t credits = 0;
    for (const Rows& rows : lines_) {
      credits += pay_line(screen, rows);
    }
    return credits;
  }

 private:
  using Rows = std::array<std::uint8_t, reel_count>;

  [[nodiscard]] std::uint64_t pay_line(const Screen& screen, const Rows& rows) const {
    std::size_t length = 0;
    while (length < reel_count && screen[length][rows[length]] == wild) {
      ++length;
    }
    const std::uint64_t wilds_alone = pays_[wild][length];
    if (length == reel_count) {
      return wilds_alone;
    }
    const std::uint8_t symbol = screen[length][rows[length]];
    bool has_wild = length > 0;
    for (++length; length < reel_count; ++length) {
      if (const std::uint8_t face = screen[length][rows[length]]; face == wild) {
        has_wild = true;
      } else if (face != symbol) {
        break;
      }
    }
    return std::max(wilds_alone, pays_[symbol][length] << (has_wild ? 1U : 0U));
  }

  std::array<Rows, 20> lines_{{{1, 1, 1, 1, 1}, {0, 0, 0, 0, 0}, {2, 2, 2, 2, 2}, {0, 1, 2, 1, 0}, {2, 1, 0, 1, 2},
                               {0, 0, 1, 0, 0}, {2, 2, 1, 2, 2}, {1, 0, 0, 0, 1}, {1, 2, 2, 2, 1}, {0, 1, 1, 1, 0},
                               {2, 1, 1, 1, 2}, {1, 1, 0, 1, 1}, {1, 1, 2, 1, 1}, {0, 1, 0, 1, 0}, {2, 1, 2, 1, 2},
                               {1, 0, 1, 0, 1}, {1, 2, 1, 2, 1}, {0, 0, 1, 2, 2}, {2, 2, 1, 0, 0}, {0, 2, 0, 2, 0}}};
  std::array<ByCount, 128> pays_{};
};

class WaysRules {
 public:
  static constexpr Strips strips{
      "AJKJKAoJQo$KfKQJhfQAofKAoAoJaQhofQhaJaQJfJ", "aKJQfJA*ahahoJQh*KAJohaKafJfQfAoa$KAQoKJoQ$o",
      "o*hQfaAoaQAaoQJKJKaAafAKohJK*QoJoJAhQJaoA$hf", "aoAQfoQaKJhAhfhahJ$QofaKoJQAaJoa*aQoKJQ*oQ$o",
      "JKJoAaQAJKoaAaQoafK$oaAahAKfQJAfAJhfKAKJQKhQo"};
  static constexpr std::uint64_t bet = 50;
  static constexpr ByCount scatter_pays{0, 0, 0, 2, 10, 50};
  static constexpr ByCount awards{0, 0, 0, 8, 12, 20};
  static constexpr std::uint64_t free_multiplier = 2;
  static constexpr bool retriggers = false;

  [[nodiscard]] std::uint64_t pay(const Screen& screen) const {
    std::uint64_t credits = 0;
    for (const auto& [symbol, by_length] : pays_) {
      std::uint64_t ways = 1;
      std::size_t length = 0;
      for (; length < reel_count; ++length) {
        std::uint64_t matches = 0;
        for (const std::uint8_t face : screen[length]) {
          matches += face == symbol || face == wild ? 1 : 0;
        }
        if (matches == 0) {
          break;
        }
        ways *= matches;
      }
      credits += ways * by_length[length];
    }
    return credits;
  }

 private:
  struct SymbolPays {
    std::uint8_t symbol;
    ByCount by_length;
  };

  std::array<SymbolPays, 8> pays_{{{'o', {0, 0, 0, 50, 150, 500}},
                                   {'f', {0, 0, 0, 30, 80, 250}},
                                   {'h', {0, 0, 0, 20, 60, 150}},
                                   {'a', {0, 0, 0, 15, 30, 100}},
                                   {'A', {0, 0, 0, 5, 15, 50}},
                                   {'K', {0, 0, 0, 5, 15, 50}},
                                   {'Q', {0, 0, 0, 4, 10, 30}},
                                   {'J', {0, 0, 0, 4, 10, 30}}}};
};

// A 5x3 game with scatters, whose free spins use the same reels.
template <class Rules>
class VideoSlot {
 public:
  VideoSlot() {
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      const std::string_view strip = Rules::strips[reel];
      wrapped_strips_[reel].assign(strip.begin(), strip.end());
      wrapped_strips_[reel].insert(wrapped_strips_[reel].end(), strip.begin(), strip.begin() + row_count);
    }
  }

  template <class Below>
  [[nodiscard]] std::uint64_t play(const Below& below) const {
    auto [win, spins_left] = spin(below);
    for (; spins_left > 0; --spins_left) {
      const Result free = spin(below);
      win += free.credits * Rules::free_multiplier;
      spins_left += Rules::retriggers ? free.award : 0;
    }
    return win;
  }

 private:
  struct Result {
    std::uint64_t credits = 0;
    std::uint64_t award = 0;
  };

  template <class Below>
  [[nodiscard]] Result spin(const Below& below) const {
    std::array<std::size_t, reel_count> stops{};
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      stops[reel] = below(Rules::strips[reel].size());
    }
    Screen screen{};
    std::size_t scatters = 0;
    for (std::size_t reel = 0; reel < reel_count; ++reel) {
      for (std::size_t row = 0; row < row_count; ++row) {
        screen[reel][row] = wrapped_strips_[reel][stops[reel] + row];
        scatters += screen[reel][row] == scatter ? 1U : 0U;
      }
    }
    return {.credits = (Rules::scatter_pays[scatters] * Rules::bet) + rules_.pay(screen),
            .award = Rules::awards[scatters]};
  }

  Rules rules_;
  std::array<std::vector<std::uint8_t>, reel_count> wrapped_strips_;
};

// Its strips repeat each stop as many times as it weighs. The digits 1 to 3 are bars.
class StepperSlot {
 public:
  template <class Below>
  [[nodiscard]] std::uint64_t play(const Below& below) const {
    std::array<char, 3> faces{};
    for (std::size_t reel = 0; reel < faces.size(); ++reel) {
      faces[reel] = strips_[reel][below(strips_[reel].size())];
    }
    return pay(faces);
  }

 private:
  static constexpr char cherry = 'c';

  static std::uint64_t three_of(char symbol) {
    switch (symbol) {
      case '7':
        return 100;
      case '3':
        return 40;
      case '2':
      case cherry:
        return 20;
      case '1':
        return 12;
      default:
        return 0;
    }
  }

  static std::uint64_t pay(const std::array<char, 3>& faces) {
    unsigned wilds = 0;
    unsigned cherries = 0;
    unsigned bars = 0;
    char symbol = wild;
    bool all_same = true;
    for (const char face : faces) {
      if (face == wild) {
        ++wilds;
        continue;
      }
      all_same = all_same && (symbol == wild || symbol == face);
      symbol = face;
      cherries += face == cherry ? 1 : 0;
      bars += face >= '1' && face <= '3' ? 1 : 0;
    }
    if (all_same) {
      return symbol == wild ? 2500 : three_of(symbol) << wilds;
    }
    if (bars + wilds == 3 || (cherries > 0 && cherries + wilds == 2)) {
      return std::uint64_t{5} << wilds;
    }
    return cherries == 1 ? 2 : 0;
  }

  std::array<std::string_view, 3> strips_{"**------11111111111111------777------22222222------ccc------333333------",
                                          "**------22222222------cc------777------111111111111111-------33333------",
                                          "*-------33333------111111111111111------cc-------777------22222222------"};
};

}  // namespace

PlainLoop plain_slot_lines(const Game& game) { return checked_loop(VideoSlot<LinesRules>(), game); }

PlainLoop plain_slot_ways(const Game& game) { return checked_loop(VideoSlot<WaysRules>(), game); }

PlainLoop plain_slot_stepper(const Game& game) { return checked_loop(StepperSlot(), game); }

}  // namespace longrun::bench
