#pragma once

#include "util/text.hpp"

namespace mutascape {

/// For the start of `main` in any program that confines, since it starts itself as each confined
/// command's warden. That starts the command, answers the system calls that are asked about, holds
/// it to its limits, and ends with its status. For any other arguments this returns.
void be_warden_if_asked(const Strings& arguments);

}  // namespace mutascape
