#include "util/stage.hpp"

#include <fmt/core.h>

#include "util/log.hpp"
#include "util/progress.hpp"

namespace mutascape {

Stage::~Stage() {
  if (log::is_terminal()) {
    log::set_status_line("");
  }
  log::debug(fmt::format("{} took {}", name_, format_duration(running_.elapsed())));
}

void Stage::show(std::string_view detail) {
  constexpr Duration on_a_terminal = std::chrono::milliseconds(100);
  constexpr Duration in_a_log = std::chrono::seconds(10);
  const std::lock_guard lock(mutex_);
  if (since_shown_.elapsed() < (log::is_terminal() ? on_a_terminal : in_a_log)) {
    return;
  }
  since_shown_.lap();
  const std::string line =
      fmt::format("{}, {}: {}", name_, format_duration(running_.elapsed()), detail);
  if (log::is_terminal()) {
    log::set_status_line(line);
  } else {
    log::info(line);
  }
}

}  // namespace mutascape
