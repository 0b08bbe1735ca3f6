#include "analysis/exact/chain_visits.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>
#include <utility>

namespace longrun {
namespace {

// In this order a move goes back only if it closes a loop, so elimination adds no terms outside loops.
std::vector<std::size_t> reverse_postorder(const MarkovChain& chain) {
  std::vector<std::size_t> order;
  std::vector<bool> is_seen(chain.moves.size());
  is_seen.front() = true;
  for (std::vector<std::pair<std::size_t, std::size_t>> open{{0, 0}}; !open.empty();) {
    auto& [state, moves_taken] = open.back();
    if (moves_taken == chain.moves[state].size()) {
      order.push_back(state);
      open.pop_back();
    } else if (const MarkovChain::Move& move = chain.moves[state][moves_taken++];
               !move.ends && move.probability > 0 && !is_seen[move.target]) {
      is_seen[move.target] = true;
      open.emplace_back(move.target, 0);
    }
  }
  std::ranges::reverse(order);
  return order;
}

// A state's visits are a constant plus multiples of the visits of others, which are named by their places in the order.
struct VisitsEquation {
  Fraction constant;
  std::map<std::size_t, Fraction> multiples;
};

std::vector<VisitsEquation> visits_equations(const MarkovChain& chain, const std::vector<std::size_t>& order) {
  std::vector<std::size_t> places(chain.moves.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    places[order[place]] = place;
  }
  std::vector<VisitsEquation> equations(order.size());
  equations.front().constant = 1;
  for (std::size_t place = 0; place < order.size(); ++place) {
    for (const MarkovChain::Move& move : chain.moves[order[place]]) {
      if (!move.ends && move.probability > 0) {
        equations[places[move.target]].multiples[place] += move.probability;
      }
    }
  }
  return equations;
}

class Elimination {
 public:
  Elimination(std::vector<VisitsEquation> equations, std::uint64_t max_work)
      : equations_(std::move(equations)), max_work_(max_work) {}

  std::optional<std::vector<VisitsEquation>> solve() {
    for (std::size_t place = 0; place < equations_.size() && work_ <= max_work_; ++place) {
      remove_earlier_terms(place);
    }
    for (std::size_t place = equations_.size(); place-- > 0 && work_ <= max_work_;) {
      for (const auto& [later, multiple] : equations_[place].multiples) {
        add_product(equations_[place].constant, multiple, equations_[later].constant);
      }
    }
    return work_ <= max_work_ ? std::optional(std::move(equations_)) : std::nullopt;
  }

 private:
  void remove_earlier_terms(std::size_t place) {
    auto& [constant, multiples] = equations_[place];
    while (!multiples.empty() && multiples.begin()->first < place && work_ <= max_work_) {
      const auto term = multiples.extract(multiples.begin());
      const VisitsEquation& earlier = equations_[term.key()];
      add_product(constant, term.mapped(), earlier.constant);
      for (const auto& [other, multiple] : earlier.multiples) {
        add_product(multiples[other], term.mapped(), multiple);
      }
    }
    if (const auto own = multiples.extract(place)) {
      if (own.mapped() == 1) {
        throw std::invalid_argument("the chain can go on for ever");
      }
      const Fraction pivot = 1 - own.mapped();
      constant /= pivot;
      std::ranges::for_each(multiples, [&](auto& entry) { entry.second /= pivot; });
    }
  }

  // Most of the time goes on greatest common divisors, whose cost grows faster than their length.
  void add_product(Fraction& sum, const Fraction& factor, const Fraction& other) {
    sum += factor * other;
    const auto limbs = static_cast<double>(mpz_size(sum.get_den_mpz_t()) + mpz_size(sum.get_num_mpz_t()));
    work_ += static_cast<std::uint64_t>(60 + (20 * limbs * std::sqrt(limbs)));
  }

  std::vector<VisitsEquation> equations_;
  std::uint64_t max_work_;
  std::uint64_t work_ = 0;
};

}  // namespace

std::optional<std::vector<Fraction>> mean_visits(const MarkovChain& chain, std::uint64_t max_work) {
  const std::vector<std::size_t> order = reverse_postorder(chain);
  std::optional<std::vector<VisitsEquation>> solved = Elimination(visits_equations(chain, order), max_work).solve();
  if (!solved) {
    return std::nullopt;
  }
  std::vector<Fraction> visits(chain.moves.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    visits[order[place]] = std::move((*solved)[place].constant);
  }
  return visits;
}

std::vector<Fraction> end_chances(const MarkovChain& chain, const std::vector<Fraction>& visits) {
  std::vector<Fraction> chances(chain.end_count);
  for (std::size_t state = 0; state < visits.size(); ++state) {
    for (const MarkovChain::Move& move : chain.moves[state]) {
      if (move.ends) {
        chances[move.target] += visits[state] * move.probability;
      }
    }
  }
  return chances;
}

}  // namespace longrun
