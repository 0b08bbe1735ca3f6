#pragma once

#include <memory>

#include "analysis/audit/logs/log_reading.hpp"
#include "longrun/games/ruleset.hpp"

namespace longrun {

struct AuditRequest {
  LogRequest log;
  /// Whose return to work out from the outcomes. Empty for the default bet.
  std::string bet;
  /// For logs of totals: the most that one round can stake.
  std::optional<LoggedAmount> largest_stake;
  double alpha = 0.001;
  double confidence = 0.95;
};

/// The outcomes of one table, machine or day.
class LoggedGroup {
 public:
  virtual ~LoggedGroup() = default;

  [[nodiscard]] virtual std::uint64_t rounds() const = 0;

  /// With its checks not yet judged. They will share about `alpha` between them.
  [[nodiscard]] virtual Findings assess(double alpha, double confidence) const = 0;
};

struct ReadLog {
  LogSummary summary;
  std::vector<std::pair<std::string, std::shared_ptr<const LoggedGroup>>> groups;

  /// For a reader: each new group is made from these arguments, which must outlive the reading.
  template <class Sink, class Group, class... Arguments>
  SinkFor<Sink> sinks(const Arguments&... arguments) {
    return [this, &arguments...](const std::string& name) -> Sink& {
      const auto group = std::make_shared<Group>(arguments...);
      groups.emplace_back(name, group);
      return *group;
    };
  }
};

/// Reads one game's logs.
class Auditor {
 public:
  virtual ~Auditor() = default;

  [[nodiscard]] virtual ReadLog read(const AuditRequest& request) const = 0;
};

/// Throws InputError if the request has options that only a log of stakes and wins can use.
void refuse_stake_options(const AuditRequest& request);

}  // namespace longrun
