#include "games/slot/report/trace_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

// Each face is a string, so a round that is told in full must be far shorter than one that is only played.
constexpr std::size_t max_steps_told = 100'000;

template <class FaceOf>
std::vector<std::vector<Face>> faces_of(Cells window, FaceOf face_of) {
  std::vector<std::vector<Face>> rows;
  for (const std::size_t cell : window) {
    rows.resize(std::max(rows.size(), row_of(cell) + 1), std::vector<Face>(window.reel_count()));
    rows[row_of(cell)][reel_of(cell)] = face_of(cell);
  }
  return rows;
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

void TraceWriter::on_prize(const Prize& prize) { step().events.push_back("Won " + prize.words(wording_)); }

void TraceWriter::on_hold(Cells window, Cells held, Cells taken, std::uint32_t respins_left) {
  step().faces = faces_of(window, [&](std::size_t cell) {
    return Face{.name = held.contains(cell) ? "HELD" : "-", .wins = taken.contains(cell)};
  });
  step().events.push_back(fmt::format("{} of {} held, with {} left", held.count(), counted(window.count(), "cell"),
                                      counted(respins_left, "respin")));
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
  text += fmt::format("{} pays {}", win.from_right ? ", from the right," : "", wording_.amount(win.credits));
  if (spin.multiplier > 1 && mode_->multiplier.value.is_fixed()) {
    text += fmt::format(" ({}spins pay x{})", features_.empty() ? "" : "free ", spin.multiplier);
  }
  step().events.push_back(std::move(text));
}

void TraceWriter::on_award(const Spin& spin, const Award& award, std::size_t symbols_counted) {
  SymbolSet symbols;
  for (const std::size_t cell : award.cells) {
    symbols.set(spin.window[cell].symbol);
  }
  const std::string cause = symbols == mode_->scatters.symbols()
                                ? counted(symbols_counted, "scatter")
                                : fmt::format("{} of {}", symbols_counted, wording_.any_of(symbols));
  step().events.push_back(fmt::format("Won {} for {}", wording_.award(award.feature, award.count), cause));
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
              .value = value_of(window[cell])};
    if (const Tile& under = spin.window[cell]; under.symbol != window[cell].symbol && still_counted[under.symbol]) {
      face.value = trimmed(fmt::format("{} over {} {}", face.value, wording_.symbols[under.symbol], value_of(under)));
    }
    return face;
  });
  for (std::size_t reel = 0; spin.tumbles == 0 && reel < mode_->reel_count(); ++reel) {
    step().chance += fmt::format("{} {}", reel == 0 ? "stops" : "", spin.stops[reel] + 1);
  }
  for_each_in_use(*mode_, [&](const auto& mechanic) {
    if (std::string remark = mechanic.remark(spin, wording_); !remark.empty()) {
      step().events.push_back(std::move(remark));
    }
  });
  if (!spin.is_last_window) {
    add_step(fmt::format("{}, tumble {}", spin_title_, spin.tumbles + 1));
  }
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
  trace_.steps.push_back({.title = std::move(title)});
  step_is_current_ = true;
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
