#pragma once

#include "util/clock.hpp"

namespace mutascape {

/// From now on it is noticed when this process stands still: for a signal, a frozen job or a
/// closed lid. It starts a thread.
void watch_for_suspensions();

/// Grows with each of them.
int suspensions();

/// A job that only ever runs in short slices has to get on too.
inline constexpr int most_disturbed_runs = 5;

/// A test with a time limit of its own may fail because it was suspended. So a run that went amiss
/// meanwhile is made again.
template <typename Run, typename IsAmiss>
auto undisturbed(const Run& run, const IsAmiss& is_amiss) {
  for (int runs = 1;; ++runs) {
    const int before = suspensions();
    auto result = run();
    if (suspensions() == before || runs == most_disturbed_runs || !is_amiss(result)) {
      return result;
    }
  }
}

}  // namespace mutascape
