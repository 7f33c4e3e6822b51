#include "engine/selection.hpp"

#include <algorithm>

namespace mutascape {

bool takes_any(const Steps& steps, const std::vector<int>& probes) {
  return std::ranges::any_of(steps, [&](auto step) {
    return std::ranges::binary_search(probes, step.first) &&
           std::ranges::binary_search(probes, step.second);
  });
}

std::vector<int> select_tests(const Control& control, const Steps& changed_probes) {
  std::vector<int> tests;
  std::size_t needed = 0;
  for (const Control::Run& run : control.runs) {
    const bool notices = takes_any(changed_probes, run.probes);
    if (notices || run.changes_state) {
      tests.push_back(run.test);
    }
    needed = notices ? tests.size() : needed;
  }
  tests.resize(needed);
  return tests;
}

}  // namespace mutascape
