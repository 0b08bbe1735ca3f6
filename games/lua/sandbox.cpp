#include "games/lua/sandbox.hpp"

#include <fmt/format.h>

#include <charconv>
#include <new>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr int steps_per_event = 1000;
constexpr std::size_t string_overhead = 25;
constexpr std::size_t min_garbage = std::size_t{192} << 10U;
// Lua cuts a long file name short, so it is given this one, and the label is put in later.
constexpr const char* chunk_name = "=strategy";
constexpr std::string_view chunk_prefix = "strategy:";

// The line of the nearest Lua function, from `level` outwards.
int running_line(lua_State* lua, int level, int otherwise) {
  for (lua_Debug frame; lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "l", &frame);
    if (frame.currentline > 0) {
      return frame.currentline;
    }
  }
  return otherwise;
}

int check_progress(lua_State* lua) {
  Sandbox::of(lua).charge(steps_per_event);
  // One instruction copies all of `...`.
  if (lua_Debug frame;
      lua_getstack(lua, 0, &frame) != 0 && lua_getlocal(lua, &frame, -Sandbox::max_arguments - 1) != nullptr) {
    throw InputError(
        fmt::format("a function has more than {} arguments; pass a table", with_commas(Sandbox::max_arguments)));
  }
  return 0;
}

}  // namespace

Sandbox::Sandbox(std::string label, Counting counting)
    : label_(std::move(label)), counting_(counting), lua_(nullptr, lua_close) {
  lua_.reset(lua_newstate(allocate, this));
  if (!lua_) {
    throw std::bad_alloc();
  }
  *static_cast<Sandbox**>(lua_getextraspace(lua_.get())) = this;
  lua_gc(lua_.get(), LUA_GCSTOP);
  lua_atpanic(lua_.get(), [](lua_State*) -> int { throw InputError("the script has failed"); });
}

void Sandbox::start_run() {
  lua_settop(lua_.get(), 0);
  allocated_ = 0;
  if (in_use_ > collect_at_) {
    lua_gc(lua_.get(), LUA_GCCOLLECT);
    collect_at_ = in_use_ + in_use_ / 4 + min_garbage;
    allocated_ = 0;
  }
  ++runs_;
  steps_left_ = is_metered() ? max_steps - metered_steps : max_steps;
}

void Sandbox::run_protected(const std::function<void(lua_State*)>& work, const Watch* watch) {
  lua_State* lua = lua_.get();
  work_ = &work;
  watch_ = watch;
  steps_watched_ = 0;
  return_line_ = 0;
  string_too_long_ = false;
  line_ = 0;
  fault_.clear();
  int events = is_metered() ? 0 : LUA_MASKCOUNT;
  if (watch != nullptr) {
    events |= watch->after_line ? LUA_MASKLINE | LUA_MASKRET : 0;
    events |= watch->before_step ? LUA_MASKCOUNT : 0;
    events |= watch->notes_returns ? LUA_MASKRET : 0;
  }
  lua_sethook(lua, on_event, events, watch != nullptr && watch->before_step ? 1 : steps_per_event);
  lua_pushcfunction(lua, on_error);
  lua_pushcfunction(lua, guarded<do_work>);
  const int status = lua_pcall(lua, 0, 0, 1);
  lua_sethook(lua, nullptr, 0, 0);
  if (status == LUA_OK) {
    return;
  }
  if (string_too_long_) {
    fault_ = fmt::format("a string is longer than {} bytes; use a list", with_commas(longest_string));
  } else if (status == LUA_ERRMEM) {
    fault_ = fmt::format(
        "the script takes more than {} MiB of memory at one go; look for a table or a recursion that grows without "
        "end",
        max_bytes >> 20U);
  } else if (fault_.empty()) {
    take_message();
  }
  throw InputError(
      fmt::format("{}{}: {}", printable(label_), line_ > 0 ? fmt::format(":{}", line_) : "", printable(fault_)));
}

void Sandbox::compile(std::string_view text) {
  if (luaL_loadbufferx(lua_.get(), text.data(), text.size(), chunk_name, "t") != LUA_OK) {
    lua_error(lua_.get());
  }
}

void Sandbox::refuse_long_run() {
  throw InputError(fmt::format("the script takes more than {} steps at one go; look for a loop that never ends",
                               with_commas(max_steps)));
}

int Sandbox::fail(const char* message) {
  fault_ = message;
  lua_pushnil(lua_.get());
  return lua_error(lua_.get());
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  // For a new block, Lua gives the type of the object in place of a size.
  if (block == nullptr && old_size == LUA_TSTRING && size > longest_string + string_overhead) {
    sandbox.string_too_long_ = true;
    return nullptr;
  }
  const std::size_t held = block == nullptr ? 0 : old_size;
  if (size == 0) {
    sandbox.blocks_.release(block, held);
    sandbox.in_use_ -= held;
    return nullptr;
  }
  const std::size_t growth = size > held ? size - held : 0;
  if (growth > max_bytes - sandbox.allocated_) {
    return nullptr;
  }
  void* moved = sandbox.blocks_.resize(block, held, size);
  if (moved != nullptr) {
    sandbox.allocated_ += growth;
    sandbox.in_use_ += size - held;
    if (sandbox.runs_ == 1 && block == nullptr && old_size == LUA_TTABLE) {
      sandbox.loaded_tables_.push_back(moved);
    }
  }
  return moved;
}

void Sandbox::on_event(lua_State* lua, lua_Debug* event) {
  Sandbox& sandbox = of(lua);
  const Watch* watch = sandbox.watch_;
  if (event->event == LUA_HOOKCOUNT) {
    const bool is_stepping = watch != nullptr && watch->before_step;
    if (is_stepping) {
      watch->before_step(lua);
    }
    if (!sandbox.is_metered() && (!is_stepping || ++sandbox.steps_watched_ % steps_per_event == 0)) {
      guarded<check_progress>(lua);
    }
    return;
  }
  if (event->event == LUA_HOOKRET && lua_getinfo(lua, "lr", event) != 0 && event->currentline > 0) {
    sandbox.return_line_ = event->currentline;
    // Values that a return works out lie just above the last local.
    const char* below = event->ftransfer > 1 ? lua_getlocal(lua, event, event->ftransfer - 1) : nullptr;
    sandbox.return_was_marked_ = below != nullptr && below == nil_mark;
    lua_pop(lua, below != nullptr ? 1 : 0);
  }
  if (watch->after_line) {
    watch->after_line(lua);
    sandbox.line_ = event->event == LUA_HOOKLINE ? event->currentline : running_line(lua, 1, sandbox.line_);
  }
}

int Sandbox::on_error(lua_State* lua) {
  Sandbox& sandbox = of(lua);
  lua_sethook(lua, nullptr, 0, 0);
  sandbox.line_ = running_line(lua, 1, sandbox.line_);
  return 1;
}

int Sandbox::do_work(lua_State* lua) {
  (*of(lua).work_)(lua);
  return 0;
}

void Sandbox::take_message() {
  if (lua_type(lua_.get(), -1) != LUA_TSTRING) {
    fault_ = "the script raised an error with no text";
    return;
  }
  std::string_view message = text_at(lua_.get(), -1);
  if (const std::size_t end = message.find(": ");
      message.starts_with(chunk_prefix) && end != std::string_view::npos && end > chunk_prefix.size()) {
    std::from_chars(&message[chunk_prefix.size()], &message[end], line_);
    message.remove_prefix(end + 2);
  }
  fault_ = message;
}

std::string describe(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TSTRING:
      return in_quotes(text_at(lua, index));
    case LUA_TNUMBER:
      return lua_isinteger(lua, index) != 0 ? std::to_string(lua_tointeger(lua, index))
                                            : fmt::format("{}", lua_tonumber(lua, index));
    case LUA_TBOOLEAN:
      return lua_toboolean(lua, index) != 0 ? "true" : "false";
    case LUA_TNONE:
    case LUA_TNIL:
      return "nil";
    case LUA_TLIGHTUSERDATA:
      return "a window";
    case LUA_TUSERDATA:
      return "the game";
    default:
      return fmt::format("a {}", luaL_typename(lua, index));
  }
}

}  // namespace longrun::lua
