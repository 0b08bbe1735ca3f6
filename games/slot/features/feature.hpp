#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "games/slot/features/hold.hpp"
#include "games/slot/features/pick.hpp"
#include "games/slot/features/prize_choice.hpp"
#include "games/slot/features/scripted.hpp"
#include "games/slot/features/spins.hpp"
#include "games/slot/features/wheel.hpp"

namespace longrun::slot {

/// What no kind of feature may leave out. It also has `play(round, award)`, for any round of play/round.hpp.
template <class Kind>
concept WholeFeature = requires(Kind kind, const ModeKeys& keys, const DigestText& text, const MachineWords& wording) {
  { Kind::kind_name } -> std::convertible_to<std::string_view>;
  { Kind::award_noun } -> std::convertible_to<std::string_view>;
  kind.read(keys);
  { kind.digest(text) } -> std::same_as<std::string>;
  { kind.words(wording) } -> std::same_as<std::string>;
  { kind.prize_list() } -> std::same_as<std::span<const Prize>>;
};

template <WholeFeature... Kinds>
struct FeatureKinds {
  using Variant = std::variant<Kinds...>;

  /// An empty feature of the kind that this value names.
  static Variant named(const FileValue& kind) {
    return std::array{Variant(Kinds())...}[kind.choice({std::string(Kinds::kind_name)...})];
  }
};

/// A kind of feature is registered by adding it here.
using AllFeatureKinds = FeatureKinds<Spins, Wheel, Pick, Hold, Scripted, PrizeChoice>;

struct Feature {
  std::string name;
  AllFeatureKinds::Variant kind;

  /// Null unless it is a feature of spins.
  [[nodiscard]] const Mode* mode(std::size_t level = 0) const {
    const Spins* spins = std::get_if<Spins>(&kind);
    return spins != nullptr ? &spins->mode_at(level) : nullptr;
  }

  /// Null unless it is a script.
  [[nodiscard]] const Mode* script_mode() const {
    const Scripted* script = std::get_if<Scripted>(&kind);
    return script != nullptr ? &script->mode : nullptr;
  }

  [[nodiscard]] const Mode* any_mode() const { return mode() != nullptr ? mode() : script_mode(); }

  /// That one, if there is one, and then those of its meter's levels.
  [[nodiscard]] std::vector<const Mode*> modes() const { return modes_of<const Mode>(kind); }
  std::vector<Mode*> modes_to_change() { return modes_of<Mode>(kind); }

  [[nodiscard]] const Hold* hold() const { return std::get_if<Hold>(&kind); }
  [[nodiscard]] bool is_choice() const { return std::holds_alternative<PrizeChoice>(kind); }

  [[nodiscard]] std::string_view kind_name() const {
    return std::visit([](const auto& rules) { return rules.kind_name; }, kind);
  }
  [[nodiscard]] std::string digest(const DigestText& text) const {
    return std::visit([&](const auto& rules) { return rules.digest(text); }, kind);
  }

  /// This is `Spins::first_paying_as` for any kind.
  [[nodiscard]] std::size_t first_paying_as(std::size_t level) const {
    return level == 0 ? 0 : std::get<Spins>(kind).first_paying_as(level);
  }

  [[nodiscard]] std::span<const Prize> prizes() const {
    return std::visit([](const auto& rules) { return rules.prize_list(); }, kind);
  }

  /// What it calls the prize with this `Prize::place`.
  [[nodiscard]] std::string prize_name(std::size_t place, const MachineWords& wording) const {
    if (place < prizes().size()) {
      return "Prize of " + prizes()[place].words(wording);
    }
    return place == Prize::landed_cash ? "Cash that starts it" : "Full window";
  }

  /// The features that its spins, its script or its prizes may start or add to.
  [[nodiscard]] std::vector<std::size_t> started_features() const {
    std::vector<std::size_t> features;
    for (const Mode* own : modes()) {
      std::ranges::copy(own->started_features(), std::back_inserter(features));
    }
    for (const Prize& prize : prizes()) {
      if (prize.award) {
        features.push_back(prize.award->feature);
      }
    }
    return features;
  }

 private:
  template <class AnyMode, class Kind>
  static std::vector<AnyMode*> modes_of(Kind& rules) {
    std::vector<AnyMode*> all;
    if (auto* script = std::get_if<Scripted>(&rules)) {
      all.push_back(&script->mode);
    } else if (auto* spins = std::get_if<Spins>(&rules)) {
      all.push_back(&spins->mode);
      std::ranges::for_each(spins->levels, [&](auto& level) { all.push_back(&level.mode); });
    }
    return all;
  }
};

}  // namespace longrun::slot
