#pragma once

#include "games/audit/auditor.hpp"
#include "games/roulette/wheel.hpp"

namespace longrun::roulette {

/// The ruleset must outlive the auditor.
std::shared_ptr<const Auditor> make_auditor(const Ruleset& rules, const Wheel& wheel);

}  // namespace longrun::roulette
