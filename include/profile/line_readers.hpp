#pragma once

#include "profile/survey.hpp"

namespace mutascape {

/// A test that needs its class or its suite has not been seen to ignore line numbers, as one that
/// passes alone has. This runs those on class files whose lines have been moved.
void find_line_readers(Workspace& workspace, Survey& survey, Profile& profile);

}  // namespace mutascape
