#include "games/slot/exact/windows/landings.hpp"

#include <algorithm>

namespace longrun::slot {
namespace {

constexpr Symbol free_cell = max_symbols;

Chances<ReelFace> faces_of(const Strip& strip, const Drawn& heights) {
  Chances<ReelFace> faces{.total = Integer(strip.total_weight()) * heights.total_weight()};
  for (const auto& [rows, weight] : heights.entries()) {
    ReelFace face(rows);
    for (std::size_t stop = 0; stop < strip.size(); ++stop) {
      for (std::size_t row = 0; row < rows; ++row) {
        face[row] = strip.at(stop, row);
      }
      if (strip.weight(stop) > 0) {
        faces.weights[face] += std::uint64_t{strip.weight(stop)} * weight;
      }
    }
  }
  return faces;
}

// The faces of independent cells. Those that show none of the symbols in `apart_` all show the same one, which leaves
// each cell's own chances as they are. A mean over lines needs no more than those.
class IndependentFaces {
 public:
  IndependentFaces(const Mode& mode, LandingUse use)
      : apart_(mode.wilds.symbols | mode.scatters.symbols() | mode.cash.symbols | mode.cash.collectors |
               mode.meter.symbols | mode.splits.symbols),
        is_ordered_(mode.lines.in_use() || mode.sticky_wilds.in_use() || mode.expanding_wilds.symbols.count() > 1) {
    std::ranges::for_each(mode.triggers.list, [&](const Trigger& trigger) { apart_ |= trigger.symbols; });
    for (const std::optional<Symbol>& symbol : {mode.mystery.symbol, mode.multiplier_symbol.symbol}) {
      apart_ |= symbol ? SymbolSet().set(*symbol) : SymbolSet();
    }
    apart_ |= mode.expanding_symbol.choice ? drawn_symbols(*mode.expanding_symbol.choice) : SymbolSet();
    if (use == LandingUse::outcomes || ((mode.ways.in_use() || mode.anywhere.in_use()) && !is_solved_by_symbol(mode))) {
      std::ranges::for_each(mode.pays.rows, [&](const PayRow& row) { apart_.set(row.symbol); });
      apart_ |= mode.patterns.in_use() ? ~SymbolSet() : SymbolSet();
    }
  }

  [[nodiscard]] double count(const Strip& strip, std::size_t rows) const {
    const std::size_t others = (strip.symbol_set() & ~apart_).count();
    const auto kinds = static_cast<double>((strip.symbol_set() & apart_).count() + (others > 0 ? 1 : 0));
    double faces = std::max(static_cast<double>(others), 1.0);
    for (std::size_t row = 0; row < rows; ++row) {
      faces *= is_ordered_ ? kinds : (kinds + static_cast<double>(row)) / static_cast<double>(row + 1);
    }
    return faces;
  }

  [[nodiscard]] Chances<ReelFace> of(const Strip& strip, const Drawn& heights) const {
    Chances<Symbol> cell{.total = strip.total_weight()};
    Chances<Symbol> others{.total = 0};
    for (std::size_t stop = 0; stop < strip.size(); ++stop) {
      if (const Symbol symbol = strip.at(stop); strip.weight(stop) > 0) {
        cell.weights[apart_[symbol] ? symbol : free_cell] += strip.weight(stop);
        if (!apart_[symbol]) {
          others.weights[symbol] += strip.weight(stop);
          others.total += strip.weight(stop);
        }
      }
    }
    WorkBudget unlimited(UINT64_MAX);
    const auto with_cell = [&](ReelFace face, Symbol symbol) {
      face.insert(is_ordered_ ? face.end() : std::ranges::upper_bound(face, symbol), symbol);
      return face;
    };
    const auto with_others = [](ReelFace face, Symbol symbol) {
      std::ranges::replace(face, free_cell, symbol);
      return face;
    };
    const Chances<std::uint32_t> by_rows = chances_of(heights);
    Chances<ReelFace> all;
    Chances<ReelFace> faces{.weights = {{{}, 1}}};
    for (std::uint32_t rows = 1; rows <= heights.largest(); ++rows) {
      faces = joined(faces, cell, unlimited, with_cell);
      if (by_rows.weights.contains(rows)) {
        all.mix_in(faces, ratio(by_rows.weight_of(rows), by_rows.total));
      }
    }
    return others.total > 0 ? joined(all, others, unlimited, with_others) : all;
  }

 private:
  SymbolSet apart_;
  bool is_ordered_;
};

// What the top row shows from the left, which is nothing if there is none.
Chances<ReelFace> top_row_faces(const TopRow& top_row) {
  return top_row.strip ? faces_of(*top_row.strip, Drawn(static_cast<std::uint32_t>(top_row.cells.count())))
                       : Chances<ReelFace>{.weights = {{{}, 1}}};
}

ReelChances under_top_row(ReelChances reels, Cells cells, const ReelFace& top_row) {
  for (auto symbol = top_row.begin(); const std::size_t cell : cells) {
    reels[reel_of(cell)] = reels[reel_of(cell)].by([&](ReelFace face) {
      face.insert(face.begin(), *symbol);
      return face;
    });
    ++symbol;
  }
  return reels;
}

ReelFace with_stuck(ReelFace stuck, const ReelFace& landed) {
  std::ranges::transform(stuck, landed, stuck.begin(),
                         [](Symbol held, Symbol fresh) { return held == free_cell ? fresh : held; });
  return stuck;
}

template <class Change>
ReelChances with_faces(const ReelChances& reels, Change change) {
  ReelChances changed;
  for (const Chances<ReelFace>& faces : reels) {
    changed.push_back(faces.by(change));
  }
  return changed;
}

}  // namespace

bool is_solved_by_symbol(const Mode& mode) {
  return mode.independent.in_use() && (mode.ways.in_use() || mode.anywhere.in_use()) && mode.pays.rows.size() > 1 &&
         !mode.sticky_wilds.in_use();
}

std::optional<std::uint64_t> work_of_landings(const Mode& mode, LandingUse use) {
  constexpr double max_faces = 2e6;
  // Each of these faces is built up cell by cell.
  constexpr double independent_face = 8;
  const IndependentFaces independent(mode, use);
  double faces = 0;
  for (const std::vector<Strip>& strips : mode.reels.sets) {
    for (std::size_t reel = 0; reel < strips.size(); ++reel) {
      for (const Drawn::Entry& rows : mode.heights.by_reel[reel].entries()) {
        faces += mode.independent.in_use() ? independent_face * independent.count(strips[reel], rows.value)
                                           : static_cast<double>(strips[reel].size());
      }
    }
  }
  faces *= static_cast<double>(mode.mystery.reveals.entries().size() *
                               (mode.top_row.strip ? mode.top_row.strip->size() : 1));
  return faces <= max_faces ? std::optional(static_cast<std::uint64_t>(faces) * 4 * steps_for_weight) : std::nullopt;
}

std::vector<Landing> landings_of(const Mode& mode, LandingUse use) {
  const IndependentFaces independent(mode, use);
  const Chances<ReelFace> top_rows = top_row_faces(mode.top_row);
  std::vector<Landing> landings;
  for (const auto& [set, set_weight] : mode.reels.choice.entries()) {
    ReelChances below;
    for (const Strip& strip : mode.reels.sets[set]) {
      const Drawn& heights = mode.heights.by_reel[below.size()];
      below.push_back(mode.independent.in_use() ? independent.of(strip, heights) : faces_of(strip, heights));
    }
    for (const auto& [top_row, top_weight] : top_rows.weights) {
      const ReelChances reels = under_top_row(below, mode.top_row.cells, top_row);
      const Fraction chance = ratio(set_weight, mode.reels.choice.total_weight()) * ratio(top_weight, top_rows.total);
      for (const Drawn::Entry& revealed : mode.mystery.reveals.entries()) {
        const auto reveal = [&](ReelFace face) {
          std::ranges::replace(face, mode.mystery.symbol.value_or(free_cell), static_cast<Symbol>(revealed.value));
          return face;
        };
        landings.push_back({.chance = chance * ratio(revealed.weight, mode.mystery.reveals.total_weight()),
                            .reels = mode.mystery.in_use() ? with_faces(reels, reveal) : reels});
      }
    }
  }
  return landings;
}

std::optional<ReelFace> covered_face(const Mode& mode, const ReelFace& face) {
  const auto topmost = std::ranges::find_if(face, [&](Symbol symbol) { return mode.expanding_wilds.symbols[symbol]; });
  return topmost == face.end() ? std::nullopt : std::optional(ReelFace(face.size(), *topmost));
}

ReelChances paying_reels(const Mode& mode, const ReelChances& reels) {
  return with_faces(reels, [&](const ReelFace& face) { return covered_face(mode, face).value_or(face); });
}

std::size_t count_showing(const ReelFace& face, const SymbolSet& symbols) {
  return static_cast<std::size_t>(std::ranges::count_if(face, [&](Symbol symbol) { return symbols[symbol]; }));
}

Chances<std::size_t> sum_over_reels(const ReelChances& reels, WorkBudget& budget,
                                    const std::function<std::size_t(std::size_t, const ReelFace&)>& value) {
  Chances<std::size_t> sum{.weights = {{0, 1}}};
  for (std::size_t reel = 0; reel < reels.size(); ++reel) {
    budget.spend(steps_for_weight * reels[reel].weights.size());
    sum = joined(sum, reels[reel].by([&](const ReelFace& face) { return value(reel, face); }), budget, std::plus());
  }
  return sum;
}

StickyLandings::StickyLandings(const Mode& mode) : sticky_(mode.sticky_wilds.symbols), fresh_(landings_of(mode)) {
  ReelChances none;
  for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
    none.push_back({.weights = {{ReelFace(mode.heights.rows(reel), free_cell), 1}}});
  }
  stuck_[none] = 1;
}

std::vector<Landing> StickyLandings::next(WorkBudget& budget) {
  const auto staying = [&](ReelFace face) {
    std::ranges::replace_if(face, [&](Symbol symbol) { return !sticky_[symbol]; }, free_cell);
    return face;
  };
  std::vector<Landing> landings;
  for (const auto& [stuck, chance] : std::exchange(stuck_, {})) {
    for (auto fresh = fresh_.begin(); fresh != fresh_.end() && !budget.is_spent(); ++fresh) {
      Landing& landing = landings.emplace_back(Landing{.chance = chance * fresh->chance});
      for (std::size_t reel = 0; reel < stuck.size(); ++reel) {
        const Chances<ReelFace>& faces =
            landing.reels.emplace_back(joined(stuck[reel], fresh->reels[reel], budget, with_stuck));
        // The faces are all kept at once, so this also limits memory.
        budget.spend(faces.weights.size() * (10 * steps_for_weight + mpz_sizeinbase(faces.total.get_mpz_t(), 2)));
      }
      stuck_[with_faces(landing.reels, staying)] += landing.chance;
    }
  }
  return landings;
}

}  // namespace longrun::slot
