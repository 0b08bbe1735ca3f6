#include "games/slot/exact/graph_wins.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "games/slot/exact/graph_function.hpp"

namespace longrun::slot {
namespace {

template <class Value>
double sum_over_wins(const FeatureGraph::Branch& branch, Value value) {
  long double sum = 0;
  for (const SpinChance& win : branch.wins) {
    sum += win.probability * value(static_cast<double>(win.credits));
  }
  return static_cast<double>(sum);
}

template <class Function, class Value>
std::optional<double> real_value(Function&& function, const FeatureGraph& graph, Value value) {
  std::vector<double> by_branch;
  by_branch.reserve(graph.branches.size());
  for (const FeatureGraph::Branch& branch : graph.branches) {
    by_branch.push_back(sum_over_wins(branch, value));
  }
  const std::optional<double> result = std::forward<Function>(function)(by_branch);
  return result && std::isfinite(*result) ? result : std::nullopt;
}

double always_one(double /*credits*/) { return 1; }

double tolerance_of(const FeatureGraph& graph) { return graph.has_cycle ? cycle_tolerance : spin_tolerance; }

// A step's error is repeated in each step of a round, and a second moment's in each pair of them.
Exact with_graph_error(const FeatureGraph& graph, double value, double size, double length) {
  return size == 0 ? Exact(0) : Exact::numeric(value, 4 * tolerance_of(graph) * (1 + length) * size);
}

// This bounds the win of a graph in which no play can last without limit.
class WinMaximum {
 public:
  explicit WinMaximum(const FeatureGraph& graph) : graph_(graph), plays_(graph.plays.size()) {}

  double of_round() {
    for (const std::size_t place : graph_.order) {
      const FeatureGraph::Play& play = graph_.plays[place];
      plays_[place] = std::visit([&](const auto& kind) { return of(kind, play.award.count); }, play.kind);
    }
    return graph_.has_cycle ? HUGE_VAL : of(graph_.start);
  }

 private:
  [[nodiscard]] double of(const FeatureGraph::Step& step) const {
    double largest = 0;
    for (const std::size_t place : step) {
      const FeatureGraph::Branch& branch = graph_.branches[place];
      auto win = static_cast<double>(branch.wins.back().credits);
      std::ranges::for_each(branch.starts, [&](std::size_t started) { win += plays_[started]; });
      largest = std::max(largest, win);
    }
    return largest;
  }

  [[nodiscard]] double of(const FeatureGraph::WheelPlay& wheel, double turns) const { return turns * of(wheel.prize); }

  [[nodiscard]] double of(const FeatureGraph::HoldPlay& hold, double /*respins*/) const {
    return (static_cast<double>(hold.held.size() - 1) * of(hold.prize)) + of(hold.full_pay);
  }

  [[nodiscard]] double of(const FeatureGraph::PickPlay& pick, double /*picks*/) const {
    double sum = of(pick.last_prize);
    for (const auto& [prize, shares] : pick.plain) {
      sum += static_cast<double>(shares.back().size() - 1) * of(prize);
    }
    return sum;
  }

  [[nodiscard]] double of(const FeatureGraph::SpinsPlay& spins, double award) const {
    const double most = spins.max_spins == UINT64_MAX ? HUGE_VAL : static_cast<double>(spins.max_spins);
    double largest = 0;
    for (const auto& [step, chance] : spins.choices) {
      const bool retriggers =
          std::ranges::any_of(step, [&](std::size_t branch) { return graph_.branches[branch].spins > 0; });
      largest = of(step) > 0 ? std::max(largest, of(step) * (retriggers ? most : std::min(award, most))) : largest;
    }
    return largest;
  }

  const FeatureGraph& graph_;
  std::vector<double> plays_;
};

class GraphWins final : public FeatureWins {
 public:
  GraphWins(FeatureGraph graph, double length, std::size_t transform_limit)
      : graph_(std::move(graph)), length_(length), transform_limit_(transform_limit) {
    for (const FeatureGraph::Branch& branch : graph_.branches) {
      for (const SpinChance& win : branch.wins) {
        step_ = std::gcd(step_, win.credits);
        largest_part_ = std::max(largest_part_, win.credits);
      }
    }
  }

  // An equation that does not settle leaves an error bound so wide that the figure is dropped.
  [[nodiscard]] Moments moments() const override {
    const Exact any = Exact::numeric(0, std::pow(static_cast<double>(max_round_win), 2));
    return graph_moments(graph_, length_).value_or(Moments{any, any, any});
  }
  [[nodiscard]] Exact chance_of_nothing() const override {
    return chance_of_dry_features(graph_, length_).value_or(Exact::numeric(0, 1));
  }

  [[nodiscard]] std::optional<double> exponential_moment(double rate) const override {
    return real_value(GraphFunction<double>(graph_), graph_, [&](double credits) { return std::exp(rate * credits); });
  }

  [[nodiscard]] std::uint64_t step() const override { return std::max<std::uint64_t>(step_, 1); }
  [[nodiscard]] std::uint64_t largest_part() const override { return largest_part_; }

  [[nodiscard]] std::optional<Integer> largest_win() const override {
    // Doubles hold whole numbers exactly up to here.
    constexpr double most = 0x1p53;
    const double largest = WinMaximum(graph_).of_round();
    return largest < most ? std::optional<Integer>(largest) : std::nullopt;
  }

  [[nodiscard]] FeatureMasses transform(const TransformGrid& grid) const override {
    const double chance = moments().front().value;
    return masses_by_transform(grid, chance * (1 + length_), [&](double decay, double& residual) {
      std::vector<Spectrum> spectra;
      spectra.reserve(graph_.branches.size());
      for (const FeatureGraph::Branch& branch : graph_.branches) {
        spectra.push_back(spectrum_of(branch.wins, 0, grid, decay));
      }
      residual = tolerance_of(graph_);
      GraphFunction<std::complex<double>> function(graph_);
      std::vector<std::complex<double>> by_branch(spectra.size());
      Spectrum whole;
      for (std::size_t frequency = 0; frequency <= grid.size / 2; ++frequency) {
        std::ranges::transform(spectra, by_branch.begin(),
                               [&](const Spectrum& spectrum) { return spectrum[frequency]; });
        const std::optional<std::complex<double>> value = residual < 1 ? function(by_branch) : std::nullopt;
        whole.push_back(value.value_or(0));
        residual = value ? residual : 1;
      }
      return whole;
    });
  }

  [[nodiscard]] std::size_t transform_limit() const override { return transform_limit_; }

  [[nodiscard]] std::unique_ptr<FeatureWins> rounded(std::uint64_t step, bool up) const override {
    FeatureGraph graph = graph_;
    for (FeatureGraph::Branch& branch : graph.branches) {
      std::ranges::for_each(branch.wins, [&](SpinChance& win) { win.credits = rounded_to(win.credits, step, up); });
    }
    return std::make_unique<GraphWins>(std::move(graph), length_, transform_limit_);
  }

 private:
  FeatureGraph graph_;
  double length_;
  std::size_t transform_limit_;
  std::uint64_t step_ = 0;
  std::uint64_t largest_part_ = 0;
};

}  // namespace

std::optional<Exact> chance_of_dry_features(const FeatureGraph& graph, double length) {
  const std::optional<double> chance =
      real_value(GraphFunction<double>(graph), graph, [](double credits) { return credits == 0 ? 1 : 0; });
  return chance ? std::optional(with_graph_error(graph, *chance, *chance, length)) : std::nullopt;
}

std::optional<Exact> chance_of_playing(const FeatureGraph& graph, std::size_t feature, double length) {
  const std::optional<double> any = real_value(GraphFunction<double>(graph), graph, always_one);
  const std::optional<double> others = real_value(GraphFunction<double>(graph, feature), graph, always_one);
  return any && others ? std::optional(not_negative(with_graph_error(graph, *any - *others, 2 * *any, length)))
                       : std::nullopt;
}

std::optional<Moments> graph_moments(const FeatureGraph& graph, double length) {
  std::vector<MomentSeries> by_branch;
  by_branch.reserve(graph.branches.size());
  for (const FeatureGraph::Branch& branch : graph.branches) {
    by_branch.push_back({.chance = sum_over_wins(branch, always_one),
                         .first = sum_over_wins(branch, std::identity()),
                         .second = sum_over_wins(branch, [](double credits) { return credits * credits; })});
  }
  const std::optional<MomentSeries> sums = GraphFunction<MomentSeries>(graph)(by_branch);
  if (!sums) {
    return std::nullopt;
  }
  return Moments{with_graph_error(graph, sums->chance, sums->chance, length),
                 with_graph_error(graph, sums->first, sums->first * (1 + length), length),
                 with_graph_error(graph, sums->second, sums->second * (1 + length), length)};
}

std::unique_ptr<FeatureWins> make_graph_wins(FeatureGraph graph, double length, std::uint64_t max_work) {
  // A round takes up to four transforms, which solve the graph at half of their points. They keep all the spectra at
  // once.
  constexpr std::uint64_t steps_for_spectrum = 100;
  constexpr std::size_t max_spectrum_points = std::size_t{1} << 25U;
  constexpr std::size_t least_size = 1024;
  GraphFunction<double> function(graph);
  if (!graph_moments(graph, length) || !chance_of_dry_features(graph, length) ||
      !real_value(function, graph, always_one)) {
    return nullptr;
  }
  const std::size_t spectra = graph.branches.size() + 1;
  const std::size_t size =
      std::bit_floor(std::min<std::size_t>({max_work / ((steps_for_spectrum * spectra) + (2 * function.products())),
                                            max_spectrum_points / spectra, max_transform_size}));
  return size < least_size ? nullptr : std::make_unique<GraphWins>(std::move(graph), length, size);
}

}  // namespace longrun::slot
