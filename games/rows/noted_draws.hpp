#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "longrun/engine/draws.hpp"

namespace longrun {

struct NotedDraw {
  std::uint32_t value;
  std::uint32_t range;
};

/// Passes on the draws of a source, and notes each. It has the source's carried state for as long as it lasts.
class NotedDraws final : public Draws {
 public:
  NotedDraws(Draws& source, std::vector<NotedDraw>& noted) : source_(source), noted_(noted) {
    carried.swap(source_.carried);
  }
  NotedDraws(const NotedDraws&) = delete;
  NotedDraws& operator=(const NotedDraws&) = delete;
  ~NotedDraws() override { carried.swap(source_.carried); }

  std::uint32_t below(std::uint32_t range) override {
    return noted_.emplace_back(NotedDraw{.value = source_.below(range), .range = range}).value;
  }

  Draws& bonus() override {
    Draws& next = source_.bonus();
    if (&next != &source_ && !bonus_) {
      bonus_ = std::make_unique<NotedDraws>(next, noted_);
    }
    return &next == &source_ ? *this : *bonus_;
  }

 private:
  Draws& source_;
  std::vector<NotedDraw>& noted_;
  std::unique_ptr<NotedDraws> bonus_;
};

}  // namespace longrun
