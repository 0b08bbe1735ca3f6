#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/exact/sparse_chain.hpp"

namespace longrun {
namespace {

constexpr std::uint64_t max_links_followed = 1'500'000'000;
// Dropping states this unlikely keeps the work to the ones that matter. What is dropped goes into the error bound.
constexpr double negligible_mass = 1e-24;

// The chance of being in a state, and that chance times the reward so far and its square.
struct Mass {
  double chance = 0;
  double reward = 0;
  double reward_square = 0;

  void add(const Mass& from, const ChainLink& link) {
    chance += link.probability * from.chance;
    reward += link.probability * (from.reward + (link.reward * from.chance));
    reward_square +=
        link.probability * (from.reward_square + (link.reward * ((2 * from.reward) + (link.reward * from.chance))));
  }
};

class SteppedChain {
 public:
  [[nodiscard]] bool is_over() const { return occupied_.empty(); }

  bool step(const LinksOf& links_of) {
    ++steps_;
    Mass ended;
    std::vector<std::uint32_t> reached;
    for (const std::uint32_t state : occupied_) {
      const Mass mass = std::exchange(here_[state], {});
      if (mass.chance < negligible_mass) {
        dropped_ += mass.chance;
        continue;
      }
      const std::span<const ChainLink> links = links_of(state);
      links_followed_ += links.size();
      if (links.empty() || links_followed_ > max_links_followed) {
        return false;
      }
      for (const ChainLink& link : links) {
        (link.ends ? finish(link, mass, ended) : arrive(link, reached)).add(mass, link);
      }
    }
    steps_total_ += ended.chance * steps_;
    figures_.steps.mean_square += ended.chance * steps_ * steps_;
    reward_total_ += ended.reward;
    figures_.reward.mean_square += ended.reward_square;
    occupied_ = std::move(reached);
    std::swap(here_, next_);
    return true;
  }

  ChainFigures figures() {
    const double error = dropped_ + (64 * steps_ * std::numeric_limits<double>::epsilon());
    figures_.error_bound = error;
    figures_.steps.mean = Exact::numeric(steps_total_, error * steps_);
    figures_.reward.mean =
        Exact::numeric(reward_total_, (error * reward_total_) + (dropped_ * steps_ * largest_reward_));
    return figures_;
  }

 private:
  Mass& finish(const ChainLink& link, const Mass& from, Mass& ended) {
    figures_.end_probabilities.resize(std::max<std::size_t>(figures_.end_probabilities.size(), link.target + 1));
    figures_.end_probabilities[link.target] += link.probability * from.chance;
    return ended;
  }

  Mass& arrive(const ChainLink& link, std::vector<std::uint32_t>& reached) {
    if (link.target >= next_.size()) {
      next_.resize(link.target + 1);
    }
    if (next_[link.target].chance == 0) {
      reached.push_back(link.target);
    }
    largest_reward_ = std::max(largest_reward_, link.reward);
    return next_[link.target];
  }

  std::vector<Mass> here_{{.chance = 1}};
  std::vector<Mass> next_;
  std::vector<std::uint32_t> occupied_{0};
  ChainFigures figures_;
  double steps_ = 0;
  double steps_total_ = 0;
  double reward_total_ = 0;
  double largest_reward_ = 0;
  double dropped_ = 0;
  std::uint64_t links_followed_ = 0;
};

}  // namespace

std::optional<ChainFigures> step_chain(const LinksOf& links_of, const LinksOf& last_links_of, std::uint64_t last_step) {
  SteppedChain chain;
  for (std::uint64_t step = 1; !chain.is_over(); ++step) {
    if (!chain.step(step == last_step ? last_links_of : links_of)) {
      return std::nullopt;
    }
  }
  return chain.figures();
}

}  // namespace longrun
