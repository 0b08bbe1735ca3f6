#pragma once

// Plain loops for slot-clusters, slot-anywhere and slot-heights.

#include "bench/plain_parts.hpp"

namespace longrun::bench {

class PlainClusters {
 public:
  explicit PlainClusters(const slot::Machine& machine)
      : paid_(machine.base()),
        free_(*machine.features.front().mode()),
        cap_(machine.max_win),
        wild_(symbol_named(machine, "WILD")),
        scatter_(symbol_named(machine, "PEARL")) {}

  template <class Below>
  [[nodiscard]] std::uint64_t play(const Below& below) const {
    std::uint64_t multiplier = 1;
    return with_free_spins(spin(paid_, multiplier, 0, below), cap_, [&] { return spin(free_, multiplier, 1, below); });
  }

 private:
  static constexpr std::size_t side = 7;
  using Window = PlainWindow<side, side>;
  struct Place {
    std::size_t reel;
    std::size_t row;
  };
  using Cluster = std::array<Place, side * side>;

  template <class Below>
  PlainSpin spin(const Window::Tables& tables, std::uint64_t& multiplier, std::uint64_t step,
                 const Below& below) const {
    Window window(tables, below);
    for (std::uint64_t credits = 0;; multiplier += step) {
      Window::Marks won{};
      const std::uint64_t win = pay(tables, window, won);
      if (win == 0) {
        return {.credits = credits, .award = tables.awards[window.count(scatter_)]};
      }
      credits += win * multiplier;
      window.tumble(tables, won);
    }
  }

  std::uint64_t pay(const Window::Tables& tables, const Window& window, Window::Marks& won) const {
    std::uint64_t credits = 0;
    Window::Marks seen{};
    Cluster cluster;
    for (std::size_t reel = 0; reel < side; ++reel) {
      for (std::size_t row = 0; row < side; ++row) {
        const std::uint8_t symbol = window.cells[reel][row];
        if (seen[reel][row] || symbol >= tables.paying_symbols) {
          continue;
        }
        const std::size_t size = flood(window, {reel, row}, seen, cluster);
        const std::uint64_t win = tables.pays[symbol][size];
        credits += win;
        for (std::size_t member = 0; member < size; ++member) {
          const Place place = cluster[member];
          won[place.reel][place.row] |= win > 0;
          seen[place.reel][place.row] = window.cells[place.reel][place.row] != wild_;
        }
      }
    }
    return credits;
  }

  std::size_t flood(const Window& window, Place start, Window::Marks& seen, Cluster& cluster) const {
    const std::uint8_t symbol = window.cells[start.reel][start.row];
    std::size_t size = 0;
    const auto join = [&](std::size_t reel, std::size_t row) {
      if (reel < side && row < side && !seen[reel][row] &&
          (window.cells[reel][row] == symbol || window.cells[reel][row] == wild_)) {
        seen[reel][row] = true;
        cluster[size++] = {reel, row};
      }
    };
    join(start.reel, start.row);
    for (std::size_t member = 0; member < size; ++member) {
      const Place place = cluster[member];
      join(place.reel - 1, place.row);
      join(place.reel + 1, place.row);
      join(place.reel, place.row - 1);
      join(place.reel, place.row + 1);
    }
    return size;
  }

  Window::Tables paid_;
  Window::Tables free_;
  std::uint64_t cap_;
  std::uint8_t wild_;
  std::uint8_t scatter_;
};

class PlainAnywhere {
 public:
  explicit PlainAnywhere(const slot::Machine& machine)
      : paid_(machine.base()),
        free_(*machine.features.front().mode()),
        values_(machine.base().multiplier_symbol.values),
        cap_(machine.max_win),
        multiplier_(symbol_named(machine, "BEE")),
        scatter_(symbol_named(machine, "SUN")) {}

  template <class Below>
  [[nodiscard]] std::uint64_t play(const Below& below) const {
    std::uint64_t running_total = 0;
    std::uint64_t unkept = 0;
    return with_free_spins(spin(paid_, unkept, below), cap_, [&] { return spin(free_, running_total, below); });
  }

 private:
  static constexpr std::size_t reels = 6;
  static constexpr std::size_t rows = 5;
  using Window = PlainWindow<reels, rows>;

  template <class Below>
  PlainSpin spin(const Window::Tables& tables, std::uint64_t& running_total, const Below& below) const {
    Window window(tables, below);
    std::uint64_t credits = 0;
    std::uint64_t sum = 0;
    for (std::size_t valued = 0;;) {
      std::array<std::uint8_t, plain_symbols> counts{};
      for (const auto& column : window.cells) {
        for (const std::uint8_t symbol : column) {
          ++counts[symbol];
        }
      }
      for (; valued < counts[multiplier_]; ++valued) {
        sum += draw_weighted(values_, below);
      }
      std::uint64_t win = 0;
      for (std::size_t symbol = 0; symbol < tables.paying_symbols; ++symbol) {
        win += tables.pays[symbol][counts[symbol]];
      }
      if (win == 0) {
        credits *= credits > 0 && sum > 0 ? running_total += sum : 1;
        return {.credits = credits + tables.scatter_pays[counts[scatter_]], .award = tables.awards[counts[scatter_]]};
      }
      credits += win;
      Window::Marks won;
      for (std::size_t reel = 0; reel < reels; ++reel) {
        std::ranges::transform(window.cells[reel], won[reel].begin(),
                               [&](std::uint8_t symbol) { return tables.pays[symbol][counts[symbol]] > 0; });
      }
      window.tumble(tables, won);
    }
  }

  Window::Tables paid_;
  Window::Tables free_;
  slot::Drawn values_;
  std::uint64_t cap_;
  std::uint8_t multiplier_;
  std::uint8_t scatter_;
};

class PlainHeights {
 public:
  explicit PlainHeights(const slot::Machine& machine)
      : paid_(machine.base()),
        free_(*machine.features.front().mode()),
        heights_(machine.base().heights.by_reel.front()),
        cap_(machine.max_win),
        wild_(symbol_named(machine, "WILD")),
        scatter_(symbol_named(machine, "FLAG")) {}

  template <class Below>
  [[nodiscard]] std::uint64_t play(const Below& below) const {
    std::uint64_t multiplier = 1;
    return with_free_spins(spin(paid_, multiplier, 0, below), cap_, [&] { return spin(free_, multiplier, 1, below); });
  }

 private:
  static constexpr std::size_t reels = 6;
  using Window = PlainWindow<reels, 7>;
  using Heights = std::array<std::size_t, reels>;
  using Counts = std::array<std::array<std::uint8_t, plain_symbols>, reels>;

  template <class Below>
  PlainSpin spin(const Window::Tables& tables, std::uint64_t& multiplier, std::uint64_t step,
                 const Below& below) const {
    Window window(tables, below);
    Heights heights;
    std::ranges::generate(heights, [&] { return draw_weighted(heights_, below); });
    for (std::uint64_t credits = 0;; multiplier += step) {
      Counts counts{};
      std::size_t scatters = 0;
      for (std::size_t reel = 0; reel < reels; ++reel) {
        for (std::size_t row = 0; row < heights[reel]; ++row) {
          ++counts[reel][window.cells[reel][row]];
        }
        scatters += counts[reel][scatter_];
      }
      std::array<std::size_t, plain_symbols> lengths{};
      const std::uint64_t win = pay(tables, counts, lengths);
      if (win == 0) {
        return {.credits = credits, .award = tables.awards[scatters]};
      }
      credits += win * multiplier;
      Window::Marks won;
      for (std::size_t reel = 0; reel < reels; ++reel) {
        std::ranges::transform(window.cells[reel], won[reel].begin(),
                               [&](std::uint8_t symbol) { return reel < lengths[symbol]; });
        window.tumble_reel(tables, won, reel, heights[reel]);
      }
    }
  }

  // This also sets the length of each symbol's winning run, and the longest of them for the wild.
  std::uint64_t pay(const Window::Tables& tables, const Counts& counts,
                    std::array<std::size_t, plain_symbols>& lengths) const {
    std::uint64_t credits = 0;
    for (std::size_t symbol = 0; symbol < tables.paying_symbols; ++symbol) {
      std::uint64_t ways = 1;
      std::size_t length = 0;
      for (; length < reels && counts[length][symbol] + counts[length][wild_] > 0; ++length) {
        ways *= std::uint64_t{counts[length][symbol]} + counts[length][wild_];
      }
      if (tables.pays[symbol][length] > 0) {
        credits += tables.pays[symbol][length] * ways;
        lengths[symbol] = length;
        lengths[wild_] = std::max(lengths[wild_], length);
      }
    }
    return credits;
  }

  Window::Tables paid_;
  Window::Tables free_;
  slot::Drawn heights_;
  std::uint64_t cap_;
  std::uint8_t wild_;
  std::uint8_t scatter_;
};

}  // namespace longrun::bench
