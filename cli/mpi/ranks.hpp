#pragma once

#include "engine/run/block_executor.hpp"

namespace longrun::cli {

/// Rank 0's side. It deals each rank about half a second of consecutive blocks, sized by that rank's last speed, so
/// that what has been played is always the start of the run and any number of ranks can resume it.
class RankExecutor final : public BlockExecutor {
 public:
  /// `threads` is this rank's share of its machine's cores.
  RankExecutor(unsigned ranks, unsigned threads) : threads_(threads), blocks_a_deal_(ranks, 1) {}
  RankExecutor(const RankExecutor&) = delete;
  RankExecutor& operator=(const RankExecutor&) = delete;
  /// Dismisses the other ranks.
  ~RankExecutor() override;

  void send_spec(const std::string& spec) override;
  Played play(const Job& job, const RunPlan& plan, const BlockRange& range, const RunControl& control,
              RunClock::time_point deadline) override;
  [[nodiscard]] unsigned ranks() const override { return static_cast<unsigned>(blocks_a_deal_.size()); }

 private:
  [[nodiscard]] std::vector<BlockRange> deal(const BlockRange& left) const;
  Played play_deal(const Job& job, const RunPlan& plan, const BlockRange& left, const RunControl& control);

  unsigned threads_;
  std::vector<double> blocks_a_deal_;
};

/// Every other rank's side: it plays what it is dealt until it is dismissed. It reads no files.
void serve_rank_zero(unsigned threads);

}  // namespace longrun::cli
