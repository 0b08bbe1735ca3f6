#include "interrupt.hpp"

#include <csignal>
#include <cstdint>
#include <ctime>

namespace longrun::cli {
namespace {

std::atomic<bool> stop_requested;
std::atomic<int> first_signal;
std::atomic<std::int64_t> first_signal_time;

// Tools such as `timeout` signal both the process and its group, so a repeat at once is not a user insisting.
void on_signal(int signal) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t milliseconds = (now.tv_sec * 1000) + (now.tv_nsec / 1'000'000);
  if (std::int64_t first = 0; first_signal_time.compare_exchange_strong(first, milliseconds)) {
    first_signal = signal;
    stop_requested = true;
  } else if (milliseconds - first >= 1000) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

}  // namespace

const std::atomic<bool>& stop_flag() { return stop_requested; }

const std::atomic<bool>& stop_on_signal() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return stop_requested;
}

int caught_signal() { return first_signal; }

}  // namespace longrun::cli
