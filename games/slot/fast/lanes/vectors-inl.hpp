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
#include "games/slot/fast/lanes/planes.hpp"
#include "games/slot/model/credits.hpp"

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

/// A loop over this gives the places of the bits that are set.
struct SetLanes {
  std::uint64_t rest;

  [[nodiscard]] SetLanes begin() const { return *this; }
  [[nodiscard]] static SetLanes end() { return {0}; }
  std::size_t operator*() const { return static_cast<std::size_t>(__builtin_ctzll(rest)); }
  void operator++() { rest &= rest - 1; }
  bool operator!=(SetLanes other) const { return rest != other.rest; }
};
HWY_INLINE SetLanes lanes_where(Flags flags) { return {bits_of(flags)}; }

/// Each lane's entry of a slice. A place that has its top bit gives 0, and any other must be within the slice.
HWY_INLINE Bytes shuffle(const std::uint8_t* slice, Bytes places) {
#if HWY_TARGET == HWY_SCALAR
  const std::size_t place = hn::GetLane(places);
  return each(slice[place % slice_size] & ((place >> 7U) - 1));
#else
  return hn::TableLookupBytesOr0(hn::LoadDup128(ByteTag(), slice), places);
#endif
}

/// For each lane, `count` of the table's bytes: the one at its place, and every second one after that.
template <std::size_t count>
HWY_INLINE std::array<Bytes, count> look_up_from(const ByteTable& table, Bytes places) {
  std::array<Bytes, count> found;
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t next = 0; next < count; ++next) {
    found[next] = each(table.bytes[hn::GetLane(places) + (2 * next)]);
  }
#else
  for (Bytes& bytes : found) {
    bytes = zeros();
  }
  for (std::size_t first = 0, size = table.size; first < size; first += slice_size) {
    // A place outside this slice gets the top bit. The shuffles of x86 ignore the three bits below that.
    constexpr std::size_t read_bits = HWY_ARCH_X86 && LONGRUN_VECTOR_TARGET ? 0xff : 0x8f;
    const Bytes in_slice = hn::SaturatedAdd(places, each(0x70)) & each(read_bits);
    places -= each(slice_size);
    for (std::size_t next = 0; next < count; ++next) {
      found[next] |= shuffle(&table.bytes[first + (2 * next)], in_slice);
    }
  }
#endif
  return found;
}

/// Looks up symbols in a table. It lives within one pass, so that the first slice stays in a register.
class Lookup {
 public:
#if HWY_TARGET == HWY_SCALAR
  explicit Lookup(const ByteTable& table) : table_(table) {}
  Bytes operator()(Bytes symbols) const { return look_up_from<1>(table_, symbols)[0]; }
  [[nodiscard]] Bytes in_first_slice(Bytes symbols) const { return (*this)(symbols); }

 private:
#else
  HWY_INLINE explicit Lookup(const ByteTable& table)
      : first_(hn::LoadDup128(ByteTag(), table.bytes.data())), is_short_(table.size <= slice_size), table_(table) {}

  HWY_INLINE Bytes operator()(Bytes symbols) const {
    return HWY_LIKELY(is_short_) ? in_first_slice(symbols) : in_all_slices(table_, symbols);
  }

  /// This is enough if the table has one slice.
  [[nodiscard]] HWY_INLINE Bytes in_first_slice(Bytes symbols) const {
    return hn::TableLookupBytesOr0(first_, symbols);
  }

 private:
  // With this loop out of the way, the compiler takes the test for it out of its callers' loops.
  static HWY_NOINLINE Bytes in_all_slices(const ByteTable& table, Bytes symbols) {
    return look_up_from<1>(table, symbols)[0];
  }

  Bytes first_;
  bool is_short_;
#endif
  const ByteTable& table_;
};

/// An amount of 16 bits in each lane. One whose high byte is 255 may have been cut short.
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

  [[nodiscard]] HWY_INLINE Flags is_nothing() const { return is_zero(low | high); }

  [[nodiscard]] HWY_INLINE Amounts unless(Flags flags) const {
    return {hn::IfThenZeroElse(flags, low), hn::IfThenZeroElse(flags, high)};
  }
};

/// The amounts of a whole batch.
struct AmountPlanes {
  Plane low;
  Plane high;

  HWY_INLINE void set(std::size_t lane, const Amounts& amounts) {
    store(amounts.low, low, lane);
    store(amounts.high, high, lane);
  }
  [[nodiscard]] HWY_INLINE std::uint32_t at(std::size_t lane) const {
    return static_cast<std::uint16_t>(low[lane] | (high[lane] << 8U));
  }
};

/// As many amounts as one shuffle can choose from.
class PayList {
 public:
  void set(std::size_t place, Credits amount) {
    low_[place] = static_cast<std::uint8_t>(amount);
    high_[place] = static_cast<std::uint8_t>(amount >> 8U);
  }

  /// A place that has its top bit gives 0.
  [[nodiscard]] HWY_INLINE Amounts at(Bytes places) const {
    return {shuffle(low_.data(), places), shuffle(high_.data(), places)};
  }

 private:
  alignas(slice_size) std::array<std::uint8_t, slice_size> low_{};
  std::array<std::uint8_t, slice_size> high_{};
};

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
