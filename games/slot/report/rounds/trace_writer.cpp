#include "games/slot/report/rounds/trace_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

// Each face is a string, so a round that is told in full must be far shorter than one that is only played.
constexpr std::size_t max_steps_told = 100'000;
// Past these, a wheel's sectors and a pick's prizes are left to the words.
constexpr std::size_t max_steps_with_prizes = 1000;
constexpr std::size_t max_picks_shown = 30;

template <class FaceOf>
std::vector<std::vector<Face>> faces_of(Cells window, FaceOf face_of) {
  std::vector<std::vector<Face>> rows;
  for (const std::size_t cell : window) {
    rows.resize(std::max(rows.size(), row_of(cell) + 1), std::vector<Face>(window.reel_count()));
    rows[row_of(cell)][reel_of(cell)] = face_of(cell);
  }
  return rows;
}

// A prize in few enough letters for a cell or a sector.
Face face_of_prize(const Prize& prize, const MachineWords& wording) {
  const std::string pay = prize.pay > 0 || !prize.award ? wording.in_credits(prize.pay) : "";
  if (prize.award) {
    return {.name = wording.features[prize.award->feature], .value = pay};
  }
  return prize.jackpot ? Face{.name = wording.jackpots[*prize.jackpot], .value = pay} : Face{.name = pay};
}

// These count even under a wild that has expanded.
SymbolSet symbols_counted_when_covered(const Mode& mode) {
  SymbolSet symbols = mode.scatters.symbols();
  for (const Trigger& trigger : mode.triggers.list) {
    symbols |= trigger.symbols;
  }
  return mode.multiplier_symbol.symbol ? symbols.set(*mode.multiplier_symbol.symbol) : symbols;
}

}  // namespace

RoundTrace TraceWriter::finish(const RoundResult& result) {
  const Credits cost = game_.bet().cost;
  trace_.pay = ratio(result.credits, cost);
  trace_.stake = ratio(cost, wording_.credit);
  trace_.hit = result.credits > 0;
  trace_.result =
      trace_.hit ? fmt::format("Won {} for a stake of {}.", wording_.amount(result.credits), wording_.in_credits(cost))
                 : fmt::format("No win: the {} is lost.", cost == wording_.credit ? "token" : "stake");
  if (result.credits == game_.machine().max_win) {
    trace_.result += " That is max_win, which ends the round.";
  }
  return std::move(trace_);
}

void TraceWriter::on_feature_start(const Award& award) {
  features_.push_back({.award = award, .credits_before = credits_});
  step_is_current_ = false;
}

void TraceWriter::on_feature_end() {
  const OpenFeature& feature = features_.back();
  // A classic machine has one feature, whose total is all but the round's.
  if (!game_.is_classic()) {
    step().events.push_back(fmt::format("The {} won {} in all", wording_.awards(feature.award.feature),
                                        wording_.amount(credits_ - feature.credits_before)));
  }
  features_.pop_back();
  step_is_current_ = false;
}

void TraceWriter::on_step(std::uint64_t number, std::uint64_t total) {
  script_windows_ = 0;
  if (features_.empty()) {
    if (number > 1) {
      add_step(fmt::format("Spin, step {}", number));
    }
    return;
  }
  const std::string& noun = wording_.award_nouns[features_.back().award.feature];
  add_step(titled(fmt::format("{} {}{}", noun, number, total > 0 ? fmt::format(" of {}", total) : "")));
}

void TraceWriter::on_spin_start(const Mode& mode) {
  mode_ = &mode;
  if (features_.empty()) {
    add_step("Spin");
  }
  spin_title_ = step().title;
}

void TraceWriter::on_spin_end(const SpinResult& result) {
  if (result.tumbles > 0) {
    step().events.push_back(
        fmt::format("The spin won {} with {}", wording_.amount(result.credits), counted(result.tumbles, "tumble")));
  }
  if (!features_.empty() && result.credits > 0 && !game_.is_classic()) {
    step().events.push_back("The feature's total is " +
                            wording_.amount(credits_ + result.credits - features_.back().credits_before));
  }
}

void TraceWriter::on_prize(const Prize& prize) {
  step().events.push_back("Won " + prize.words(wording_));
  if (trace_.steps.size() <= max_steps_with_prizes) {
    std::visit([&](const auto& kind) { this->show_prize(kind, prize); },
               game_.machine().features[features_.back().award.feature].kind);
  }
}

void TraceWriter::show_prize(const Wheel& wheel, const Prize& prize) {
  step().kind = RoundTrace::StepKind::wheel;
  for (const Prize& sector : wheel.prize_list()) {
    step().prizes.emplace_back(face_of_prize(sector, wording_)).wins = &sector == &prize;
  }
}

void TraceWriter::show_prize(const Pick& pick, const Prize& prize) {
  std::vector<Face>& picked = features_.back().picked;
  if (picked.size() == max_picks_shown) {
    picked.clear();
  }
  picked.emplace_back(face_of_prize(prize, wording_)).is_held = true;
  step().kind = RoundTrace::StepKind::pick;
  step().prizes = picked;
  step().prizes.back().wins = true;
  step().prizes.resize(std::min<std::size_t>(pick.total_copies, max_picks_shown));
}

void TraceWriter::show_prize(const Hold& /*hold*/, const Prize& prize) {
  OpenFeature& feature = features_.back();
  const std::size_t cell = *feature.without_prize.begin();
  feature.without_prize = feature.without_prize - Cells::only(cell);
  const Face shown = face_of_prize(prize, wording_);
  feature.hold_window[row_of(cell)][reel_of(cell)].value = trimmed(shown.name + " " + shown.value);
  step().wins.push_back({.text = step().events.back(), .cells = {{row_of(cell), reel_of(cell)}}});
  step().kind = RoundTrace::StepKind::respin;
  step().faces = feature.hold_window;
}

void TraceWriter::on_pay(Credits credits) {
  credits_ += credits;
  script_credits_ = 0;
  show_totals(0);
}

void TraceWriter::on_script_total(Credits credits) {
  script_credits_ = credits;
  show_totals(credits);
}

void TraceWriter::show_totals(Credits pending) {
  const Credits credits = std::min(saturated_sum(credits_, pending), game_.machine().max_win);
  Step& latest = trace_.steps.back();
  latest.round_total = wording_.amount(credits);
  if (!features_.empty()) {
    latest.feature_total = wording_.amount(credits - features_.back().credits_before);
  }
}

void TraceWriter::on_meter(const Spins& feature, const Spins::Progress& progress, std::uint32_t added) {
  if (added == 0) {
    return;
  }
  std::string next;
  if (progress.level < feature.levels.size()) {
    const std::uint32_t at = feature.levels[progress.level].at;
    if (progress.count < at) {
      next = fmt::format("; level {} is at {}", progress.level + 1, at);
    } else if (feature.is_queued) {
      next = fmt::format("; level {} starts when no spins are left", progress.level + 1);
    }
  }
  step().events.push_back(fmt::format("The meter rises by {} to {}{}", added, progress.count, next));
}

void TraceWriter::on_level(const Spins& feature, const Spins::Progress& progress) {
  for (const std::string& line : feature.level_words(progress.level, wording_)) {
    step().events.push_back(fmt::format("Level {}: {}", progress.level, line));
  }
}

void TraceWriter::on_landed_prize(const HeldWindow& hold, std::size_t cell) {
  const Prize& prize = *hold.prizes[cell];
  step().events.push_back(
      fmt::format("Reel {}, row {} lands {}{}", reel_of(cell) + 1, row_of(cell) + 1, prize.words(wording_),
                  prize.effect == Prize::Effect::collects ? ", which makes " + wording_.amount(hold.pays[cell]) : ""));
}

void TraceWriter::on_hold(const HeldWindow& hold) {
  step().faces = faces_of(hold.window, [&](std::size_t cell) {
    const bool is_held = hold.held.contains(cell);
    Face face{.name = is_held ? "HELD" : "-", .wins = hold.taken.contains(cell), .is_held = is_held};
    if (hold.valued.contains(cell)) {
      const Face shown = face_of_prize(hold.won_in(cell), wording_);
      face.value = trimmed(shown.name + " " + shown.value);
    }
    return face;
  });
  step().kind = RoundTrace::StepKind::respin;
  features_.back().hold_window = step().faces;
  features_.back().without_prize = hold.held;
  step().events.push_back(fmt::format("{} of {} held, with {} left", hold.held.count(),
                                      counted(hold.window.count(), "cell"), counted(hold.respins_left, "respin")));
}

void TraceWriter::on_full_window(Credits pay) {
  step().events.push_back("The window is full" + (pay > 0 ? ", which pays " + wording_.amount(pay) : ""));
}

void TraceWriter::on_win(const Spin& spin, const Win& win) {
  std::string text = name_of(win.combination, *mode_, wording_);
  if (win.ways > 0) {
    text += ", " + counted(win.ways, "way");
  } else if (win.line && mode_->lines.paths.size() > 1) {
    text = fmt::format("Line {}: {}", *win.line + 1, text);
  }
  text += win.cell_multiplier > 1 ? fmt::format(", cells x{}", win.cell_multiplier) : "";
  text += fmt::format("{} pays {}", win.from_right ? ", from the right," : "", wording_.amount(win.credits));
  if (spin.multiplier > 1 && mode_->multiplier.value.is_fixed()) {
    text += fmt::format(" ({}spins pay x{})", features_.empty() ? "" : "free ", spin.multiplier);
  }
  add_win(std::move(text), win.cells, win.line ? mode_->lines.paths[*win.line] : Line());
  step().wins.back().expands = win.combination.kind == Combination::Kind::expanding_symbol;
}

void TraceWriter::add_win(std::string text, Cells cells, const Line& line) {
  step().events.push_back(text);
  RoundTrace::Win& win =
      step().wins.emplace_back(RoundTrace::Win{.text = std::move(text), .line = {line.begin(), line.end()}});
  for (const std::size_t cell : cells) {
    win.cells.emplace_back(row_of(cell), reel_of(cell));
  }
}

void TraceWriter::on_award(const Spin& spin, const Award& award, std::size_t symbols_counted) {
  SymbolSet symbols;
  for (const std::size_t cell : award.cells) {
    symbols.set(spin.window[cell].symbol);
  }
  const std::string cause = symbols == mode_->scatters.symbols()
                                ? counted(symbols_counted, "scatter")
                                : fmt::format("{} of {}", symbols_counted, wording_.any_of(symbols));
  add_win(fmt::format("Won {} for {}", wording_.award(award.feature, award.count), cause), award.cells);
}

void TraceWriter::on_window(const Spin& spin) {
  const Window& window = spin.paying_window();
  const SymbolSet still_counted = symbols_counted_when_covered(*mode_);
  const auto value_of = [&](const Tile& tile) {
    return tile.value > 1 && !game_.is_classic() ? fmt::format("x{}", tile.value) : "";
  };
  step().faces = faces_of(window.cells(), [&](std::size_t cell) {
    Face face{.name = wording_.symbols[window[cell].symbol],
              .wins = spin.won.contains(cell),
              .value = value_of(window[cell]),
              .is_held = spin.memory != nullptr && spin.memory->sticky_cells.contains(cell),
              .is_revealed = spin.revealed.contains(cell)};
    if (spin.window.with_cash().contains(cell)) {
      face.value = trimmed(wording_.in_credits(spin.window.cash(cell)) + " " + face.value);
    }
    if (const Tile& under = spin.window[cell]; under.symbol != window[cell].symbol && still_counted[under.symbol]) {
      face.value = trimmed(fmt::format("{} over {} {}", face.value, wording_.symbols[under.symbol], value_of(under)));
    }
    return face;
  });
  for (std::size_t reel = 0; spin.tumbles == 0 && !mode_->independent.in_use() && reel < mode_->reel_count(); ++reel) {
    step().chance += fmt::format("{} {}", reel == 0 ? "stops" : "", spin.stops[reel] + 1);
  }
  for_each_in_use(*mode_, [&](const auto& mechanic) {
    if (std::string remark = mechanic.remark(spin, wording_); !remark.empty()) {
      step().events.push_back(std::move(remark));
    }
  });
  step().multiplier =
      saturated_product(saturated_product(spin.multiplier, spin.window_multiplier), spin.closing_multiplier);
  // A script makes what it likes of its windows' wins.
  show_totals(script_windows_ == 0 ? spin.result().credits : script_credits_);
  if (!spin.is_last_window) {
    add_step(fmt::format("{}, tumble {}", spin_title_, spin.tumbles + 1));
    step().kind = RoundTrace::StepKind::tumble;
  }
}

void TraceWriter::on_modifier(const Spin& /*spin*/, std::size_t modifier, const Window& /*before*/, Cells changed) {
  const std::string_view kind =
      std::visit([]<class Kind>(const Kind&) { return Kind::kind_name; }, mode_->modifiers.list[modifier].kind);
  step().events.push_back(fmt::format("Modifier {} ({}) changes {} on {}", modifier + 1, kind,
                                      counted(changed.count(), "cell"), MachineWords::reels(changed)));
}

void TraceWriter::on_script_window(const Mode& mode) {
  mode_ = &mode;
  if (++script_windows_ == 1) {
    spin_title_ = step().title;
  } else {
    add_step(fmt::format("{}, window {}", spin_title_, script_windows_));
  }
}

void TraceWriter::add_step(std::string title) {
  if (trace_.steps.size() == max_steps_told && !game_.is_classic()) {
    throw InputError(
        fmt::format("there are more than {} steps, which are too many to show", with_commas(max_steps_told)));
  }
  Step& added = trace_.steps.emplace_back(Step{.title = std::move(title)});
  step_is_current_ = true;
  if (!features_.empty()) {
    const Award& award = features_.back().award;
    added.feature = wording_.features[award.feature];
    added.feature_depth = features_.size();
    if (!std::exchange(features_.back().is_announced, true)) {
      added.award = wording_.award(award.feature, award.count);
    }
  }
  show_totals(script_credits_);
}

Step& TraceWriter::step() {
  if (!step_is_current_) {
    add_step(titled(wording_.award_nouns[features_.back().award.feature] + "s"));
  }
  return trace_.steps.back();
}

std::string TraceWriter::titled(std::string_view words) const {
  const std::size_t feature = features_.back().award.feature;
  if (std::ranges::count(wording_.award_nouns, wording_.award_nouns[feature]) > 1) {
    return fmt::format("{}: {}", in_quotes(wording_.features[feature]), words);
  }
  return static_cast<char>(words.front() - 'a' + 'A') + std::string(words.substr(1));
}

}  // namespace longrun::slot
