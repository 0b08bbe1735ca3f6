#include "games/script/path.hpp"

#include <algorithm>

#include "longrun/engine/errors.hpp"

namespace longrun::script {

void Path::start(Draws* source) {
  source_ = source;
  draws_.clear();
  weights_.clear();
  used_ = 0;
}

bool Path::advance_last() {
  Draw& draw = draws_.back();
  const std::span<const std::uint32_t> weights = weights_of(draw);
  ++draw.place;
  while (draw.place < weights.size() && weights[draw.place] == 0) {
    ++draw.place;
  }
  if (draw.place < (weights.empty() ? draw.range : weights.size())) {
    return true;
  }
  weights_.resize(weights_.size() - weights.size());
  draws_.pop_back();
  return false;
}

std::uint32_t Path::below(std::uint32_t range) {
  if (range == 1) {
    return 0;
  }
  if (used_ == draws_.size()) {
    add({.range = range, .place = source_ != nullptr ? source_->below(range) : 0});
  }
  return draws_[used_++].place;
}

std::uint32_t Path::weighted(std::span<const std::uint32_t> weights, std::uint32_t total) {
  if (const auto only = std::ranges::find(weights, total); only != weights.end()) {
    return static_cast<std::uint32_t>(only - weights.begin());
  }
  if (used_ == draws_.size()) {
    Draw draw{.range = total,
              .first_weight = static_cast<std::uint32_t>(weights_.size()),
              .weight_count = static_cast<std::uint32_t>(weights.size())};
    for (std::uint32_t rest = source_ != nullptr ? source_->below(total) : 0; rest >= weights[draw.place];) {
      rest -= weights[draw.place++];
    }
    weights_.insert(weights_.end(), weights.begin(), weights.end());
    add(draw);
  }
  return draws_[used_++].place;
}

void Path::add(const Draw& draw) {
  draws_.push_back(draw);
  if (is_too_long()) {
    throw InputError("this call has too many draws to list");
  }
}

}  // namespace longrun::script
