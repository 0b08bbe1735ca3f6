#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <lua.hpp>
#include <optional>

namespace longrun::lua {

/// One of Lua's numbers, outside Lua. Unlike Lua's `==`, its own tells 1 from 1.0.
class Number {
 public:
  Number() = default;
  template <class Integer>
  static Number of_integer(Integer integer) {
    return {static_cast<std::uint64_t>(integer), true};
  }
  static Number of_float(double real) { return {std::bit_cast<std::uint64_t>(real), false}; }
  static Number at(lua_State* lua, int index) {
    return lua_isinteger(lua, index) != 0 ? of_integer(lua_tointeger(lua, index)) : of_float(lua_tonumber(lua, index));
  }
  void push(lua_State* lua) const { is_integer_ ? lua_pushinteger(lua, integer()) : lua_pushnumber(lua, real()); }

  [[nodiscard]] bool is_integer() const { return is_integer_; }
  /// These two are for an integer.
  [[nodiscard]] std::uint64_t bits() const { return bits_; }
  [[nodiscard]] lua_Integer integer() const { return static_cast<lua_Integer>(bits_); }
  [[nodiscard]] double real() const {
    return is_integer_ ? static_cast<double>(integer()) : std::bit_cast<double>(bits_);
  }
  /// The integer that it equals, if any.
  [[nodiscard]] std::optional<lua_Integer> whole() const {
    if (is_integer_) {
      return integer();
    }
    lua_Integer cut = 0;
    return lua_numbertointeger(real(), &cut) && static_cast<double>(cut) == real() ? std::optional(cut) : std::nullopt;
  }
  /// It is 0 unless this is a whole number from 1 to `most`.
  [[nodiscard]] std::uint64_t count_up_to(std::uint64_t most) const {
    const auto count = static_cast<std::uint64_t>(whole().value_or(0));
    return count <= most ? count : 0;
  }

  auto operator<=>(const Number&) const = default;

 private:
  Number(std::uint64_t bits, bool is_integer) : bits_(bits), is_integer_(is_integer) {}

  std::uint64_t bits_ = 0;
  bool is_integer_ = true;
};

}  // namespace longrun::lua
