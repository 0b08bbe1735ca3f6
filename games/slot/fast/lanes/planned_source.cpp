#include "games/slot/fast/lanes/planned_source.hpp"

#include <algorithm>

namespace longrun::slot::lanes {
namespace {

// The plan takes no more spins than this.
constexpr std::size_t max_planned_spins = 1U << 16U;
// The last spin of a play that has left the plan.
constexpr std::uint32_t unplanned = UINT32_MAX;

}  // namespace

PlannedSource::PlannedSource(const Machine& machine, Batch& batch, Isa isa)
    : machine_(machine), batch_(batch), isa_(isa), stuck_(1) {
  stuck_.front().fill(no_face);
  for (const Feature& feature : machine.features) {
    // A batch does not keep the window that a script is given.
    const Mode* mode = feature.mode();
    features_.push_back({.is_covered = mode != nullptr && BatchPlayer::covers(*mode) && !machine.starts_script(*mode)});
  }
}

void PlannedSource::clear(const RoundDraws& draws, const SpinLog& paid_log) {
  draws_ = draws;
  paid_log_ = &paid_log;
  log_.clear();
  spins_.resize(1);
}

PlannedSource::RoundPlan PlannedSource::add_round(std::uint32_t round, const SpinRecord& paid) {
  const auto plan = static_cast<RoundPlan>(spins_.size());
  spins_.push_back({.record = paid, .round = round, .plan = plan});
  return plan;
}

void PlannedSource::start(RoundPlan plan, bool is_rehearsal) {
  is_rehearsal_ = is_rehearsal;
  place_ = plan;
  plays_.clear();
  draws_.go_to(spins_[plan].round, 0);
}

FeatureMemory PlannedSource::start_spins(const Mode& mode) {
  plays_.emplace_back();
  return slot::start_spins(mode, next_draws());
}

SpinResult PlannedSource::paid_spin(const Mode& mode, Awards& awards) {
  const SpinRecord& record = spins_[place_].record;
  if (record.is_unfinished) {
    return play_spin(mode, {.draws = draws_, .awards = awards});
  }
  paid_log_->hand_over(record, awards);
  return result_of(record);
}

SpinResult PlannedSource::feature_spin(std::size_t feature, const Mode& mode, FeatureMemory& memory, Awards& awards) {
  Play& play = play_of(memory);
  const std::uint32_t step = next_draws().step();
  const std::uint32_t next = spins_[place_].next;
  const PlannedSpin& planned = spins_[next];
  if (planned.step == step && planned.feature == feature && planned.before == play.last_spin) {
    place_ = next;
    if (!planned.record.is_unfinished) {
      play.last_spin = next;
      if (planned.record.last_award != 0) {
        log_.hand_over(planned.record, awards);
      }
      return log_.result_of(planned.record, mode, memory.tumbles, memory.multiplier_total);
    }
  } else if (is_rehearsal_ && features_[feature].is_covered && play.last_spin != unplanned &&
             spins_.size() < max_planned_spins) {
    request(feature, memory, play);
    return {};
  }
  if (is_rehearsal_) {
    play.last_spin = unplanned;
    return {};
  }
  return play_by_rules(mode, memory, play, awards);
}

// Plays nest, and each has a memory of its own while it lasts. The newest has yet to show it.
PlannedSource::Play& PlannedSource::play_of(const FeatureMemory& memory) {
  while (plays_.back().memory != &memory && plays_.back().memory != nullptr) {
    plays_.pop_back();
  }
  plays_.back().memory = &memory;
  return plays_.back();
}

// Whatever was planned to come next is dropped.
void PlannedSource::request(std::size_t feature, const FeatureMemory& memory, Play& play) {
  const auto place = static_cast<std::uint32_t>(spins_.size());
  PlannedSpin& spin = spins_.emplace_back();
  PlannedSpin& last = spins_[place_];
  spin.round = last.round;
  spin.step = draws_.step();
  spin.plan = last.plan;
  spin.before = play.last_spin;
  spin.feature = static_cast<std::uint8_t>(feature);
  spin.expanding_symbol = memory.expanding_symbol;
  last.next = place_ = play.last_spin = place;
  features_[feature].requests.push_back(place);
}

SpinResult PlannedSource::play_by_rules(const Mode& mode, FeatureMemory& memory, Play& play, Awards& awards) {
  if (mode.sticky_wilds.in_use() && play.last_spin != 0 && play.last_spin != unplanned) {
    const Faces& faces = features_[spins_[play.last_spin].feature].player->faces();
    for (const std::size_t cell : mode.heights.cells()) {
      if (const Face face = stuck_[play.last_spin][(reel_of(cell) * faces.rows) + row_of(cell)]; face != no_face) {
        memory.sticky_cells |= Cells::only(cell);
        memory.sticky_symbols[cell] = faces[face].symbol;
        memory.sticky_values[cell] = faces[face].value;
      }
    }
  }
  play.last_spin = unplanned;
  return play_spin(mode, {.draws = draws_, .awards = awards, .memory = &memory, .kept = &kept_});
}

// The paid spin, which is step 0, was played in a batch, so it is played again for its window.
std::optional<LandedWindow> PlannedSource::last_window(const Mode& mode) {
  if (draws_.step() == 0) {
    RoundDraws draws = draws_;
    draws.go_to(spins_[place_].round, 0);
    Awards awards;
    play_spin(mode, {.draws = draws, .awards = awards, .kept = &kept_});
  }
  return kept_;
}

std::vector<PlannedSource::RoundPlan> PlannedSource::play_requests() {
  std::vector<RoundPlan> awarded;
  for (std::size_t feature = 0; feature < features_.size(); ++feature) {
    auto& [is_covered, player, requests] = features_[feature];
    if (!requests.empty() && !player) {
      player = std::make_unique<BatchPlayer>(*machine_.features[feature].mode(), batch_, isa_);
    }
    for (std::size_t first = 0; first < requests.size(); first += batch_lanes) {
      play_batch(*player, std::span(requests).subspan(first, std::min(batch_lanes, requests.size() - first)), awarded);
    }
    requests.clear();
  }
  std::ranges::sort(awarded);
  awarded.erase(std::ranges::unique(awarded).begin(), awarded.end());
  return awarded;
}

void PlannedSource::play_batch(BatchPlayer& player, std::span<const std::uint32_t> places,
                               std::vector<RoundPlan>& awarded) {
  const bool is_sticky = player.faces().mode.sticky_wilds.in_use();
  if (is_sticky && stuck_.size() < spins_.size()) {
    stuck_.resize(spins_.size());
  }
  BatchSpins& spins = batch_.spins;
  spins.count = places.size();
  for (std::size_t spin = 0; spin < places.size(); ++spin) {
    const PlannedSpin& planned = spins_[places[spin]];
    spins.rounds[spin] = planned.round;
    spins.steps[spin] = planned.step;
    spins.expanding_symbols[spin] = planned.expanding_symbol;
    if (is_sticky) {
      spins.stuck_before[spin] = &stuck_[planned.before];
      spins.stuck_after[spin] = &stuck_[places[spin]];
    }
  }
  player.play(draws_, log_);
  for (std::size_t record = 0; record < spins.recorded_count; ++record) {
    PlannedSpin& planned = spins_[places[spins.recorded[record]]];
    planned.record = spins.record(record);
    if (planned.record.last_award != 0) {
      awarded.push_back(planned.plan);
    }
  }
}

}  // namespace longrun::slot::lanes
