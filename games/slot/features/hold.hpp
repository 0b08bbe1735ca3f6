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

/// Cells are held while the others respin, and each held cell wins a prize.
struct Hold {
  static constexpr std::string_view kind_name = "hold";
  static constexpr std::string_view award_noun = "respin";

  WeightedPrizes prizes;
  /// A respin takes a free cell `chances` times in `out_of`, which are in lowest terms.
  std::uint32_t chances = 0;
  std::uint32_t out_of = 1;
  std::optional<std::size_t> start_cells;
  Credits full_pay = 0;

  void read(const ModeKeys& keys);
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  [[nodiscard]] std::span<const Prize> prize_list() const { return prizes.list; }

  /// The cells that are held at the start. Those of a feature's larger window move to free cells of this one.
  [[nodiscard]] Cells first_cells(const Award& award, Cells window) const;

  template <class Round>
  void play(Round& round, const Award& award) const {
    const Cells window = round.paid_window();
    Cells held = first_cells(award, window);
    round.observer().on_hold(window, held, held, award.count);
    std::uint64_t played = 0;
    for (std::uint32_t left = award.count; left > 0 && held != window;) {
      round.begin_step(++played, 0);
      auto& draws = round.next_draws();
      Cells taken;
      for (const std::size_t cell : window - held) {
        taken |= draws.below(out_of) < chances ? Cells::only(cell) : Cells();
      }
      held |= taken;
      left = taken.any() ? award.count : left - 1;
      round.observer().on_hold(window, held, taken, left);
    }

    // The prizes are all drawn before any starts a feature, which would take draws of its own.
    std::array<const Prize*, max_cells> won;
    auto& draws = round.next_draws();
    const std::span drawn = std::span(won).first(held.count());
    std::ranges::generate(drawn, [&] { return &prizes.draw(draws); });
    if (held == window) {
      round.observer().on_full_window(full_pay);
      round.pay(full_pay);
    }
    for (const Prize* prize : drawn) {
      round.give(*prize);
    }
  }
};

}  // namespace longrun::slot
