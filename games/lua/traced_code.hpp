#pragma once

#include <string>
#include <string_view>

namespace longrun::lua {

/// Code that does the same as this, even if its numbers are userdata that stand in for them. Lua asks a
/// userdata's metamethods about most uses, and this code has the other uses ask too. It takes three arguments:
///
///     t[k]             at(t)[k], or else t[known(k)]
///     for i = a, b     for i = known(a), known(b)
///     a == b, a ~= b   a <= same | b, a < same | b
///
/// The last form needs no parser, since `|` is the operator that binds just more tightly than a comparison. Where `b`
/// has a `|` of its own, as in `a == b | c`, the call is not traced.
/// The code must have quick code. Throws InputError if these forms might change what it does.
std::string traced_code_of(std::string_view code);

}  // namespace longrun::lua
