#include "engine/selection.hpp"

#include <algorithm>

namespace mutascape {

bool takes_any(const Steps& steps, const std::vector<int>& probes) {
  return std::ranges::any_of(steps, [&](auto step) {
    return std::ranges::binary_search(probes, step.first) &&
           std::ranges::binary_search(probes, step.second);
  });
}

std::vector<int> select_tests(const std::vector<Baseline>& all, const std::vector<int>& tests,
                              const Control& control, const Steps& changed_probes) {
  std::vector<int> chosen;
  std::size_t needed = 0;
  auto run = control.runs.begin();
  for (const int test : tests) {
    const Control::Run* known = run != control.runs.end() && run->test == test ? &*run++ : nullptr;
    const bool notices = known == nullptr || takes_any(changed_probes, known->probes);
    if (!notices && !known->changes_state) {
      continue;
    }
    chosen.push_back(test);
    if (notices ||
        (needed > 0 && all[chosen[needed - 1]].test.class_name == all[test].test.class_name)) {
      needed = chosen.size();
    }
  }
  chosen.resize(needed);
  return chosen;
}

}  // namespace mutascape
