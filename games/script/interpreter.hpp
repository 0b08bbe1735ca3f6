#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "games/script/host.hpp"
#include "games/script/script_file.hpp"

namespace longrun::script {

class Traces;

/// Gives the running sums of the weights in the table on top of the stack. Throws InputError for any fault in them.
void read_draw_weights(lua_State* lua, std::vector<std::uint32_t>& weights);

/// Calls a script's `play`, on one thread.
///
/// `call` is the plain way, and defines what a script does: it takes the state as bytes, and counts every step. A play
/// gives the same results several times faster. It follows the `Traces` of earlier calls where it can. Otherwise it
/// runs quick code, leaves the state in Lua from call to call, and keeps its draws. At any fault it goes back to the
/// last state that it wrote out, and makes those calls the plain way.
class Interpreter {
 public:
  /// The host must outlive it.
  Interpreter(std::shared_ptr<const ScriptFile> file, Host& host);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter();

  /// For a function that it or its host has put in Lua.
  static Interpreter& of(lua_State* lua) { return *static_cast<Interpreter*>(lua::Sandbox::of(lua).host); }
  [[nodiscard]] Host& host() const { return host_; }

  /// Wherever a state is taken, an empty one stands for this.
  [[nodiscard]] const std::string& first_state() const { return first_state_; }

  /// Returns whether this was the last call. If it was not, `state` becomes that of the next.
  bool call(std::string& state, Path& path);
  /// Is given the name of an event from `game:emit`, and its data as JSON.
  using Emit = std::function<void(std::string, std::string)>;
  /// The same, with each line that the script prints given to `print` and each event to `emit`, and never twice.
  bool call_aloud(std::string& state, Path& path, const std::function<void(std::string)>& print, Emit emit = {});

  /// Starts a play from this state, and drops any other.
  void start_play(std::string_view state = {});
  /// Makes the play's next call. Returns whether that was the last.
  bool play_on(Draws& draws);
  /// The state of the play's next call, if the host has just said that it may interrupt.
  [[nodiscard]] const std::string& interrupted_state() const { return written_state_; }

  /// How many calls of its plays have run no Lua.
  [[nodiscard]] std::uint64_t calls_without_lua() const { return calls_without_lua_; }

  /// Makes each choice of a play, by the place of an option. Without it, a choice is made at random.
  std::function<std::uint32_t(const Offer&)> decide;

  /// For a call that is made aloud: its draws in words, since this was last asked.
  std::string take_draw_words();
  /// Whether the script has named all the draws of that call.
  [[nodiscard]] bool names_draws() const { return !has_bare_draw_; }
  /// Whether a call that is not part of a play has the first state.
  [[nodiscard]] bool is_first_call() const { return state_ == first_state_; }
  /// Whether `play` has no way to tell one call of a round from another.
  [[nodiscard]] bool is_stateless() const { return is_stateless_; }

  /// Roughly how many steps the last `call` took.
  [[nodiscard]] std::uint64_t steps_taken() const { return program_->sandbox().steps_taken(); }
  /// The file, and the line of `play`.
  [[nodiscard]] const std::string& place() const { return place_; }
  /// Throws InputError, naming that place.
  [[noreturn]] void fail(const std::string& message) const;

 private:
  static int draw(lua_State* lua);
  static int choose(lua_State* lua);
  void read_offer(lua_State* lua);
  Choice recorded_choice(lua_State* lua);
  void tell_draw(lua_State* lua, std::uint64_t place, std::uint64_t values, bool was_drawn);
  static int emit_event(lua_State* lua);
  static int read_field(lua_State* lua);
  void push_game(lua_State* lua);
  void push_state(lua_State* lua);
  void finish(lua_State* lua);
  void load(lua::Sandbox::Counting counting = lua::Sandbox::Counting::exact);
  void aim(const std::string& state, Path& path);
  void call_once(bool by_line);
  bool try_traced_call();
  void learn_call();
  void call_in_lua(bool may_keep_state);
  bool try_quick_call(bool may_keep_state);
  /// The running sums of the weights in the second argument.
  std::span<const std::uint32_t> weight_sums(lua_State* lua);

  std::shared_ptr<const ScriptFile> file_;
  Host& host_;
  std::unique_ptr<lua::Program> program_;
  lua::Program::Call call_;
  std::string first_state_;
  std::string place_;
  bool is_stateless_ = false;

  Emit emit_;
  Path* path_ = nullptr;
  std::string_view state_;
  std::string next_state_;
  bool is_last_ = false;
  /// Whether this call may leave the state in Lua, and whether it is there.
  bool may_stay_in_lua_ = false;
  bool is_in_lua_ = false;
  Offer offer_;
  /// Draws and choices are put in words only for a call that is made aloud, or that may list a choice.
  bool is_aloud_ = false;
  bool tells_ = false;
  bool has_bare_draw_ = false;
  std::vector<std::string> draw_words_;
  std::vector<std::string> options_taken_;
  std::vector<std::uint32_t> weight_sums_;
  /// By the address of a table that cannot change.
  std::unordered_map<const void*, std::vector<std::uint32_t>> constant_sums_;

  // These belong to the play: its last state as bytes, and the calls and draws since then.
  std::string written_state_;
  std::size_t calls_since_written_ = 0;
  Path play_path_;
  std::string host_memory_;
  /// A script that was too long for its meter is likely to be so again, so this many calls go the plain way.
  std::size_t plain_calls_left_ = 0;
  /// It is null if the script is not traced. While the state is in it, `written_state_` is out of date.
  std::unique_ptr<Traces> traces_;
  bool is_in_traces_ = false;
  std::uint64_t calls_without_lua_ = 0;
};

}  // namespace longrun::script
