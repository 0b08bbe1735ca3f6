#pragma once

// Plain loops for slot-hold, slot-expanding and the benchmarks' own line game with tumbles.

#include "bench/plain_parts.hpp"

namespace longrun::bench {

/// Lines on a 5x3 window, with a wild that has no pays of its own.
class PlainLines {
 public:
  static constexpr std::size_t reels = 5;
  static constexpr std::size_t rows = 3;
  using Window = PlainWindow<reels, rows>;

  explicit PlainLines(const slot::Mode& mode) : wild_(mode.wilds.list.front().symbol) {
    for (const slot::Line& line : mode.lines.paths) {
      std::copy_n(line.begin(), reels, lines_.emplace_back().begin());
    }
  }

  [[nodiscard]] std::size_t count() const { return lines_.size(); }
  [[nodiscard]] std::uint8_t wild() const { return wild_; }

  std::uint64_t pay(const Window::Tables& tables, const Window& window, Window::Marks* won = nullptr) const {
    std::uint64_t credits = 0;
    for (const std::array<std::uint8_t, reels>& line : lines_) {
      std::uint8_t symbol = window.cells[0][line[0]];
      std::size_t length = 1;
      for (; length < reels; ++length) {
        const std::uint8_t shown = window.cells[length][line[length]];
        if (symbol == wild_) {
          symbol = shown;
        } else if (shown != symbol && shown != wild_) {
          break;
        }
      }
      const std::uint64_t win = tables.pays[symbol][length];
      credits += win;
      for (std::size_t reel = 0; won != nullptr && win > 0 && reel < length; ++reel) {
        (*won)[reel][line[reel]] = true;
      }
    }
    return credits;
  }

 private:
  std::vector<std::array<std::uint8_t, reels>> lines_;
  std::uint8_t wild_;
};

class PlainTumblingLines {
 public:
  explicit PlainTumblingLines(const slot::Machine& machine) : tables_(machine.base()), lines_(machine.base()) {}

  template <class Below>
  [[nodiscard]] std::uint64_t play(const Below& below) const {
    constexpr std::array<std::uint64_t, 4> multipliers{1, 2, 3, 5};
    PlainLines::Window window(tables_, below);
    std::uint64_t credits = 0;
    for (std::size_t tumbles = 0;; ++tumbles) {
      PlainLines::Window::Marks won{};
      const std::uint64_t win = lines_.pay(tables_, window, &won);
      if (win == 0) {
        return credits;
      }
      credits += win * multipliers[std::min(tumbles, multipliers.size() - 1)];
      window.tumble(tables_, won);
    }
  }

 private:
  PlainLines::Window::Tables tables_;
  PlainLines lines_;
};

class PlainHold {
 public:
  explicit PlainHold(const slot::Machine& machine)
      : paid_(machine.base()),
        free_(*machine.features.front().mode()),
        lines_(machine.base()),
        hold_(std::get<slot::Hold>(machine.features.back().kind)),
        coin_(symbol_named(machine, "COIN")),
        scatter_(symbol_named(machine, "KEY")) {}

  template <class Below>
  [[nodiscard]] std::uint64_t play(const Below& below) const {
    const Window window(paid_, below);
    const std::size_t scatters = window.count(scatter_);
    std::uint64_t credits = lines_.pay(paid_, window) + paid_.scatter_pays[scatters];
    if (paid_.awards[scatters] > 0) {
      credits += sticky_spins(paid_.awards[scatters], below);
    }
    const std::size_t coins = window.count(coin_);
    return credits + (coins >= 6 ? hold(coins, below) : 0);
  }

 private:
  using Window = PlainLines::Window;

  template <class Below>
  [[nodiscard]] std::uint64_t sticky_spins(std::uint64_t spins, const Below& below) const {
    Window::Marks sticks{};
    std::uint64_t credits = 0;
    for (; spins > 0; --spins) {
      Window window(free_, below);
      for (std::size_t reel = 0; reel < PlainLines::reels; ++reel) {
        for (std::size_t row = 0; row < PlainLines::rows; ++row) {
          sticks[reel][row] |= window.cells[reel][row] == lines_.wild();
          window.cells[reel][row] = sticks[reel][row] ? lines_.wild() : window.cells[reel][row];
        }
      }
      credits += lines_.pay(free_, window);
    }
    return credits;
  }

  template <class Below>
  [[nodiscard]] std::uint64_t hold(std::size_t held, const Below& below) const {
    constexpr std::size_t cells = PlainLines::reels * PlainLines::rows;
    for (int respins = 3; respins > 0 && held < cells;) {
      const std::size_t before = held;
      for (std::size_t cell = before; cell < cells; ++cell) {
        held += below(hold_.chances[0].out_of) < hold_.chances[0].times ? 1U : 0U;
      }
      respins = held > before ? 3 : respins - 1;
    }
    std::uint64_t credits = held == cells ? hold_.full_pay : 0;
    for (; held > 0; --held) {
      credits += hold_.prizes.list[draw_weighted(hold_.prizes.choice, below)].pay;
    }
    return credits;
  }

  Window::Tables paid_;
  Window::Tables free_;
  PlainLines lines_;
  slot::Hold hold_;
  std::uint8_t coin_;
  std::uint8_t scatter_;
};

class PlainExpanding {
 public:
  explicit PlainExpanding(const slot::Machine& machine)
      : tables_(machine.base()),
        lines_(machine.base()),
        choice_(*machine.features.front().mode()->expanding_symbol.choice) {}

  template <class Below>
  [[nodiscard]] std::uint64_t play(const Below& below) const {
    const PlainSpin first = pay(Window(tables_, below));
    const auto symbol = static_cast<std::uint8_t>(first.award > 0 ? draw_weighted(choice_, below) : 0);
    return with_free_spins(first, UINT64_MAX, [&] {
      const Window window(tables_, below);
      const auto reels = static_cast<std::size_t>(std::ranges::count_if(
          window.cells, [&](const auto& column) { return std::ranges::find(column, symbol) != column.end(); }));
      PlainSpin free = pay(window);
      free.credits += tables_.pays[symbol][reels] * lines_.count();
      return free;
    });
  }

 private:
  using Window = PlainLines::Window;

  [[nodiscard]] PlainSpin pay(const Window& window) const {
    const std::size_t scatters = window.count(lines_.wild());
    return {.credits = lines_.pay(tables_, window) + tables_.scatter_pays[scatters], .award = tables_.awards[scatters]};
  }

  Window::Tables tables_;
  PlainLines lines_;
  slot::Drawn choice_;
};

}  // namespace longrun::bench
