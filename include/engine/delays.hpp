#pragma once

#include <map>
#include <mutex>

#include "engine/verdict.hpp"

namespace mutascape {

/// Adds up the lanes' time by what kept it from the fast path. Any thread may use it.
class Delays {
 public:
  explicit Delays(const std::vector<Baseline>& tests) : tests_(tests) {}

  /// For a trial of these tests, with its controls and repeats.
  void note(const std::vector<int>& tests, const Trial& trial, Duration time);
  /// A cause is a clause, such as "Slow#test takes 1.2 s".
  void note(const std::string& cause, Duration time);

  /// Names the largest causes, if all of them make up most of the time that the lanes have spent.
  [[nodiscard]] std::optional<std::string> explain(Duration spent) const;

 private:
  [[nodiscard]] std::string cause_of_the_path(const std::vector<int>& tests,
                                              const Trial& trial) const;

  const std::vector<Baseline>& tests_;
  mutable std::mutex mutex_;
  std::map<std::string, Duration> times_;
};

}  // namespace mutascape
