#pragma once

#include <memory>

#include "analysis/audit/logs/log_reading.hpp"
#include "analysis/audit/staked_return.hpp"
#include "longrun/games/audit.hpp"

namespace longrun {

class SequenceChecks;

struct AuditRequest {
  LogRequest log;
  /// This bet's return is worked out from the outcomes. It is empty for the default bet.
  std::string bet;
  /// In a log of totals, one round can stake at most this.
  std::optional<LoggedAmount> max_stake;
  double alpha = 0.001;
  double confidence = 0.95;
};

/// The outcomes of one table, machine or day.
class LoggedGroup {
 public:
  virtual ~LoggedGroup() = default;

  [[nodiscard]] virtual std::uint64_t rounds() const = 0;

  /// At most this many of its checks have a p-value.
  [[nodiscard]] virtual std::size_t check_count() const = 0;

  /// The checks are not yet judged. Different groups may be assessed at once.
  [[nodiscard]] virtual Findings assess(const CheckTerms& terms) const = 0;

  /// It is null unless the group is a sequence of a game's outcomes.
  [[nodiscard]] virtual const SequenceChecks* sequence() const { return nullptr; }
};

struct ReadLog {
  LogSummary summary;
  /// A group with no name is the whole log, and comes first.
  std::vector<std::pair<std::string, std::shared_ptr<const LoggedGroup>>> groups;

  /// A reader calls this. Each new group is made from these arguments, which must outlive the reading.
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

/// Reads the log and judges it. The caller says in the report what the game is.
Report audit_with(const Auditor& auditor, const std::string& path, const AuditOptions& options);

/// Throws InputError for a game that carries a state, since an audit's tests need independent rounds.
void refuse_if_carrying(const Game& game);

/// It says whether the request has options that only a log of stakes and wins can use.
bool has_stake_options(const AuditRequest& request);
/// Throws InputError if it has.
void refuse_stake_options(const AuditRequest& request);

}  // namespace longrun
