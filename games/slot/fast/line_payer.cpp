#include "games/slot/fast/line_payer.hpp"

#include <algorithm>

#include "games/slot/fast/column_table.hpp"
#include "games/slot/fast/line_sieve.hpp"
#include "games/slot/fast/line_steps.hpp"
#include "games/slot/rules/lines.hpp"

namespace longrun::slot {
namespace {

class LinePayer final : public Payer {
 public:
  LinePayer(const Machine& machine, const Mode& mode, const LineAutomaton* automaton)
      : machine_(machine), mode_(mode), sieve_(machine, mode) {
    if (automaton != nullptr) {
      steps_ = line_steps(*automaton);
      for (const Combination& combination : automaton->combinations) {
        pays_.push_back(combination.pay * mode.multiplier);
      }
    }
    for (const Strip& strip : mode.reels) {
      columns_.emplace_back(strip, machine.rows);
    }
  }

  void pay(Isa isa, const BatchStops& stops, PerSpin<std::uint64_t>& credits) const override {
    Window window;
    for (std::size_t reel = 0; reel < columns_.size(); ++reel) {
      columns_[reel].look_up(isa, stops[reel], std::span(window).subspan(reel * machine_.rows, machine_.rows));
    }
    sieve_.mark(isa, window);
    with_reel_count(machine_.reel_count(), [&](auto reel_count) { pay_lines<reel_count()>(isa, window, credits); });
  }

 private:
  template <std::size_t reel_count>
  void pay_lines(Isa isa, const Window& window, PerSpin<std::uint64_t>& credits) const {
    LineSieve::SpinList list;
    for (const Line& line : machine_.lines) {
      std::array<const Cell*, reel_count> cells{};
      for (std::size_t reel = 0; reel < reel_count; ++reel) {
        cells[reel] = &window[(reel * machine_.rows) + line[reel]];
      }
      const std::span<const std::uint32_t> spins = sieve_.sift(isa, cells, list);
      if (steps_.empty()) {
        pay_by_rules(cells, spins, credits);
        continue;
      }
      for (const std::size_t spin : spins) {
        std::size_t state = 0;
        for (const Cell* const cell : cells) {
          state = steps_[state + cell->faces[spin]];
        }
        credits[spin] += pays_[state];
      }
    }
  }

  void pay_by_rules(LineCells cells, std::span<const std::uint32_t> spins, PerSpin<std::uint64_t>& credits) const {
    for (const std::size_t spin : spins) {
      std::array<Symbol, max_reels> faces{};
      std::ranges::transform(cells, faces.begin(), [&](const Cell* cell) { return cell->faces[spin]; });
      credits[spin] += line_win(machine_, mode_, std::span(faces).first(cells.size())).pay * mode_.multiplier;
    }
  }

  const Machine& machine_;
  const Mode& mode_;
  LineSieve sieve_;
  std::vector<ColumnTable> columns_;
  std::vector<std::uint32_t> steps_;
  std::vector<std::uint64_t> pays_;
};

}  // namespace

std::unique_ptr<Payer> make_line_payer(const Machine& machine, const Mode& mode, const LineAutomaton* automaton) {
  return std::make_unique<LinePayer>(machine, mode, automaton);
}

}  // namespace longrun::slot
