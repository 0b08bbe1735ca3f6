#include "games/slot/fast/lanes/lane_counts.hpp"

#include <algorithm>
#include <numeric>

namespace longrun::slot::lanes {

LaneCounts::LaneCounts(const Faces& faces, Isa isa) : faces_(faces), isa_(isa) {
  std::vector<std::size_t> all_reels(faces.reels);
  std::iota(all_reels.begin(), all_reels.end(), 0);
  const std::vector<Scatter>& scatters = faces.mode.scatters.list;
  for (std::size_t place = 0; place < scatters.size(); ++place) {
    if (const std::size_t least = least_count(scatters[place].pays); least < scatters[place].pays.size()) {
      add_rule({.count = {.table = faces.showing(scatters[place].symbols), .reels = all_reels, .least = least},
                .scatter = place});
    }
  }
  for (const Trigger& trigger : faces.mode.triggers.list) {
    add_rule({.count = {.table = faces.showing(trigger.symbols),
                        .reels = trigger.reels,
                        .by_reels = trigger.count != Trigger::Count::cells,
                        .least = least_count(trigger.awards)},
              .trigger = &trigger});
  }
}

void LaneCounts::add_rule(Rule rule) {
  rule.count.bits = static_cast<std::uint8_t>(1U << (rules_.size() % 8));
  for (const std::size_t reel : rule.count.reels) {
    for (std::size_t row = 0; row < faces_.rows; ++row) {
      rule.cells.push_back(
          {.if_shown = {Cells(), Cells::only(cell_at(reel, row))}, .plane = (reel * faces_.rows) + row});
    }
  }
  FaceCount sieve = rule.count;
  if (rule.trigger != nullptr && rule.trigger->count == Trigger::Count::lines) {
    sieve.reels.resize(std::min(sieve.least, sieve.reels.size()));
  }
  const auto same = std::ranges::find_if(sieves_, [&](const FaceCount& other) {
    return other.table.bytes == sieve.table.bytes && other.reels == sieve.reels && other.by_reels == sieve.by_reels;
  });
  if (same == sieves_.end()) {
    sieves_.push_back(sieve);
  } else {
    same->least = std::min(same->least, sieve.least);
    same->bits |= sieve.bits;
  }
  rules_.push_back(std::move(rule));
}

void LaneCounts::sift(Batch& batch) const { sift_counts(isa_, sieves_, faces_.rows, batch); }

void LaneCounts::judge(Batch& batch, SpinLog& log) const {
  const Tumble& tumble = faces_.mode.tumble;
  LaneList list;
  for (const std::size_t lane : list_set_lanes(isa_, batch.may_count, batch.count, list)) {
    if (tumble.in_use() && !tumble.counts_each_window && batch.credits[lane] > 0) {
      continue;
    }
    Cells won;
    for (const Rule& rule : rules_) {
      if ((batch.may_count[lane] & rule.count.bits) != 0) {
        const Cells cells = cells_counted(rule, batch, lane);
        won |= rule.trigger != nullptr ? award(*rule.trigger, cells, batch.details_of(lane), log)
                                       : pay(rule, cells, batch, lane);
      }
    }
    for (const std::size_t cell : tumble.counts_each_window ? won : Cells()) {
      batch.won[(reel_of(cell) * faces_.rows) + row_of(cell)][lane] = 1;
      batch.goes_on[lane] = 1;
    }
  }
}

Cells LaneCounts::cells_counted(const Rule& rule, const Batch& batch, std::size_t lane) {
  Cells cells;
#pragma GCC unroll 4
  for (const CountedCell& cell : rule.cells) {
    cells |= cell.if_shown[rule.count.table.bytes[batch.faces[cell.plane][lane]]];
  }
  return cells;
}

Cells LaneCounts::pay(const Rule& rule, Cells cells, Batch& batch, std::size_t lane) const {
  const Combination won = faces_.mode.scatters.combination(rule.scatter, cells.count());
  Credits& total = batch.details_of(lane).scatter_credits;
  total = saturated_sum(total, won.pay);
  batch.list_win(lane, won, won.pay);
  return won.pay > 0 ? cells : Cells();
}

Cells LaneCounts::award(const Trigger& trigger, Cells cells, SpinRecord& record, SpinLog& log) const {
  Cells won;
  const auto award_for = [&](Cells counted, std::size_t count) {
    if (const std::uint64_t size = trigger.awards[count]; size > 0) {
      log.add(record, trigger.feature, static_cast<std::uint32_t>(size), counted);
      won |= counted;
    }
  };
  if (trigger.count != Trigger::Count::lines) {
    award_for(cells, trigger.count == Trigger::Count::cells ? cells.count() : cells.reel_count());
    return won;
  }
  for (const Line& line : faces_.mode.lines.paths) {
    Cells run;
    std::size_t length = 0;
    for (const std::size_t reel : trigger.reels) {
      if (!cells.contains(cell_at(reel, line[reel]))) {
        break;
      }
      run |= Cells::only(cell_at(reel, line[reel]));
      ++length;
    }
    award_for(run, length);
  }
  return won;
}

}  // namespace longrun::slot::lanes
