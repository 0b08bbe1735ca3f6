#include "games/slot/play/script/script_window.hpp"

#include <type_traits>

#include "games/slot/play/play_spin.hpp"

namespace longrun::slot {

void ScriptWindow::land(const Mode& mode, Draws& draws, ScriptObserver* observer) {
  start(mode, observer);
  land_first_window(mode, spin_.emplace(SpinContext{.draws = draws, .awards = awards_}));
}

void ScriptWindow::take_up(const LandedWindow& landed, Draws& draws, ScriptObserver* observer) {
  start(*landed.mode, observer);
  spin_.emplace(SpinContext{.draws = draws, .awards = awards_}, landed);
  is_shown_ = true;
}

void ScriptWindow::start(const Mode& mode, ScriptObserver* observer) {
  mode_ = &mode;
  observer_ = observer;
  awards_.clear();
  wins_.clear();
  judged_awards_.clear();
  earlier_awards_.clear();
  earlier_credits_ = 0;
  locked_ = changed_ = {};
  is_judged_ = is_shown_ = false;
}

void ScriptWindow::set(std::size_t cell, Symbol symbol, std::optional<std::uint64_t> value) {
  if (locked_.contains(cell)) {
    return;
  }
  if (!changed_.any()) {
    show();
  }
  forget_wins();
  changed_ |= Cells::only(cell);
  spin_->window.put(cell, {.symbol = symbol});
  spin_->landed = Cells::only(cell);
  if (value && mode_->cash.symbols[symbol]) {
    spin_->window.set_cash(cell, *value);
  } else if (value) {
    spin_->window.set_value(cell, static_cast<std::uint32_t>(*value));
    return;
  }
  for_each_in_use(*mode_, [&]<class Part>(const Part& mechanic) {
    // A script's window has no memory of a feature for a wild to stick in.
    if constexpr (!std::is_same_v<Part, StickyWilds>) {
      mechanic.land(*spin_, *mode_);
    }
  });
}

std::span<const Win> ScriptWindow::wins() {
  judge();
  return wins_;
}

Credits ScriptWindow::pay() {
  judge();
  return spin_->result().credits - earlier_credits_;
}

bool ScriptWindow::tumble(std::optional<Cells> cells) {
  if (!cells) {
    judge();
    cells = mode_->tumble.in_use() && spin_->is_last_window ? Cells() : spin_->won;
    for (const auto& [award, symbols_counted] : judged_awards_) {
      if (cells->any()) {
        earlier_awards_.push_back(award);
        if (observer_ != nullptr) {
          observer_->on_award(*spin_, award, symbols_counted);
        }
      }
    }
  }
  if (!cells->any()) {
    return false;
  }
  show();
  earlier_credits_ = spin_->symbol_credits;
  const Cells paid = spin_->paid & *cells;
  forget_wins();
  spin_->won = *cells;
  spin_->paid = paid;
  tumble_window(*mode_, *spin_);
  spin_->won = spin_->paid = changed_ = {};
  return true;
}

void ScriptWindow::add_awards(std::vector<Award>& awards) {
  show();
  if (!mode_->triggers.in_use()) {
    return;
  }
  awards_.clear();
  spin_->observer = observer_;
  mode_->triggers.count(*spin_, *mode_);
  awards.insert(awards.end(), earlier_awards_.begin(), earlier_awards_.end());
  awards.insert(awards.end(), awards_.begin(), awards_.end());
}

std::uint64_t ScriptWindow::award_of(std::size_t feature) {
  awards_.clear();
  spin_->observer = nullptr;
  const Cells won = spin_->won;
  mode_->triggers.count(*spin_, *mode_);
  spin_->won = won;
  return total_award(earlier_awards_, feature) + total_award(awards_, feature);
}

std::uint64_t total_award(std::span<const Award> awards, std::size_t feature) {
  std::uint64_t total = 0;
  for (const Award& award : awards) {
    total += award.feature == feature ? award.count : 0;
  }
  return total;
}

void ScriptWindow::show_afresh() {
  is_shown_ = true;
  observer_->on_script_window(*mode_);
  for (const Win& win : wins_) {
    observer_->on_win(*spin_, win);
  }
  // The script decides whether another window follows.
  const bool is_last = std::exchange(spin_->is_last_window, true);
  observer_->on_window(*spin_);
  spin_->is_last_window = is_last;
}

void ScriptWindow::judge() {
  if (is_judged_) {
    return;
  }
  spin_->observer = this;
  judge_window(*mode_, *spin_);
  is_judged_ = true;
  is_shown_ = false;
  show();
}

void ScriptWindow::forget_wins() {
  wins_.clear();
  judged_awards_.clear();
  awards_.clear();
  spin_->covered.reset();
  spin_->won = spin_->paid = {};
  spin_->symbol_credits = earlier_credits_;
  spin_->scatter_credits = 0;
  spin_->closing_multiplier = 1;
  is_judged_ = false;
  is_shown_ = false;
}

}  // namespace longrun::slot
