#pragma once

#include <string>
#include <string_view>

/// Messages for the user, on stderr. They may come from any thread.
namespace mutascape::log {

void info(std::string_view message);
void warn(std::string_view message);
void error(std::string_view message);

/// Shown only when the environment has MUTASCAPE_DEBUG.
void debug(std::string_view message);

bool is_terminal();

/// Keeps a line below the messages on a terminal. An empty one removes it.
void set_status_line(std::string line);

}  // namespace mutascape::log
