#include "study/reach.hpp"

#include <algorithm>

#include "project/build_tool.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

std::vector<int> tests_to_fix(const Profile& profile) {
  std::vector<int> tests;
  for (int id = 0; id < std::ssize(profile.tests); ++id) {
    if (profile.tests[id].must_be_fixed()) {
      tests.push_back(id);
    }
  }
  return tests;
}

}  // namespace

void give_tests(std::vector<Target>& targets, const Profile& profile) {
  const Coverage coverage(profile);
  const auto must_be_fixed = [&](int test) { return profile.tests[test].must_be_fixed(); };
  const std::vector<int> to_fix = tests_to_fix(profile);
  const bool all_are_covered =
      std::ranges::none_of(to_fix, [&](int test) { return profile.tests[test].probes.empty(); });
  for (Target& target : targets) {
    std::vector<int> reaching = coverage.tests_of(target.file, *target.method);
    target.exposure = coverage.exposure_of(target.file, *target.method);
    target.shows_declarations = !to_fix.empty() || coverage.shows_declarations(target.file);
    target.may_fix = to_fix.empty() || !all_are_covered ||
                     target.exposure == Exposure::beyond_probes ||
                     std::ranges::any_of(reaching, must_be_fixed);
    const bool is_listed = !target.tests.empty();
    std::erase_if(reaching, must_be_fixed);
    std::erase_if(target.tests, must_be_fixed);
    std::ranges::sort(target.tests);
    target.is_narrowed = is_listed && !std::ranges::includes(target.tests, reaching);
    target.tests = with_companions(profile.tests, is_listed ? target.tests : reaching);
    // They come first, whether or not they reach the method.
    target.tests.insert(target.tests.begin(), to_fix.begin(), to_fix.end());
    target.coverage = coverage.totals(target.file, *target.method, target.tests);
  }
}

void tell_of_tool_tests(const Experiment& experiment) {
  const Baseline* example = nullptr;
  std::size_t methods = 0;
  for (const Target& target : experiment.targets) {
    const auto test = std::ranges::find_if(
        target.tests, [&](int id) { return experiment.tests[id].test.needs_tool(); });
    if (test != target.tests.end()) {
      example = &experiment.tests[*test];
      ++methods;
    }
  }
  if (example != nullptr) {
    log::info(fmt::format(
        "{} judges {} wherever our own runs pass, which is slow: only it can run {}, since {}",
        name_of(experiment.project.build.recipe.kind), counted(methods, "method"),
        example->test.name, example->message));
  }
}

}  // namespace mutascape
