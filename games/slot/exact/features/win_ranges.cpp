#include "games/slot/exact/features/win_ranges.hpp"

#include <algorithm>
#include <cmath>

namespace longrun::slot {
namespace {

using WinRanges = std::vector<WinRange>;

// Adding wins only narrows a gap in proportion, so one that is closed here could never have mattered later.
WinRanges either_win(WinRanges all, const WinRanges& more = {}) {
  all.insert(all.end(), more.begin(), more.end());
  std::ranges::sort(all, {}, &WinRange::least);
  WinRanges joined;
  for (const WinRange& range : all) {
    if (!joined.empty() && range.least <= 2 * joined.back().most) {
      joined.back().most = std::max(joined.back().most, range.most);
    } else {
      joined.push_back(range);
    }
  }
  return joined;
}

WinRanges both_wins(const WinRanges& first, const WinRanges& second) {
  WinRanges sums;
  for (const WinRange& a : first) {
    for (const WinRange& b : second) {
      sums.push_back({.least = a.least + b.least, .most = a.most + b.most});
    }
  }
  return either_win(std::move(sums));
}

WinRanges repeated_win(WinRanges win, std::uint64_t times) {
  WinRanges total(1);
  for (; times > 0; times /= 2) {
    total = times % 2 == 1 ? both_wins(total, win) : total;
    win = both_wins(win, win);
  }
  return total;
}

WinRanges repeated_win(const WinRanges& win, std::uint64_t least_times, std::uint64_t most_times) {
  return both_wins(repeated_win(win, least_times),
                   repeated_win(either_win(win, WinRanges(1)), most_times - least_times));
}

class PossibleWins {
 public:
  // A play that is met in a cycle, before its own turn, may win anything.
  explicit PossibleWins(const FeatureGraph& graph)
      : graph_(graph), of_play_(graph.plays.size(), WinRanges{{.most = HUGE_VAL}}) {
    for (const FeatureGraph::Branch& branch : graph.branches) {
      WinRanges wins;
      for (const SpinChance& win : branch.wins) {
        wins.push_back({.least = static_cast<double>(win.credits), .most = static_cast<double>(win.credits)});
      }
      own_.push_back(either_win(std::move(wins)));
    }
    for (const std::size_t place : graph.order) {
      const FeatureGraph::Play& play = graph.plays[place];
      of_play_[place] = std::visit([&](const auto& kind) { return of(kind, play.award); }, play.kind);
    }
  }

  [[nodiscard]] WinRanges of_step(const FeatureGraph::Step& step) const {
    WinRanges all;
    for (const std::size_t branch : step) {
      WinRanges wins = own_[branch];
      for (const std::size_t play : graph_.branches[branch].starts) {
        wins = both_wins(wins, of_play_[play]);
      }
      all.insert(all.end(), wins.begin(), wins.end());
    }
    return either_win(std::move(all));
  }

 private:
  [[nodiscard]] WinRanges of(const FeatureGraph::SpinsPlay& play, const AwardSize& award) const {
    const std::uint64_t spins = std::min<std::uint64_t>(award.count, play.max_spins);
    WinRanges all;
    for (const auto& [step, chance] : play.choices) {
      const bool retriggers =
          std::ranges::any_of(step, [&](std::size_t one) { return graph_.branches[one].spins > 0; });
      all = either_win(all, repeated_win(of_step(step), spins, retriggers ? play.max_spins : spins));
    }
    return all;
  }

  [[nodiscard]] WinRanges of(const FeatureGraph::WheelPlay& play, const AwardSize& award) const {
    return repeated_win(of_step(play.prize), award.count);
  }

  [[nodiscard]] WinRanges of(const FeatureGraph::HoldPlay& play, const AwardSize& award) const {
    const std::size_t full = play.held.size() - 1;
    const std::size_t first = std::min(award.cells - award.cash_cells, full);
    const WinRanges prize = of_step(play.prize);
    return either_win(both_wins(repeated_win(prize, full), of_step(play.full_pay)),
                      first < full ? repeated_win(prize, first, full - 1) : WinRanges());
  }

  [[nodiscard]] WinRanges of(const FeatureGraph::PickPlay& play, const AwardSize& award) const {
    WinRanges plain;
    for (const FeatureGraph::PickPlay::Plain& prize : play.plain) {
      plain = either_win(plain, of_step(prize.prize));
    }
    const std::uint64_t picks = play.ended.size() - 1;
    return either_win(
        repeated_win(plain, picks),
        both_wins(repeated_win(plain, 0, std::min<std::uint64_t>(picks, award.count - 1)), of_step(play.last_prize)));
  }

  const FeatureGraph& graph_;
  std::vector<WinRanges> own_;
  std::vector<WinRanges> of_play_;
};

}  // namespace

std::vector<WinRange> feature_win_ranges(const FeatureGraph& graph) { return PossibleWins(graph).of_step(graph.start); }

}  // namespace longrun::slot
