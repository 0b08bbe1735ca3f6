#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/exact/sparse_chain.hpp"
#include "engine/support/lists.hpp"

namespace longrun {
namespace {

constexpr std::uint64_t max_links_followed = 1'500'000'000;
// Dropping states this unlikely keeps the work to the ones that matter. What is dropped goes into the error bound.
constexpr double negligible_mass = 1e-24;

constexpr std::size_t max_survival_steps = std::size_t{1} << 21U;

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
  explicit SteppedChain(std::uint64_t max_links) : max_links_(max_links) {}

  [[nodiscard]] double chance_left() const { return chance_left_; }
  [[nodiscard]] bool is_over() const { return occupied_.empty(); }

  bool step(const LinksOf& links_of) {
    if (figures_.survival.chances.size() < max_survival_steps) {
      figures_.survival.chances.push_back(chance_left_);
    }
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
      if (links.empty() || links_followed_ > max_links_) {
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
    chance_left_ = summed(occupied_, [&](std::uint32_t state) { return here_[state].chance; });
    return true;
  }

  ChainFigures figures() {
    const double error = dropped_ + (64 * steps_ * std::numeric_limits<double>::epsilon());
    figures_.error_bound = error;
    figures_.survival.error_bound = error;
    figures_.survival.is_complete = is_over() && figures_.survival.chances.size() < max_survival_steps;
    figures_.survival.is_sure_to_be_over = figures_.survival.is_complete && dropped_ == 0;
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

  std::uint64_t max_links_;
  double chance_left_ = 1;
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
  SteppedChain chain(max_links_followed);
  for (std::uint64_t step = 1; !chain.is_over(); ++step) {
    if (!chain.step(step == last_step ? last_links_of : links_of)) {
      return std::nullopt;
    }
  }
  return chain.figures();
}

Survival chain_survival(const LinksOf& links_of) {
  constexpr std::uint64_t max_links = 100'000'000;
  constexpr double least_chance_followed = 1e-6;
  SteppedChain chain(max_links);
  for (std::size_t step = 0; step < max_survival_steps && chain.chance_left() > least_chance_followed; ++step) {
    if (!chain.step(links_of)) {
      break;
    }
  }
  return chain.figures().survival;
}

}  // namespace longrun
