#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace longrun::script {

/// Gives each thread a `Value` of its own, with no lock. A thread drops the values of owners that are gone when it next
/// makes one, so a value's destructor may not use its owner.
template <class Value>
class PerThread {
 public:
  template <class... Arguments>
  Value& get(Arguments&&... arguments) const {
    std::vector<Entry>& all = entries();
    for (const Entry& entry : all) {
      if (!entry.owner.owner_before(token_) && !token_.owner_before(entry.owner)) {
        return *entry.value;
      }
    }
    std::erase_if(all, [](const Entry& entry) { return entry.owner.expired(); });
    all.push_back({.owner = token_, .value = std::make_unique<Value>(std::forward<Arguments>(arguments)...)});
    return *all.back().value;
  }

 private:
  struct Entry {
    std::weak_ptr<const bool> owner;
    std::unique_ptr<Value> value;
  };

  static std::vector<Entry>& entries() {
    thread_local std::vector<Entry> all;
    return all;
  }

  std::shared_ptr<const bool> token_ = std::make_shared<bool>();
};

}  // namespace longrun::script
