#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/core.h>

namespace mutascape {

enum ExitCode : int {
  exit_done = 0,
  exit_difference = 1,
  exit_usage = 2,
  exit_declined = 3,
  /// A search has found nothing, or a check could not tell.
  exit_inconclusive = 4,
  exit_bug = 70,
  exit_signal_base = 128,
};

/// Something that the user can mend. Any other exception is our bug.
class UserError : public std::runtime_error {
 public:
  UserError(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

/// Wrong usage or input.
template <typename... Args>
UserError usage_error(fmt::format_string<Args...> format, Args&&... args) {
  return {exit_usage, fmt::format(format, std::forward<Args>(args)...)};
}

/// The project does not build, or has no usable test.
template <typename... Args>
UserError declined(fmt::format_string<Args...> format, Args&&... args) {
  return {exit_declined, fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace mutascape
