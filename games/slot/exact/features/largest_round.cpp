#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "games/slot/exact/features/feature_graph.hpp"

namespace longrun::slot {
namespace {

constexpr std::uint64_t max_largest_round_steps = 5'000'000;

class LargestWins {
 public:
  explicit LargestWins(const FeatureGraph& graph) : graph_(graph), of_play_(graph.plays.size()) {
    for (const FeatureGraph::Branch& branch : graph.branches) {
      own_.push_back(static_cast<double>(std::ranges::max(branch.wins, {}, &SpinChance::credits).credits));
    }
  }

  // A best round that has a limit need not pass through any play twice. So a win that still grows after as many passes
  // as there are plays has none.
  std::optional<double> of_round() {
    for (std::size_t pass = 0; pass <= graph_.plays.size(); ++pass) {
      const std::vector<double> before = of_play_;
      for (const std::size_t place : graph_.order) {
        const FeatureGraph::Play& play = graph_.plays[place];
        of_play_[place] = std::visit([&](const auto& kind) { return of(kind, play.award); }, play.kind);
      }
      if (budget_.is_spent()) {
        return std::nullopt;
      }
      if (!graph_.has_cycle || of_play_ == before) {
        return of_step(graph_.start);
      }
    }
    return INFINITY;
  }

 private:
  static double times(std::uint64_t count, double win) { return count > 0 ? static_cast<double>(count) * win : 0; }

  double of_branch(std::size_t branch) {
    double win = own_[branch];
    for (const std::size_t play : graph_.branches[branch].starts) {
      win += of_play_[play];
    }
    budget_.spend(1);
    return win;
  }

  double of_step(const FeatureGraph::Step& step) {
    double largest = 0;
    std::ranges::for_each(step, [&](std::size_t branch) { largest = std::max(largest, of_branch(branch)); });
    return largest;
  }

  // The best spin need not be one that adds spins, so each count of spins awarded keeps its own best total.
  double of_spins(const FeatureGraph::Step& step, std::uint64_t first_award, std::uint64_t max_spins) {
    const bool retriggers = std::ranges::any_of(step, [&](std::size_t one) { return graph_.branches[one].spins > 0; });
    if (!retriggers || max_spins == UINT64_MAX) {
      return retriggers && of_step(step) > 0 ? INFINITY : times(std::min(first_award, max_spins), of_step(step));
    }
    std::map<std::uint64_t, double> by_awarded{{std::min(first_award, max_spins), 0}};
    double largest = 0;
    for (std::uint64_t played = 0; !by_awarded.empty() && !budget_.is_spent(); ++played) {
      std::map<std::uint64_t, double> next;
      for (const auto& [awarded, total] : by_awarded) {
        largest = std::max(largest, total);
        for (const std::size_t branch : awarded > played ? std::span(step) : std::span<const std::size_t>()) {
          double& best = next[std::min(awarded + graph_.branches[branch].spins, max_spins)];
          best = std::max(best, total + of_branch(branch));
        }
      }
      by_awarded = std::move(next);
    }
    return largest;
  }

  double of(const FeatureGraph::SpinsPlay& play, const AwardSize& award) {
    double largest = 0;
    for (const auto& [step, chance] : play.choices) {
      largest = std::max(largest, of_spins(step, award.count, play.max_spins));
    }
    return largest;
  }

  double of(const FeatureGraph::WheelPlay& play, const AwardSize& award) {
    return times(award.count, of_step(play.prize));
  }

  double of(const FeatureGraph::HoldPlay& play, const AwardSize& /*award*/) {
    const std::size_t full = play.held.size() - 1;
    const auto first = static_cast<std::size_t>(std::ranges::max_element(play.held) - play.held.begin());
    const std::size_t cells = play.takes_cells ? full : first;
    return times(cells, of_step(play.prize)) + (cells == full ? of_step(play.full_pay) : 0);
  }

  double of(const FeatureGraph::PickPlay& play, const AwardSize& award) {
    std::multimap<double, std::uint64_t, std::greater<>> copies;
    for (const FeatureGraph::PickPlay::Plain& plain : play.plain) {
      copies.emplace(of_step(plain.prize), plain.shares.back().size() - 1);
    }
    const auto best_of = [&](std::uint64_t picks) {
      double total = 0;
      for (const auto& [win, count] : copies) {
        total += times(std::min(picks, count), win);
        picks -= std::min(picks, count);
      }
      return total;
    };
    return std::max(best_of(award.count), best_of(award.count - 1) + of_step(play.last_prize));
  }

  const FeatureGraph& graph_;
  std::vector<double> own_;
  std::vector<double> of_play_;
  WorkBudget budget_{max_largest_round_steps};
};

}  // namespace

std::optional<double> largest_feature_round(const FeatureGraph& graph) { return LargestWins(graph).of_round(); }

}  // namespace longrun::slot
