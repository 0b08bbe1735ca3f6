#pragma once

#include <functional>
#include <iterator>
#include <type_traits>
#include <vector>

namespace longrun {

/// What `change` gives for each item of a range. `Item` is needed only to convert those results.
template <class Item = void, class Range, class Change>
auto mapped(Range&& range, Change change) {
  using Result = std::remove_cvref_t<std::invoke_result_t<Change&, decltype(*std::begin(range))>>;
  std::vector<std::conditional_t<std::is_void_v<Item>, Result, Item>> items;
  items.reserve(std::size(range));
  for (auto&& item : range) {
    items.emplace_back(std::invoke(change, item));
  }
  return items;
}

/// The sum of what `amount_of` gives for each item of a range.
template <class Range, class AmountOf>
auto summed(const Range& range, AmountOf amount_of) {
  std::remove_cvref_t<std::invoke_result_t<AmountOf&, decltype(*std::begin(range))>> sum{};
  for (const auto& item : range) {
    sum += std::invoke(amount_of, item);
  }
  return sum;
}

}  // namespace longrun
