#include "engine/experiment.hpp"

#include <algorithm>

namespace mutascape {

std::vector<int> Experiment::usable_tests() const {
  std::vector<int> ids;
  for (int id = 0; id < std::ssize(tests); ++id) {
    if (tests[id].is_usable()) {
      ids.push_back(id);
    }
  }
  std::ranges::stable_sort(ids, {}, [this](int id) { return !tests[id].must_be_fixed(); });
  return ids;
}

std::vector<int> Experiment::all_tests_for(const Target& target) const {
  if (target.is_narrowed || target.method == nullptr) {
    return target.tests;
  }
  std::vector<bool> sees_it;
  for (const Suite& suite : project.build.suites) {
    sees_it.push_back(
        contains(suite.class_path, project.build.modules[target.file.module].classes));
  }
  const std::set<int> own(target.tests.begin(), target.tests.end());
  std::vector<int> ids = usable_tests();
  std::erase_if(ids, [&](int id) {
    return !own.contains(id) && (!sees_it[tests[id].test.suite] || tests[id].test.needs_tool());
  });
  return ids;
}

bool Experiment::goes_on(const std::vector<int>& ids) const {
  return rules.all_tests || (rules.counts_fixes && !ids.empty() && tests[ids[0]].must_be_fixed());
}

Duration Experiment::time_of(const std::vector<int>& ids) const {
  constexpr Duration start_of_a_jvm = std::chrono::milliseconds(200);
  std::set<std::pair<int, int>> forks;
  Duration time{};
  for (const int id : ids) {
    const Test& test = tests[id].test;
    if (test.needs_tool()) {
      return Duration(project.build.recipe.wall_ns);
    }
    forks.emplace(test.suite, test.fork);
    time += Duration(tests[id].own_wall_ns);
  }
  return time + start_of_a_jvm * forks.size();
}

}  // namespace mutascape
