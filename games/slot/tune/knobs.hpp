#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "longrun/games/definition.hpp"

namespace longrun::slot::tune {

/// How a knob is set.
struct Setting {
  static constexpr int most_digits = 7;

  /// How far each dial is turned, as the logarithm of a factor.
  std::vector<double> turns;
  /// How many round numbers each of the knob's `first` values is moved by, after that.
  std::vector<int> steps;
  /// At 1 the values are as coarse as can be, and each more allows them a further decimal place.
  int digits = most_digits;

  [[nodiscard]] bool is_untouched() const;
  bool operator==(const Setting&) const = default;
};

/// Numbers of a game file that the tuner changes together.
struct Knob {
  /// Knobs are rounded in this order, so that the later can make up for the earlier.
  enum class Kind : std::uint8_t { pays, weights, parameter, cost };

  struct Key {
    std::string path;
    GameValue given;
    /// A place in `first`.
    std::size_t value = 0;
  };

  Kind kind = Kind::weights;
  std::vector<Key> keys;
  /// Equal pays are one value, so they stay equal. They are in rising order.
  std::vector<double> first;
  /// For each dial, how strongly it pulls on each value.
  std::vector<std::vector<double>> pulls;
  /// The most decimals that a value may have.
  int decimals = 0;
  /// The bet whose cost it is.
  std::size_t bet = 0;

  /// Its dial cannot be turned finely, so it is also moved by steps.
  [[nodiscard]] bool is_coarse() const { return kind == Kind::pays || (kind == Kind::parameter && decimals <= 2); }
  [[nodiscard]] Setting untouched() const;
  /// Nothing if steps would change the order of the pays.
  [[nodiscard]] std::optional<std::vector<double>> values(const Setting& setting) const;
  /// What goes in the file for each key. `for_search` gives weights one large total, whatever their digits, so that
  /// runs with nearly the same weights draw nearly the same values.
  [[nodiscard]] std::vector<GameValue> written(const Setting& setting, bool for_search) const;
};

/// What the user lets the tuner change.
struct Varied {
  bool strips = false;
  std::vector<Knob> knobs;
};

/// `game` must have its pays written out. Throws InputError for a word that is not known, and if there is nothing to
/// change. A kind of knob that the game does not have, among others that it has, is a warning.
Varied read_varied(const std::vector<std::string>& words, const GameDefinition& game,
                   const std::vector<std::string>& bets, const std::vector<std::size_t>& tuned_bets,
                   std::vector<std::string>& warnings);

}  // namespace longrun::slot::tune
