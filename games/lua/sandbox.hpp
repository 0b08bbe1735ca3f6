#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <lua.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/c_locale.hpp"
#include "games/lua/block_cache.hpp"

namespace longrun::lua {

/// A Lua interpreter whose every run is limited in steps and memory. Lua must be built as C++, so that its errors
/// unwind.
class Sandbox {
 public:
  static constexpr std::uint64_t max_steps = 1'000'000;
  static constexpr std::size_t max_bytes = std::size_t{16} << 20U;
  /// This keeps the cost of any one operation on strings small.
  static constexpr std::size_t longest_string = 1000;
  static constexpr int max_arguments = 1000;
  static constexpr std::string_view nil_mark = "_nil_is_meant";

  /// What to look at during a run. Each makes it slower, and none changes the steps that it is counted to take.
  struct Watch {
    /// Is called after each line. The run then knows its line even when memory runs out.
    std::function<void(lua_State*)> after_line;
    /// Is called before each instruction.
    std::function<void(lua_State*)> before_step;
    /// Whether to keep `return_line`, as `after_line` also does.
    bool notes_returns = false;
  };

  /// Who holds a script's instructions to the limit. Code that is metered gets `metered_steps` for
  /// them, and the rest of the limit is for the library's work.
  enum class Counting : std::uint8_t { exact, by_meter };
  static constexpr std::uint64_t metered_steps = max_steps / 4 * 3;

  explicit Sandbox(std::string label, Counting counting = Counting::exact);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() = default;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

  /// Runs `work` under fresh limits. Its faults, and Lua's, become an InputError that names the file and the line.
  /// It is in the C locale, whatever the host's is.
  /// A metered run that is not watched goes unprotected, which is quicker. It throws any exception, and names nothing.
  template <class Work>
  void run(const Work& work, const Watch* watch = nullptr) {
    const CLocale locale;
    start_run();
    if (is_metered() && watch == nullptr) {
      work(lua_.get());
    } else {
      run_protected(std::cref(work), watch);
    }
  }

  /// Pushes the text as a function.
  void compile(std::string_view text);

  [[nodiscard]] bool is_metered() const { return counting_ == Counting::by_meter; }

  /// Counts the work of a library function.
  void charge(std::uint64_t steps) {
    if (steps > steps_left_) {
      refuse_long_run();
    }
    steps_left_ -= steps;
  }

  /// What a run allocates depends a little on what earlier ones left. Below this, that cannot change its result.
  [[nodiscard]] bool came_near_memory_limit() const { return allocated_ > max_bytes / 4; }

  /// The last run took about this many steps. Unless it was metered, that depends on the script and its input alone.
  [[nodiscard]] std::uint64_t steps_taken() const { return max_steps - steps_left_; }

  /// The addresses of the tables that the first run made, in order.
  [[nodiscard]] const std::vector<const void*>& loaded_tables() const { return loaded_tables_; }
  void forget_loaded_tables_from(std::size_t place) { loaded_tables_.resize(place); }

  /// The line from which a function of the script last returned, or 0 if that was not watched.
  [[nodiscard]] int return_line() const { return return_line_; }
  /// Whether that return came straight after a local named `nil_mark`.
  [[nodiscard]] bool return_was_marked() const { return return_was_marked_; }
  [[nodiscard]] int line() const { return line_; }
  /// Sets the line that is named for a fault outside the script's own code.
  void blame(int line) { line_ = line; }

  /// Ends the run.
  int fail(const char* message);

  /// Is given each line that the script prints. Without it, `print` does nothing.
  std::function<void(std::string)> on_print;
  /// For whoever has added functions to Lua. They reach it sooner here than through an upvalue.
  void* host = nullptr;

 private:
  void start_run();
  void run_protected(const std::function<void(lua_State*)>& work, const Watch* watch);
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static void on_event(lua_State* lua, lua_Debug* event);
  static int on_error(lua_State* lua);
  static int do_work(lua_State* lua);
  [[noreturn]] static void refuse_long_run();
  void take_message();

  std::string label_;
  Counting counting_;
  const std::function<void(lua_State*)>* work_ = nullptr;
  const Watch* watch_ = nullptr;
  std::uint64_t runs_ = 0;
  std::vector<const void*> loaded_tables_;
  int steps_watched_ = 0;
  std::uint64_t steps_left_ = 0;
  /// By this run, freed or not, so that the collector has no say in the limit.
  std::size_t allocated_ = 0;
  std::size_t in_use_ = 0;
  std::size_t collect_at_ = 0;
  bool string_too_long_ = false;
  int line_ = 0;
  int return_line_ = 0;
  bool return_was_marked_ = false;
  std::string fault_;
  BlockCache blocks_;
  std::unique_ptr<lua_State, decltype(&lua_close)> lua_;
};

/// Makes a function that throws fit for Lua to call.
template <lua_CFunction Function>
int guarded(lua_State* lua) {
  try {
    return Function(lua);
  } catch (const std::exception& error) {
    return Sandbox::of(lua).fail(error.what());
  }
}

/// A number becomes a string. For any other value that is not one, the data is null.
inline std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

inline void push_text(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

/// The table must be on top of the stack.
inline void set_whole(lua_State* lua, const char* key, std::uint64_t number) {
  lua_pushinteger(lua, static_cast<lua_Integer>(number));
  lua_setfield(lua, -2, key);
}

/// A value for a message, without its address.
std::string describe(lua_State* lua, int index);

}  // namespace longrun::lua
