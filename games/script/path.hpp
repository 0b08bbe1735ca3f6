#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "games/script/choice.hpp"
#include "longrun/engine/draws.hpp"

namespace longrun::script {

/// The draws of a call of a script, or of several in a row. They come from a run's streams, or else the path lists all
/// that they could be. A draw that has one possible value takes nothing from the streams.
class Path final : public Draws {
 public:
  /// A listing gives up at a call with more draws than this, since that is how a loop of draws looks.
  static constexpr std::size_t max_listed_draws = 200;

  struct Draw {
    /// The sum of its weights, which are all 1 unless it was drawn by weight.
    std::uint32_t range = 1;
    /// Only a listing keeps the running sums of the weights.
    std::uint32_t first_sum = 0;
    std::uint32_t sum_count = 0;
    /// The value drawn, from 0, and its weight if it came from a source.
    std::uint32_t place = 0;
    std::uint32_t weight = 1;
    /// A listing takes each option of a choice in turn, as if it were drawn.
    bool is_choice = false;
  };

  /// Forgets the draws. With a null `source`, each new draw gives its first possible value.
  void start(Draws* source);
  /// Keeps the draws, and takes any new ones from here.
  void set_source(Draws& source) { source_ = &source; }
  /// Goes on to the draws of the next call, or back to those of the first.
  void end_call() { call_start_ = used_; }
  void go_to_first_call() { call_start_ = 0; }
  /// Hands out this call's draws again, before any new ones.
  void rewind() { used_ = call_start_; }
  /// Moves the last draw on to its next possible value. It returns false if there is none.
  bool advance_last();
  void drop_last();

  std::uint32_t below(std::uint32_t range) override;
  std::size_t weighted(std::span<const std::uint32_t> sums) override;

  /// Adds a choice to a listing, which takes its first option.
  void list_choice(Choice choice);
  /// Adds a choice that has been made.
  std::uint32_t add_choice(std::uint32_t option_count, std::uint32_t taken);
  /// Gives up a listing at a draw that has too many values.
  [[noreturn]] void refuse_wide_draw();

  [[nodiscard]] bool is_listing() const { return source_ == nullptr; }
  /// How many of its draws it has handed out. Any that are left come before new ones.
  [[nodiscard]] std::size_t used() const { return used_; }
  /// The latest choice of a listing.
  [[nodiscard]] const Choice& last_choice() const { return choices_.back(); }
  [[nodiscard]] bool is_too_wide() const { return is_too_wide_; }
  [[nodiscard]] const std::vector<Draw>& draws() const { return draws_; }
  /// The running sums of its weights, if it has any.
  [[nodiscard]] std::span<const std::uint32_t> sums_of(const Draw& draw) const {
    return std::span(sums_).subspan(draw.first_sum, draw.sum_count);
  }
  [[nodiscard]] bool is_too_long() const { return source_ == nullptr && draws_.size() > max_listed_draws; }

 private:
  inline std::uint32_t add(const Draw& draw);

  Draws* source_ = nullptr;
  std::vector<Draw> draws_;
  std::vector<std::uint32_t> sums_;
  std::vector<Choice> choices_;
  bool is_too_wide_ = false;
  std::size_t used_ = 0;
  std::size_t call_start_ = 0;
};

}  // namespace longrun::script
