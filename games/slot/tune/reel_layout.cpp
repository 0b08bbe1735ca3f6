#include "games/slot/tune/reel_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "games/file/game_bundle.hpp"
#include "games/file/game_value.hpp"
#include "games/slot/file/named_tables.hpp"
#include "games/slot/machine/warnings.hpp"
#include "games/slot/slot_rules.hpp"

namespace longrun::slot::tune {
namespace {

// The bets come first, and then the features, which may have none.
Mode* numbered_mode(Machine& machine, std::size_t number) {
  return number < machine.bets.size() ? &machine.bets[number].paid_spin
                                      : machine.features[number - machine.bets.size()].mode_to_change();
}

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

}  // namespace

std::string quoted_key(const std::string& name) {
  return fmt::format("{0}{1}{0}", name.find('"') == std::string::npos ? '"' : '\'', name);
}

GameValue reels_value(std::span<const Reel> reels, const std::vector<std::string>& symbols) {
  GameValue::List lists;
  for (const Reel& reel : reels) {
    GameValue::List names;
    std::ranges::transform(reel.symbols, std::back_inserter(names), [&](Symbol symbol) { return symbols[symbol]; });
    lists.emplace_back(std::move(names));
  }
  return lists;
}

ReelLayout::ReelLayout(GameDefinition game, const std::string& bet) : game_(std::move(game)) {
  const GameBundle bundle = GameBundle::of(game_);
  const std::shared_ptr<const Ruleset> rules = bundle.rules;
  files_ = bundle.named_files;
  const std::shared_ptr<const SlotGame> played = game_of(*rules, bet);
  machine_ = played->machine();
  source_ = rules->source;
  bet_ = static_cast<std::size_t>(&played->bet() - played->machine().bets.data());
  for (std::size_t place = 0; place < machine_.bets.size(); ++place) {
    if (const Bet& other = machine_.bets[place]; !other.bought) {
      add_spin(place, place == 0 ? "" : table_path("bets", other.name), place == bet_);
    }
  }
  const std::vector<bool> in_reach = machine_.features_in_reach(machine_.bets[bet_]);
  for (std::size_t place = 0; place < machine_.features.size(); ++place) {
    if (const Feature& feature = machine_.features[place]; feature.any_mode() != nullptr) {
      const bool is_short_form = place == 0 && game_.get("free_spins");
      add_spin(machine_.bets.size() + place, is_short_form ? "free_spins." : table_path("features", feature.name),
               in_reach[place] || has_script(machine_));
    }
  }
}

void ReelLayout::add_spin(std::size_t mode_number, const std::string& table, bool is_in_reach) {
  const auto gives = [&](const std::string& path) { return game_.get(path).value_or(false) != GameValue(false); };
  const Mode& mode = *numbered_mode(machine_, mode_number);
  spin_tables_.push_back(table);
  const std::string owner = gives(table + "reels") || gives(table + "reel_sets") ? table : "";
  const bool restates_weights = owner != table && game_.get(table + "weights");
  for (std::size_t set = 0; set < mode.reels.sets.size(); ++set) {
    const std::string path = gives(owner + "reel_sets") ? fmt::format("{}reel_sets[{}].", owner, set) : owner;
    const auto first = static_cast<std::size_t>(std::ranges::find(places_, path, &Place::table) - places_.begin());
    uses_.push_back(
        {.mode = mode_number, .set = set, .first_place = first, .weights_table = restates_weights ? table : ""});
    for (std::size_t reel = 0; reel < mode.reel_count(); ++reel) {
      if (const Strip& strip = mode.reels.sets[set][reel]; first + reel == places_.size()) {
        places_.push_back({.table = path, .reel = reel});
        first_.push_back({.symbols = strip.symbols(),
                          .weights = gives(path + "weights") ? weights_of(strip) : std::vector<std::uint32_t>()});
      }
      Place& place = places_[first + reel];
      place.rows = std::max(place.rows, mode.heights.rows(reel));
      place.is_in_reach = place.is_in_reach || is_in_reach;
      place.has_fixed_length = place.has_fixed_length || restates_weights;
    }
  }
}

Machine ReelLayout::machine_with(const ReelList& reels) const {
  Machine machine = machine_;
  machine.modes_to_change();  // This drops what was recorded of scripts on the old reels.
  for (const auto& [mode_number, set, first_place, weights_table] : uses_) {
    Mode& mode = *numbered_mode(machine, mode_number);
    for (std::size_t place = first_place; Strip & strip : mode.reels.sets[set]) {
      strip = Strip(reels[place].symbols, weights_table.empty() ? reels[place].weights : weights_of(strip));
      ++place;
    }
  }
  for (Feature& feature : machine.features) {
    for (Spins::Level& level : feature.levels_to_change()) {
      if (level.has_first_reels) {
        level.mode.reels = feature.mode()->reels;
      }
    }
  }
  return machine;
}

GameDefinition ReelLayout::game_with(const ReelList& reels) const {
  GameDefinition game = game_;
  game.remove("claims");
  const FileValue root = FileValue::parse(game_.to_toml(), source_.info.name);
  const auto read_named_file = [&](const FileValue& name) { return NamedText{name.text(), files_.at(name.text())}; };
  const GameDefinition whole = GameDefinition::parse(
      toml_document(game_value_of(with_named_tables({.root = root, .read_named_file = read_named_file}))), "the game");
  for (const std::string& table : spin_tables_) {
    for (const char* key : {"pays", "lines"}) {
      if (const std::optional<GameValue> value = whole.get(table + key)) {
        game.set(table + key, *value);
      }
    }
  }
  Machine machine = machine_with(reels);
  for (const auto& [mode_number, set, first_place, weights_table] : uses_) {
    const std::vector<Strip>& strips = numbered_mode(machine, mode_number)->reels.sets[set];
    const std::string& table = places_[first_place].table;
    game.set(table + "reels", reels_value(std::span(reels).subspan(first_place, strips.size()), machine_.symbols));
    if (const std::string path = (weights_table.empty() ? table : weights_table) + "weights";
        game.get(path).value_or(false) != GameValue(false)) {
      GameValue::List weights;
      std::ranges::transform(strips, std::back_inserter(weights), weights_of);
      game.set(path, weights);
    }
  }
  return game;
}

}  // namespace longrun::slot::tune
