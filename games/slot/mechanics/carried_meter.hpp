#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "games/slot/mechanics/mechanic.hpp"

namespace longrun::slot {

/// A count of symbols on the paid spin, which is carried from round to round and starts a feature when it is full.
struct CarriedMeter : Mechanic {
  SymbolSet symbols;
  std::uint32_t at = 0;
  /// A place in `Machine::features`.
  std::size_t feature = 0;
  std::uint32_t award = 0;

  /// Its key is that of `Meter`, which reads it in a feature.
  static constexpr std::array<const char*, 0> key_names{};
  void read(const ModeKeys& keys, const Mode& mode);
  void check(const ModeKeys& keys, const Mode& mode) const;
  [[nodiscard]] bool in_use() const { return at > 0; }
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording, const Mode& mode) const;
  static void bound(WinBound& /*bound*/, const Mode& /*mode*/) {}
  /// A kernel counts the symbols itself, and keeps the meter.
  static std::vector<Cue> cues(const Mode& /*mode*/) { return {}; }
  void close(Spin& spin, const Mode& mode) const;

  /// Adds a spin's count to `meter`, and returns whether that filled it.
  bool add(std::uint32_t& meter, std::size_t count) const {
    meter += static_cast<std::uint32_t>(count);
    const bool is_full = meter >= at;
    meter = is_full ? 0 : meter;
    return is_full;
  }

  bool operator==(const CarriedMeter&) const = default;
};

/// The same spin, but it only counts its carried meter's symbols, in `SpinResult::metered`.
Mode only_counting(Mode mode);

}  // namespace longrun::slot
