#include "games/lua/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <set>
#include <span>
#include <stdexcept>

#include "engine/support/text.hpp"
#include "games/lua/keys.hpp"
#include "games/lua/sandbox.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::lua {
namespace {

constexpr std::size_t max_entries = 10'000;
constexpr std::size_t max_state_bytes = 1'000'000;
constexpr std::size_t max_state_depth = 20;
constexpr int slots_per_level = 8;
// The other tags are the kinds of Key.
constexpr std::uint64_t table_tag = 4;

void write_scalar(const Key& value, std::string& bytes) {
  write_number(static_cast<std::uint64_t>(value.kind), bytes);
  if (value.kind == Key::Kind::text) {
    write_number(value.text.size(), bytes);
    bytes += value.text;
  } else {
    write_number(value.kind == Key::Kind::fraction ? std::bit_cast<std::uint64_t>(value.fraction)
                                                   : static_cast<std::uint64_t>(value.whole),
                 bytes);
  }
}

class StateWriter {
 public:
  StateWriter(lua_State* lua, std::string& bytes, const ValueVisitor& visit)
      : lua_(lua), bytes_(bytes), visit_(visit), root_(lua_topointer(lua, -1)) {}

  void write_table() {
    luaL_checkstack(lua_, slots_per_level, nullptr);
    const std::vector<Key> keys = sorted_keys(lua_, -1);
    entries_ += keys.size();
    write_number(table_tag, bytes_);
    write_number(keys.size(), bytes_);
    for (const Key& key : keys) {
      if (entries_ > max_entries || bytes_.size() > max_state_bytes) {
        throw InputError(fmt::format("'state' holds more than {} entries or {} bytes; remember less",
                                     with_commas(max_entries), with_commas(max_state_bytes)));
      }
      write_scalar(key, bytes_);
      key.push(lua_);
      lua_gettable(lua_, -2);
      path_.at(depth_++) = &key;
      write_value();
      --depth_;
      lua_pop(lua_, 1);
    }
  }

 private:
  void write_value() {
    if (visit_) {
      visit_(lua_);
    }
    const int type = lua_type(lua_, -1);
    if (type == LUA_TTABLE) {
      if (const void* table = lua_topointer(lua_, -1); table == root_ || !tables_.insert(table).second) {
        refuse("is a table that 'state' holds twice; store a copy");
      }
      if (depth_ == max_state_depth) {
        refuse(fmt::format("is nested more than {} deep; flatten it", max_state_depth));
      }
      write_table();
    } else if (type == LUA_TNUMBER && std::isnan(lua_tonumber(lua_, -1))) {
      refuse("is not a number (NaN); look for 0/0");
    } else if (type == LUA_TNUMBER || type == LUA_TSTRING || type == LUA_TBOOLEAN) {
      write_scalar(Key::at(lua_, -1), bytes_);
    } else {
      refuse(
          fmt::format("is {}; 'state' holds only numbers, strings, booleans and tables of them", describe(lua_, -1)));
    }
  }

  [[noreturn]] void refuse(const std::string& reason) const {
    std::string name = "state";
    for (std::size_t level = 0; level < depth_; ++level) {
      const Key& key = *path_.at(level);
      key.push(lua_);
      name += key.kind == Key::Kind::text ? fmt::format(".{}", key.text) : fmt::format("[{}]", describe(lua_, -1));
      lua_pop(lua_, 1);
    }
    throw InputError(fmt::format("{} {}", name, reason));
  }

  lua_State* lua_;
  std::string& bytes_;
  const ValueVisitor& visit_;
  const void* root_;
  std::set<const void*> tables_;
  std::array<const Key*, max_state_depth> path_{};
  std::size_t depth_ = 0;
  std::size_t entries_ = 0;
};

class StateSettler {
 public:
  StateSettler(lua_State* lua, bool lengths_matter) : lua_(lua), lengths_matter_(lengths_matter) {}

  // It may leave more on the stack when it fails.
  bool settle_table(std::size_t depth) {
    const void* table = lua_topointer(lua_, -1);
    if (table_count_ == tables_.size() || std::ranges::count(std::span(tables_).first(table_count_), table) > 0) {
      return false;
    }
    tables_[table_count_++] = table;
    lua_Integer places = 0;
    lua_Integer last_place = 0;
    for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
      const int key = lua_type(lua_, -2);
      if ((key != LUA_TSTRING && key != LUA_TNUMBER && key != LUA_TBOOLEAN) || ++entries_ > max_settled_entries ||
          (lua_isinteger(lua_, -1) == 0 && !settle_value(depth))) {
        return false;
      }
      if (const lua_Integer place = lengths_matter_ && key == LUA_TNUMBER ? lua_tointeger(lua_, -2) : 0; place > 0) {
        ++places;
        last_place = std::max(last_place, place);
      }
    }
    return places == last_place;
  }

 private:
  // These are within the limits, however long their strings are.
  static constexpr std::size_t max_settled_entries = max_state_bytes / (2 * (Sandbox::longest_string + 10));
  // So deep a walk fits in the stack that Lua gives every function.
  static constexpr std::size_t max_settled_depth = 4;

  bool settle_value(std::size_t depth) {
    const int type = lua_type(lua_, -1);
    if (type == LUA_TNUMBER) {
      int is_whole = 0;
      const lua_Integer whole = lua_tointegerx(lua_, -1, &is_whole);
      if (is_whole != 0) {
        lua_pushvalue(lua_, -2);
        lua_pushinteger(lua_, whole);
        lua_rawset(lua_, -5);
      }
      return is_whole != 0 || !std::isnan(lua_tonumber(lua_, -1));
    }
    if (type == LUA_TTABLE) {
      return depth < max_settled_depth && lua_getmetatable(lua_, -1) == 0 && settle_table(depth + 1);
    }
    return type == LUA_TSTRING || type == LUA_TBOOLEAN;
  }

  lua_State* lua_;
  bool lengths_matter_;
  std::array<const void*, 128> tables_;
  std::size_t table_count_ = 0;
  std::size_t entries_ = 0;
};

// The tag and the number have been read.
Key scalar_of(std::uint64_t tag, std::uint64_t number, std::string_view& bytes) {
  Key value{.kind = static_cast<Key::Kind>(tag),
            .whole = static_cast<lua_Integer>(number),
            .fraction = std::bit_cast<lua_Number>(number)};
  if (value.kind == Key::Kind::text) {
    value.text = bytes.substr(0, number);
    bytes.remove_prefix(value.text.size());
  }
  return value;
}

std::string text_of_scalar(const Key& value) {
  switch (value.kind) {
    case Key::Kind::whole:
      return std::to_string(value.whole);
    case Key::Kind::fraction:
      return fmt::format("{}", value.fraction);
    case Key::Kind::text:
      return fmt::format("\"{}\"", value.text);
    case Key::Kind::truth:
      break;
  }
  return value.whole != 0 ? "true" : "false";
}

std::string text_of_value(std::string_view& bytes) {
  const std::uint64_t tag = read_number(bytes);
  const std::uint64_t number = read_number(bytes);
  if (tag != table_tag) {
    return text_of_scalar(scalar_of(tag, number, bytes));
  }
  std::string text = "{";
  bool is_list = true;
  for (std::uint64_t entry = 1; entry <= number; ++entry) {
    const std::uint64_t key_tag = read_number(bytes);
    const std::uint64_t key_number = read_number(bytes);
    const Key key = scalar_of(key_tag, key_number, bytes);
    is_list = is_list && key.kind == Key::Kind::whole && key_number == entry;
    text += entry > 1 ? ", " : "";
    if (!is_list) {
      text +=
          key.kind == Key::Kind::text ? fmt::format("{} = ", key.text) : fmt::format("[{}] = ", text_of_scalar(key));
    }
    text += text_of_value(bytes);
  }
  return text + "}";
}

}  // namespace

std::string state_text(std::string_view bytes) {
  constexpr std::size_t max_shown = 400;
  const std::string text = text_of_value(bytes);
  return text.size() <= max_shown ? text : text.substr(0, text.rfind(' ', max_shown)) + " ...";
}

void write_number(std::uint64_t number, std::string& bytes) {
  for (; number >= 128; number >>= 7U) {
    bytes += static_cast<char>(number | 128U);
  }
  bytes += static_cast<char>(number);
}

std::uint64_t read_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const std::uint64_t byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= (byte & 127U) << shift;
    if (byte < 128) {
      return number;
    }
  }
  throw std::invalid_argument("this memory is not one that the strategy gave");
}

void write_state(lua_State* lua, std::string& bytes, const ValueVisitor& visit) {
  StateWriter(lua, bytes, visit).write_table();
}

bool settle_state(lua_State* lua, bool lengths_matter) {
  const int top = lua_gettop(lua);
  const bool is_settled = StateSettler(lua, lengths_matter).settle_table(0);
  lua_settop(lua, top);
  return is_settled;
}

void read_state(lua_State* lua, std::string_view& bytes, const ValueVisitor& visit) {
  const std::uint64_t tag = read_number(bytes);
  const std::uint64_t number = read_number(bytes);
  if (tag == table_tag) {
    luaL_checkstack(lua, slots_per_level, nullptr);
    lua_newtable(lua);
    for (std::uint64_t entry = 0; entry < number; ++entry) {
      read_state(lua, bytes);
      read_state(lua, bytes, visit);
      if (visit) {
        visit(lua);
      }
      lua_rawset(lua, -3);
    }
    return;
  }
  scalar_of(tag, number, bytes).push(lua);
}

void replace_numbers(std::string_view& bytes, std::string& copy, const std::function<Number(Number)>& replace) {
  const std::uint64_t tag = read_number(bytes);
  const std::uint64_t number = read_number(bytes);
  if (tag == table_tag) {
    write_number(tag, copy);
    write_number(number, copy);
    for (std::uint64_t entry = 0; entry < number; ++entry) {
      replace_numbers(bytes, copy, std::identity());
      replace_numbers(bytes, copy, replace);
    }
    return;
  }
  Key value = scalar_of(tag, number, bytes);
  if (value.kind == Key::Kind::whole || value.kind == Key::Kind::fraction) {
    const Number other =
        replace(value.kind == Key::Kind::whole ? Number::of_integer(value.whole) : Number::of_float(value.fraction));
    value =
        other.is_integer() ? Key{.whole = other.integer()} : Key{.kind = Key::Kind::fraction, .fraction = other.real()};
  }
  write_scalar(value, copy);
}

}  // namespace longrun::lua
