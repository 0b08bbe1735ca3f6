// The draws of `RoundDraws`, for a vector of spins at a time.
//
// passes.cpp reads this file once for each instruction set.

#include <optional>

#include "games/slot/fast/lanes/passes.hpp"
#include "games/slot/fast/lanes/vectors-inl.hpp"
#include "games/slot/play/round_draws.hpp"

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {

using WordTag = hn::ScalableTag<std::uint32_t>;
constexpr std::size_t word_lanes = hn::MaxLanes(WordTag());

#if LONGRUN_VECTOR_TARGET
using WordVector = hn::Vec<WordTag>;
using Counters = std::array<WordVector, 4>;

HWY_INLINE WordVector every(std::uint32_t word) { return hn::Set(WordTag(), word); }

HWY_INLINE WordVector high_product(WordVector words, WordVector multiplier) {
  constexpr hn::ScalableTag<std::uint64_t> wide;
  const auto even = hn::MulEven(words, multiplier);
  const auto odd = hn::MulEven(hn::BitCast(WordTag(), hn::ShiftRight<32>(hn::BitCast(wide, words))), multiplier);
  return hn::OddEven(hn::BitCast(WordTag(), odd), hn::BitCast(WordTag(), hn::ShiftRight<32>(even)));
}

HWY_INLINE Counters philox_round(const Counters& words, const PhiloxKey& key) {
  const WordVector first = every(philox_multipliers[0]);
  const WordVector second = every(philox_multipliers[1]);
  return {high_product(words[2], second) ^ (words[1] ^ every(key[0])), words[2] * second,
          high_product(words[0], first) ^ (words[3] ^ every(key[1])), words[0] * first};
}

template <bool are_paid>
void fill_philox_of(const LayerPlaces& spins, PhiloxWords counter, PhiloxKey key, Layer& layer) {
  std::array<PhiloxKey, philox_rounds> keys{key};
  for (std::size_t round = 1; round < philox_rounds; ++round) {
    keys[round] = next_philox_key(keys[round - 1]);
  }
  // Each round waits for the one before it, so several vectors go through the rounds together.
  constexpr std::size_t together = 3;
  static_assert(together * word_lanes <= spare_lanes);
  WordVector paid_rounds = hn::Iota(WordTag(), spins.first_paid_round.value_or(0));
  for (std::size_t first = 0, count = spins.count; first < count; first += together * word_lanes) {
    std::array<Counters, together> words;
    for (std::size_t part = 0; part < together; ++part, paid_rounds += every(word_lanes)) {
      const std::size_t spin = first + (part * word_lanes);
      words[part] = {are_paid ? paid_rounds : hn::LoadU(WordTag(), &spins.rounds[spin]),
                     are_paid ? every(0) : hn::LoadU(WordTag(), &spins.steps[spin]),
                     every(counter[2]) ^
                         (are_paid || spins.groups == nullptr ? every(0) : hn::LoadU(WordTag(), &spins.groups[spin])),
                     every(counter[3])};
    }
#pragma GCC unroll 10
    for (std::size_t round = 0; round < philox_rounds; ++round) {
#pragma GCC unroll 3
      for (std::size_t part = 0; part < together; ++part) {
        words[part] = philox_round(words[part], keys[round]);
      }
    }
    for (std::size_t part = 0; part < together; ++part) {
      for (std::size_t word = 0; word < layer.size(); ++word) {
        hn::Store(words[part][word], WordTag(), &layer[word][first + (part * word_lanes)]);
      }
    }
  }
}

inline void fill_philox(const LayerPlaces& spins, PhiloxWords counter, PhiloxKey key, Layer& layer) {
  (spins.first_paid_round ? fill_philox_of<true> : fill_philox_of<false>)(spins, counter, key, layer);
}

using HalfTag = hn::ScalableTag<std::uint16_t>;
using Halves = hn::Vec<HalfTag>;

HWY_INLINE Halves tries_at(const std::uint32_t* words, std::uint32_t draw) {
  const Halves first = hn::BitCast(HalfTag(), hn::Load(WordTag(), words));
  const Halves second = hn::BitCast(HalfTag(), hn::Load(WordTag(), words + word_lanes));
  return draw % 2 == 0 ? hn::ConcatEven(HalfTag(), second, first) : hn::ConcatOdd(HalfTag(), second, first);
}

HWY_INLINE Bytes low_bytes(Halves first, Halves second) {
  return hn::ConcatEven(ByteTag(), hn::BitCast(ByteTag(), second), hn::BitCast(ByteTag(), first));
}

inline std::size_t try_bytes(const Words& words, std::size_t count, std::uint32_t draw, std::uint32_t range,
                             Plane& values, LaneList& rejected) {
  const Halves ranges = hn::Set(HalfTag(), static_cast<std::uint16_t>(range));
  const Halves limit = hn::Set(HalfTag(), static_cast<std::uint16_t>(0x10000 % range));
  std::size_t listed = 0;
  for (std::size_t spin = 0; spin < count; spin += width) {
    const Halves first = tries_at(&words[spin], draw);
    const Halves second = tries_at(&words[spin + (width / 2)], draw);
    store(low_bytes(hn::MulHigh(first, ranges), hn::MulHigh(second, ranges)), values, spin);
    const Halves first_fails = hn::SaturatedSub(limit, first * ranges);
    const Halves second_fails = hn::SaturatedSub(limit, second * ranges);
    if (!any_set(hn::BitCast(ByteTag(), first_fails | second_fails))) [[likely]] {
      continue;
    }
    for (const std::size_t place : lanes_where(is_set(low_bytes(first_fails, second_fails)))) {
      rejected[listed] = static_cast<std::uint16_t>(spin + place);
      listed += spin + place < count ? 1 : 0;
    }
  }
  return listed;
}
#else
inline void fill_philox(const LayerPlaces& spins, PhiloxWords counter, PhiloxKey key, Layer& layer) {
  for (std::size_t spin = 0; spin < spins.count; ++spin) {
    const std::optional<std::uint32_t>& first = spins.first_paid_round;
    const PhiloxWords words =
        philox({first ? *first + static_cast<std::uint32_t>(spin) : spins.rounds[spin], first ? 0 : spins.steps[spin],
                counter[2] ^ (spins.groups == nullptr ? 0 : spins.groups[spin]), counter[3]},
               key);
    for (std::size_t word = 0; word < words.size(); ++word) {
      layer[word][spin] = words[word];
    }
  }
}

inline std::size_t try_bytes(const Words& words, std::size_t count, std::uint32_t draw, std::uint32_t range,
                             Plane& values, LaneList& rejected) {
  std::size_t listed = 0;
  for (std::size_t spin = 0; spin < count; ++spin) {
    if (const auto value = RoundDraws::accept<16>(RoundDraws::half_of(words[spin], draw), range)) {
      values[spin] = static_cast<std::uint8_t>(*value);
    } else {
      rejected[listed++] = static_cast<std::uint16_t>(spin);
    }
  }
  return listed;
}
#endif

inline std::size_t try_shorts(const Words& words, std::size_t count, std::uint32_t draw, std::uint32_t range,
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
      for (const std::size_t place : SetLanes{bits}) {
        rejected[listed] = static_cast<std::uint16_t>(spin + place);
        listed += spin + place < count ? 1 : 0;
      }
    }
  }
  return listed;
}

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
