#pragma once

#include <cstdint>
#include <memory>

#include "longrun/engine/isa.hpp"
#include "longrun/engine/stream.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun {

inline constexpr std::uint64_t default_block_rounds = std::uint64_t{1} << 18U;

/// Plays blocks on one thread, and owns that thread's scratch memory.
class Kernel {
 public:
  virtual ~Kernel() = default;

  /// Adds the first `rounds` rounds of `block` to `tally`. The caller counts them in `tally.rounds`.
  virtual void play(Block block, std::uint64_t rounds, Tally& tally) = 0;
};

/// Work that the runner can spread over threads. Its methods are called from many threads at once.
class Job {
 public:
  virtual ~Job() = default;

  [[nodiscard]] virtual Tally empty_tally() const = 0;

  /// The kernel may refer to this job, which must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Kernel> make_kernel(Isa isa) const = 0;

  /// A power of two.
  [[nodiscard]] virtual std::uint64_t block_rounds() const { return default_block_rounds; }

  /// Whether a run should keep its totals at doubling round counts, which takes up to 60 tallies.
  [[nodiscard]] virtual bool keeps_doublings() const { return true; }
};

}  // namespace longrun
