#include "games/slot/file/mode_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

const FileValue* unless_false(const FileValue* value) {
  return value != nullptr && value->kind() == FileValue::Kind::truth && !value->truth() ? nullptr : value;
}

std::size_t place_of(const FileValue& name, const std::vector<std::string>& names, std::string_view noun) {
  const auto found = std::ranges::find(names, name.text());
  if (found == names.end()) {
    name.fail(names.empty() ? fmt::format("this game has no {0}s; describe it in a table [{0}s.NAME]", noun)
                            : unknown_name(noun, name.text(), names));
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace

std::size_t SlotFile::jackpot(const FileValue& name) const { return place_of(name, jackpot_names, "jackpot"); }

std::size_t SlotFile::feature(const FileValue& name) const { return place_of(name, feature_names, "feature"); }

const FileValue* ModeKeys::find(std::string_view key, Group replaced_by) const {
  const bool is_restated = table.find(key) != nullptr || std::ranges::any_of(replaced_by, [&](std::string_view other) {
                             return unless_false(table.find(other)) != nullptr;
                           });
  return unless_false((is_restated ? table : file.game.root).find(key));
}

const FileValue* ModeKeys::find_uninherited(std::string_view key) const {
  return role == Role::feature ? unless_false(table.find(key)) : find(key);
}

const FileValue& ModeKeys::value_or_table(std::string_view key) const {
  const FileValue* value = table.find(key);
  return value != nullptr ? *value : table;
}

void ModeKeys::allow_one_of(Group group) const {
  const FileValue* first = nullptr;
  for (const std::string_view key : group) {
    const FileValue* value = unless_false(table.find(key));
    if (value != nullptr && first != nullptr) {
      first->fail(fmt::format("'{0}' and '{1}' do not go together; keep either '{0}' or '{1}'", first->key(), key));
    }
    first = value != nullptr ? value : first;
  }
}

bool pays_by(const ModeKeys& keys, std::string_view method) {
  const FileValue* value = keys.find(method, pay_method_keys);
  return value != nullptr && value->truth();
}

}  // namespace longrun::slot
