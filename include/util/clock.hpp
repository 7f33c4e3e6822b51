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

class Stopwatch {
 public:
  [[nodiscard]] Duration elapsed() const { return Clock::now() - start_; }

  /// The time since the previous lap.
  Duration lap() {
    const auto now = Clock::now();
    return now - std::exchange(start_, now);
  }

 private:
  Clock::time_point start_ = Clock::now();
};

}  // namespace mutascape
