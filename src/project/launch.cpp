#include "project/launch.hpp"

#include <algorithm>
#include <regex>

#include <nlohmann/json.hpp>

#include "util/process.hpp"

namespace mutascape {
namespace {

bool is_tools_jar(const fs::path& entry) {
  static const std::regex names(
      R"((surefire(-.*|booter.*)|common-(java5|junit\d*)-.*|maven-surefire-.*|gradle-worker)\.jar)");
  return std::regex_match(entry.filename().native(), names);
}

/// What stands between `java` and the tool's main class, without the class path.
Strings flags_in(const Strings& command_line) {
  const Strings main_classes{"-jar", "org.apache.maven.surefire.booter.ForkedBooter",
                             "worker.org.gradle.process.internal.worker.GradleWorkerMain"};
  const Strings tools_own{"gradle-worker-classpath", "=worker.org.gradle.", "-Dmutascape.",
                          "jacocoagent"};
  Strings flags;
  for (std::size_t i = 1; i < command_line.size(); ++i) {
    const std::string& word = command_line[i];
    // For the module path, Surefire puts its main class into a file with those settings.
    if (contains(main_classes, word) || mentions_any(word, {"/surefireargs"})) {
      break;
    }
    if (word == "-cp" || word == "-classpath") {
      ++i;
    } else if (!mentions_any(word, tools_own)) {
      flags.push_back(word);
    }
  }
  return flags;
}

bool describes_the_tools_jvm(const std::string& property) {
  static const std::regex names(R"(java\.class\.path|sun\.java\.command|user\.dir|jdk\.module\..*)"
                                R"(|surefire\.\w+\.class\.path|maven\.ext\..*|mutascape\..*)"
                                R"(|java\.security\.manager)");
  return std::regex_match(property, names);
}

}  // namespace

void read_launch(const Json& event, const std::map<std::string, std::string>& given,
                 const Strings& ours, Suite& suite) {
  suite.java_home = event.at("java_home");
  suite.working_folder = event.at("folder");
  for (const std::string entry : event.at("class_path")) {
    const std::string path = fs::path(entry).lexically_normal();
    if (!is_tools_jar(path) && !mentions_any(path, ours) && !contains(suite.class_path, path)) {
      suite.class_path.push_back(path);
    }
  }
  if (event.at("assertions").get<bool>()) {  // Surefire turns them on by other means than a flag
    suite.jvm_arguments.emplace_back("-ea");
  }
  // Under Surefire, a test that reads its standard input waits for ever.
  if (mentions_any(join(event.at("arguments"), " "), {"/surefire"})) {
    suite.jvm_arguments.emplace_back("-Dmutascape.input.stays.open=true");
  }
  append(suite.jvm_arguments, flags_in(event.at("arguments")));
  add_late_properties(event.at("properties"), suite);
  std::erase_if(suite.jvm_arguments, [&](auto& flag) { return mentions_any(flag, ours); });

  const Strings of_the_shell{"PWD", "OLDPWD", "SHLVL", "_", "MAVEN_CMD_LINE_ARGS", "CLASSPATH"};
  for (const auto& [name, value] : event.at("environment").items()) {
    if (!given.contains(name) && !contains(of_the_shell, name) && variable(name) != value) {
      suite.environment[name] = value;
    }
  }
}

void add_late_properties(const Json& properties, Suite& suite) {
  for (const auto& [name, value] : properties.items()) {
    const std::string flag = "-Dmutascape.late." + name + "=" + value.get<std::string>();
    if (!describes_the_tools_jvm(name) && !contains(suite.jvm_arguments, flag)) {
      suite.jvm_arguments.push_back(flag);
    }
  }
}

}  // namespace mutascape
