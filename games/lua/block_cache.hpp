#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace longrun::lua {

/// Memory from `malloc`, with freed small blocks kept in a list for each size. Lua's collector frees thousands of them
/// at once, which is more than `malloc` keeps at hand.
class BlockCache {
 public:
  BlockCache() = default;
  BlockCache(const BlockCache&) = delete;
  BlockCache& operator=(const BlockCache&) = delete;
  ~BlockCache() {
    for (Spare* spare : spares_) {
      while (spare != nullptr) {
        std::free(std::exchange(spare, spare->next));
      }
    }
  }

  /// Like `realloc`, for a `size` above 0. A null block has an `old_size` of 0.
  void* resize(void* block, std::size_t old_size, std::size_t size) {
    if (size > largest) {
      return std::realloc(block, size);
    }
    Spare*& spare = spares_[list_of(size)];
    void* moved = spare != nullptr ? std::exchange(spare, spare->next) : std::malloc((list_of(size) + 1) * step);
    if (moved != nullptr && block != nullptr) {
      std::memcpy(moved, block, std::min(old_size, size));
      release(block, old_size);
    }
    return moved;
  }

  void release(void* block, std::size_t size) {
    if (size > largest) {
      std::free(block);
    } else if (block != nullptr) {
      Spare*& spare = spares_[list_of(size)];
      spare = new (block) Spare{spare};
    }
  }

 private:
  struct Spare {
    Spare* next;
  };

  static constexpr std::size_t step = 16;
  static constexpr std::size_t largest = 512;
  static std::size_t list_of(std::size_t size) { return (size - 1) / step; }

  std::array<Spare*, largest / step> spares_{};
};

}  // namespace longrun::lua
