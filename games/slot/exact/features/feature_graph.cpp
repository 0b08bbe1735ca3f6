#include "games/slot/exact/features/feature_graph.hpp"

#include <algorithm>
#include <map>

#include "games/slot/exact/features/hold_chances.hpp"
#include "games/slot/exact/features/play_means.hpp"

namespace longrun::slot {
namespace {

constexpr std::size_t max_pick_shares = 100'000;
// A hold whose chance differs by reel has a play for each way in which it can start.
constexpr std::size_t max_plays_by_reel = 200;

bool are_independent(const Mode& mode, WindowDetail detail) {
  if (mode.sticky_wilds.in_use()) {
    return detail == WindowDetail::awards && !mode.triggers.in_use();
  }
  return detail != WindowDetail::all || (!mode.tumble.keeps && !mode.multiplier_symbol.keeps);
}

Integer binomial(std::uint64_t all, std::uint64_t chosen) {
  Integer result;
  mpz_bin_uiui(result.get_mpz_t(), all, chosen);
  return result;
}

// This is the hypergeometric distribution.
std::vector<std::vector<double>> pick_shares(std::uint64_t earlier, std::uint64_t copies, std::uint64_t most_picks) {
  std::vector<std::vector<double>> shares;
  for (std::uint64_t picks = 0; picks <= std::min(most_picks, earlier + copies); ++picks) {
    std::vector<double>& by_own = shares.emplace_back();
    for (std::uint64_t own = 0; own <= std::min(picks, copies); ++own) {
      by_own.push_back(
          to_double(ratio(binomial(copies, own) * binomial(earlier, picks - own), binomial(earlier + copies, picks))));
    }
  }
  return shares;
}

class GraphBuilder {
 public:
  using Step = FeatureGraph::Step;
  using Kind = std::optional<decltype(FeatureGraph::Play::kind)>;

  GraphBuilder(const Machine& machine, const Bet& bet, WindowDetail detail, SpinSolver& spins)
      : machine_(machine), holds_(machine, bet), detail_(detail), spins_(spins) {}

  std::optional<FeatureGraph> build(Chances<SpinWin> first) {
    std::erase_if(first.weights, [](const auto& entry) { return entry.first.awards.empty(); });
    graph_.start = add_step(first, SIZE_MAX);
    // Building a play may add others to the list.
    while (started_.size() < graph_.plays.size()) {
      const std::size_t place = started_.size();
      award_ = graph_.plays[place].award;
      started_.emplace_back();
      Kind kind = std::visit([&](const auto& rules) { return play_of(rules); }, machine_.features[award_.feature].kind);
      if (!kind) {
        return std::nullopt;
      }
      graph_.plays[place].kind = std::move(*kind);
    }
    if (shares_cash_) {
      return std::nullopt;
    }
    std::vector<Visit> visits(graph_.plays.size());
    for (std::size_t place = 0; place < visits.size(); ++place) {
      put_in_order(place, visits);
    }
    add_free_spins(first);
    return std::move(graph_);
  }

 private:
  enum class Visit : std::uint8_t { none, begun, ended };

  void add_free_spins(const Chances<SpinWin>& first) {
    const auto is_plain = [&](const FeatureGraph::Play& play) {
      const auto* spins = std::get_if<FeatureGraph::SpinsPlay>(&play.kind);
      return spins != nullptr && spins->max_spins == UINT64_MAX;
    };
    if (graph_.spins.size() == 1 && std::ranges::all_of(graph_.plays, is_plain)) {
      const auto yield_of = [&](const SpinWin& win) {
        return FreeSpins::Yield{.credits = win.credits, .spins = own_spins(win.awards, award_.feature)};
      };
      // Longer plays would make the fractions huge.
      if (std::ranges::all_of(first.weights, [&](const auto& win) { return yield_of(win.first).spins <= max_award; })) {
        graph_.free_spins = {.start = first.by(yield_of), .spin = last_spin_.by(yield_of)};
      }
    }
  }

  void put_in_order(std::size_t place, std::vector<Visit>& visits) {
    graph_.has_cycle = graph_.has_cycle || visits[place] == Visit::begun;
    if (visits[place] == Visit::none) {
      visits[place] = Visit::begun;
      std::ranges::for_each(started_[place], [&](std::size_t started) { put_in_order(started, visits); });
      visits[place] = Visit::ended;
      graph_.order.push_back(place);
    }
  }

  std::size_t place_of(const AwardSize& award) {
    const auto [found, is_new] = places_.try_emplace(award, places_.size());
    if (is_new) {
      graph_.plays.push_back({.award = award, .kind = FeatureGraph::WheelPlay()});
    }
    return found->second;
  }

  Step add_step(const Chances<SpinWin>& wins, std::size_t own_feature) {
    std::map<std::vector<AwardSize>, std::vector<SpinChance>> by_awards;
    for (const auto& [win, weight] : wins.weights) {
      by_awards[win.awards].push_back({.credits = win.credits, .probability = to_double(ratio(weight, wins.total))});
    }
    const auto takes_drawn_cash = [&](const AwardSize& award) {
      return award.cash_cells > 0 && !machine_.modes()[award.cash_table]->cash.choice.is_fixed();
    };
    Step step;
    for (auto& [awards, chances] : by_awards) {
      FeatureGraph::Branch branch{.wins = std::move(chances), .spins = own_spins(awards, own_feature)};
      shares_cash_ = shares_cash_ || std::ranges::count_if(awards, takes_drawn_cash) > 1;
      for (const AwardSize& award : awards) {
        if (award.feature != own_feature) {
          branch.starts.push_back(place_of(award));
        }
        // The cash that a hold starts with is a play of its own, with no cells.
        if (award.cash_cells > 0) {
          branch.starts.push_back(place_of({.feature = award.feature,
                                            .count = static_cast<std::uint32_t>(award.cash_cells),
                                            .cash_cells = award.cash_cells,
                                            .cash_table = award.cash_table}));
        }
      }
      step.push_back(graph_.branches.size());
      graph_.branches.push_back(std::move(branch));
    }
    return step;
  }

  // Notes that the play being built has this step.
  Step using_step(Step step) {
    for (const std::size_t branch : step) {
      std::ranges::copy(graph_.branches[branch].starts, std::back_inserter(started_.back()));
    }
    return step;
  }

  // All plays of a feature share its steps of prizes, which are told apart by `number`.
  Step prize_step(std::size_t number, std::span<const Prize> prizes, const std::vector<Drawn::Entry>& entries) {
    const auto [known, is_new] = prize_steps_.try_emplace({award_.feature, number});
    if (is_new) {
      Chances<SpinWin> wins{.total = 0};
      for (const auto& [place, weight] : entries) {
        SpinWin win{.credits = prizes[place].pay};
        if (const std::optional<Award>& award = prizes[place].award) {
          win.awards.push_back(sized_for(machine_, AwardSize::of(*award)));
        }
        wins.weights[win] += weight;
        wins.total += weight;
      }
      known->second = add_step(wins, SIZE_MAX);
    }
    return using_step(known->second);
  }

  Kind play_of(const Spins& rules) {
    if (!rules.levels.empty()) {
      return std::nullopt;
    }
    FeatureGraph::SpinsPlay play{.max_spins = rules.max_spins};
    for (const auto& [mode, chance] : by_expanding_symbol(rules.mode)) {
      const auto [known, is_new] = graph_.spins.try_emplace({award_.feature, play.choices.size()});
      if (is_new) {
        std::optional<Chances<SpinWin>> wins =
            are_independent(mode, detail_) ? spins_.wins(mode, detail_) : std::nullopt;
        if (!wins) {
          return std::nullopt;
        }
        last_spin_ = std::move(*wins);
        known->second = add_step(last_spin_, award_.feature);
      }
      play.choices.emplace_back(using_step(known->second), to_double(chance));
    }
    return play;
  }

  Kind play_of(const Wheel& wheel) {
    return FeatureGraph::WheelPlay{prize_step(0, wheel.prizes.list, wheel.prizes.choice.entries())};
  }

  // A script's whole play is one draw from its wins, like one turn of a wheel.
  Kind play_of(const Scripted& feature) {
    const std::optional<Chances<SpinWin>>& wins = spins_.script(feature.mode, award_.count).wins;
    if (!wins) {
      return std::nullopt;
    }
    graph_.plays[places_.at(award_)].award.count = 1;
    return FeatureGraph::WheelPlay{using_step(add_step(*wins, SIZE_MAX))};
  }

  // Whether the hold's prizes are independent of each other and of the spin that starts it, and all its cells can fill
  // if any can.
  bool is_plain_hold(const Hold& hold) {
    const auto collects = [&](const Mode* mode) {
      return mode->cash.collectors.any() && std::ranges::count(mode->started_features(), award_.feature) > 0;
    };
    if (hold.differs_by_reel() &&
        (graph_.plays.size() > max_plays_by_reel || std::ranges::count(hold.chances, 0U, &Hold::Chance::times) > 0)) {
      return false;
    }
    return holds_.obstacle(award_.feature).empty() && !hold.has_effects() &&
           !(hold.largest_cash && std::ranges::any_of(machine_.modes(), collects));
  }

  Kind play_of(const Hold& hold) {
    if (!is_plain_hold(hold)) {
      return std::nullopt;
    }
    if (award_.cash_cells > award_.cells) {
      const Chances<Credits> values = cash_values(machine_.modes()[award_.cash_table]->cash);
      return FeatureGraph::WheelPlay{
          add_step(values.by([](Credits value) { return SpinWin{.credits = value}; }), SIZE_MAX)};
    }
    const Prize full{.pay = hold.full_pay};
    FeatureGraph::HoldPlay play{
        .prize = prize_step(0, hold.prizes.list, hold.prizes.choice.entries()),
        .full_pay = prize_step(1, {&full, 1}, {{}}),
        .held = std::vector<double>(std::min(award_.cells, holds_.window_cells()) - award_.cash_cells),
        .takes_cells = hold.chances.front().times > 0};
    std::ranges::transform(holds_.chances(award_).taken, std::back_inserter(play.held), &Exact::value);
    return play;
  }

  Kind play_of(const Pick& pick) {
    const std::uint64_t picks = std::min(award_.count, pick.total_copies);
    FeatureGraph::PickPlay play;
    std::vector<Drawn::Entry> enders;
    std::uint64_t plain_copies = 0;
    std::uint64_t shares = 0;
    for (std::uint32_t place = 0; place < pick.prizes.size(); ++place) {
      if (pick.ends[place]) {
        enders.push_back({.value = place, .weight = pick.copies[place]});
        continue;
      }
      if (shares += picks * std::min<std::uint64_t>(picks, pick.copies[place]); shares > max_pick_shares) {
        return std::nullopt;
      }
      play.plain.push_back({.prize = prize_step(place, pick.prizes, {{.value = place}}),
                            .shares = pick_shares(plain_copies, pick.copies[place], picks)});
      plain_copies += pick.copies[place];
    }
    play.last_prize = prize_step(max_prizes, pick.prizes, enders);
    double all_plain = 1;
    for (std::uint64_t made = 0; made <= std::min(picks, plain_copies); ++made) {
      const auto left = static_cast<double>(pick.total_copies - made);
      play.not_ended.push_back(made == picks ? all_plain : 0);
      play.ended.push_back(made == picks ? 0
                                         : all_plain * static_cast<double>(pick.total_copies - plain_copies) / left);
      all_plain *= made == picks ? 0 : static_cast<double>(plain_copies - made) / left;
    }
    return play;
  }

  const Machine& machine_;
  HoldSolver holds_;
  WindowDetail detail_;
  SpinSolver& spins_;
  FeatureGraph graph_;
  AwardSize award_;
  Chances<SpinWin> last_spin_;
  std::map<AwardSize, std::size_t> places_;
  std::map<std::pair<std::size_t, std::size_t>, Step> prize_steps_;
  std::vector<std::vector<std::size_t>> started_;
  // Holds that one spin starts may keep the same cash, and then their wins are not independent.
  bool shares_cash_ = false;
};

}  // namespace

std::optional<FeatureGraph> make_feature_graph(const Machine& machine, const Bet& bet, const Chances<SpinWin>& first,
                                               WindowDetail detail, SpinSolver& spins) {
  return GraphBuilder(machine, bet, detail, spins).build(first);
}

}  // namespace longrun::slot
