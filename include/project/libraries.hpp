#pragma once

#include "project/build.hpp"

namespace mutascape {

/// The jars that a class path with JUnit 5 or TestNG lacks for running them in one session.
Strings launcher_for(const BuildRequest& request, const Strings& class_path);

/// A variant's classes go into a folder, so no jar of the build's own may stand in for it.
Strings without_own_jars(const Strings& class_path, const Build& build);

/// Looks at what is on the class paths. It turns off annotation processing where there is none, and
/// makes the suites that the build tool has run fit to be run by us, each with its drivers.
void settle_libraries(const BuildRequest& request, Build& build);

}  // namespace mutascape
