#include "project/build_tool.hpp"

#include <algorithm>

#include "util/error.hpp"
#include "util/log.hpp"

namespace mutascape {

BuildKind build_kind_of(const fs::path& folder) {
  const auto has = [&](const std::string& file) { return fs::exists(folder / file); };
  if (has("pom.xml")) {
    return BuildKind::maven;
  }
  const Strings files{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"};
  return std::ranges::any_of(files, has) ? BuildKind::gradle : BuildKind::folders;
}

Exit run_build_tool(const BuildTool& tool, const BuildRequest& request, Command command) {
  command.environment["JAVA_HOME"] = request.jdk.home;
  const Strings arguments = command.arguments;
  const auto run_as = [&](Strings program) {
    append(program, arguments);
    command.arguments = std::move(program);
    return run(command);
  };
  const fs::path installed = find_program(tool.program);
  if (const fs::path wrapper = request.root / tool.wrapper; fs::is_regular_file(wrapper)) {
    const fs::path bash = find_program("bash");
    Exit exit = run_as({bash.empty() ? "/bin/sh" : bash, wrapper});
    if (exit.status == 0 || installed.empty() ||
        exit.output.find(tool.sign_of_life) != std::string::npos) {
      return exit;
    }
    log::warn(fmt::format("{} cannot start its {}, so {} is used", tool.wrapper, tool.name,
                          installed.string()));
  }
  if (installed.empty()) {
    return {127,
            fmt::format("{} is not installed: there is no {} on PATH", tool.name, tool.program)};
  }
  return run_as({installed});
}

void explain_failure(const BuildTool& tool, const BuildRequest& request, const std::string& output,
                     const std::string& relevant) {
  const auto says = [&](const Strings& phrases) {
    return std::ranges::any_of(phrases,
                               [&](auto& it) { return output.find(it) != std::string::npos; });
  };
  std::string cure = fmt::format(
      "Check that '{}' works in the project, or name its parts with --source, "
      "--tests and --classpath.",
      tool.check);
  if (says({"is no longer supported", "invalid target release", "invalid source release",
            "release version", "Unsupported class file", "requires JVM",
            "UnsupportedClassVersionError"})) {
    cure =
        "The build wants another Java: name a JDK with --java-home, or a release with --release.";
  } else if (says({"Could not resolve", "could not be resolved", "Non-resolvable",
                   "Could not transfer"})) {
    cure = fmt::format(
        "An artifact is missing: run '{}' once where it can be downloaded. For one module of a "
        "larger build, name the top folder and narrow with --include.",
        tool.check);
  }
  throw declined("the {} build failed:{}\n{}\nThe whole log is {}", tool.name,
                 replace_all(quoted_tail(relevant.empty() ? output : relevant, 20),
                             request.root.string(), request.options.folder),
                 cure, request.log.string());
}

Strings portable_javac_options(const Strings& given) {
  const Strings with_a_value{"--module-version", "--patch-module", "--module-path"};
  Strings options;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (contains(with_a_value, given[i])) {
      ++i;
    } else if (!given[i].starts_with("-J") && !given[i].starts_with("-Xplugin:ErrorProne") &&
               !contains(with_a_value, given[i].substr(0, given[i].find('='))) &&
               !trim(given[i]).empty()) {
      options.push_back(given[i]);
    }
  }
  return options;
}

}  // namespace mutascape
