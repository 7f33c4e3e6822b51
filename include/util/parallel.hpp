#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "util/clock.hpp"

namespace mutascape {

/// The cores that this process may use, by its affinity, its control group and its Slurm job.
int available_cores();

/// The megabytes that this process's control group and Slurm job allow. Null if they set no limit.
std::optional<std::int64_t> allowed_megabytes();

inline constexpr Duration usual_pause = std::chrono::milliseconds(200);

/// Runs `work(0)` to `work(count - 1)`, each on a thread. Meanwhile the calling thread runs `tend`
/// after each pause, and once more at the end. The first exception interrupts the program and
/// is thrown again when all threads have ended.
void run_threads(int count, const std::function<void(int)>& work, const std::function<void()>& tend,
                 Duration pause = usual_pause);

}  // namespace mutascape
