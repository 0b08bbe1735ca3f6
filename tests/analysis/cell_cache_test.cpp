#include "analysis/audit/logs/cell_cache.hpp"

#include <string>

#include "tests/support/catch.hpp"

namespace longrun {

TEST_CASE("A remembered cell is never taken for one that differs in a byte or in length", "[log]") {
  CellCache<std::size_t> cache;
  for (std::size_t size = 0; size <= 40; ++size) {
    const std::string cell(size, '1');
    CHECK(cache.find(cell) == nullptr);
    CHECK(cache.get(cell, [](std::string_view text) { return text.size(); }) == size);
    CHECK((cache.find(cell) != nullptr) == (size <= 24));
    for (std::size_t at = 0; at < size; ++at) {
      CHECK(cache.find(std::string(cell).replace(at, 1, "2")) == nullptr);
    }
  }
}

}  // namespace longrun
