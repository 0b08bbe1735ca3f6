#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/machine/machine.hpp"
#include "longrun/games/definition.hpp"

namespace longrun::slot::tune {

/// One reel as the tuner changes it.
struct Reel {
  std::vector<Symbol> symbols;
  /// It is empty unless the file gives weights. Then they are tuned, and the symbols stay.
  std::vector<std::uint32_t> weights;
  /// Weights that the file gives with decimals have been multiplied by this.
  std::uint32_t weight_scale = 1;

  bool operator==(const Reel&) const = default;
};

/// Every reel that the file gives, in the order of `ReelLayout::places`.
using ReelList = std::vector<Reel>;

/// Where a file gives its reels, and which spins use them.
class ReelLayout {
 public:
  struct Place {
    /// The key path of the table that has the `reels`, with its dot, such as "features.free.".
    std::string table;
    /// It counts from 0.
    std::size_t reel = 0;
    /// The most rows in which any spin shows it.
    std::size_t rows = 1;
    /// Whether one of the bets can spin it, and whether a paid spin does.
    bool is_in_reach = false;
    bool is_paid = false;
    /// A spin with weights of its own uses it, so its length is fixed.
    bool has_fixed_length = false;
  };

  /// `bets` are the places of those that are tuned.
  ReelLayout(GameDefinition game, const std::vector<std::size_t>& bets);

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] const ReelList& first_reels() const { return first_; }
  /// Each file of reels that several tables name, with the key paths of those tables. They share their places.
  [[nodiscard]] std::map<std::string, std::vector<std::string>> shared_files() const;

  /// The machine must have this game's spins and symbols.
  [[nodiscard]] Machine with_reels(Machine machine, const ReelList& reels) const;
  /// It names no CSV file or sheet, and has no claims.
  [[nodiscard]] GameDefinition game_with(const ReelList& reels) const;

 private:
  /// A bet's spin, or a feature's at one level of its meter.
  struct SpinPlace {
    bool is_paid = false;
    std::size_t place = 0;
    std::size_t level = 0;
  };

  /// One set of a spin's reels, which are a run of places.
  struct Use {
    SpinPlace spin;
    /// It is absent for the strips of refills.
    std::optional<std::size_t> set;
    /// The table that gives these reels, and the file that it names for them, if any.
    std::string table;
    std::string file;
    /// The table that gives this spin other weights than those of the places, if any.
    std::optional<std::string> weights_table;
    std::size_t first_place = 0;
  };

  static Mode& mode_of(Machine& machine, const SpinPlace& spin);
  static std::vector<Strip>& strips_of(Machine& machine, const Use& use);
  [[nodiscard]] std::optional<GameValue> given(const std::string& path) const;
  void add_spin(const SpinPlace& spin, const std::vector<std::string>& tables, bool is_in_reach);
  void add_use(Use use, bool is_in_reach);

  GameDefinition game_;
  Machine machine_;
  std::vector<Place> places_;
  ReelList first_;
  std::vector<Use> uses_;
};

}  // namespace longrun::slot::tune
