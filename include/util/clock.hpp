#pragma once

#include <chrono>
#include <utility>

namespace mutascape {

using Duration = std::chrono::nanoseconds;
using Clock = std::chrono::steady_clock;

/// How long a test may take.
struct Limit {
  Duration cpu{};
  Duration wall{};

  bool operator==(const Limit&) const = default;
};

inline double in_seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

/// Since some moment in the past, less the time for which this process was suspended.
Duration time_awake();

class Stopwatch {
 public:
  [[nodiscard]] Duration elapsed() const { return time_awake() - start_; }

  /// The time since the previous lap.
  Duration lap() {
    const Duration now = time_awake();
    return now - std::exchange(start_, now);
  }

 private:
  Duration start_ = time_awake();
};

}  // namespace mutascape
