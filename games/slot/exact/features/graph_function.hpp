#pragma once

// The generating function of a graph's whole win x is the sum of p f(x), for any f with f(a + b) = f(a) f(b). With
// f(x) = z^x it is a Fourier transform, with a series in exp(t x) it gives moments, and with 0^x the chance of nothing.

#include <algorithm>
#include <cmath>
#include <complex>
#include <optional>
#include <span>
#include <vector>

#include "games/slot/exact/common/exact_means.hpp"
#include "games/slot/exact/features/feature_graph.hpp"
#include "games/slot/exact/features/spin_count.hpp"

namespace longrun::slot {

/// The sums of p, p x and p x^2, which multiply as those of independent wins do.
struct MomentSeries {
  double chance = 0;
  double first = 0;
  double second = 0;

  MomentSeries operator+(const MomentSeries& b) const {
    return {chance + b.chance, first + b.first, second + b.second};
  }
  MomentSeries operator*(double factor) const { return {chance * factor, first * factor, second * factor}; }
  MomentSeries operator*(const MomentSeries& b) const {
    return {chance * b.chance, (chance * b.first) + (first * b.chance),
            (chance * b.second) + (2 * first * b.first) + (second * b.chance)};
  }
  void operator+=(const MomentSeries& b) { *this = *this + b; }
};

/// An equation counts as solved when its sides are this close. A cycle of plays gathers the rounding of many equations.
inline constexpr double spin_tolerance = 4e-15;
inline constexpr double cycle_tolerance = 1e-13;

inline bool are_close(double a, double b, double tolerance) { return std::abs(a - b) <= tolerance * std::abs(b); }
inline bool are_close(std::complex<double> a, std::complex<double> b, double tolerance) {
  return std::norm(a - b) <= tolerance * tolerance;
}
inline bool are_close(const MomentSeries& a, const MomentSeries& b, double tolerance) {
  return are_close(a.chance, b.chance, tolerance) && are_close(a.first, b.first, tolerance) &&
         are_close(a.second, b.second, tolerance);
}

// These take Newton's step toward t = value. With real numbers it climbs from 0 to the least solution, if there is one.

inline std::optional<double> newton_step(double t, double value, double slope) {
  return slope < 1 && std::isfinite(value) ? std::optional(t + ((value - t) / (1 - slope))) : std::nullopt;
}

inline std::optional<std::complex<double>> newton_step(std::complex<double> t, std::complex<double> value,
                                                       std::complex<double> slope) {
  const std::complex<double> next = t + ((value - t) * std::conj(1.0 - slope) / std::norm(1.0 - slope));
  return std::norm(next) <= 1 + 1e-12 ? next : value;
}

inline std::optional<MomentSeries> newton_step(const MomentSeries& t, const MomentSeries& value,
                                               const MomentSeries& slope) {
  const double scale = 1 / (1 - slope.chance);
  const MomentSeries inverse{scale, scale * scale * slope.first,
                             scale * scale * (slope.second + (2 * scale * slope.first * slope.first))};
  return slope.chance < 1 ? std::optional(t + ((value + (t * -1)) * inverse)) : std::nullopt;
}

/// Works out the function from its values on the branches' own wins. The graph must outlive it.
template <class Number>
class GraphFunction {
 public:
  /// A play of the feature `barred` counts as 0, which leaves the rounds that do not play it.
  explicit GraphFunction(const FeatureGraph& graph, std::optional<std::size_t> barred = std::nullopt)
      : graph_(graph), barred_(barred), plays_(graph.plays.size()) {}

  /// Nothing if it is infinite, or takes more than `max_products` to settle.
  std::optional<Number> operator()(std::span<const Number> by_branch) {
    by_branch_ = by_branch;
    products_ = 0;
    std::ranges::fill(plays_, Number());
    for (bool is_settled = false; !is_settled;) {
      is_settled = true;
      one_spin_.assign(graph_.branches.size(), std::nullopt);
      for (const std::size_t place : graph_.order) {
        const FeatureGraph::Play& play = graph_.plays[place];
        const auto value_of_kind = [&](const auto& kind) { return value_of(kind, play.award.count); };
        const std::optional<Number> value =
            play.award.feature == barred_ ? Number() : std::visit(value_of_kind, play.kind);
        products_ += pass_cost;
        if (!value || products_ > max_products) {
          return std::nullopt;
        }
        is_settled = is_settled && (!graph_.has_cycle || are_close(plays_[place], *value, cycle_tolerance));
        plays_[place] = *value;
      }
    }
    return value_of(graph_.start);
  }

  /// The same value for a graph that has `free_spins`, whose plays are all powers of one spin. A transform asks for
  /// so many values that it is worth not walking the plays.
  std::optional<Number> of_free_spins(std::span<const Number> by_branch) {
    terms_.clear();
    for (const std::size_t branch : graph_.spins.begin()->second) {
      terms_.emplace_back(graph_.branches[branch].spins, by_branch[branch]);
    }
    const std::optional<Number> spin = solve_branching();
    if (!spin) {
      return std::nullopt;
    }
    Number sum{};
    for (const std::size_t branch : graph_.start) {
      Number value = by_branch[branch];
      for (const std::size_t play : graph_.branches[branch].starts) {
        value = value * raised_to(*spin, graph_.plays[play].award.count, one);
      }
      sum += value;
    }
    return sum;
  }

  /// About how many products the last value took.
  [[nodiscard]] std::uint64_t products() const { return products_; }

 private:
  using Term = typename SpinCount<Number>::Term;

  static constexpr Number one{1};
  static constexpr std::uint64_t max_products = 2'000'000;
  static constexpr std::uint64_t pass_cost = 20;

  Number value_of_branch(std::size_t place) {
    Number value = by_branch_[place];
    for (const std::size_t started : graph_.branches[place].starts) {
      value = value * plays_[started];
    }
    products_ += 1 + graph_.branches[place].starts.size();
    return value;
  }

  Number value_of(const FeatureGraph::Step& step) {
    Number sum{};
    std::ranges::for_each(step, [&](std::size_t branch) { sum += value_of_branch(branch); });
    return sum;
  }

  std::optional<Number> value_of(const FeatureGraph::WheelPlay& wheel, std::uint32_t turns) {
    return raised_to(value_of(wheel.prize), turns, one);
  }

  std::optional<Number> value_of(const FeatureGraph::HoldPlay& hold, std::uint32_t /*respins*/) {
    const Number prize = value_of(hold.prize);
    Number sum = value_of(hold.full_pay) * hold.held.back();
    for (std::size_t held = hold.held.size() - 1; held-- > 0;) {
      sum = (sum * prize) + (one * hold.held[held]);
    }
    products_ += hold.held.size();
    return sum;
  }

  // `by_picks_[k]` is the mean product over k picks from the plain prizes so far.
  std::optional<Number> value_of(const FeatureGraph::PickPlay& pick, std::uint32_t /*picks*/) {
    by_picks_.assign(pick.ended.size(), Number());
    by_picks_.front() = one;
    for (const auto& [step, shares] : pick.plain) {
      const Number prize = value_of(step);
      for (std::size_t picks = shares.size(); picks-- > 1;) {
        Number sum{};
        for (std::size_t own = shares[picks].size(); own-- > 0;) {
          sum = (sum * prize) + (by_picks_[picks - own] * shares[picks][own]);
        }
        by_picks_[picks] = sum;
        products_ += 2 * shares[picks].size();
      }
    }
    const Number last = value_of(pick.last_prize);
    Number sum{};
    for (std::size_t picks = 0; picks < by_picks_.size(); ++picks) {
      sum += by_picks_[picks] * ((last * pick.ended[picks]) + (one * pick.not_ended[picks]));
    }
    return sum;
  }

  std::optional<Number> value_of(const FeatureGraph::SpinsPlay& spins, std::uint32_t award) {
    Number sum{};
    for (const auto& [step, chance] : spins.choices) {
      const std::optional<Number> value =
          spins.max_spins == UINT64_MAX ? branching_spins(step, award) : limited_spins(step, award, spins.max_spins);
      if (!value) {
        return std::nullopt;
      }
      sum += *value * chance;
    }
    return sum;
  }

  void find_terms(const FeatureGraph::Step& step, bool adds_spins) {
    terms_.clear();
    for (const std::size_t branch : step) {
      const std::uint64_t added = adds_spins ? graph_.branches[branch].spins : 0;
      const auto same = std::ranges::find(terms_, added, &Term::first);
      (same != terms_.end() ? *same : terms_.emplace_back(added, Number())).second += value_of_branch(branch);
    }
  }

  // Plays that differ only in their awards share the value of one spin.
  std::optional<Number> branching_spins(const FeatureGraph::Step& step, std::uint64_t award) {
    if (step.empty()) {
      return Number();
    }
    std::optional<Number>& spin = one_spin_[step.front()];
    if (!spin) {
      find_terms(step, true);
      spin = solve_branching();
    }
    return spin ? std::optional(raised_to(*spin, award, one)) : std::nullopt;
  }

  // One spin, with all that it leads to, has the value t that solves t = sum of Y t^added.
  std::optional<Number> solve_branching() {
    constexpr int max_iterations = 100;
    std::optional<Number> t = Number();
    for (int iteration = 0; t && iteration < max_iterations; ++iteration) {
      Number value{};
      Number slope{};
      for (const auto& [added, weight] : terms_) {
        const Number lower = added == 0 ? Number() : raised_to(*t, added - 1, weight);
        value += added == 0 ? weight : lower * *t;
        slope += lower * static_cast<double>(added);
      }
      products_ += pass_cost / 2 * terms_.size();
      const bool is_solved = are_close(*t, value, spin_tolerance);
      t = newton_step(*t, value, slope);
      if (t && is_solved) {
        return t;
      }
    }
    return std::nullopt;
  }

  std::optional<Number> limited_spins(const FeatureGraph::Step& step, std::uint64_t award, std::uint64_t max_spins) {
    find_terms(step, award < max_spins);
    if (std::ranges::none_of(terms_, [](const Term& term) { return term.first > 0; })) {
      return raised_to(value_of(step), std::min(award, max_spins), one);
    }
    Number sum{};
    for (SpinCount<Number> count(award, max_spins, terms_, one); !count.going_on().empty(); sum += count.play()) {
      products_ += (pass_cost / 2) + (count.going_on().size() * terms_.size()) + (count.played() / pass_cost);
      if (products_ > max_products) {
        return std::nullopt;
      }
    }
    return sum;
  }

  const FeatureGraph& graph_;
  std::optional<std::size_t> barred_;
  std::span<const Number> by_branch_;
  std::vector<Number> plays_;
  std::vector<std::optional<Number>> one_spin_;
  std::vector<Number> by_picks_;
  std::vector<Term> terms_;
  std::uint64_t products_ = 0;
};

}  // namespace longrun::slot
