#pragma once

#include <cstddef>

namespace longrun::slot {

struct WindowSize {
  std::size_t reels = 0;
  /// This is the height of the tallest reel.
  std::size_t rows = 0;
};

}  // namespace longrun::slot
