#include "interrupt.hpp"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <mutex>
#include <thread>

namespace longrun::cli {
namespace {

std::stop_source signal_source;
sem_t signal_arrived;
std::atomic<int> first_signal;
std::atomic<std::int64_t> first_signal_time;

// Tools such as `timeout` signal both the process and its group, so a repeat at once is not a user insisting.
void on_signal(int signal) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t milliseconds = (now.tv_sec * 1000) + (now.tv_nsec / 1'000'000);
  if (std::int64_t first = 0; first_signal_time.compare_exchange_strong(first, milliseconds)) {
    first_signal = signal;
    sem_post(&signal_arrived);
  } else if (milliseconds - first >= 1000) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

// A signal handler may not request a stop, which takes a lock, so it wakes a thread that does.
void start_relay() {
  sem_init(&signal_arrived, 0, 0);
  std::thread([source = signal_source] {
    while (sem_wait(&signal_arrived) != 0) {
    }
    source.request_stop();
  }).detach();
}

}  // namespace

std::stop_token signal_token() { return signal_source.get_token(); }

std::stop_token stop_on_signal() {
  static std::once_flag has_relay;
  std::call_once(has_relay, start_relay);
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return signal_token();
}

int caught_signal() { return first_signal; }

}  // namespace longrun::cli
