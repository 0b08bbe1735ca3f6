#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

namespace longrun::cli {

/// Writes to standard output. Throws SystemError if that fails.
void print(std::string_view text);

/// One line on standard error, with any control characters escaped.
void complain(std::string_view message);

bool output_is_terminal();

/// Whether standard output is a terminal whose user has not set NO_COLOR.
bool wants_colour();

/// A line on standard error with the share done, the rate and the time left. It is drawn only on a terminal, only once
/// a run has gone on for a while, and is wiped at the end. Where it cannot be drawn, one line says early that the run
/// will take minutes.
class ProgressBar {
 public:
  /// Most work reports its progress in batches. Only if `counts_each` does no progress mean that nothing is finished.
  explicit ProgressBar(bool counts_each = false);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Shows this line if the first call of `show` is slow to come.
  void explain_wait(std::string line);
  /// The clock starts at the first call.
  void show(std::uint64_t done, std::uint64_t total);
  /// Shows how far the solving of a script's choices has come.
  void show_solving(std::uint64_t done, std::uint64_t total);
  /// Where it cannot be drawn, says that the work will take about this long, unless that is a moment.
  void announce(double seconds) const;
  /// Shows any other line of progress in its place.
  void show_line(std::string_view line);

 private:
  void wipe();
  void announce_if_long(double seconds, std::uint64_t done, std::uint64_t total);

  std::optional<std::chrono::steady_clock::time_point> start_;
  /// The seconds and the count when progress was first seen. The time before that may have gone on starting up.
  std::optional<std::pair<double, std::uint64_t>> first_progress_;
  bool counts_each_;
  bool enabled_;
  bool drawn_ = false;
  bool announced_ = false;
  std::jthread waiting_;
};

}  // namespace longrun::cli
