#include "games/slot/report/rounds/rounds.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

std::string pay_method_in_brief(const Mode& mode) {
  if (mode.ways.in_use()) {
    std::uint64_t ways = 1;
    for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
      ways *= mode.heights.rows(reel);
    }
    return (mode.heights.are_drawn() ? "up to " : "") + counted(ways, "way");
  }
  if (mode.clusters.in_use()) {
    return "clusters";
  }
  return mode.anywhere.in_use() ? "pays anywhere" : counted(mode.lines.paths.size(), "line");
}

std::string feature_in_brief(const Feature& feature) {
  if (const Mode* mode = feature.mode()) {
    if (mode->expanding_symbol.in_use()) {
      return "expanding symbol";
    }
    return mode->sticky_wilds.in_use() ? "sticky wilds" : "free spins";
  }
  return std::string(feature.kind_name());
}

}  // namespace

SlotLayout layout_of(const Machine& machine) {
  const Mode& base = machine.base();
  std::vector<std::string> traits{pay_method_in_brief(base)};
  if (base.tumble.in_use()) {
    traits.emplace_back("tumbles");
  }
  for (const Feature& feature : machine.features) {
    if (const std::string trait = feature_in_brief(feature); std::ranges::count(traits, trait) == 0) {
      traits.push_back(trait);
    }
  }
  if (traits.size() == 1) {
    traits.insert(traits.begin(), counted(base.reel_count(), "reel"));
  }
  SlotLayout layout{.summary = fmt::format("{}", fmt::join(traits, ", ")), .has_features = !machine.features.empty()};
  for (const Line& line : base.lines.paths) {
    layout.lines.emplace_back(line.begin(), line.end());
  }
  return layout;
}

}  // namespace longrun::slot
