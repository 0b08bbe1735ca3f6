#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>

#include "longrun/analysis/report.hpp"

namespace longrun::cli::serve {

/// The runs under way and the reports of the latest finished ones, by names that cannot be guessed.
class RunStore {
 public:
  struct Entry {
    std::string id;
    /// The run counts as under way for as long as this is held.
    std::shared_ptr<std::stop_source> stop;
  };

  Entry open();
  void file(const std::string& id, Report report);

  /// Does nothing to a run that has ended. Throws Refusal for an unknown one.
  void stop(const std::string& id);
  /// Throws Refusal unless the report is on file.
  [[nodiscard]] std::shared_ptr<const Report> report(const std::string& id) const;

 private:
  [[nodiscard]] std::shared_ptr<const Report> filed(const std::string& id) const;

  mutable std::mutex mutex_;
  std::map<std::string, std::weak_ptr<std::stop_source>> under_way_;
  std::deque<std::pair<std::string, std::shared_ptr<const Report>>> reports_;
};

}  // namespace longrun::cli::serve
