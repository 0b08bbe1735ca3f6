#include "tests/support/slot_brute_force.hpp"

#include <algorithm>
#include <numeric>

namespace longrun::sketch {
namespace {

using Faces = std::vector<Face>;
using Choice = std::vector<std::size_t>;

// Calls `session` with every list whose entries are below the given sizes.
template <class Visit>
void for_each_choice(const Choice& sizes, Visit visit) {
  Choice choice(sizes.size());
  for (std::size_t place = 0; place < sizes.size();) {
    visit(choice);
    for (place = 0; place < sizes.size() && ++choice[place] == sizes[place]; ++place) {
      choice[place] = 0;
    }
  }
}

std::uint64_t entry_for(const ByCount& table, std::size_t count) {
  const auto above = table.upper_bound(count);
  return above == table.begin() ? 0 : std::prev(above)->second;
}

Mode free_mode(Mode mode, const Mode& restated) {
  if (!restated.reels.empty()) {
    mode.reels = restated.reels;
    mode.weights = restated.weights;
  }
  mode.pays = restated.pays.empty() ? mode.pays : restated.pays;
  mode.wild = restated.wild ? restated.wild : mode.wild;
  mode.scatter = restated.scatter ? restated.scatter : mode.scatter;
  return mode;
}

bool may_stand_for(const Mode& mode, Face shown, Face meant) {
  return mode.wild && shown == wild_face && meant != wild_face && !(mode.scatter && meant == scatter_face) &&
         !mode.wild->except.contains(meant);
}

// What a win of `pay` on these reels comes to when the faces `shown` are read as `meant`.
std::uint64_t multiplied(const Mode& mode, std::uint64_t pay, const Faces& shown, const Faces& meant,
                         const Choice& reels) {
  std::size_t stand_ins = 0;
  for (const std::size_t reel : reels) {
    if (mode.wild && shown[reel] != meant[reel]) {
      pay *= ++stand_ins == 1 || mode.wild->compound ? mode.wild->multiplier : 1;
    }
  }
  return stand_ins < reels.size() ? pay : 0;
}

std::uint64_t run_pay(const Mode& mode, const Faces& shown, const Faces& meant) {
  Choice run;
  while (run.size() < meant.size() && meant[run.size()] == meant.front()) {
    run.push_back(run.size());
  }
  const auto pays = mode.pays.find(meant.front());
  return pays == mode.pays.end() ? 0 : multiplied(mode, entry_for(pays->second, run.size()), shown, meant, run);
}

std::uint64_t pattern_pay(const Slot& slot, const Mode& mode, const Pattern& pattern, const Faces& shown,
                          const Faces& meant) {
  if (!pattern.same.empty()) {
    const Face shared = meant[*pattern.same.begin()];
    const auto names_it = [&](std::size_t reel) { return pattern.match[reel].contains(shared); };
    if (std::ranges::any_of(pattern.same, [&](std::size_t reel) { return meant[reel] != shared; }) ||
        shared == slot.face_count ||
        (mode.wild && shared == wild_face && std::ranges::none_of(pattern.same, names_it))) {
      return 0;
    }
  }
  Choice item_of(shown.size());
  std::iota(item_of.begin(), item_of.end(), 0);
  std::uint64_t best = 0;
  for (bool more = true; more; more = pattern.any_order && std::ranges::next_permutation(item_of).found) {
    Choice used;
    std::size_t reel = 0;
    for (; reel < shown.size(); ++reel) {
      const std::set<Face>& item = pattern.match[item_of[reel]];
      if (!item.empty() && !item.contains(meant[reel])) {
        // Every order that starts like this fails too, so go on to the last of them.
        std::sort(item_of.begin() + static_cast<std::ptrdiff_t>(reel) + 1, item_of.end(), std::greater());
        break;
      }
      if (!item.empty() || pattern.same.contains(reel)) {
        used.push_back(reel);
      }
    }
    best = std::max(best, reel == shown.size() ? multiplied(mode, pattern.pay, shown, meant, used) : 0);
  }
  return best;
}

// A wild may be read as itself, as any face that it may stand for, or as nothing, which is `face_count`.
std::uint64_t line_pay(const Slot& slot, const Mode& mode, const Faces& shown) {
  std::vector<Faces> meanings;
  Choice sizes;
  for (const Face face : shown) {
    Faces& options = meanings.emplace_back(1, face);
    for (Face other = 0; other <= slot.face_count; ++other) {
      if (may_stand_for(mode, face, other)) {
        options.push_back(other);
      }
    }
    sizes.push_back(options.size());
  }
  std::uint64_t best = 0;
  Faces meant = shown;
  for_each_choice(sizes, [&](const Choice& choice) {
    for (std::size_t reel = 0; reel < shown.size(); ++reel) {
      meant[reel] = meanings[reel][choice[reel]];
    }
    best = std::max(best, run_pay(mode, shown, meant));
    for (const Pattern& pattern : slot.patterns) {
      best = std::max(best, pattern_pay(slot, mode, pattern, shown, meant));
    }
  });
  return best;
}

std::uint64_t ways_pay(const Mode& mode, const std::vector<Faces>& window, Face face) {
  std::vector<Faces> fitting;
  Choice sizes;
  Choice reels;
  for (Faces column : window) {
    std::erase_if(column, [&](Face shown) { return shown != face && !may_stand_for(mode, shown, face); });
    if (column.empty()) {
      break;
    }
    reels.push_back(reels.size());
    sizes.push_back(column.size());
    fitting.push_back(column);
  }
  const std::uint64_t pay = entry_for(mode.pays.at(face), reels.size());
  std::uint64_t total = 0;
  if (pay > 0) {
    const Faces meant(reels.size(), face);
    Faces shown = meant;
    for_each_choice(sizes, [&](const Choice& way) {
      for (const std::size_t reel : reels) {
        shown[reel] = fitting[reel][way[reel]];
      }
      total += multiplied(mode, pay, shown, meant, reels);
    });
  }
  return total;
}

std::uint64_t window_pay(const Slot& slot, const Mode& mode, const std::vector<Faces>& window,
                         std::map<Faces, std::uint64_t>& known_lines) {
  std::uint64_t credits = 0;
  for (const auto& [face, pays] : mode.pays) {
    credits += slot.lines.empty() ? ways_pay(mode, window, face) : 0;
  }
  for (const std::vector<std::size_t>& line : slot.lines) {
    Faces shown;
    for (std::size_t reel = 0; reel < line.size(); ++reel) {
      shown.push_back(window[reel][line[reel]]);
    }
    const auto [known, is_new] = known_lines.try_emplace(shown);
    credits += known->second = is_new ? line_pay(slot, mode, shown) : known->second;
  }
  return credits;
}

double stop_chance(const Mode& mode, std::size_t reel, std::size_t stop) {
  if (mode.weights.empty()) {
    return 1 / static_cast<double>(mode.reels[reel].size());
  }
  const std::vector<std::uint64_t>& weights = mode.weights[reel];
  return static_cast<double>(weights[stop]) / std::accumulate(weights.begin(), weights.end(), 0.0);
}

// The chance of each number of free spins to come and credits won.
using Positions = std::map<std::pair<std::uint64_t, std::uint64_t>, double>;

Positions positions_after(const std::vector<SpinCase>& spins) {
  Positions positions;
  for (const SpinCase& spin : spins) {
    positions[{spin.award, spin.credits}] += spin.chance;
  }
  return positions;
}

std::map<std::uint64_t, double> play_out(Positions open, const Positions& free_spin, std::uint64_t ceiling) {
  constexpr double negligible = 1e-16;
  std::map<std::uint64_t, double> wins;
  while (!open.empty()) {
    Positions next;
    for (const auto& [position, chance] : open) {
      const auto [left, credits] = position;
      if (left == 0 || credits >= ceiling) {
        wins[std::min(credits, ceiling)] += chance;
      } else if (chance > negligible) {
        for (const auto& [spin, spin_chance] : free_spin) {
          next[{left - 1 + spin.first, std::min(credits + spin.second, ceiling)}] += chance * spin_chance;
        }
      }
    }
    open = std::move(next);
  }
  return wins;
}

struct Moments {
  double mean = 0;
  double square = 0;
};

// Of a spin's win together with all that it leads to, when each spin that it awards is worth `child`.
Moments with_offspring(const std::vector<SpinCase>& spins, const Moments& child) {
  Moments total;
  for (const SpinCase& spin : spins) {
    const auto award = static_cast<double>(spin.award);
    const double mean = static_cast<double>(spin.credits) + (award * child.mean);
    total.mean += spin.chance * mean;
    total.square += spin.chance * ((mean * mean) + (award * (child.square - (child.mean * child.mean))));
  }
  return total;
}

}  // namespace

std::vector<SpinCase> all_spins(const Slot& slot, bool is_free) {
  const FreeSpins free = slot.free.value_or(FreeSpins());
  const Mode mode = is_free ? free_mode(slot.base, free.restated) : slot.base;
  Choice sizes;
  std::ranges::transform(mode.reels, std::back_inserter(sizes), &Faces::size);
  std::map<Faces, std::uint64_t> known_lines;
  std::vector<Faces> window(sizes.size(), Faces(slot.rows));
  std::vector<SpinCase> spins;
  for_each_choice(sizes, [&](const Choice& stops) {
    SpinCase& spin = spins.emplace_back();
    std::size_t scatters = 0;
    for (std::size_t reel = 0; reel < stops.size(); ++reel) {
      spin.stops.push_back(static_cast<std::uint32_t>(stops[reel]));
      spin.chance *= stop_chance(mode, reel, stops[reel]);
      for (std::size_t row = 0; row < slot.rows; ++row) {
        window[reel][row] = mode.reels[reel][(stops[reel] + row) % sizes[reel]];
        scatters += window[reel][row] == scatter_face ? 1U : 0U;
      }
    }
    spin.credits = window_pay(slot, mode, window, known_lines);
    spin.credits += mode.scatter ? entry_for(*mode.scatter, scatters) * slot.bet : 0;
    spin.credits *= is_free ? free.multiplier : 1;
    spin.award = !is_free || free.retrigger ? entry_for(free.awards, scatters) : 0;
  });
  return spins;
}

double mean_award(const std::vector<SpinCase>& spins) {
  return std::accumulate(spins.begin(), spins.end(), 0.0, [](double sum, const SpinCase& spin) {
    return sum + (spin.chance * static_cast<double>(spin.award));
  });
}

RoundFigures round_figures(const Slot& slot) {
  const std::vector<SpinCase> paid = all_spins(slot, false);
  const std::vector<SpinCase> free = slot.free ? all_spins(slot, true) : std::vector<SpinCase>();
  const std::uint64_t cap = slot.max_win ? *slot.max_win * slot.bet : UINT64_MAX;
  // Retriggers leave no largest win, so the count stops at one.
  constexpr std::uint64_t bets_counted = 50;
  RoundFigures figures{.ceiling = mean_award(free) > 0 ? std::min(cap, bets_counted * slot.bet) : cap};
  figures.wins = play_out(positions_after(paid), positions_after(free), figures.ceiling);
  for (const SpinCase& spin : paid) {
    figures.base_hit_chance += spin.credits > 0 ? spin.chance : 0;
    figures.feature_chance += spin.award > 0 && spin.credits < cap ? spin.chance : 0;
  }
  Moments round;
  if (figures.ceiling == cap) {
    for (const auto& [credits, chance] : figures.wins) {
      round.mean += chance * static_cast<double>(credits);
      round.square += chance * static_cast<double>(credits) * static_cast<double>(credits);
    }
  } else {
    // A free spin awards fewer than half a spin on average, so each pass at least halves what is left out.
    Moments free_spin;
    for (int generation = 0; generation < 70; ++generation) {
      free_spin = with_offspring(free, free_spin);
    }
    round = with_offspring(paid, free_spin);
  }
  const auto bet = static_cast<double>(slot.bet);
  figures.mean = round.mean / bet;
  figures.variance = (round.square / (bet * bet)) - (figures.mean * figures.mean);
  return figures;
}

}  // namespace longrun::sketch
