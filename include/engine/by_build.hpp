#pragma once

#include "engine/fresh_tester.hpp"

namespace mutascape {

/// The definition of a verdict: the build tool builds a clean copy with the change, and runs all
/// its tests but those that are left out. `target` is the method that the change lies in, or the
/// workshop's `whole`, and `compiled` is what javac alone has made of it, if anything.
Verdict judge_by_build(Workshop& workshop, FreshTester& tester, const Change& change,
                       const Target& target, const std::optional<Compiled>& compiled = std::nullopt,
                       bool verbose = false);

/// For an edit that changes what other files see of its own. `alone` is its verdict with only that
/// file compiled, and `with_callers` gives the one with all compiled. Where the callers do not
/// compile and a test fails for it, that failure stands, as it does in the paper.
Verdict mind_the_callers(Verdict alone, const std::function<Verdict()>& with_callers);

}  // namespace mutascape
