#include "games/slot/fast/lanes/batch_draws.hpp"

#include <cstring>
#include <utility>

namespace longrun::slot::lanes {

Choice::Choice(const Drawn& drawn) {
  std::uint32_t end = 0;
  for (const Drawn::Entry& entry : drawn.entries()) {
    is_even_ = is_even_ && entry.weight == 1 && entry.value == drawn.entries().front().value + end;
    values_.push_back(entry.value);
    ends_.push_back(end += entry.weight);
  }
  // A small range has a place for each draw. Any other has so many that a search seldom takes a step.
  constexpr std::size_t small_range = 1U << 14U;
  const std::size_t places =
      range() <= small_range ? small_range : std::clamp<std::size_t>(128 * values_.size(), 1U << 11U, 1U << 18U);
  while ((range() - 1) >> shift_ >= places) {
    ++shift_;
  }
  for (std::uint32_t place = 0, entry = 0; place <= (range() - 1) >> shift_; ++place) {
    while (ends_[entry] <= place << shift_) {
      ++entry;
    }
    guide_.push_back(shift_ == 0 ? values_[entry] : entry);
  }
  if (range() <= ByteTable::max_size) {
    bytes_.size = range();
    std::ranges::transform(guide_, bytes_.bytes.begin(),
                           [](std::uint32_t value) { return static_cast<std::uint8_t>(value); });
    for (std::size_t draw = 1; draw < range(); ++draw) {
      if (bytes_.bytes[draw] != bytes_.bytes[draw - 1]) {
        changes_.push_back(static_cast<std::uint8_t>(draw));
      }
    }
  }
}

Choice Choice::of_stops(const Strip& strip, std::uint32_t first) {
  std::vector<Drawn::Entry> stops;
  stops.reserve(strip.size());
  for (std::uint32_t stop = 0; stop < strip.size(); ++stop) {
    stops.push_back({.value = first + stop, .weight = strip.weight(stop)});
  }
  return Choice(Drawn(std::move(stops)));
}

void Choice::look_up(std::span<std::uint32_t> draws) const {
  if (is_even_ && values_.front() == 0) {
    return;
  }
  if (shift_ > 0) {
    std::ranges::transform(draws, draws.begin(), [&](std::uint32_t draw) { return value_of(draw); });
    return;
  }
  const std::uint32_t* const by_draw = guide_.data();
#pragma GCC unroll 8
  for (std::uint32_t& draw : draws) {
    draw = by_draw[draw];
  }
}

void BatchDraws::start(const RoundDraws& draws) {
  draws_ = draws;
  draw_ = 0;
  groups_.fill(UINT32_MAX);
  std::fill_n(made_alone_.begin(), std::exchange(spins_alone_, 0), 0);
}

void BatchDraws::choose(const Choice& choice, Words& values) {
  const bool adds_first = choice.is_short() && choice.is_even();
  const std::uint32_t first = adds_first ? choice.value_of(0) : 0;
  LaneList rejected;
  const std::size_t listed =
      choice.is_short()
          ? passes_.try_short(words_in(0), spins_.count, draw_, choice.range(), first, values, rejected)
          : passes_.try_long(words_in(0), words_in(1), spins_.count, draw_, choice.range(), values, rejected);
  for (const std::size_t spin : std::span(rejected).first(listed)) {
    values[spin] = first + draw_for(spin, draw_, choice.range());
  }
  if (!adds_first) {
    choice.look_up(std::span(values).first(spins_.count));
  }
  ++draw_;
}

void BatchDraws::choose(const Choice& choice, Plane& values) {
  const std::size_t count = spins_.count;
  if (choice.bytes().size == 0) {
    Words words;
    choose(choice, words);
    passes_.narrow(words, count, values);
    return;
  }
  LaneList rejected;
  const std::size_t listed = passes_.try_byte(words_in(0), count, draw_, choice.range(), values, rejected);
  for (const std::size_t spin : std::span(rejected).first(listed)) {
    values[spin] = static_cast<std::uint8_t>(draw_for(spin, draw_, choice.range()));
  }
  if (!choice.is_even() || choice.value_of(0) != 0) {
    passes_.look_up(choice.bytes(), choice.changes(), count, values);
  }
  ++draw_;
}

void BatchDraws::choose(std::span<const Choice> choices, const Words& which, Words& values) {
  const Words& low = words_in(0);
  const Words& high = std::ranges::all_of(choices, &Choice::is_short) ? low : words_in(1);
  const std::uint32_t draw = draw_;
  for (std::size_t spin = 0; spin < spins_.count; ++spin) {
    const Choice& choice = choices[which[spin]];
    const std::uint32_t bits = RoundDraws::half_of(low[spin], draw);
    const std::optional<std::uint32_t> tried =
        choice.is_short()
            ? RoundDraws::accept<16>(bits, choice.range())
            : RoundDraws::accept<32>(bits | (RoundDraws::half_of(high[spin], draw) << 16U), choice.range());
    values[spin] = choice.value_of(tried ? *tried : draw_for(spin, draw_, choice.range()));
  }
  ++draw_;
}

void BatchDraws::choose_unless_fixed(const Choice& choice, Plane& values) {
  if (choice.is_fixed()) {
    std::fill_n(values.begin(), spins_.count, static_cast<std::uint8_t>(choice.value_of(0)));
  } else {
    choose(choice, values);
  }
}

void BatchDraws::draw_ahead(const Batch& batch, const Plane& counts) {
  constexpr std::uint32_t group_draws = RoundDraws::group_draws;
  const auto put_four = [](const PhiloxWords& words, void* place) { std::memcpy(place, words.data(), sizeof(words)); };
  LaneList list;
  const std::span<const std::uint16_t> lanes = passes_.list_set({&counts, 1}, batch.count, list);
  if (const std::size_t room = (lanes.size() * ((batch.cells.size() / group_draws) + 2)) + spare_lanes;
      ahead_.groups.size() < room) {
    ahead_.rounds.resize(room);
    ahead_.steps.resize(room);
    ahead_.groups.resize(room);
    ahead_.tries.resize(room * group_draws);
  }
  const std::optional<std::uint32_t> paid = spins_.first_paid_round;
  std::uint32_t* const rounds = ahead_.rounds.data();
  std::uint32_t* const steps = ahead_.steps.data();
  std::uint32_t* const numbers = ahead_.groups.data();
  std::uint32_t groups = 0;
  spins_alone_ = spins_.count;
  for (const std::uint32_t lane : lanes) {
    const std::uint32_t spin = batch.has_moved ? batch.spin_of(lane) : lane;
    const std::uint32_t count = counts[lane];
    const std::uint32_t first = draw_ + std::exchange(made_alone_[spin], made_alone_[spin] + count);
    const std::uint32_t needed = ((first % group_draws) + count + group_draws - 1) / group_draws;
    ahead_.next[lane] = (groups * group_draws) + (first % group_draws);
    const std::uint32_t round = paid ? *paid + spin : spins_.rounds[spin];
    const std::uint32_t step = paid ? 0 : spins_.steps[spin];
    // Four groups are nearly always enough, and the next lane overwrites any surplus.
    for (std::uint32_t four = 0; four < needed; four += 4) {
      const std::uint32_t group = (first / group_draws) + four;
      put_four({round, round, round, round}, rounds + groups + four);
      put_four({step, step, step, step}, steps + groups + four);
      put_four({group, group + 1, group + 2, group + 3}, numbers + groups + four);
    }
    groups += needed;
  }
  Layer& layer = layers_[1];
  groups_[1] = UINT32_MAX;
  for (std::size_t first = 0; first < groups; first += batch_lanes) {
    const std::size_t count = std::min(batch_lanes, groups - first);
    passes_.fill_layer({count, std::nullopt, rounds + first, steps + first, numbers + first},
                       draws_.counter(0, 0, 0, 0), draws_.key(), layer);
    std::uint16_t* const tries = &ahead_.tries[first * group_draws];
    for (std::size_t group = 0; group < count; ++group) {
      put_four({layer[0][group], layer[1][group], layer[2][group], layer[3][group]}, tries + (group * group_draws));
    }
  }
}

std::uint32_t BatchDraws::draw_again(std::uint32_t place, std::uint32_t range) {
  const std::size_t group = place / RoundDraws::group_draws;
  draws_.go_to(ahead_.rounds[group], ahead_.steps[group],
               (ahead_.groups[group] * RoundDraws::group_draws) + (place % RoundDraws::group_draws));
  return draws_.below(range);
}

const Words& BatchDraws::words_in(std::uint32_t layer) {
  if (const std::uint32_t group = draw_ / RoundDraws::group_draws; groups_[layer] != group) {
    groups_[layer] = group;
    passes_.fill_layer({spins_.count, spins_.first_paid_round, spins_.rounds.data(), spins_.steps.data()},
                       draws_.counter(0, 0, group, layer), draws_.key(), layers_[layer]);
  }
  return layers_[layer][RoundDraws::word_of(draw_)];
}

}  // namespace longrun::slot::lanes
