#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "games/slot/machine/machine.hpp"
#include "longrun/games/narrator.hpp"

namespace longrun::slot {

/// Is shown the inside of a script's calls. Each window comes as `on_script_window`, its wins and then `on_window`.
class ScriptObserver : public SpinObserver {
 public:
  ScriptObserver* of_scripts() final { return this; }
  virtual void on_script_window(const Mode& mode) = 0;
  /// A line that the script prints, or the name that it returns.
  virtual void on_script_line(std::string line) = 0;
  /// These are for `game:pay` or the pay that it returns, `game:start` and `game:emit`.
  virtual void on_script_pay(Credits credits) = 0;
  virtual void on_script_award(const Award& award) = 0;
  virtual void on_script_event(std::string name, std::string json) = 0;
  /// It gives the option that the player takes.
  virtual std::size_t choose(const RoundTrace::Choice& choice) { return choice.advised; }
};

/// What one call of a script comes to.
struct ScriptResult {
  Credits credits = 0;
  std::vector<Award> awards;
};

/// What a play of a script is given.
struct ScriptStart {
  /// It is null for a modifier.
  const Machine* machine = nullptr;
  const Mode* mode = nullptr;
  /// It is 0 for a paid spin.
  std::uint32_t award = 0;
  /// The window and the cells that triggered it, if any did. A modifier is given those that it may change.
  const LandedWindow* window = nullptr;
  Cells cells;
  /// It is null for the mode's own script.
  const SpinScript* modifier = nullptr;
};

/// Lets a modifier's script change the cells in `free`, and returns those that it did.
Cells modify_by_script(const SpinScript& script, Spin& spin, Cells free, const Mode& mode);

class ScriptHost;
struct RecordedPlay;

/// One play of a script, call by call. Plays may nest, since no call is made inside another.
class ScriptPlay {
 public:
  /// With no observer, it walks the script's paths if they are few enough to record.
  ScriptPlay(const ScriptStart& start, ScriptObserver* observer);

  /// Whether the play might ask for the window that triggered it.
  static bool may_read_window(const Machine& machine, const Mode& mode, std::uint32_t award);

  [[nodiscard]] bool is_over() const { return is_over_; }
  /// The result lasts until the next call of any play on this thread.
  const ScriptResult& call(Draws& draws);
  /// The window that goes with the last call's awards, if it landed any.
  [[nodiscard]] std::optional<LandedWindow> last_window() const;

  /// Throws RoundLimitError for a play that has made too many calls.
  [[noreturn]] void refuse_endless() const;

 private:
  bool call_choosing(Draws& draws);

  ScriptStart start_;
  ScriptObserver* observer_;
  ScriptHost& host_;
  const RecordedPlay* recorded_;
  std::uint32_t recorded_state_ = 0;
  std::string state_;
  bool is_over_ = false;
};

}  // namespace longrun::slot
