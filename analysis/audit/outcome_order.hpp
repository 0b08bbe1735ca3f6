#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "longrun/analysis/report.hpp"

namespace longrun {

/// Tests whether a log's earlier outcomes foretell its later ones. It needs no model of the game, since every order
/// of the same independent outcomes is equally likely.
class OutcomeOrder {
 public:
  /// Outcomes are numbered below this.
  static constexpr std::uint8_t gap = 0xff;

  void add(std::uint8_t outcome) {
    if (stretch_.size() == stretch_size) {
      start_stretch();
    }
    stretch_.push_back(outcome);
  }
  void add(std::span<const std::uint8_t> outcomes);
  void add_gap() { add(gap); }

  /// The check `order`, whose p-value is to be judged at about `level`.
  [[nodiscard]] Check check(double level) const;

 private:
  static constexpr std::size_t stretch_size = 100'000;
  /// A forecast names what came next when the last this many outcomes were last seen. For 0 that is the last outcome.
  static constexpr std::array<std::size_t, 8> context_lengths{0, 1, 2, 4, 16, 64, 512, 4096};

  /// How far one way of forecasting has done better than chance.
  struct Score {
    double excess = 0;
    double variance = 0;
    /// The excess would be this if every forecast came true.
    double gain = 0;
    std::uint64_t forecasts = 0;
  };
  /// The second half tell only the commonest outcome, such as a loss, from all the others.
  using Scores = std::array<Score, 2 * context_lengths.size()>;

  using Counts = std::array<double, gap + 1>;

  static Counts counts_of(std::span<const std::uint8_t> outcomes);
  static Score forecast(std::span<const std::uint8_t> outcomes, Counts to_come, std::size_t context_length,
                        Score score);
  void score_stretch(Scores& scores) const;
  void start_stretch();

  std::vector<std::uint8_t> stretch_;
  std::uint64_t full_stretches_ = 0;
  Scores scores_{};
};

}  // namespace longrun
