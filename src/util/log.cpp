#include "util/log.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "util/text.hpp"

namespace mutascape::log {
namespace {

constexpr const char* erase_line = "\r\033[K";

struct Terminal {
  std::mutex mutex;
  std::string status_line;
  spdlog::logger logger{"mutascape", std::make_shared<spdlog::sinks::stderr_sink_st>()};

  Terminal() {
    const bool debugging = std::getenv("MUTASCAPE_DEBUG") != nullptr;
    logger.set_pattern(debugging ? "%T.%e %t %v" : "%v");
    logger.set_level(debugging ? spdlog::level::debug : spdlog::level::info);
  }
};

Terminal& terminal() {
  static Terminal instance;
  return instance;
}

void write(spdlog::level::level_enum level, std::string_view prefix, std::string_view message) {
  Terminal& out = terminal();
  if (!out.logger.should_log(level)) {
    return;
  }
  const std::lock_guard lock(out.mutex);
  std::fputs(out.status_line.empty() ? "" : erase_line, stderr);
  out.logger.log(level, "{}{}", prefix, printable(message));
  std::fputs(out.status_line.c_str(), stderr);
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void info(std::string_view message) { write(spdlog::level::info, "", message); }
void warn(std::string_view message) { write(spdlog::level::warn, "warning: ", message); }
void error(std::string_view message) { write(spdlog::level::err, "mutascape: ", message); }
void debug(std::string_view message) { write(spdlog::level::debug, "debug: ", message); }

bool is_terminal() { return isatty(STDERR_FILENO) == 1; }

void set_status_line(std::string line) {
  Terminal& out = terminal();
  const std::lock_guard lock(out.mutex);
  line = printable(line);
  line.resize(std::min(line.size(), terminal_width() - 1));
  out.status_line = std::move(line);
  std::fputs((erase_line + out.status_line).c_str(), stderr);
}

}  // namespace mutascape::log
