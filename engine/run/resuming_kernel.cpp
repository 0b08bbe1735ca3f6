#include "engine/run/resuming_kernel.hpp"

#include <utility>
#include <vector>

namespace longrun {

void ResumingKernel::play(Block block, std::uint64_t rounds, Tally& tally, BlockWatch& watch) {
  // The draws are taken out, so that nothing is resumed after an exception.
  std::unique_ptr<Draws> draws = std::move(draws_);
  if (!draws || block.seed != block_.seed || block.index != block_.index || rounds <= played_) {
    draws = game_.start_block(block, watch);
    block_ = block;
    played_ = 0;
    so_far_ = {.counts = std::vector<std::uint64_t>(tally.counts.size()),
               .sums = std::vector<WideSum>(tally.sums.size())};
  }
  play_on(*draws, block, std::exchange(played_, rounds), rounds, so_far_, watch);
  tally.merge(so_far_);
  draws_ = std::move(draws);
}

}  // namespace longrun
