#include "project/build_tool.hpp"

#include <algorithm>
#include <regex>

#include "project/tool_enclosure.hpp"
#include "util/log.hpp"
#include "util/stage.hpp"

namespace mutascape {
namespace {

bool lists_maven_module(const fs::path& above, const fs::path& folder) {
  static const std::regex entry(R"(<(?:module|subproject)>\s*([^<\s][^<]*?)\s*</)");
  const std::string pom = text_if_any(above / "pom.xml");
  for (auto it = std::sregex_iterator(pom.begin(), pom.end(), entry); it != std::sregex_iterator();
       ++it) {
    const fs::path listed = above / (*it)[1].str();
    std::error_code missing;
    if (fs::equivalent(listed, folder, missing) ||
        fs::equivalent(listed, folder / "pom.xml", missing)) {
      return true;
    }
  }
  return false;
}

std::string gradle_settings_in(const fs::path& folder) {
  return text_if_any(folder / "settings.gradle") + text_if_any(folder / "settings.gradle.kts");
}

bool lists_gradle_project(const fs::path& above, const fs::path& folder) {
  const std::string name = folder.filename();
  return gradle_settings_in(folder).empty() &&
         mentions_any(gradle_settings_in(above), {name + "'", name + "\""});
}

/// Maven before 3.3 can neither load our extension nor reach a repository over HTTPS by default.
bool wraps_an_old_maven(const fs::path& top) {
  static const std::regex old(R"(apache-maven-(2|3\.[0-2])\.)");
  return std::regex_search(text_if_any(top / ".mvn/wrapper/maven-wrapper.properties"), old);
}

/// "gradle-4.3"
std::string distribution_of(const BuildTool& tool, const fs::path& top) {
  static const std::regex name(R"(((gradle|apache-maven)-\d[\w.-]*?)-(bin|all)\.)");
  const std::string properties = text_if_any(top / "gradle/wrapper/gradle-wrapper.properties") +
                                 text_if_any(top / ".mvn/wrapper/maven-wrapper.properties");
  std::smatch match;
  return std::regex_search(properties, match, name) ? match[1].str() : std::string(tool.name);
}

}  // namespace

BuildKind build_kind_of(const fs::path& folder) {
  const auto has = [&](const std::string& file) { return fs::exists(folder / file); };
  if (has("pom.xml")) {
    return BuildKind::maven;
  }
  const Strings files{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"};
  return std::ranges::any_of(files, has) ? BuildKind::gradle : BuildKind::folders;
}

BuildKind build_kind_of(const ProjectOptions& options) {
  return options.source_folders.empty() ? build_kind_of(options.folder) : BuildKind::folders;
}

std::string_view name_of(BuildKind kind) {
  constexpr std::array names{"JUnit's console", "Maven", "Gradle"};
  return names.at(static_cast<int>(kind));
}

fs::path top_folder_of(const ProjectOptions& options) {
  const BuildKind kind = build_kind_of(options);
  fs::path top = options.folder;
  for (fs::path above = top; above.has_relative_path() && kind != BuildKind::folders;) {
    above = above.parent_path();
    if (kind == BuildKind::maven ? lists_maven_module(above, top)
                                 : lists_gradle_project(above, top)) {
      top = above;
    }
  }
  return top;
}

std::vector<Strings> programs_of(const BuildTool& tool, const BuildRequest& request) {
  std::vector<Strings> programs;
  const bool is_too_old = tool.wrapper == "mvnw" && wraps_an_old_maven(request.top);
  if (fs::is_regular_file(request.top / tool.wrapper) && !is_too_old) {
    const fs::path bash = find_program("bash");
    programs.push_back({bash.empty() ? "/bin/sh" : bash, fs::path(".") / tool.wrapper});
  }
  if (const fs::path installed = find_program(tool.program); !installed.empty()) {
    programs.push_back({installed});
  }
  return programs;
}

ToolExit run_build_tool(const BuildTool& tool, const BuildRequest& request, Command command,
                        const fs::path& folder) {
  command.environment["JAVA_HOME"] = request.jdk.home;
  if (request.unedited != nullptr) {
    const Strings& program = request.unedited->recipe.program;
    command.arguments.insert(command.arguments.begin(), program.begin(), program.end());
    return {run(confine_tool(command, request, *request.unedited, folder)), program};
  }
  const Strings arguments = command.arguments;
  Stage stage(std::string(tool.name));
  std::string wanted_by_wrapper;
  for (const Strings& program : programs_of(tool, request)) {
    if (!wanted_by_wrapper.empty()) {
      log::warn(fmt::format("{} cannot fetch or start {}, so {} is used", tool.wrapper,
                            wanted_by_wrapper, program[0]));
    }
    command.arguments = program;
    append(command.arguments, arguments);
    Process process(command);
    const Exit exit = process.wait([&] { stage.show(process.last_line()); });
    const bool is_wrapper = program.size() > 1;
    if (exit.status == 0 || !is_wrapper ||
        mentions_any(exit.output, {std::string(tool.sign_of_life)})) {
      return {exit, program, wanted_by_wrapper};
    }
    write_file(request.log, exit.output);
    wanted_by_wrapper = distribution_of(tool, request.top);
  }
  const std::string wrapper =
      wanted_by_wrapper.empty()
          ? ""
          : fmt::format("{} cannot fetch or start {} (see {}), and ", tool.wrapper,
                        wanted_by_wrapper, request.log.string());
  throw declined(
      "{}{} is not installed: there is no {} on PATH. Install it, or name the project's parts with "
      "--source, --tests and --classpath.",
      wrapper, tool.name, tool.program);
}

std::optional<WrongJava::Wants> java_wanted_by(const std::string& output) {
  static const std::regex too_old_a_release(R"(release version [5-7] not supported)");
  if (mentions_any(output,
                   {"is no longer supported", "package javax.", "package sun.", "package com.sun.",
                    "tools.jar", "com.sun:tools", "Unsupported class file",
                    "InaccessibleObjectException", "module jdk.compiler does not",
                    "Could not determine java version", "org.codehaus.groovy.vmplugin",
                    "com.sun.tools.javac", "ConcurrentModificationException"}) ||
      std::regex_search(output, too_old_a_release)) {
    return WrongJava::Wants::older;
  }
  if (mentions_any(output, {"invalid target release", "invalid source release", "release version",
                            "invalid flag: --", "requires JVM", "class file has wrong version",
                            "UnsupportedClassVersionError"})) {
    return WrongJava::Wants::newer;
  }
  return std::nullopt;
}

void decline_build(const BuildRequest& request, const std::string& account,
                   const std::string& output, std::string usual_cure) {
  const auto wants = java_wanted_by(output);
  std::string cure = std::move(usual_cure);
  if (wants) {
    const bool older = *wants == WrongJava::Wants::older;
    cure = fmt::format(
        "The build seems to want {} Java than {}. Install one, as with 'micromamba create -p ~/jdk "
        "-c conda-forge openjdk={}', and name it with --java-home ~/jdk.",
        older ? "an older" : "a newer", request.jdk.feature, older ? Jdk::oldest : Jdk::newest_lts);
  }
  const std::string message = fmt::format(
      "{}\n{}\nThe whole log is {}", request.as_the_user_sees(account), cure, request.log.string());
  if (wants) {
    throw WrongJava(*wants, message);
  }
  throw declined("{}", message);
}

void explain_failure(const BuildTool& tool, const BuildRequest& request, const ToolExit& exit,
                     const std::string& relevant) {
  const std::string& quoted = relevant.empty() ? exit.output : relevant;
  std::string cure = fmt::format(
      "Check that '{}' works in the project, or name its parts with --source, "
      "--tests and --classpath.",
      tool.check);
  if (mentions_any(quoted, {"Could not resolve", "could not be resolved", "Non-resolvable",
                            "Could not transfer", "Could not find artifact"})) {
    cure = fmt::format("An artifact is missing: run '{}' once where it can be downloaded.",
                       tool.check);
  } else if (!exit.wanted_by_wrapper.empty()) {
    cure = fmt::format(
        "The project is written for {}, which its wrapper cannot fetch. Put that version on PATH, "
        "or run './{} --version' once where it can be downloaded. Or name the project's parts with "
        "--source, --tests and --classpath.",
        exit.wanted_by_wrapper, tool.wrapper);
  }
  decline_build(request, fmt::format("the {} build failed:{}", tool.name, quoted_tail(quoted, 20)),
                quoted, cure);
}

void require_some_module(const BuildTool& tool, const BuildRequest& request, const ToolExit& exit,
                         const std::string& relevant, Build& build) {
  if (exit.status == 0) {
    return;
  }
  const bool has_some = std::ranges::any_of(build.modules, [&](const Module& module) {
    return is_within(module.classes, request.root) && !class_files_in({module.classes}).empty();
  });
  if (!has_some || build.broken_modules.empty() ||
      (!request.is_last_jdk && java_wanted_by(relevant))) {
    explain_failure(tool, request, exit, relevant);
  }
  build.breakage = request.as_the_user_sees(relevant);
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
