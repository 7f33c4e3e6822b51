#pragma once

#include "project/build.hpp"

namespace mutascape {

/// Looks at what is on the class paths. It chooses each suite's drivers, adds the parts of JUnit
/// that a build tool would add unasked, and turns off annotation processing where there is none.
void settle_libraries(const BuildRequest& request, Build& build);

}  // namespace mutascape
