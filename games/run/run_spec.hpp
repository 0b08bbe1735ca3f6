#pragma once

#include <variant>

#include "longrun/games/runs.hpp"

namespace longrun {

/// What was asked of `run` or `session`. Its games are `checked()`, and a session has at least one strategy.
using RunSpec = std::variant<RunRequest, SessionRequest>;

/// These bytes are part of the state file's format, and leave out the length that was asked for. Only a run that goes
/// on until its interval is narrow enough is given a `precision`.
std::string run_spec_bytes(const RunSpec& spec, std::optional<double> precision);

/// Throws InputError if the bytes are no run spec.
RunSpec run_spec_of_bytes(std::string_view bytes);

/// The spec's `precision`, without the time that it takes to read its games.
std::optional<double> precision_in_spec(std::string_view bytes);

}  // namespace longrun
