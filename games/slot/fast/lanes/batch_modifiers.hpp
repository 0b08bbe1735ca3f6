#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/slot/fast/lanes/batch_reels.hpp"

namespace longrun::slot::lanes {

/// Changes the first windows of a batch, one modifier at a time, in just the lanes in which it is due.
class BatchModifiers {
 public:
  BatchModifiers(const Layout& layout, const Passes& passes, Batch& batch, BatchReels& reels, BatchDraws& draws);

  void draw_chances();
  /// For each modifier, it is 1 where its chance has come up.
  [[nodiscard]] std::span<const Plane> due() const { return due_; }
  /// No lane may have moved, and the cells must have their values. It leaves none in those that it fills.
  void act(std::size_t modifier);

 private:
  using Lanes = std::span<const std::uint16_t>;
  /// Places in `Batch::cells`.
  using Places = std::vector<std::uint8_t>;

  static constexpr std::int8_t unknown_distance = INT8_MAX;

  void act(const PlaceModifier& modifier, Lanes lanes);
  void act(const ReplaceModifier& modifier, Lanes lanes);
  void act(const BlockModifier& modifier, Lanes lanes);
  void act(const SyncModifier& modifier, Lanes lanes);
  void act(const NudgeModifier& modifier, Lanes lanes);
  void nudge(const NudgeModifier& modifier, std::size_t reel, std::size_t lane);

  void append_places(Cells cells, Places& places) const;
  /// Lists those of the places whose symbols are 1 in the table, and returns how many they are.
  std::uint32_t find(const Places& places, const ByteTable& table, Symbol except, std::size_t lane);
  /// It takes the first `count` of those that were found.
  void put_in_found(std::uint32_t count, std::size_t lane, Symbol symbol);
  void put(std::size_t cell, std::size_t lane, Symbol symbol);
  void copy(std::size_t cell, std::size_t lane, std::size_t source);

  const Layout& layout_;
  const Mode& mode_ = layout_.mode;
  const Passes& passes_;
  Batch& batch_;
  BatchReels& reels_;
  BatchDraws& draws_;
  Cells window_ = mode_.heights.cells();
  std::vector<Choice> chances_;
  std::vector<Plane> due_;
  /// The symbols that a modifier may cover. A sticky wild that is in view has stuck.
  SymbolSet free_symbols_ = ~(mode_.modifiers.spared | mode_.sticky_wilds.symbols);
  ByteTable is_free_ = layout_.showing(free_symbols_);
  std::array<std::uint8_t, max_cells + 1> found_{};
  /// The rules' answers for a nudge: by set and reel, and then by height, whether a mystery joins the stacks, and stop.
  std::vector<std::vector<std::int8_t>> distances_;
};

}  // namespace longrun::slot::lanes
