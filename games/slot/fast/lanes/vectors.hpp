// What the passes do to one vector of lanes. A file includes this after <hwy/foreach_target.h>, and so reads it once
// for each instruction set.

#if defined(LONGRUN_LANE_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef LONGRUN_LANE_VECTORS
#undef LONGRUN_LANE_VECTORS
#else
#define LONGRUN_LANE_VECTORS
#endif

#include <hwy/highway.h>

#include "engine/random/dispatch.hpp"
#include "games/slot/fast/lanes/faces.hpp"
#include "games/slot/fast/lanes/planes.hpp"

/// The build of a function for `isa`. `Isa::scalar` takes the one that needs no more than the rest of the program.
#define LONGRUN_LANES_FOR_ISA(isa, function) LONGRUN_FOR_ISA(isa, function, HWY_STATIC_DISPATCH(function))

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::ScalableTag<std::uint8_t>;
using Bytes = hn::Vec<ByteTag>;
using Flags = hn::Mask<ByteTag>;

/// The lanes of one vector.
inline constexpr std::size_t width = hn::MaxLanes(ByteTag());

/// A loop over cells or lines is short, so some take this many vectors on each turn. They may run further past the last
/// lane than the spare lanes go, but never past a whole batch.
inline constexpr std::size_t turn_vectors = 4;
inline constexpr std::size_t turn_lanes = turn_vectors * width;
static_assert(batch_lanes % turn_lanes == 0);
using Turn = std::array<Bytes, turn_vectors>;

HWY_INLINE Bytes zeros() { return hn::Zero(ByteTag()); }
HWY_INLINE Turn turn_of_zeros() { return {zeros(), zeros(), zeros(), zeros()}; }
HWY_INLINE Bytes each(std::size_t byte) { return hn::Set(ByteTag(), static_cast<std::uint8_t>(byte)); }
HWY_INLINE Bytes load(const Plane& plane, std::size_t lane) { return hn::Load(ByteTag(), plane.data() + lane); }
HWY_INLINE void store(Bytes bytes, Plane& plane, std::size_t lane) { hn::Store(bytes, ByteTag(), plane.data() + lane); }

/// A vector in memory, whose lanes can also be taken one by one.
struct alignas(width) Stored : std::array<std::uint8_t, width> {};
HWY_INLINE Bytes load(const Stored& stored) { return hn::Load(ByteTag(), stored.data()); }
HWY_INLINE void store(Bytes bytes, Stored& stored) { hn::Store(bytes, ByteTag(), stored.data()); }

HWY_INLINE Flags is_zero(Bytes bytes) { return bytes == zeros(); }
HWY_INLINE Flags is_set(Bytes bytes) { return hn::Not(is_zero(bytes)); }
HWY_INLINE Flags at_least(Bytes bytes, Bytes least) { return hn::Max(bytes, least) == bytes; }
HWY_INLINE bool any_set(Bytes bytes) { return !hn::AllTrue(ByteTag(), is_zero(bytes)); }
/// 255 where the flag is set, which is -1 in a sum, and 0 elsewhere.
HWY_INLINE Bytes ones_where(Flags flags) { return hn::VecFromMask(ByteTag(), flags); }
HWY_INLINE Bytes lowest_bit(Bytes bytes) { return bytes & (zeros() - bytes); }

HWY_INLINE std::uint64_t bits_of(Flags flags) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(ByteTag(), flags, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// The bits of later lanes may be lost, so vectors must come in rising order.
HWY_INLINE void store(Flags flags, LaneBits& bits, std::size_t lane) {
  if constexpr (width >= 8) {
    hn::StoreMaskBits(ByteTag(), flags, &bits[lane / 8]);
  } else {
    const unsigned earlier = bits[lane / 8] & ((1U << (lane % 8)) - 1);
    bits[lane / 8] = static_cast<std::uint8_t>(earlier | (bits_of(flags) << (lane % 8)));
  }
}

/// A loop over this gives the places of the bits that are set.
struct SetBits {
  std::uint64_t rest;

  [[nodiscard]] SetBits begin() const { return *this; }
  [[nodiscard]] static SetBits end() { return {0}; }
  std::size_t operator*() const { return static_cast<std::size_t>(__builtin_ctzll(rest)); }
  void operator++() { rest &= rest - 1; }
  bool operator!=(SetBits other) const { return rest != other.rest; }
};
HWY_INLINE SetBits lanes_where(Flags flags) { return {bits_of(flags)}; }

/// For each lane, the `count` bytes from its place in the list on.
template <std::size_t count>
HWY_INLINE std::array<Bytes, count> look_up_from(const ByteList& list, Bytes places) {
  std::array<Bytes, count> found;
#if LONGRUN_VECTOR_TARGET
  for (Bytes& bytes : found) {
    bytes = zeros();
  }
  for (std::size_t first = 0; first < list.size; first += FaceTable::slice_size) {
    // A place outside this slice gets the top bit, for which a shuffle gives 0.
    const Bytes in_slice = hn::SaturatedAdd(places, each(0x70)) & each(0x8f);
    places -= each(FaceTable::slice_size);
    for (std::size_t next = 0; next < count; ++next) {
      found[next] |= hn::TableLookupBytesOr0(hn::LoadDup128(ByteTag(), &list.bytes[first + next]), in_slice);
    }
  }
#else
  Stored stored;
  store(places, stored);
  for (std::size_t next = 0; next < count; ++next) {
    Stored bytes;
    for (std::size_t lane = 0; lane < width; ++lane) {
      bytes[lane] = list.bytes[stored[lane] + next];
    }
    found[next] = load(bytes);
  }
#endif
  return found;
}

#if LONGRUN_VECTOR_TARGET
/// An amount in each lane. One whose high byte is 255 may have been cut short.
struct Amounts {
  static constexpr Credits largest_whole = 0xfeff;

  Bytes low;
  Bytes high;

  HWY_INLINE void add(const Amounts& other) {
    const Bytes carry = hn::IfThenZeroElse(hn::SaturatedAdd(low, other.low) == low + other.low, each(1));
    low += other.low;
    high = hn::SaturatedAdd(high, hn::SaturatedAdd(other.high, carry));
  }

  HWY_INLINE void flip(const Amounts& bits) {
    low ^= bits.low;
    high ^= bits.high;
  }

  HWY_INLINE void store_credits(Credits* credits) const {
    Stored lows;
    Stored highs;
    store(low, lows);
    store(high, highs);
    std::array<std::uint32_t, width> joined;
    for (std::size_t lane = 0; lane < width; ++lane) {
      joined[lane] = static_cast<std::uint16_t>(lows[lane] | (highs[lane] << 8U));
    }
    constexpr hn::ScalableTag<Credits> wide;
    constexpr hn::Rebind<std::uint32_t, decltype(wide)> words;
    for (std::size_t lane = 0; lane < width; lane += hn::Lanes(wide)) {
      hn::Store(hn::PromoteTo(wide, hn::LoadU(words, &joined[lane])), wide, credits + lane);
    }
  }
};

/// As many amounts of 16 bits as one shuffle can choose from.
class PayList {
 public:
  static constexpr std::size_t size = FaceTable::slice_size;

  void set(std::size_t place, Credits amount) {
    low_[place] = static_cast<std::uint8_t>(amount);
    high_[place] = static_cast<std::uint8_t>(amount >> 8U);
  }

  /// A place that has its top bit gives 0.
  [[nodiscard]] HWY_INLINE Amounts at(Bytes places) const {
    return {hn::TableLookupBytesOr0(hn::LoadDup128(ByteTag(), low_.data()), places),
            hn::TableLookupBytesOr0(hn::LoadDup128(ByteTag(), high_.data()), places)};
  }

 private:
  alignas(size) std::array<std::uint8_t, size> low_{};
  std::array<std::uint8_t, size> high_{};
};
#endif

#if HWY_TARGET == HWY_SCALAR
class Lookup {
 public:
  explicit Lookup(const FaceTable& table) : table_(table) {}
  Bytes operator()(Bytes faces) const { return each(table_.bytes[hn::GetLane(faces)]); }
  [[nodiscard]] Bytes in_first_slice(Bytes faces) const { return (*this)(faces); }

 private:
  const FaceTable& table_;
};
#else
/// Looks up faces in a table. It lives within one pass, so that the first slice stays in a register.
class Lookup {
 public:
  HWY_INLINE explicit Lookup(const FaceTable& table)
      : first_(hn::LoadDup128(ByteTag(), table.bytes.data())), is_short_(table.slices == 1), table_(table) {}

  HWY_INLINE Bytes operator()(Bytes faces) const {
    return HWY_LIKELY(is_short_) ? in_first_slice(faces) : in_all_slices(table_, faces);
  }

  /// This is enough if the table has one slice.
  [[nodiscard]] HWY_INLINE Bytes in_first_slice(Bytes faces) const { return in_slice(first_, faces); }

 private:
  static constexpr std::size_t size = FaceTable::slice_size;

  static HWY_INLINE Bytes in_slice(Bytes slice, Bytes faces) {
    return hn::TableLookupBytes(slice, hn::Min(faces, each(size - 1)));
  }

  // With this loop out of the way, the compiler takes the test for it out of its callers' loops.
  static HWY_NOINLINE Bytes in_all_slices(const FaceTable& table, Bytes faces) {
    Bytes found = in_slice(hn::LoadDup128(ByteTag(), table.bytes.data()), faces);
    for (std::size_t slice = 1; slice < table.slices; ++slice) {
      const Flags is_later = at_least(faces, each(size));
      faces = hn::SaturatedSub(faces, each(size));
      found = hn::IfThenElse(is_later, in_slice(hn::LoadDup128(ByteTag(), &table.bytes[slice * size]), faces), found);
    }
    return found;
  }

  Bytes first_;
  bool is_short_;
  const FaceTable& table_;
};
#endif

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
