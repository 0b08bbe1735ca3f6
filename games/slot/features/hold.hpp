#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "games/slot/features/prize.hpp"
#include "games/slot/file/digest_text.hpp"

namespace longrun::slot {

/// A hold in progress.
struct HeldWindow {
  Cells window;
  Cells held;
  /// The cells that the last respin took, or those that started it.
  Cells taken;
  std::uint32_t respins_left = 0;
  /// The held cells that have a prize or cash by now. The two lists below say nothing of the others.
  Cells valued;
  /// A cell's prize, which is null if it kept the cash that it landed with.
  std::array<const Prize*, max_cells> prizes;
  /// What it pays after the effects so far, without any jackpot.
  std::array<Credits, max_cells> pays;

  /// What one of the valued cells gives if the hold ends now.
  [[nodiscard]] Prize won_in(std::size_t cell) const;
};

/// Cells are held while the others respin, and each held cell wins a prize.
struct Hold {
  static constexpr std::string_view kind_name = "hold";
  static constexpr std::string_view award_noun = "respin";

  /// A respin takes a free cell so many `times` in `out_of`, which are in lowest terms.
  struct Chance {
    std::uint32_t times = 0;
    std::uint32_t out_of = 1;

    auto operator<=>(const Chance&) const = default;
  };

  WeightedPrizes prizes;
  /// The cells that start it draw among the prizes with no effect, if there are any. Its values are places in the list.
  std::optional<Drawn> starting_prizes;
  /// One for each reel. If the file lists them, `listed_reels` says how many it gives.
  std::array<Chance, max_reels> chances;
  std::size_t listed_reels = 0;
  std::optional<std::size_t> start_cells;
  Credits full_pay = 0;
  /// No row is added to a reel that is this high.
  std::size_t row_limit = max_rows;
  /// The largest value of the cash symbols that may start it, if any may. The machine's reader finds it.
  std::optional<Credits> largest_cash;

  void read(const ModeKeys& keys);
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  [[nodiscard]] std::span<const Prize> prize_list() const { return prizes.list; }

  [[nodiscard]] bool differs_by_reel() const {
    return std::ranges::count(chances, chances.front()) < std::ssize(chances);
  }
  [[nodiscard]] bool has_effect(Prize::Effect effect) const;
  [[nodiscard]] bool has_effects() const {
    return !starting_prizes || starting_prizes->entries().size() < prizes.choice.entries().size();
  }
  /// Whether a cell draws its prize as it is taken. Otherwise they all draw at the end, as saved runs expect.
  [[nodiscard]] bool lands_prizes() const { return largest_cash || has_effects() || differs_by_reel(); }

  /// The hold as it starts. The cells of a feature's larger window move to free cells of this one, with their cash.
  [[nodiscard]] HeldWindow start(const Award& award, Cells window) const;
  /// Gives a cell its prize, whose effect acts at once.
  void land(HeldWindow& hold, std::size_t cell, const Prize& prize) const;

  template <class Round>
  void play(Round& round, const Award& award) const {
    const bool lands = lands_prizes();
    HeldWindow hold = start(award, round.paid_window());
    if (lands && hold.valued != hold.held) {
      draw_prizes(hold, starting_prizes.value(), round.next_draws(), round.observer());
    }
    round.observer().on_hold(hold);
    for (std::uint64_t played = 1; hold.respins_left > 0 && hold.held != hold.window; ++played) {
      round.begin_step(played, 0);
      auto& draws = round.next_draws();
      Cells taken;
      for (const std::size_t cell : hold.window - hold.held) {
        const Chance& chance = chances[reel_of(cell)];
        taken |= draws.below(chance.out_of) < chance.times ? Cells::only(cell) : Cells();
      }
      hold.taken = taken;
      hold.held |= taken;
      hold.respins_left = taken.any() ? award.count : hold.respins_left - 1;
      if (lands) {
        draw_prizes(hold, prizes.choice, draws, round.observer());
      }
      round.observer().on_hold(hold);
    }

    // The prizes are all drawn before any starts a feature, which would take draws of its own.
    if (!lands) {
      auto& draws = round.next_draws();
      for (const std::size_t cell : hold.held) {
        hold.prizes[cell] = &prizes.draw(draws);
      }
    }
    if (hold.held == hold.window) {
      round.observer().on_full_window(full_pay);
      round.pay(full_pay);
    }
    for (const std::size_t cell : hold.held) {
      lands ? round.give(hold.won_in(cell)) : round.give(*hold.prizes[cell]);
    }
  }

 private:
  template <class AnyDraws, class Observer>
  void draw_prizes(HeldWindow& hold, const Drawn& choice, AnyDraws& draws, Observer& observer) const {
    for (const std::size_t cell : hold.held - hold.valued) {
      land(hold, cell, prizes.list[choice.draw(draws)]);
      observer.on_landed_prize(hold, cell);
    }
  }
};

}  // namespace longrun::slot
