#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "games/slot/fast/lanes/planes.hpp"
#include "games/slot/model/spin.hpp"

namespace longrun::slot::lanes {

/// Adds up how often spins come to each result. A result has one place in a small table, and is passed to
/// `hand_in(result, times)` when another takes that place.
template <class HandIn>
class ResultCounts {
 public:
  explicit ResultCounts(HandIn hand_in) : hand_in_(std::move(hand_in)), places_(std::size_t{1} << place_bits) {}

  /// Adds up to a batch of results. `count_item(item, add)` must call `add(result, times)` at most once.
  template <class CountItem>
  void add(std::size_t count, CountItem count_item) {
    std::array<Place, batch_lanes + 1> items;
    for (std::size_t item = 0; item < count; ++item) {
      Place counted{};
      count_item(item, [&](const SpinResult& result, std::uint64_t times) {
        if ((result.credits >> credit_bits) != 0) [[unlikely]] {
          hand_in_large(result.credits, result.scatter_credits, result.tumbles, times);
          return;
        }
        counted.key = result.credits | (result.scatter_credits << credit_bits) |
                      (std::uint64_t{result.tumbles} << (2 * credit_bits));
        counted.times = times;
      });
      items[item] = counted;
    }
    items[count] = {};
    Place* const places = places_.data();
    Place* next = places + place_of(items[0].key);
    for (std::size_t item = 0; item < count; ++item) {
      Place& place = *std::exchange(next, places + place_of(items[item + 1].key));
      if (place.key != items[item].key) [[unlikely]] {
        empty(place);
        place.key = items[item].key;
      }
      place.times += items[item].times;
    }
  }

  void hand_in(const SpinResult& result, std::uint64_t times) {
    if (times > 0) {
      hand_in_(result, times);
    }
  }

  void hand_in_all() {
    for (Place& place : places_) {
      empty(place);
    }
  }

 private:
  static constexpr unsigned place_bits = 12;

  // A key has this many bits for the credits, as many for the scatters' part, and the rest for the tumbles.
  static constexpr unsigned credit_bits = 27;
  static_assert(max_tumbles <= 1U << (64 - (2 * credit_bits)));

  struct Place {
    std::uint64_t key;
    std::uint64_t times;
  };

  static std::size_t place_of(std::uint64_t key) { return (key * 0x9e3779b97f4a7c15) >> (64 - place_bits); }

  // It takes the parts, so that the loop that calls it can keep a result in registers.
  [[gnu::noinline]] void hand_in_large(Credits credits, Credits scatters, std::uint32_t tumbles, std::uint64_t times) {
    hand_in({.credits = credits, .scatter_credits = scatters, .tumbles = tumbles}, times);
  }

  void empty(Place& place) {
    constexpr std::uint64_t credits = (std::uint64_t{1} << credit_bits) - 1;
    hand_in({.credits = place.key & credits,
             .scatter_credits = (place.key >> credit_bits) & credits,
             .tumbles = static_cast<std::uint32_t>(place.key >> (2 * credit_bits))},
            std::exchange(place.times, 0));
  }

  HandIn hand_in_;
  std::vector<Place> places_;
};

}  // namespace longrun::slot::lanes
