#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "games/slot/model/spin.hpp"

namespace longrun::slot::lanes {

/// Adds up how often spins come to each result. A result has one place in a small table, and is passed to
/// `hand_in(result, times)` when another takes that place.
template <class HandIn>
class ResultCounts {
 public:
  explicit ResultCounts(HandIn hand_in) : hand_in_(std::move(hand_in)), places_(std::size_t{1} << place_bits) {}

  void add(const SpinResult& result, std::uint64_t times) {
    const std::uint64_t key = result.credits ^ (result.scatter_credits << 24U) ^ (std::uint64_t{result.tumbles} << 48U);
    Place& place = places_[(key * 0x9e3779b97f4a7c15) >> (64 - place_bits)];
    if (place.result != result) [[unlikely]] {
      empty(place);
      place.result = result;
    }
    place.times += times;
  }

  void hand_in_all() {
    for (Place& place : places_) {
      empty(place);
    }
  }

 private:
  static constexpr unsigned place_bits = 12;

  struct Place {
    SpinResult result;
    std::uint64_t times = 0;
  };

  void empty(Place& place) {
    if (place.times > 0) {
      hand_in_(place.result, std::exchange(place.times, 0));
    }
  }

  HandIn hand_in_;
  std::vector<Place> places_;
};

}  // namespace longrun::slot::lanes
