#pragma once

#include "project/build.hpp"

namespace mutascape {

/// Runs the project's wrapper, or `mvn`, up to its tests, and reads the plugins' settings.
Build build_maven(const BuildRequest& request);

/// A jar named as `group:artifact:version[:type[:classifier]]`, from the local repository, our
/// cache or through Maven. If it cannot be had, the project is declined.
fs::path fetch_jar(const BuildRequest& request, const std::string& coordinates);

}  // namespace mutascape
