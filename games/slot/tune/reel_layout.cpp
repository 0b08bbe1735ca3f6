#include "games/slot/tune/reel_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "games/file/game_bundle.hpp"
#include "games/file/game_value.hpp"
#include "games/file/key_walk.hpp"
#include "games/slot/file/named_tables.hpp"
#include "games/slot/slot_rules.hpp"

namespace longrun::slot::tune {
namespace {

std::string table_path(const char* group, const std::string& name) {
  return fmt::format("{}.{}.", group, quoted_key(name));
}

std::vector<std::uint32_t> weights_of(const Strip& strip) {
  std::vector<std::uint32_t> weights(strip.size());
  for (std::size_t stop = 0; stop < strip.size(); ++stop) {
    weights[stop] = strip.weight(stop);
  }
  return weights;
}

GameValue weights_value(const Strip& strip) {
  GameValue::List weights;
  for (const std::uint32_t weight : weights_of(strip)) {
    weights.push_back(weight % strip.weight_scale() == 0
                          ? GameValue(weight / strip.weight_scale())
                          : GameValue(static_cast<double>(weight) / strip.weight_scale()));
  }
  return weights;
}

GameDefinition with_tables_written_out(GameDefinition game) {
  const GameBundle bundle = GameBundle::of(game);
  const auto read_named_file = [&](const FileValue& name) {
    return NamedText{name.text(), bundle.named_files.at(name.text())};
  };
  const FileValue root = FileValue::parse(game.to_toml(), bundle.file.label);
  const GameValue whole = game_value_of(with_named_tables({.root = root, .read_named_file = read_named_file}));
  game = game.checked();
  for (const auto& [key, value] : whole.entries()) {
    game.set(quoted_key(key), value);
  }
  game.remove("claims");
  return game;
}

// This is a list of lists of symbols' names, as `reels` takes it.
GameValue reels_value(std::span<const Reel> reels, const std::vector<std::string>& symbols) {
  GameValue::List lists;
  for (const Reel& reel : reels) {
    GameValue::List names;
    std::ranges::transform(reel.symbols, std::back_inserter(names), [&](Symbol symbol) { return symbols[symbol]; });
    lists.emplace_back(std::move(names));
  }
  return lists;
}

}  // namespace

ReelLayout::ReelLayout(GameDefinition game, const std::vector<std::size_t>& bets)
    : machine_(game_of(*game.rules(), "")->machine()) {
  game_ = with_tables_written_out(std::move(game));
  for (std::size_t place = 0; place < machine_.bets.size(); ++place) {
    if (const Bet& bet = machine_.bets[place]; !bet.bought) {
      add_spin({.is_paid = true, .place = place}, {place == 0 ? "" : table_path("bets", bet.name), ""},
               std::ranges::count(bets, place) > 0);
    }
  }
  for (std::size_t place = 0; place < machine_.features.size(); ++place) {
    const Feature& feature = machine_.features[place];
    const bool is_in_reach = has_script(machine_) || std::ranges::any_of(bets, [&](std::size_t bet) -> bool {
                               return machine_.features_in_reach(machine_.bets[bet])[place];
                             });
    const std::string own = place == 0 && given("free_spins") ? "free_spins." : table_path("features", feature.name);
    std::vector<std::string> tables{own, ""};
    for (std::size_t level = 0; level < feature.modes().size(); ++level) {
      add_spin({.place = place, .level = level}, tables, is_in_reach);
      tables.insert(tables.begin(), fmt::format("{}meter.levels[{}].", own, level));
    }
  }
}

Mode& ReelLayout::mode_of(Machine& machine, const SpinPlace& spin) {
  return spin.is_paid ? machine.bets[spin.place].paid_spin
                      : *machine.features[spin.place].modes_to_change()[spin.level];
}

std::vector<Strip>& ReelLayout::strips_of(Machine& machine, const Use& use) {
  Mode& mode = mode_of(machine, use.spin);
  return use.set ? mode.reels.sets[*use.set] : mode.refills.strips;
}

std::optional<GameValue> ReelLayout::given(const std::string& path) const {
  const std::optional<GameValue> value = game_.get(path);
  return value == GameValue(false) ? std::nullopt : value;
}

// A spin takes each key from the first of its tables that has it.
void ReelLayout::add_spin(const SpinPlace& spin, const std::vector<std::string>& tables, bool is_in_reach) {
  const auto first_with = [&](std::initializer_list<const char*> keys) {
    return std::ranges::find_if(tables, [&](const std::string& table) {
      return std::ranges::any_of(keys, [&](const char* key) { return given(table + key).has_value(); });
    });
  };
  const auto owner = first_with({"reels", "reel_sets"});
  const auto weigher =
      std::find_if(tables.begin(), owner, [&](const std::string& table) { return game_.get(table + "weights"); });
  const Mode& mode = mode_of(machine_, spin);
  for (std::size_t set = 0; set < mode.reels.sets.size(); ++set) {
    add_use({.spin = spin,
             .set = set,
             .table = given(*owner + "reel_sets") ? fmt::format("{}reel_sets[{}].", *owner, set) : *owner,
             .weights_table = weigher != owner ? std::optional(*weigher) : std::nullopt},
            is_in_reach);
  }
  if (mode.refills.in_use()) {
    add_use({.spin = spin, .table = *first_with({"tumble"}) + "tumble."}, is_in_reach);
  }
}

void ReelLayout::add_use(Use use, bool is_in_reach) {
  if (const std::optional<GameValue> reels = given(use.table + "reels"); reels->kind() == GameValue::Kind::text) {
    use.file = std::filesystem::path(reels->text()).lexically_normal().string();
  }
  // Tables that weigh one file differently have places of their own. Only weights move there, so it stays shared.
  const std::optional<GameValue> weights = given(use.table + "weights");
  const auto has_same_reels = [&](const Use& other) {
    const std::optional<GameValue> others = given(places_[other.first_place].table + "weights");
    return other.table == use.table ||
           (!use.file.empty() && other.file == use.file && (!weights || !others || weights == others));
  };
  const auto earlier = std::ranges::find_if(uses_, has_same_reels);
  use.first_place = earlier != uses_.end() ? earlier->first_place : places_.size();
  if (earlier != uses_.end() && !use.weights_table && weights != given(places_[use.first_place].table + "weights")) {
    use.weights_table = use.table;
  }
  const std::vector<Strip>& strips = strips_of(machine_, use);
  for (std::size_t reel = 0; reel < strips.size(); ++reel) {
    if (const Strip& strip = strips[reel]; use.first_place + reel == places_.size()) {
      places_.push_back({.table = use.table, .reel = reel});
      first_.push_back({.symbols = strip.symbols(),
                        .weights = weights ? weights_of(strip) : std::vector<std::uint32_t>(),
                        .weight_scale = weights ? strip.weight_scale() : 1});
    }
    Place& place = places_[use.first_place + reel];
    place.rows = std::max(place.rows, mode_of(machine_, use.spin).heights.rows(reel));
    place.is_in_reach = place.is_in_reach || is_in_reach;
    place.is_paid = place.is_paid || use.spin.is_paid;
    place.has_fixed_length = place.has_fixed_length || use.weights_table;
  }
  uses_.push_back(std::move(use));
}

std::map<std::string, std::vector<std::string>> ReelLayout::shared_files() const {
  std::map<std::string, std::vector<std::string>> files;
  for (const Use& use : uses_) {
    if (!use.file.empty() && std::ranges::count(files[use.file], use.table) == 0) {
      files[use.file].push_back(use.table);
    }
  }
  std::erase_if(files, [](const auto& file) { return file.second.size() < 2; });
  return files;
}

Machine ReelLayout::with_reels(Machine machine, const ReelList& reels) const {
  machine.modes_to_change();  // This drops what was recorded of scripts on the old reels.
  for (const Use& use : uses_) {
    for (std::size_t place = use.first_place; Strip & strip : strips_of(machine, use)) {
      const Reel& reel = reels[place++];
      strip = use.weights_table ? Strip(reel.symbols, weights_of(strip), strip.weight_scale())
                                : Strip(reel.symbols, reel.weights, reel.weight_scale);
    }
  }
  return machine;
}

GameDefinition ReelLayout::game_with(const ReelList& reels) const {
  GameDefinition game = game_;
  Machine machine = with_reels(machine_, reels);
  for (const Use& use : uses_) {
    const std::vector<Strip>& strips = strips_of(machine, use);
    game.set(use.table + "reels",
             reels_value(std::span(reels).subspan(use.first_place, strips.size()), machine_.symbols));
    if (const std::string path = use.weights_table.value_or(use.table) + "weights"; given(path)) {
      GameValue::List weights;
      std::ranges::transform(strips, std::back_inserter(weights), weights_value);
      game.set(path, weights);
    }
  }
  return game;
}

}  // namespace longrun::slot::tune
