#include "project/java_choice.hpp"

#include <algorithm>

#include "project/build_tool.hpp"
#include "util/log.hpp"

namespace mutascape {
namespace {

/// Of the older ones the oldest comes first, since it is closest to what an old project knew.
std::vector<Jdk> others_than(const Jdk& usual, WrongJava::Wants wants) {
  std::vector<Jdk> jdks = installed_jdks();
  std::erase_if(jdks, [&](const Jdk& jdk) {
    return wants == WrongJava::Wants::older ? jdk.feature >= usual.feature
                                            : jdk.feature <= usual.feature;
  });
  return jdks;
}

/// Old libraries, above all those that mock, break in these ways on a JDK that is newer than they.
bool may_want_older_java(const RanTest& test) {
  const Strings reasons{
      "ClassFormatError",     "CodeGenerationException",     "ExceptionInInitializerError",
      "IllegalAccessError",   "InaccessibleObjectException", "MockitoException",
      "NoClassDefFoundError", "NoSuchFieldException",        "ObjenesisException"};
  return contains(reasons, test.reason.substr(test.reason.rfind('.') + 1)) ||
         mentions_any(test.message,
                      {"does not \"opens ", "Unsupported class file", "jdk.internal."});
}

std::ptrdiff_t count_tests(const Project& project, bool (*counts)(const RanTest&)) {
  std::ptrdiff_t count = 0;
  for (const Suite& suite : project.build.suites) {
    count += std::ranges::count_if(suite.tests, counts);
  }
  return count;
}

/// The project as the oldest JDK that can build it has it, if more tests pass there.
Project mind_the_tests(Project project, const OpenWith& open) {
  const std::ptrdiff_t suspects = count_tests(project, may_want_older_java);
  if (suspects == 0) {
    return project;
  }
  const auto passes = [](const RanTest& test) { return test.failure.empty(); };
  for (const Jdk& other : others_than(project.jdk, WrongJava::Wants::older)) {
    log::info(fmt::format("JDK {} may be too new for {}. Trying JDK {}", project.jdk.feature,
                          counted(suspects, "failing test"), other.feature));
    try {
      Project older = open(other, false);
      return count_tests(older, passes) > count_tests(project, passes) ? older : project;
    } catch (const UserError& error) {
      log::debug(error.what());
    }
  }
  return project;
}

Project search_for_a_jdk(const Jdk& usual, const OpenWith& open) {
  const bool has_older = !others_than(usual, WrongJava::Wants::older).empty();
  try {
    Project project = open(usual, !has_older);
    if (has_older && !project.build.raised_from.empty()) {  // by a run with --java-home
      throw WrongJava(WrongJava::Wants::older, "the level is raised");
    }
    return mind_the_tests(std::move(project), open);
  } catch (const WrongJava& failure) {
    for (const Jdk& other : others_than(usual, failure.wants())) {
      log::info(
          fmt::format("The build fails on JDK {}. Trying JDK {}", usual.feature, other.feature));
      try {
        return open(other, false);
      } catch (const UserError& error) {
        log::debug(error.what());
      }
    }
    if (!has_older) {
      throw;
    }
  }
  // What the older ones could not download, this one now has.
  return mind_the_tests(open(usual, true), open);
}

}  // namespace

Project open_with_a_suitable_jdk(const Jdk& usual, const fs::path& memo, const OpenWith& open) {
  const fs::path chosen = fs::exists(memo) ? read_file(memo) : "";
  const bool is_known = !chosen.empty() && fs::exists(chosen);
  Project project = is_known ? open(find_jdk(chosen), true) : search_for_a_jdk(usual, open);
  if (!is_known && !project.build.toolchain.empty()) {
    const Jdk toolchain = find_jdk(project.build.toolchain);
    try {
      project = toolchain.feature == project.jdk.feature ? project : open(toolchain, true);
    } catch (const UserError& error) {  // the tool itself may not run on it
      log::debug(error.what());
    }
  }
  if (!is_known) {
    write_file(memo, project.jdk.home.native());
  }
  if (project.jdk.home != usual.home) {
    log::info(fmt::format("Using JDK {} at {}, which suits the build; --java-home names another",
                          project.jdk.version, project.jdk.home.string()));
  }
  return project;
}

}  // namespace mutascape
