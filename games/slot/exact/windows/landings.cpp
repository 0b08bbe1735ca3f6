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

bool has_few_landings(const Mode& mode) {
  constexpr std::size_t max_faces = 2'000'000;
  std::size_t faces = 0;
  for (const std::vector<Strip>& strips : mode.reels.sets) {
    for (std::size_t reel = 0; reel < strips.size(); ++reel) {
      faces += strips[reel].size() * mode.heights.by_reel[reel].entries().size();
    }
  }
  return faces * mode.mystery.reveals.entries().size() <= max_faces;
}

std::vector<Landing> landings_of(const Mode& mode) {
  std::vector<Landing> landings;
  for (const auto& [set, set_weight] : mode.reels.choice.entries()) {
    ReelChances reels;
    for (const Strip& strip : mode.reels.sets[set]) {
      reels.push_back(faces_of(strip, mode.heights.by_reel[reels.size()]));
    }
    for (const Drawn::Entry& revealed : mode.mystery.reveals.entries()) {
      const auto reveal = [&](ReelFace face) {
        std::ranges::replace(face, mode.mystery.symbol.value_or(free_cell), static_cast<Symbol>(revealed.value));
        return face;
      };
      landings.push_back({.chance = ratio(set_weight, mode.reels.choice.total_weight()) *
                                    ratio(revealed.weight, mode.mystery.reveals.total_weight()),
                          .reels = mode.mystery.in_use() ? with_faces(reels, reveal) : reels});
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
