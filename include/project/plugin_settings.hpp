#pragma once

#include "project/build.hpp"

namespace mutascape {

/// Read one execution that mutascape.maven.SettingsRecorder has recorded.
Module read_compiler_settings(const Json& execution, const BuildRequest& request);
Suite read_surefire_settings(const Json& execution);

/// Whether one of Surefire's include or exclude patterns takes in the class `pkg/Name`.
bool surefire_pattern_matches(const std::string& pattern, const std::string& class_file);

/// Splits at white space outside single and double quotes, and drops the quotes.
Strings split_arguments(std::string_view line);

}  // namespace mutascape
