#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "games/script/per_thread.hpp"

namespace longrun::slot {

class ScriptHost;
struct RecordedPlay;

/// What is kept between the plays of a script, for speed alone.
struct ScriptCache {
  script::PerThread<ScriptHost> hosts;
  std::mutex mutex;
  /// By the award. An entry is null if its paths could not be recorded.
  std::map<std::uint32_t, std::shared_ptr<const RecordedPlay>> recordings;
  /// Whether those make each choice by its rule, in a copy of the machine that is made to value that play.
  bool follows_rule = false;
};

}  // namespace longrun::slot
