#include "util/suspension.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <mutex>
#include <thread>

namespace mutascape {
namespace {

constexpr auto between_beats = std::chrono::milliseconds(250);
/// A busy machine does not keep a thread waiting for so long.
constexpr auto least_suspension = std::chrono::seconds(2);

std::atomic<int> suspension_count = 0;
std::mutex clock_mutex;
/// Zero until there is a thread that looks at the clock all the time.
Duration latest_look{};
Duration time_suspended{};

Duration time_since_boot() {
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return std::chrono::seconds(now.tv_sec) + Duration(now.tv_nsec);
}

void start_watching() {
  struct sigaction action {};
  action.sa_handler = [](int) { ++suspension_count; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGCONT, &action, nullptr);
  const std::lock_guard lock(clock_mutex);
  latest_look = time_since_boot();
  std::thread([] {
    while (true) {
      std::this_thread::sleep_for(between_beats);
      time_awake();
    }
  }).detach();
}

}  // namespace

Duration time_awake() {
  const std::lock_guard lock(clock_mutex);
  const Duration now = time_since_boot();
  if (latest_look != Duration()) {
    if (const Duration pause = now - std::exchange(latest_look, now); pause > least_suspension) {
      time_suspended += pause;
      ++suspension_count;
    }
  }
  return now - time_suspended;
}

void watch_for_suspensions() {
  static std::once_flag once;
  std::call_once(once, start_watching);
}

int suspensions() {
  time_awake();  // in case we are the first to wake
  return suspension_count;
}

}  // namespace mutascape
