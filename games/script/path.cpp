#include "games/script/path.hpp"

#include <algorithm>

#include "longrun/engine/errors.hpp"

namespace longrun::script {
namespace {

std::uint32_t place_of_draw(std::span<const std::uint32_t> sums, std::uint32_t draw) {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(sums, draw) - sums.begin());
}

[[noreturn]] void refuse_long_listing() { throw InputError("this call has too many draws to enumerate"); }

}  // namespace

void Path::start(Draws* source) {
  source_ = source;
  draws_.clear();
  sums_.clear();
  choices_.clear();
  is_too_wide_ = false;
  used_ = 0;
  call_start_ = 0;
}

bool Path::advance_last() {
  Draw& draw = draws_.back();
  const std::span<const std::uint32_t> sums = sums_of(draw);
  if (const std::uint32_t passed = sums.empty() ? draw.place + 1 : sums[draw.place]; passed < draw.range) {
    draw.place = sums.empty() ? passed : place_of_draw(sums, passed);
    return true;
  }
  return false;
}

void Path::drop_last() {
  sums_.resize(sums_.size() - draws_.back().sum_count);
  if (draws_.back().is_choice) {
    choices_.pop_back();
  }
  draws_.pop_back();
}

void Path::list_choice(Choice choice) {
  add_choice(static_cast<std::uint32_t>(choice.options.size()), 0);
  draws_.back().is_choice = true;
  choices_.push_back(std::move(choice));
}

std::uint32_t Path::add_choice(std::uint32_t option_count, std::uint32_t taken) {
  return add({.range = option_count, .place = taken});
}

void Path::refuse_wide_draw() {
  is_too_wide_ = true;
  refuse_long_listing();
}

std::uint32_t Path::below(std::uint32_t range) {
  if (range == 1) {
    return 0;
  }
  if (used_ < draws_.size()) {
    return draws_[used_++].place;
  }
  return add({.range = range, .place = source_ != nullptr ? source_->below(range) : 0});
}

std::size_t Path::weighted(std::span<const std::uint32_t> sums) {
  const std::uint32_t first = sums.front() > 0 ? 0 : place_of_draw(sums, 0);
  if (sums[first] == sums.back()) {
    return first;
  }
  if (used_ < draws_.size()) {
    return draws_[used_++].place;
  }
  if (source_ != nullptr) {
    const auto place = static_cast<std::uint32_t>(source_->weighted(sums));
    return add({.range = sums.back(), .place = place, .weight = sums[place] - (place > 0 ? sums[place - 1] : 0)});
  }
  sums_.insert(sums_.end(), sums.begin(), sums.end());
  return add({.range = sums.back(),
              .first_sum = static_cast<std::uint32_t>(sums_.size() - sums.size()),
              .sum_count = static_cast<std::uint32_t>(sums.size()),
              .place = first});
}

[[gnu::always_inline]] inline std::uint32_t Path::add(const Draw& draw) {
  draws_.emplace_back() = draw;
  if (++used_ > max_listed_draws && is_listing()) {
    refuse_long_listing();
  }
  return draw.place;
}

}  // namespace longrun::script
