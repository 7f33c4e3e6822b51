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

Project search_for_a_jdk(const Jdk& usual, const OpenWith& open) {
  const bool has_older = !others_than(usual, WrongJava::Wants::older).empty();
  try {
    Project project = open(usual, !has_older);
    if (has_older && !project.build.raised_from.empty()) {  // by a run with --java-home
      throw WrongJava(WrongJava::Wants::older, "the level is raised");
    }
    return project;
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
  return open(usual, true);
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
