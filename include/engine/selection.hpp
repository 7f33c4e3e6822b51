#pragma once

#include <set>

#include "worker/compiler.hpp"

namespace mutascape {

/// What a method's unedited code did under its tests, in the loader that its variants run in.
struct Control {
  struct Run {
    int test = 0;
    /// In order.
    std::vector<int> probes;
    bool changes_state = false;
  };

  std::vector<Run> runs;
  /// The probes that were hit while a class was being initialised, in order.
  std::vector<int> init_probes;
};

/// Whether code that hit these probes may have taken one of the steps.
bool takes_any(const Steps& steps, const std::vector<int>& probes);

/// The tests that can notice a variant, and the earlier ones that set the state for them.
std::vector<int> select_tests(const Control& control, const Steps& changed_probes);

}  // namespace mutascape
