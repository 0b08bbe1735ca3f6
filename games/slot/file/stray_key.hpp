#pragma once

#include <string>
#include <utility>

#include "games/file/file_value.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {

/// A table has an entry that it cannot read. The reader of the whole machine knows the keys that belong further up, and
/// gives a better message if this is one of them.
class StrayKeyError : public InputError {
 public:
  StrayKeyError(const InputError& error, const FileValue& stray, std::string nearest = "")
      : InputError(error), entry(&stray), nearest_key(std::move(nearest)) {}

  const FileValue* entry;
  /// A key of its own table that it may be a typo for.
  std::string nearest_key;
};

}  // namespace longrun::slot
