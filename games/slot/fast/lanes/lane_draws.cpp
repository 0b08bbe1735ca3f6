#include "games/slot/fast/lanes/lane_draws.hpp"

#include <algorithm>
#include <optional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/lane_draws.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

using WordTag = hn::ScalableTag<std::uint32_t>;
constexpr std::size_t word_lanes = hn::MaxLanes(WordTag());

#if LONGRUN_VECTOR_TARGET
using WideTag = hn::ScalableTag<std::uint64_t>;
using Wide = hn::Vec<WideTag>;

// Each word is in the low half of a 64-bit lane, where the wide multiplication takes it. The high half may be anything.
struct Counters {
  Wide a;
  Wide b;
  Wide c;
  Wide d;
};

HWY_INLINE Wide times(Wide words, std::uint32_t multiplier) {
  return hn::MulEven(hn::BitCast(WordTag(), words), hn::Set(WordTag(), multiplier));
}

HWY_INLINE Wide every(std::uint32_t word) { return hn::BitCast(WideTag(), hn::Set(WordTag(), word)); }

HWY_INLINE Counters philox_round(const Counters& words, const PhiloxKey& key) {
  const Wide first = times(words.a, philox_multipliers[0]);
  const Wide second = times(words.c, philox_multipliers[1]);
  return {hn::ShiftRight<32>(second) ^ (words.b ^ every(key[0])), second,
          hn::ShiftRight<32>(first) ^ (words.d ^ every(key[1])), first};
}

HWY_INLINE void store_joined(Wide even, Wide odd, std::uint32_t* words) {
  hn::Store(hn::OddEven(hn::BitCast(WordTag(), hn::ShiftLeft<32>(odd)), hn::BitCast(WordTag(), even)), WordTag(),
            words);
}

// Each spin puts its own round and step in the counter.
void fill_layer(const BatchSpins& spins, PhiloxWords counter, PhiloxKey key, LaneDraws::Layer& layer) {
  std::array<PhiloxKey, philox_rounds> keys{key};
  for (std::size_t round = 1; round < philox_rounds; ++round) {
    keys[round] = next_philox_key(keys[round - 1]);
  }
  for (std::size_t spin = 0, count = spins.count; spin < count; spin += word_lanes) {
    Counters even{hn::BitCast(WideTag(), hn::Load(WordTag(), &spins.rounds[spin])),
                  hn::BitCast(WideTag(), hn::Load(WordTag(), &spins.steps[spin])), every(counter[2]),
                  every(counter[3])};
    Counters odd{hn::ShiftRight<32>(even.a), hn::ShiftRight<32>(even.b), even.c, even.d};
#pragma GCC unroll 10
    for (std::size_t round = 0; round < philox_rounds; ++round) {
      even = philox_round(even, keys[round]);
      odd = philox_round(odd, keys[round]);
    }
    store_joined(even.a, odd.a, &layer[0][spin]);
    store_joined(even.b, odd.b, &layer[1][spin]);
    store_joined(even.c, odd.c, &layer[2][spin]);
    store_joined(even.d, odd.d, &layer[3][spin]);
  }
}
#else
void fill_layer(const BatchSpins& spins, PhiloxWords counter, PhiloxKey key, LaneDraws::Layer& layer) {
  for (std::size_t spin = 0; spin < spins.count; ++spin) {
    const PhiloxWords words = philox({spins.rounds[spin], spins.steps[spin], counter[2], counter[3]}, key);
    for (std::size_t word = 0; word < words.size(); ++word) {
      layer[word][spin] = words[word];
    }
  }
}
#endif

// Gives each spin `first` plus its first try at a short range. Returns how many spins it lists as rejected.
std::size_t try_short(const Words& words, std::size_t count, std::uint32_t draw, std::uint32_t range,
                      std::uint32_t first, Words& values, LaneList& rejected) {
  constexpr WordTag tag;
  constexpr hn::RebindToSigned<WordTag> signed_tag;
  const auto half = hn::Set(tag, 0xffff);
  const auto limit = hn::Set(signed_tag, static_cast<std::int32_t>(0x10000 % range));
  std::size_t listed = 0;
  for (std::size_t spin = 0; spin < count; spin += word_lanes) {
    const auto word = hn::Load(tag, &words[spin]);
    const auto product = (draw % 2 == 0 ? word & half : hn::ShiftRight<16>(word)) * hn::Set(tag, range);
    hn::Store(hn::ShiftRight<16>(product) + hn::Set(tag, first), tag, &values[spin]);
    if (const auto fails = hn::BitCast(signed_tag, product & half) < limit; !hn::AllFalse(signed_tag, fails))
        [[unlikely]] {
      std::uint64_t bits = 0;
      hn::StoreMaskBits(signed_tag, fails, reinterpret_cast<std::uint8_t*>(&bits));
      for (const std::size_t place : SetBits{bits}) {
        rejected[listed] = static_cast<std::uint16_t>(spin + place);
        listed += spin + place < count ? 1 : 0;
      }
    }
  }
  return listed;
}

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

void LaneDraws::choose(const Choice& choice, Words& values) {
  if (!choice.is_short()) {
    static constexpr Words all_the_first{};
    choose(std::span(&choice, 1), all_the_first, values);
    return;
  }
  const std::size_t count = spins_.count;
  const std::uint32_t first = choice.is_even() ? choice.value_of(0) : 0;
  LaneList rejected;
  const std::size_t listed =
      LONGRUN_LANES_FOR_ISA(isa_, try_short)(words_in(0), count, draw_, choice.range(), first, values, rejected);
  for (const std::size_t spin : std::span(rejected).first(listed)) {
    values[spin] = first + draw_again(spin, choice.range());
  }
  if (!choice.is_even()) {
    const std::uint32_t* const by_draw = choice.values();
#pragma GCC unroll 4
    for (std::size_t spin = 0; spin < count; ++spin) {
      values[spin] = by_draw[values[spin]];
    }
  }
  ++draw_;
}

void LaneDraws::choose(std::span<const Choice> choices, const Words& which, Words& values) {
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
    values[spin] = choice.value_of(tried ? *tried : draw_again(spin, choice.range()));
  }
  ++draw_;
}

const Words& LaneDraws::words_in(std::uint32_t layer) {
  if (const std::uint32_t group = draw_ / RoundDraws::group_draws; groups_[layer] != group) {
    groups_[layer] = group;
    LONGRUN_LANES_FOR_ISA(isa_, fill_layer)(spins_, draws_.counter(0, 0, group, layer), draws_.key(), layers_[layer]);
  }
  return layers_[layer][RoundDraws::word_of(draw_)];
}

std::uint32_t LaneDraws::draw_again(std::size_t spin, std::uint32_t range) {
  draws_.go_to(spins_.rounds[spin], spins_.steps[spin], draw_);
  return draws_.below(range);
}

}  // namespace longrun::slot::lanes
#endif
