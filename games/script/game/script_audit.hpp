#pragma once

#include <memory>

#include "games/audit/auditor.hpp"

namespace longrun::script {

/// It reads a log of stakes and wins, or of outcomes. The rules must outlive it.
std::shared_ptr<const Auditor> make_auditor(const Ruleset& rules);

}  // namespace longrun::script
