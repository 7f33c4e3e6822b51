#pragma once

#include "profile/profile.hpp"
#include "worker/compiler.hpp"

namespace mutascape {

/// What a method's unedited code did under some tests, in the loader that its variants run in.
struct Control {
  struct Run {
    int test = 0;
    /// In order.
    std::vector<int> probes;
    bool changes_state = false;
  };

  /// What the warm JVM knows it by.
  int number = 0;
  std::vector<Run> runs;
};

/// Whether code that hit these probes may have taken one of the steps.
bool takes_any(const Steps& steps, const std::vector<int>& probes);

/// Those of the `tests` that can notice a variant, and those that set the state for them or for the
/// end of their class. One that the control has not run can.
std::vector<int> select_tests(const std::vector<Baseline>& all, const std::vector<int>& tests,
                              const Control& control, const Steps& changed_probes);

}  // namespace mutascape
