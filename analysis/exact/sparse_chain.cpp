#include "analysis/exact/sparse_chain.hpp"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseLU>
#include <algorithm>
#include <limits>

namespace longrun {
namespace {

using SparseSystem = Eigen::SparseMatrix<double>;
using Vector = Eigen::VectorXd;

constexpr double loosest_error = 1e-6;
constexpr Eigen::Index middling_system = 30'000;

// The states from which some end can be reached.
std::vector<bool> states_that_can_end(std::uint32_t state_count, const LinksOf& links_of) {
  // All the ends count as one more state.
  Neighbours sources(state_count + 1);
  for (std::uint32_t state = 0; state < state_count; ++state) {
    for (const ChainLink& link : links_of(state)) {
      sources[link.ends ? state_count : link.target].push_back(state);
    }
  }
  std::vector<bool> can_end(sources.size());
  mark_from(state_count, sources, can_end);
  can_end.pop_back();
  return can_end;
}

// (I - Q)^T, whose solution for some arrivals is the visits that follow from them. An endless state is left only once.
SparseSystem visits_system(const std::vector<bool>& can_end, const LinksOf& links_of) {
  const auto size = static_cast<int>(can_end.size());
  std::vector<Eigen::Triplet<double>> entries;
  for (int state = 0; state < size; ++state) {
    entries.emplace_back(state, state, 1);
    for (const ChainLink& link : links_of(static_cast<std::uint32_t>(state))) {
      if (!link.ends && can_end[static_cast<std::size_t>(state)]) {
        entries.emplace_back(static_cast<int>(link.target), state, -link.probability);
      }
    }
  }
  SparseSystem system(size, size);
  system.setFromTriplets(entries.begin(), entries.end());
  return system;
}

// The residual is the chance that a solution loses or invents, so it bounds the error at the ends.
Vector residual_bound(const SparseSystem& system, const Vector& arrivals, const Vector& visits) {
  return (arrivals - (system * visits)).cwiseAbs() + (16 * std::numeric_limits<double>::epsilon() * visits.cwiseAbs());
}

template <class Solver>
std::optional<ChainFigures> figures_by(const Solver& solver, const SparseSystem& system,
                                       const std::vector<bool>& can_end, const LinksOf& links_of) {
  bool is_accurate = solver.info() == Eigen::Success;
  const auto visits_after = [&](const Vector& arrivals) -> Vector {
    const Vector visits = is_accurate ? Vector(solver.solve(arrivals)) : arrivals;
    is_accurate = is_accurate && (arrivals - (system * visits)).lpNorm<1>() <= loosest_error * arrivals.lpNorm<1>();
    return visits;
  };
  const Vector start = Vector::Unit(system.rows(), 0);
  const Vector visits = visits_after(start);
  const Vector residual = residual_bound(system, start, visits);
  const Vector visits_error = 2 * visits_after(residual).cwiseAbs();

  ChainFigures figures{.error_bound = residual.sum()};
  Vector mean_reward = Vector::Zero(system.rows());
  Vector reward_carried_in = mean_reward;
  for (std::uint32_t state = 0; state < can_end.size(); ++state) {
    figures.endless += can_end[state] ? 0 : visits[state];
    for (const ChainLink& link : can_end[state] ? links_of(state) : std::span<const ChainLink>()) {
      const double flow = std::max(0.0, visits[state]) * link.probability;
      mean_reward[state] += link.probability * link.reward;
      figures.reward.mean_square += flow * link.reward * link.reward;
      if (link.ends) {
        figures.end_probabilities.resize(std::max<std::size_t>(figures.end_probabilities.size(), link.target + 1));
        figures.end_probabilities[link.target] += flow;
      } else {
        reward_carried_in[link.target] += flow * link.reward;
      }
    }
  }
  // The square of a total is its terms' squares, and twice each term times all that come after it.
  figures.steps = {.mean = Exact::numeric(visits.sum(), visits_error.sum()),
                   .mean_square = (2 * visits_after(visits).sum()) - visits.sum()};
  figures.reward.mean = Exact::numeric(visits.dot(mean_reward), visits_error.dot(mean_reward));
  figures.reward.mean_square += 2 * visits_after(reward_carried_in).dot(mean_reward);
  return is_accurate && figures.error_bound <= 10 * loosest_error ? std::optional(figures) : std::nullopt;
}

bool can_be_factored(const SparseSystem& system) {
  constexpr Eigen::Index max_entries = 400'000;
  return system.nonZeros() <= 3 * system.rows() ||
         (system.rows() <= middling_system && system.nonZeros() <= max_entries);
}

}  // namespace

std::vector<std::uint32_t> mark_from(std::uint32_t first, const Neighbours& neighbours, std::vector<bool>& is_marked) {
  std::vector<std::uint32_t> found{first};
  is_marked[first] = true;
  for (std::size_t place = 0; place < found.size(); ++place) {
    for (const std::uint32_t next : neighbours[found[place]]) {
      if (!is_marked[next]) {
        is_marked[next] = true;
        found.push_back(next);
      }
    }
  }
  return found;
}

std::optional<ChainVisits> sparse_visits(std::uint32_t state_count, const LinksOf& links_of) {
  const SparseSystem system = visits_system(std::vector(state_count, true), links_of);
  if (!can_be_factored(system)) {
    return std::nullopt;
  }
  const Eigen::SparseLU<SparseSystem> solver(system);
  if (solver.info() != Eigen::Success) {
    return std::nullopt;
  }
  const Vector start = Vector::Unit(system.rows(), 0);
  const Vector visits = Vector(solver.solve(start)).cwiseMax(0.0);
  const double error = 2 * Vector(solver.solve(residual_bound(system, start, visits))).lpNorm<1>();
  if (!(error <= loosest_error * visits.sum())) {
    return std::nullopt;
  }
  return ChainVisits{.visits = {visits.begin(), visits.end()}, .error_bound = error};
}

std::optional<std::vector<std::vector<double>>> sparse_totals(std::uint32_t state_count, const LinksOf& links_of,
                                                              std::vector<std::vector<double>> rewards) {
  const SparseSystem system = visits_system(std::vector(state_count, true), links_of).transpose();
  if (!can_be_factored(system)) {
    return std::nullopt;
  }
  const Eigen::SparseLU<SparseSystem> solver(system);
  // Rounding errors grow with the steps that the chain takes to end.
  constexpr double max_steps = 1e10;
  if (solver.info() != Eigen::Success ||
      !(Vector(solver.solve(Vector(Vector::Ones(system.rows())))).lpNorm<Eigen::Infinity>() < max_steps)) {
    return std::nullopt;
  }
  for (std::vector<double>& reward : rewards) {
    const Vector totals = solver.solve(Vector(Eigen::Map<const Vector>(reward.data(), system.rows())));
    reward.assign(totals.begin(), totals.end());
  }
  return rewards;
}

std::optional<ChainFigures> solve_sparse_chain(std::uint32_t state_count, const LinksOf& links_of) {
  const std::vector<bool> can_end = states_that_can_end(state_count, links_of);
  const SparseSystem system = visits_system(can_end, links_of);

  // Factors fill in when states have many neighbours, and iterations crawl along a long, thin chain.
  constexpr Eigen::Index small_system = 3000;
  constexpr Eigen::Index max_iterated_entries = 1'000'000'000;
  const bool is_thin = system.nonZeros() <= 3 * system.rows();
  // Where states lead all over the chain, even incomplete factors take minutes, but a few plain iterations are enough.
  if (constexpr Eigen::Index large_system = 10'000; !is_thin && system.rows() > large_system) {
    Eigen::BiCGSTAB<SparseSystem> plain(system);
    plain.setTolerance(1e-14).setMaxIterations(100);
    const std::optional<ChainFigures> figures = figures_by(plain, system, can_end, links_of);
    if (figures && plain.info() == Eigen::Success && figures->error_bound < 1e-10) {
      return figures;
    }
  }
  if (system.rows() > small_system) {
    Eigen::BiCGSTAB<SparseSystem, Eigen::IncompleteLUT<double>> iterative;
    iterative.preconditioner().setFillfactor(is_thin ? 10 : 3);
    iterative.preconditioner().setDroptol(1e-4);
    iterative.setTolerance(1e-14).setMaxIterations(
        std::min<Eigen::Index>(is_thin ? 30 : 1000, max_iterated_entries / system.nonZeros()));
    iterative.compute(system);
    if (std::optional<ChainFigures> figures = figures_by(iterative, system, can_end, links_of)) {
      return figures;
    }
  }
  if (!is_thin && system.rows() > middling_system) {
    return std::nullopt;
  }
  return figures_by(Eigen::SparseLU<SparseSystem>(system), system, can_end, links_of);
}

}  // namespace longrun
