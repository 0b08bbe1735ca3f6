#include "games/slot/file/mode_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"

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

ModeKeys ModeKeys::within(const FileValue& inner) const {
  ModeKeys keys(file, inner, role);
  keys.free_spins = free_spins;
  keys.tables_.insert(keys.tables_.begin() + 1, tables_.begin(), tables_.end() - 1);
  return keys;
}

const FileValue* ModeKeys::find(std::string_view key, Group replaced_by) const {
  for (const FileValue* layer : tables_) {
    const auto is_set = [&](std::string_view other) { return unless_false(layer->find(other)) != nullptr; };
    if (layer->find(key) != nullptr || std::ranges::any_of(replaced_by, is_set)) {
      return unless_false(layer->find(key));
    }
  }
  return nullptr;
}

std::size_t ModeKeys::depth_of(std::string_view key) const {
  const auto has_key = [&](const FileValue* layer) { return layer->find(key) != nullptr; };
  return static_cast<std::size_t>(std::find_if(tables_.begin(), tables_.end() - 1, has_key) - tables_.begin());
}

const FileValue* ModeKeys::find_uninherited(std::string_view key) const {
  return role == Role::feature && depth_of(key) + 1 == tables_.size() ? nullptr : find(key);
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

void read_inheriting(const std::string& path, const std::string& heir, const std::function<void()>& read) {
  try {
    read();
  } catch (const InputError& error) {
    // The top level's path is empty, and so is in every message.
    if (std::string_view(error.what()).find(path) != std::string_view::npos) {
      throw;
    }
    throw InputError(fmt::format("{} (this applies to {}, which may restate the key)", error.what(), heir));
  }
}

bool pays_by(const ModeKeys& keys, std::string_view method) {
  const FileValue* value = keys.find(method, pay_method_keys);
  return value != nullptr && value->truth();
}

}  // namespace longrun::slot
