#pragma once

#include "engine/fresh_tester.hpp"

namespace mutascape {

/// The definition of the verdict on a change that is not within one method's body: the build tool
/// builds a changed copy, and all of its tests run in fresh JVMs, less those that are left out.
Verdict judge_by_build(Workshop& workshop, FreshTester& tester, const Change& change,
                       bool verbose = false);

}  // namespace mutascape
