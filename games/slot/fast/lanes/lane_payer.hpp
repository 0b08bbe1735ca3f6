#pragma once

#include <memory>

#include "games/slot/fast/lanes/batch.hpp"
#include "longrun/engine/isa.hpp"

namespace longrun::slot::lanes {

/// A way of paying, for a batch of windows.
class LanePayer {
 public:
  virtual ~LanePayer() = default;

  /// How many planes of `may_win` it uses.
  [[nodiscard]] virtual std::size_t sieve_planes() const { return 1; }
  /// Whether `pay` reads them.
  [[nodiscard]] virtual bool pays_from_sieve() const { return false; }
  /// Sets `may_win`, cheaply. It may let through a window that does not win.
  virtual void sift(Batch& batch) = 0;
  /// Adds the windows' wins to `credits`. If the mode tumbles, it marks their cells in `won`.
  virtual void pay(Batch& batch) = 0;
};

/// Pays lines whose wins are runs of one symbol, with wilds that only stand in.
class RunPayer {
 public:
  virtual ~RunPayer() = default;

  /// Pays as `LanePayer` does, but must come first. `unpaid` becomes 255 where it leaves a whole window to other
  /// means, and 0 elsewhere. Returns whether it leaves any.
  virtual bool pay(Batch& batch, Plane& unpaid) = 0;
};

/// The cluster payer keeps a reel in one byte.
inline constexpr std::size_t max_cluster_rows = 8;

/// The faces must outlive the payer.
std::unique_ptr<LanePayer> make_line_payer(const Faces& faces, Isa isa);
/// Null if it does not suit the mode or the instruction set.
std::unique_ptr<RunPayer> make_run_payer(const Faces& faces, Isa isa);
std::unique_ptr<LanePayer> make_ways_payer(const Faces& faces, Isa isa);
std::unique_ptr<LanePayer> make_anywhere_payer(const Faces& faces, Isa isa);
std::unique_ptr<LanePayer> make_cluster_payer(const Faces& faces, Isa isa);

}  // namespace longrun::slot::lanes
