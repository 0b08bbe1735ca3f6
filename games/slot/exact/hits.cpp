#include "games/slot/exact/hits.hpp"

#include <algorithm>

#include "games/slot/exact/column_count.hpp"
#include "games/slot/machine/classic.hpp"

namespace longrun::slot {
namespace {

using Polynomial = std::vector<Integer>;

Polynomial multiplied(const Polynomial& a, const Polynomial& b) {
  Polynomial product(a.size() + b.size() - 1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      product[i + j] += a[i] * b[j];
    }
  }
  return product;
}

// The weight with which each symbol shows in a row of a reel.
using RowWeights = std::vector<std::uint64_t>;

RowWeights row_weights(const Strip& strip, std::size_t row, std::size_t symbol_count) {
  RowWeights weights(symbol_count);
  for (std::size_t stop = 0; stop < strip.size(); ++stop) {
    weights[strip.at(stop, row)] += strip.weight(stop);
  }
  return weights;
}

// Lines that see the same symbol weights on every reel win equally often. On unweighted reels that is all of them.
std::map<std::vector<RowWeights>, unsigned long> kinds_of_line(const ClassicMode& mode) {
  std::vector<std::vector<RowWeights>> weights(mode.reel_count());
  for (std::size_t reel = 0; reel < weights.size(); ++reel) {
    for (std::size_t row = 0; row < mode.rows(); ++row) {
      weights[reel].push_back(row_weights(mode.strips()[reel], row, mode.symbol_count()));
    }
  }
  std::map<std::vector<RowWeights>, unsigned long> kinds;
  for (const Line& line : mode.lines()) {
    std::vector<RowWeights> seen(line.size());
    for (std::size_t reel = 0; reel < line.size(); ++reel) {
      seen[reel] = weights[reel][line[reel]];
    }
    ++kinds[seen];
  }
  return kinds;
}

}  // namespace

std::vector<ReelColumn> columns_of(const Strip& strip, std::size_t rows) {
  std::map<std::vector<Symbol>, std::uint64_t> weights;
  std::vector<Symbol> symbols(rows);
  for (std::size_t stop = 0; stop < strip.size(); ++stop) {
    for (std::size_t row = 0; row < rows; ++row) {
      symbols[row] = strip.at(stop, row);
    }
    weights[symbols] += strip.weight(stop);
  }
  std::vector<ReelColumn> columns;
  for (const auto& [column, weight] : weights) {
    if (weight > 0) {
      columns.push_back({.symbols = column, .weight = weight});
    }
  }
  return columns;
}

Integer cycle_of(const ClassicMode& mode) {
  Integer cycle = 1;
  for (const Strip& strip : mode.strips()) {
    cycle *= strip.total_weight();
  }
  return cycle;
}

Hits line_hits(const ClassicMode& mode, const LineAutomaton& automaton) {
  Hits hits;
  for (const auto& [weights, line_count] : kinds_of_line(mode)) {
    std::vector<Integer> reaching{line_count};
    for (std::size_t reel = 0; reel < weights.size(); ++reel) {
      std::vector<Integer> next(automaton.state_count(reel + 1));
      for (std::uint32_t state = 0; state < reaching.size(); ++state) {
        for (std::size_t symbol = 0; symbol < automaton.symbol_count; ++symbol) {
          Integer& target = next[automaton.step(reel, state, static_cast<Symbol>(symbol))];
          mpz_addmul_ui(target.get_mpz_t(), reaching[state].get_mpz_t(), weights[reel][symbol]);
        }
      }
      reaching = std::move(next);
    }
    for (std::size_t i = 0; i < reaching.size(); ++i) {
      hits[automaton.combinations[i]] += reaching[i];
    }
  }
  return hits;
}

Hits ways_hits(const ClassicMode& mode) {
  std::vector<std::vector<ReelColumn>> columns;
  std::ranges::transform(mode.strips(), std::back_inserter(columns),
                         [&](const Strip& strip) { return columns_of(strip, mode.rows()); });
  Hits hits;
  for (std::size_t rule = 0; rule < mode.pays().size(); ++rule) {
    // The ways across the reels so far, by how many wilds stand in.
    Polynomial ways{1};
    const auto stop_at = [&](std::size_t length, const Integer& endings) {
      const std::uint64_t pay = mode.pays()[rule].by_count[length];
      for (unsigned wilds = 0; wilds < length && pay > 0; ++wilds) {
        const std::uint64_t multiplier = mode.wild_factor(wilds);
        hits[{.kind = Combination::Kind::run,
              .rule = rule,
              .count = length,
              .multiplier = multiplier,
              .pay = pay * multiplier}] += ways[wilds] * endings;
      }
    };
    Integer later_reels = cycle_of(mode);
    for (std::size_t reel = 0; reel < columns.size(); ++reel) {
      later_reels /= mode.strips()[reel].total_weight();
      ColumnCount total;
      std::uint64_t lacking = 0;
      for (const ReelColumn& column : columns[reel]) {
        const ColumnCount count = count_in_column(mode, mode.pays()[rule].symbol, column.symbols);
        total = {.naturals = total.naturals + (count.naturals * column.weight),
                 .wilds = total.wilds + (count.wilds * column.weight)};
        lacking += count.any() ? 0 : column.weight;
      }
      stop_at(reel, lacking * later_reels);
      ways = multiplied(ways, {total.naturals, total.wilds});
    }
    stop_at(columns.size(), 1);
  }
  return hits;
}

std::vector<Integer> scatter_counts(const ClassicMode& mode) {
  Polynomial counts{1};
  for (const Strip& strip : mode.strips()) {
    Polynomial on_reel(mode.rows() + 1);
    for (const ReelColumn& column : columns_of(strip, mode.rows())) {
      on_reel[mode.count_scatters(column.symbols)] += column.weight;
    }
    counts = multiplied(counts, on_reel);
  }
  return counts;
}

Fraction mean_award(const ClassicMode& mode) {
  const std::vector<Integer> counts = scatter_counts(mode);
  Integer total;
  for (std::size_t scatters = 0; scatters < counts.size(); ++scatters) {
    total += counts[scatters] * mode.award(scatters);
  }
  return ratio(total, cycle_of(mode));
}

}  // namespace longrun::slot
