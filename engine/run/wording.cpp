#include "longrun/engine/wording.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

namespace longrun {
namespace {

class WordingInUse {
 public:
  static WordingInUse& instance() {
    static WordingInUse in_use;
    return in_use;
  }

  void set(std::shared_ptr<const Wording> wording) {
    const std::scoped_lock lock(mutex_);
    wording_ = std::move(wording);
  }

  std::shared_ptr<const Wording> get() {
    const std::scoped_lock lock(mutex_);
    return wording_ ? wording_ : std::make_shared<Wording>();
  }

 private:
  std::mutex mutex_;
  std::shared_ptr<const Wording> wording_;
};

class FlagWording final : public Wording {
 public:
  [[nodiscard]] std::string option(std::string_view name) const override {
    std::string flag = "--" + std::string(name);
    std::ranges::replace(flag, '_', '-');
    return flag;
  }

  [[nodiscard]] std::string options(const std::vector<OptionValue>& values) const override {
    std::string text;
    for (const auto& [name, value] : values) {
      text.append(text.empty() ? "" : " ").append(option(name)).append(" ").append(value);
    }
    return text;
  }

  [[nodiscard]] std::string command(std::string_view name, const std::vector<OptionValue>& values) const override {
    return "'simulate " + std::string(name) + (values.empty() ? "" : " " + options(values)) + "'";
  }
};

}  // namespace

std::string Wording::option(std::string_view name) const { return "`" + std::string(name) + "`"; }

std::string Wording::options(const std::vector<OptionValue>& values) const {
  std::string text;
  for (const auto& [name, value] : values) {
    text.append(text.empty() ? "" : ", ").append(name).append(" = ").append(value);
  }
  return "`" + text + "`";
}

std::string Wording::command(std::string_view name, const std::vector<OptionValue>& values) const {
  return "`" + std::string(name) + "`" + (values.empty() ? "" : " with " + options(values));
}

std::shared_ptr<const Wording> flag_wording() { return std::make_shared<FlagWording>(); }

void set_wording(std::shared_ptr<const Wording> wording) { WordingInUse::instance().set(std::move(wording)); }

std::string option_words(std::string_view name) { return WordingInUse::instance().get()->option(name); }

std::string option_words(std::string_view name, std::string_view value) {
  return options_words({{.name = std::string(name), .value = std::string(value)}});
}

std::string options_words(const std::vector<OptionValue>& values) {
  return WordingInUse::instance().get()->options(values);
}

std::string command_words(std::string_view name, const std::vector<OptionValue>& values) {
  return WordingInUse::instance().get()->command(name, values);
}

}  // namespace longrun
