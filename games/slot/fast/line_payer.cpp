#include "games/slot/fast/line_payer.hpp"

#include <algorithm>

#include "games/slot/fast/column_table.hpp"
#include "games/slot/fast/line_sieve.hpp"
#include "games/slot/fast/line_steps.hpp"
#include "games/slot/machine/classic.hpp"

namespace longrun::slot {
namespace {

class LinePayer final : public Payer {
 public:
  LinePayer(const ClassicMode& mode, const LineAutomaton* automaton) : mode_(mode), sieve_(mode) {
    if (automaton != nullptr) {
      steps_ = line_steps(*automaton);
      for (const Combination& combination : automaton->combinations) {
        pays_.push_back(combination.pay * mode.multiplier());
      }
    }
    for (const Strip& strip : mode.strips()) {
      columns_.emplace_back(strip, mode.rows());
    }
  }

  void pay(Isa isa, const BatchStops& stops, PerSpin<std::uint64_t>& credits) const override {
    WindowBatch window;
    for (std::size_t reel = 0; reel < columns_.size(); ++reel) {
      columns_[reel].look_up(isa, stops[reel], std::span(window).subspan(reel * mode_.rows(), mode_.rows()));
    }
    sieve_.mark(isa, window);
    with_reel_count(mode_.reel_count(), [&](auto reel_count) { pay_lines<reel_count()>(isa, window, credits); });
  }

 private:
  template <std::size_t reel_count>
  void pay_lines(Isa isa, const WindowBatch& window, PerSpin<std::uint64_t>& credits) const {
    LineSieve::SpinList list;
    for (const Line& line : mode_.lines()) {
      std::array<const CellBatch*, reel_count> cells{};
      for (std::size_t reel = 0; reel < reel_count; ++reel) {
        cells[reel] = &window[(reel * mode_.rows()) + line[reel]];
      }
      const std::span<const std::uint32_t> spins = sieve_.sift(isa, cells, list);
      if (steps_.empty()) {
        pay_by_rules(cells, spins, credits);
        continue;
      }
      for (const std::size_t spin : spins) {
        std::size_t state = 0;
        for (const CellBatch* const cell : cells) {
          state = steps_[state + cell->faces[spin]];
        }
        credits[spin] += pays_[state];
      }
    }
  }

  void pay_by_rules(LineCells cells, std::span<const std::uint32_t> spins, PerSpin<std::uint64_t>& credits) const {
    for (const std::size_t spin : spins) {
      std::array<Symbol, max_reels> faces{};
      std::ranges::transform(cells, faces.begin(), [&](const CellBatch* cell) { return cell->faces[spin]; });
      credits[spin] += mode_.line_win(std::span(faces).first(cells.size())).pay * mode_.multiplier();
    }
  }

  ClassicMode mode_;
  LineSieve sieve_;
  std::vector<ColumnTable> columns_;
  std::vector<std::uint32_t> steps_;
  std::vector<std::uint64_t> pays_;
};

}  // namespace

std::unique_ptr<Payer> make_line_payer(const ClassicMode& mode, const LineAutomaton* automaton) {
  return std::make_unique<LinePayer>(mode, automaton);
}

}  // namespace longrun::slot
