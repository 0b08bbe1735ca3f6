#include "games/slot/tune/design.hpp"

#include <algorithm>
#include <iterator>

#include "games/slot/choices.hpp"
#include "games/slot/slot_rules.hpp"
#include "games/slot/tune/targets.hpp"
#include "longrun/engine/wording.hpp"

namespace longrun::slot::tune {
namespace {

// Returns whether that changed the game.
bool set_knob(GameDefinition& game, const Knob& knob, const Setting& setting, bool for_search) {
  if (!knob.values(setting)) {
    throw InputError("a value has passed its limits");
  }
  const std::vector<GameValue> values = knob.written(setting, for_search);
  bool is_changed = false;
  for (std::size_t place = 0; place < values.size(); ++place) {
    if (values[place] != knob.keys[place].given) {
      game.set(knob.keys[place].path, values[place]);
      is_changed = true;
    }
  }
  return is_changed;
}

}  // namespace

DesignSpace::DesignSpace(const GameDefinition& game, const TuneRequest& request,
                         const std::vector<std::size_t>& tuned_bets)
    : source_(game.rules()->source), bets_(bet_names(*game.rules())), game_(game) {
  if (source_.info.kind == "slot") {
    layout_.emplace(game, tuned_bets);
    game_ = layout_->game_with(layout_->first_reels());
  }
  game_.remove("claims");
  varied_ = read_varied(request.vary, game_, bets_, tuned_bets, source_.warnings);
  if (!varied_.strips && !request.constraints.empty()) {
    throw InputError("constraints are about the strips; leave them out, or add strips to " + option_words("vary"));
  }
  if (layout_) {
    limits_ = read_limits(*layout_, request.constraints, request.counts.has_value());
  }
}

Design DesignSpace::first() const {
  Design design{.reels = layout_ ? layout_->first_reels() : ReelList()};
  std::ranges::transform(knobs(), std::back_inserter(design.settings), &Knob::untouched);
  return design;
}

std::optional<Design> DesignSpace::changed(Design design, const std::vector<Change>& changes) const {
  std::vector<Move> moves;
  for (const Change& change : changes) {
    if (const Step* step = std::get_if<Step>(&change)) {
      design.settings[step->knob].steps[step->place] += step->by;
    } else {
      moves.push_back(std::get<Move>(change));
    }
  }
  for (std::size_t knob = 0; knob < knobs().size() && moves.size() < changes.size(); ++knob) {
    if (!knobs()[knob].values(design.settings[knob])) {
      return std::nullopt;
    }
  }
  std::optional<ReelList> reels = with_moves(std::move(design.reels), std::move(moves), limits_);
  return reels ? std::optional(Design{std::move(*reels), std::move(design.settings)}) : std::nullopt;
}

Candidate DesignSpace::candidate(const Design& design, bool as_saved) const {
  Candidate found{.cost_ratios = std::vector<double>(bets_.size(), 1)};
  GameDefinition game = as_saved && layout_ ? layout_->game_with(design.reels) : game_;
  bool must_be_read = as_saved || !layout_;
  for (std::size_t place = 0; place < knobs().size(); ++place) {
    if (const Knob& knob = knobs()[place]; knob.kind == Knob::Kind::cost && !has_growing_jackpot()) {
      found.cost_ratios[knob.bet] =
          knob.first.front() / knob.values(design.settings[place]).value_or(std::vector<double>{NAN}).front();
    } else {
      must_be_read = set_knob(game, knob, design.settings[place], !as_saved) || must_be_read;
    }
  }
  if (!layout_) {
    found.rules = game.rules();
    return found;
  }
  Machine machine = must_be_read ? game_of(*game.rules(), "")->machine() : layout_->machine();
  if (!as_saved && design.reels != layout_->first_reels()) {
    machine = layout_->with_reels(std::move(machine), design.reels);
    // Other reels may make another prize the best.
    settle_choices(machine);
  }
  found.machine = std::make_shared<const Machine>(std::move(machine));
  return found;
}

GameDefinition DesignSpace::game_with(const Design& design) const {
  GameDefinition game = layout_ ? layout_->game_with(design.reels) : game_;
  for (std::size_t place = 0; place < knobs().size(); ++place) {
    set_knob(game, knobs()[place], design.settings[place], false);
  }
  return game;
}

}  // namespace longrun::slot::tune
