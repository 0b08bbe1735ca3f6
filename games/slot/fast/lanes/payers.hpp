#pragma once

#include <memory>

#include "games/slot/fast/lanes/passes.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot::lanes {

/// A way of paying, for a batch of windows. It meets only the wilds that the layout's cues let through.
class Payer {
 public:
  virtual ~Payer() = default;

  /// How many planes of `may_win` it uses.
  [[nodiscard]] virtual std::size_t sieve_planes() const { return 1; }
  /// Whether `pay` reads them.
  [[nodiscard]] virtual bool pays_from_sieve() const { return false; }
  /// Sets `may_win`, cheaply. It may let through a window that does not win.
  virtual void sift(Batch& batch) = 0;
  /// Sets `credits`, and marks the cells of the wins in `won` if the mode tumbles. It may hand a spin over instead.
  virtual void pay(Batch& batch) = 0;
};

/// The layout must outlive the payer.
std::unique_ptr<Payer> make_payer(const Layout& layout, Isa isa);

/// These two need no vectors of their own. `runs` pays all but the cued lines, or is null if the layout pays no runs.
std::unique_ptr<Payer> make_line_payer(const Layout& layout, const Passes& passes, std::unique_ptr<Payer> runs);
std::unique_ptr<Payer> make_scalar_ways_payer(const Layout& layout);

}  // namespace longrun::slot::lanes
