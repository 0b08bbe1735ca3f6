#include "terminal.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <system_error>
#include <utility>

#include "longrun/analysis/user_text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/runner.hpp"

namespace longrun::cli {
namespace {

constexpr double quiet_seconds = 0.5;
constexpr std::size_t bar_width = 24;
constexpr std::string_view wipe_line = "\r\x1b[K";

bool write_to(int descriptor, std::string_view text) {
  while (!text.empty()) {
    if (const ssize_t written = write(descriptor, text.data(), text.size()); written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      // Another program that shares the pipe or the terminal has made it non-blocking.
      pollfd room{.fd = descriptor, .events = POLLOUT, .revents = 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_capable_terminal(int descriptor) { return isatty(descriptor) != 0 && environment("TERM") != "dumb"; }

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string show_duration(double seconds) {
  for (const auto& [length, unit] : {std::pair{86400.0, "days"}, {3600.0, "h"}, {60.0, "min"}}) {
    if (seconds >= 2 * length) {
      return fmt::format("{:.0f} {}", seconds / length, unit);
    }
  }
  return fmt::format("{:.0f} s", seconds);
}

}  // namespace

void print(std::string_view text) {
  if (!write_to(STDOUT_FILENO, text)) {
    throw SystemError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void complain(std::string_view message) {
  write_to(STDERR_FILENO, "simulate: " + user_text::printable(message) + '\n');
}

// Open MPI gives each rank a terminal for its standard output, wherever that of mpirun goes.
bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0 && environment("OMPI_COMM_WORLD_SIZE").empty(); }

bool wants_colour() {
  return output_is_terminal() && is_capable_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty();
}

ProgressBar::ProgressBar(bool counts_each) : counts_each_(counts_each), enabled_(is_capable_terminal(STDERR_FILENO)) {}

ProgressBar::~ProgressBar() {
  waiting_ = {};
  wipe();
}

void ProgressBar::explain_wait(std::string line) {
  if (!enabled_) {
    return;
  }
  waiting_ = std::jthread([this, shown = std::move(line)](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    if (!std::condition_variable_any().wait_for(lock, stop, std::chrono::duration<double>(quiet_seconds),
                                                [&] { return stop.stop_requested(); })) {
      show_line(shown);
    }
  });
}

void ProgressBar::wipe() {
  if (std::exchange(drawn_, false)) {
    write_to(STDERR_FILENO, wipe_line);
  }
}

void ProgressBar::announce_if_long(double seconds, std::uint64_t done, std::uint64_t total) {
  constexpr double seconds_to_measure = 2;
  constexpr double long_seconds = 120;
  if (done > 0 && !first_progress_) {
    first_progress_ = {seconds, done};
  }
  const auto [first_seconds, first_done] = first_progress_.value_or(std::pair(0.0, done));
  if (announced_ || seconds < std::max(seconds_to_measure, first_seconds + 1) || done >= total ||
      (done == 0 && !counts_each_)) {
    return;
  }
  // With nothing finished yet, each core has spent all this time on one item.
  const double rate = std::max(static_cast<double>(done > 0 ? done : usable_cores()) / seconds,
                               static_cast<double>(done - first_done) / (seconds - first_seconds));
  const double left = static_cast<double>(total - done) / rate;
  if (left >= long_seconds) {
    announced_ = true;
    complain(fmt::format("this will take {} {}; Ctrl-C stops it and reports on what is done",
                         done > 0 ? "about" : "more than", show_duration(left)));
  }
}

void ProgressBar::announce(double seconds) const {
  constexpr double moment_seconds = 2;
  if (!enabled_ && seconds >= moment_seconds) {
    complain(
        fmt::format("this will take about {}; Ctrl-C stops it and reports on what is done", show_duration(seconds)));
  }
}

void ProgressBar::show(std::uint64_t done, std::uint64_t total) {
  waiting_ = {};
  const auto now = std::chrono::steady_clock::now();
  start_ = start_.value_or(now);
  const double seconds = std::chrono::duration<double>(now - *start_).count();
  if (!enabled_ || seconds < quiet_seconds || done == 0 || done >= total) {
    wipe();
    announce_if_long(seconds, done, total);
    return;
  }
  const double share = static_cast<double>(done) / static_cast<double>(total);
  const double rate = static_cast<double>(done) / seconds;
  const std::string line = fmt::format(
      "[{:<{}}] {:3.0f}%  {} a second  {} left", std::string(static_cast<std::size_t>(share * bar_width), '#'),
      bar_width, 100 * share, user_text::show_rate(rate), show_duration(static_cast<double>(total - done) / rate));
  show_line(line);
}

void ProgressBar::show_solving(std::uint64_t done, std::uint64_t total) {
  waiting_ = {};
  show_line(fmt::format("Solving the best play, before the first round: {}%", 100 * done / total));
}

void ProgressBar::show_line(std::string_view line) {
  if (enabled_) {
    write_to(STDERR_FILENO, std::string(wipe_line) + user_text::printable(line.substr(0, terminal_columns() - 1)));
    drawn_ = true;
  }
}

}  // namespace longrun::cli
