// What the passes do to one vector of lanes. A file includes this after <hwy/foreach_target.h>, and so reads it once
// for each instruction set.

#if defined(LONGRUN_LANE_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef LONGRUN_LANE_VECTORS
#undef LONGRUN_LANE_VECTORS
#else
#define LONGRUN_LANE_VECTORS
#endif

#include <hwy/highway.h>

#include <bit>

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

HWY_INLINE Bytes zeros() { return hn::Zero(ByteTag()); }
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

/// Looks up faces in a table. It lives within one pass, so that the first slice stays in a register.
class Lookup {
 public:
#if HWY_TARGET == HWY_SCALAR
  explicit Lookup(const FaceTable& table) : bytes_(table.bytes.data()) {}
  Bytes operator()(Bytes faces) const { return each(bytes_[hn::GetLane(faces)]); }

 private:
#else
  HWY_INLINE explicit Lookup(const FaceTable& table)
      : first_(hn::LoadDup128(ByteTag(), table.bytes.data())), slices_(table.slices), bytes_(table.bytes.data()) {}

  HWY_INLINE Bytes operator()(Bytes faces) const {
    constexpr std::size_t size = FaceTable::slice_size;
    Bytes found = hn::TableLookupBytes(first_, hn::Min(faces, each(size - 1)));
    if (HWY_LIKELY(slices_ == 1)) {
      return found;
    }
    for (std::size_t slice = 1; slice < slices_; ++slice) {
      const Flags is_later = at_least(faces, each(size));
      faces = hn::SaturatedSub(faces, each(size));
      const Bytes bytes = hn::LoadDup128(ByteTag(), bytes_ + (slice * size));
      found = hn::IfThenElse(is_later, hn::TableLookupBytes(bytes, hn::Min(faces, each(size - 1))), found);
    }
    return found;
  }

 private:
  Bytes first_;
  std::size_t slices_;
#endif
  const std::uint8_t* bytes_;
};

}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
