#pragma once

#include <cstdint>
#include <memory>

#include "games/play/narrator.hpp"

namespace longrun {

/// The most rolls, spins or rounds that a report lists one by one.
inline constexpr std::uint64_t max_listed_rounds = 250'000;

/// The rounds of the run with this seed, narrated one after another. The narrator must outlive it.
class RoundSeries {
 public:
  /// `first_round` is from 1.
  RoundSeries(const Narrator& narrator, std::uint64_t seed, std::uint64_t first_round = 1);

  RoundTrace next();
  /// Moves on from a round that was played on `draws()`.
  void end_round();

  /// For the free spins of a round whose stops were given.
  [[nodiscard]] Draws& draws() const { return *draws_; }

 private:
  const Narrator& narrator_;
  std::uint64_t seed_;
  std::uint64_t rounds_before_;
  std::unique_ptr<Draws> draws_;
};

}  // namespace longrun
