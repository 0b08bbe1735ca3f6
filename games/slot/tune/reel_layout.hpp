#pragma once

#include <cstddef>
#include <cstdint>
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
    /// From 0.
    std::size_t reel = 0;
    /// The most rows in which any spin shows it.
    std::size_t rows = 1;
    /// Whether the bet can spin it.
    bool is_in_reach = false;
    /// A spin with weights of its own inherits it, so its length is fixed.
    bool has_fixed_length = false;
  };

  ReelLayout(GameDefinition game, const std::string& bet);

  [[nodiscard]] const GameSource& source() const { return source_; }
  /// The key paths, with their dots, of the tables that describe spins.
  [[nodiscard]] const std::vector<std::string>& spin_tables() const { return spin_tables_; }
  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] std::size_t bet() const { return bet_; }
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] const ReelList& first_reels() const { return first_; }

  [[nodiscard]] Machine machine_with(const ReelList& reels) const;
  /// It names no CSV file or sheet, and has no claims.
  [[nodiscard]] GameDefinition game_with(const ReelList& reels) const;

 private:
  /// One set of a spin's reels, which are a run of places.
  struct Use {
    std::size_t mode = 0;
    std::size_t set = 0;
    std::size_t first_place = 0;
    /// The table that restates the weights alone, if any.
    std::string weights_table;
  };

  void add_spin(std::size_t mode_number, const std::string& table, bool is_in_reach);

  GameDefinition game_;
  std::map<std::string, std::string> files_;
  Machine machine_;
  GameSource source_;
  std::size_t bet_ = 0;
  std::vector<std::string> spin_tables_;
  std::vector<Place> places_;
  ReelList first_;
  std::vector<Use> uses_;
};

/// A name as one step of a key path.
std::string quoted_key(const std::string& name);

/// A list of lists of symbols' names, as `reels` takes it.
GameValue reels_value(std::span<const Reel> reels, const std::vector<std::string>& symbols);

}  // namespace longrun::slot::tune
