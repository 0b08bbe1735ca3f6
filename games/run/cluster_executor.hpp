#pragma once

#include <memory>

#include "engine/run/block_executor.hpp"
#include "longrun/games/runs.hpp"

namespace longrun {

/// Rank 0's side of one run. The cluster must outlive it.
std::unique_ptr<BlockExecutor> make_cluster_executor(Cluster& cluster);

}  // namespace longrun
