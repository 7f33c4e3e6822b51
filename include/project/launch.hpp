#pragma once

#include "project/build.hpp"

namespace mutascape {

/// Takes a suite's settings from the `launch` event of one of the build tool's test JVMs, less what
/// only the tool needs. `given` is what we added to the tool's environment, and `ours` has the
/// paths that only our own flags mention.
void read_launch(const Json& event, const std::map<std::string, std::string>& given,
                 const Strings& ours, Suite& suite);

/// Adds properties that the tool sets only once its JVM is running.
void add_late_properties(const Json& properties, Suite& suite);

}  // namespace mutascape
