#include "util/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <thread>
#include <vector>

#include "util/interrupt.hpp"
#include "util/text.hpp"

namespace mutascape {
namespace {

/// Null unless the variable holds a positive number.
std::optional<std::int64_t> amount_in(const char* variable) {
  const char* text = std::getenv(variable);
  const std::optional<std::int64_t> amount = parse_integer(text == nullptr ? "" : text);
  return amount > 0 ? amount : std::nullopt;
}

}  // namespace

int available_cores() {
  cpu_set_t allowed;
  long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                   ? CPU_COUNT(&allowed)
                   : static_cast<long>(std::thread::hardware_concurrency());
  long quota = 0;
  long period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  for (const char* variable : {"SLURM_CPUS_ON_NODE", "SLURM_CPUS_PER_TASK"}) {
    cores = std::min(cores, amount_in(variable).value_or(cores));
  }
  return static_cast<int>(std::max(cores, 1L));
}

std::optional<std::int64_t> allowed_megabytes() {
  std::optional<std::int64_t> allowed = amount_in("SLURM_MEM_PER_NODE");
  if (const auto for_each_core = amount_in("SLURM_MEM_PER_CPU"); for_each_core && !allowed) {
    allowed = *for_each_core * amount_in("SLURM_CPUS_ON_NODE").value_or(1);
  }
  if (std::int64_t bytes = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> bytes) {
    allowed = std::min(bytes >> 20, allowed.value_or(bytes));
  }
  return allowed;
}

void run_threads(int count, const std::function<void(int)>& work, const std::function<void()>& tend,
                 Duration pause) {
  std::mutex mutex;
  std::condition_variable finished;
  std::exception_ptr failure;
  int running = count;
  const auto guarded = [&](const std::function<void()>& action) {
    try {
      action();
    } catch (...) {
      const std::lock_guard lock(mutex);
      failure = failure ? failure : std::current_exception();
      interrupt();
    }
  };
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int i = 0; i < count; ++i) {
    threads.emplace_back([&, i] {
      guarded([&] { work(i); });
      const std::lock_guard lock(mutex);
      --running;
      finished.notify_one();
    });
  }
  for (bool done = false; !done; guarded(tend)) {
    std::unique_lock lock(mutex);
    done = finished.wait_for(lock, pause, [&] { return running == 0; });
  }
  threads.clear();
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace mutascape
