#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <utility>

#include "serve/http.hpp"

namespace longrun::cli::serve {

/// Limits how many jobs of one kind are in hand. It must outlive its permits.
class WorkLimit {
 public:
  /// Is given back when its last copy goes.
  using Permit = std::shared_ptr<void>;

  WorkLimit(int most, std::string refusal) : max_(most), refusal_(std::move(refusal)) {}

  /// Throws Refusal if none is free.
  [[nodiscard]] Permit take() {
    const int earlier = in_hand_++;
    Permit permit(this, [](WorkLimit* limit) { --limit->in_hand_; });
    if (earlier >= max_) {
      throw Refusal(429, refusal_);
    }
    return permit;
  }

 private:
  int max_;
  std::string refusal_;
  std::atomic<int> in_hand_ = 0;
};

}  // namespace longrun::cli::serve
