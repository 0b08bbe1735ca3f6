#include "games/slot/rules/lines.hpp"

#include "games/slot/rules/patterns.hpp"

namespace longrun::slot {
namespace {

// A run may stop short at a wild, which is then read as something else. Of equal pays the longest run is taken.
Combination best_run_of(const Mode& mode, std::size_t rule, std::span<const Symbol> faces) {
  const RunPay& run = mode.pays[rule];
  Combination best;
  unsigned stand_ins = 0;
  for (std::size_t length = 1; length <= faces.size(); ++length) {
    if (mode.stands_in(faces[length - 1], run.symbol)) {
      ++stand_ins;
    } else if (faces[length - 1] != run.symbol) {
      break;
    }
    const bool may_stop = length == faces.size() || faces[length] != run.symbol || mode.is_wild(run.symbol);
    if (may_stop && stand_ins < length && run.by_length[length] > 0) {
      const std::uint64_t multiplier = mode.wild_factor(stand_ins);
      if (const std::uint64_t pay = run.by_length[length] * multiplier; pay >= best.pay) {
        best = {.kind = Combination::Kind::run, .rule = rule, .count = length, .multiplier = multiplier, .pay = pay};
      }
    }
  }
  return best;
}

}  // namespace

Combination best_run(const Mode& mode, std::span<const Symbol> faces) {
  Combination best;
  for (std::size_t rule = 0; rule < mode.pays.size(); ++rule) {
    if (const Combination run = best_run_of(mode, rule, faces); run.pay > best.pay) {
      best = run;
    }
  }
  return best;
}

Combination line_win(const Machine& machine, const Mode& mode, std::span<const Symbol> faces) {
  Combination best = best_run(mode, faces);
  for (std::size_t rule = 0; rule < machine.patterns.size(); ++rule) {
    if (const std::optional<unsigned> stand_ins = match_pattern(machine.patterns[rule], mode, faces)) {
      const std::uint64_t multiplier = mode.wild_factor(*stand_ins);
      if (const std::uint64_t pay = machine.patterns[rule].pay * multiplier; pay > best.pay) {
        best = {.kind = Combination::Kind::pattern, .rule = rule, .multiplier = multiplier, .pay = pay};
      }
    }
  }
  return best;
}

}  // namespace longrun::slot
