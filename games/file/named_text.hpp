#pragma once

#include <string>

namespace longrun {

struct NamedText {
  /// For messages.
  std::string label;
  std::string text;
};

}  // namespace longrun
