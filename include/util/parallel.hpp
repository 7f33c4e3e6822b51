#pragma once

#include <functional>

namespace mutascape {

/// The cores that this process may use, by its affinity and its control group's quota.
int available_cores();

/// Runs `work(0)` to `work(count - 1)`, each on a thread. Meanwhile the calling thread runs `tend`
/// several times a second, and once more at the end. The first exception interrupts the program and
/// is thrown again when all threads have ended.
void run_threads(int count, const std::function<void(int)>& work,
                 const std::function<void()>& tend);

}  // namespace mutascape
