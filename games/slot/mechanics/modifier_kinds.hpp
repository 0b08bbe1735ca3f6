#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "games/slot/mechanics/spin_script.hpp"

namespace longrun::slot {

/// The base of every kind of modifier, which also has these members:
///
///     void read(const FileValue& table, const ModeKeys& keys, const Mode& mode);
///     std::string digest(const DigestText& text) const;
///     std::string words(const MachineWords& wording) const;
///     Cells act(Spin& spin, Cells free, const Mode& mode) const;
///
/// `act` may change the cells in `free`, and returns those that it did. It leaves the ones that have yet to draw their
/// values in `spin.landed`.
struct ModifierKind {
  /// Adds the symbols that it can bring to each reel.
  static void show(ReelSymbols& /*shown*/) {}
  /// It neither changes nor draws anything on a window that lacks one of these.
  static std::vector<Sighting> sightings() { return {}; }

  bool operator==(const ModifierKind&) const = default;
};

/// Puts one symbol in some cells, each as likely as the others.
struct PlaceModifier : ModifierKind {
  static constexpr std::string_view kind_name = "place";
  Drawn symbol;
  Drawn count;
  Cells reels;

  void read(const FileValue& table, const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  void show(ReelSymbols& shown) const;
  Cells act(Spin& spin, Cells free, const Mode& mode) const;

  bool operator==(const PlaceModifier&) const = default;
};

/// Turns every cell of some symbols into one other.
struct ReplaceModifier : ModifierKind {
  static constexpr std::string_view kind_name = "replace";
  SymbolSet from;
  Drawn symbol;

  void read(const FileValue& table, const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  void show(ReelSymbols& shown) const;
  [[nodiscard]] std::vector<Sighting> sightings() const { return {{.symbols = from}}; }
  Cells act(Spin& spin, Cells free, const Mode& mode) const;

  bool operator==(const ReplaceModifier&) const = default;
};

/// Puts one symbol in a rectangle of cells.
struct BlockModifier : ModifierKind {
  static constexpr std::string_view kind_name = "block";
  Drawn symbol;
  std::size_t width = 1;
  std::size_t height = 1;
  /// The rectangles that fit, and all their cells together.
  std::vector<Cells> places;
  Cells reach;

  void read(const FileValue& table, const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  void show(ReelSymbols& shown) const;
  Cells act(Spin& spin, Cells free, const Mode& mode) const;

  bool operator==(const BlockModifier&) const = default;
};

/// Makes some reels copy the first of them.
struct SyncModifier : ModifierKind {
  static constexpr std::string_view kind_name = "sync";
  std::size_t source = 0;
  Cells copies;

  void read(const FileValue& table, const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  void show(ReelSymbols& shown) const;
  Cells act(Spin& spin, Cells free, const Mode& mode) const;

  bool operator==(const SyncModifier&) const = default;
};

/// Moves each reel that shows part of a stack until it shows as much of it as fits.
struct NudgeModifier : ModifierKind {
  static constexpr std::string_view kind_name = "nudge";
  Symbol symbol = 0;
  Cells reels;

  void read(const FileValue& table, const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] std::string digest(const DigestText& text) const;
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  [[nodiscard]] std::vector<Sighting> sightings() const;
  /// How far down its strip a reel of this height moves from this stop. `also` is read as the symbol too.
  [[nodiscard]] int distance(const Strip& strip, std::size_t stop, int rows, Symbol also) const;
  Cells act(Spin& spin, Cells free, const Mode& mode) const;

  bool operator==(const NudgeModifier&) const = default;
};

/// Gives the window to a script. It has no `act`, since Lua is called from `play`.
struct ScriptModifier : ModifierKind {
  static constexpr std::string_view kind_name = "script";
  SpinScript script;
  std::size_t reel_count = 0;

  void read(const FileValue& table, const ModeKeys& keys, const Mode& mode);
  [[nodiscard]] std::string digest(const DigestText& text) const { return script.digest(text); }
  [[nodiscard]] std::string words(const MachineWords& wording) const;
  void show(ReelSymbols& shown) const;

  bool operator==(const ScriptModifier&) const = default;
};

/// A kind of modifier is registered by adding it here.
using AnyModifierKind =
    std::variant<PlaceModifier, ReplaceModifier, BlockModifier, SyncModifier, NudgeModifier, ScriptModifier>;

}  // namespace longrun::slot
