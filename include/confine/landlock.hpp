#pragma once

#include "confine/enclosure.hpp"

namespace mutascape {

/// Holds this thread, and all that it starts, to the enclosure's files, and takes its privileges
/// away. Throws std::system_error where the kernel has no Landlock.
void enter_landlock(const Enclosure& enclosure);

}  // namespace mutascape
