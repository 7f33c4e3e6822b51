#include "project/libraries.hpp"

#include <regex>

#include <nlohmann/json.hpp>

#include "jvm/tool_jvm.hpp"
#include "project/maven.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

constexpr const char* processor = "META-INF/services/javax.annotation.processing.Processor";
constexpr const char* junit3 = "junit/framework/TestCase.class";
constexpr const char* junit4 = "org/junit/Test.class";
constexpr const char* junit4_5 = "org/junit/runners/BlockJUnit4ClassRunner.class";
constexpr const char* platform = "org/junit/platform/commons/JUnitException.class";
constexpr const char* engine_api = "org/junit/platform/engine/TestEngine.class";
constexpr const char* launcher = "org/junit/platform/launcher/Launcher.class";
constexpr const char* jupiter = "org/junit/jupiter/api/Test.class";
constexpr const char* jupiter_engine = "org/junit/jupiter/engine/JupiterTestEngine.class";
constexpr const char* vintage_engine = "org/junit/vintage/engine/VintageTestEngine.class";
constexpr const char* testng = "org/testng/TestNG.class";
constexpr const char* testng_engine = "org/junit/support/testng/engine/TestNGTestEngine.class";

constexpr const char* testng_engine_jar = "org.junit.support:testng-engine:1.0.6";
constexpr const char* platform_for_testng = "1.10.2";

/// For each well-known resource on a class path, the version of the first entry that holds it.
using Versions = std::map<std::string, std::string>;

Versions survey(ToolJvm& tools, const Strings& class_path) {
  const Json reply =
      tools.ask({{"do", "survey"},
                 {"entries", class_path},
                 {"resources",
                  {processor, junit3, junit4, junit4_5, platform, engine_api, launcher, jupiter,
                   jupiter_engine, vintage_engine, testng, testng_engine}}},
                0);
  static const std::regex in_name(R"(-(\d[^/]*)\.jar$)");
  Versions versions;
  for (std::size_t i = 0; i < class_path.size(); ++i) {
    const Json& entry = reply.at("entries").at(i);
    for (const std::string resource : entry.at("holds")) {
      std::string version = entry.at("version");
      if (std::smatch match; version.empty() && std::regex_search(class_path[i], match, in_name)) {
        version = match[1];
      }
      versions.emplace(resource, version);
    }
  }
  return versions;
}

void add_platform(const BuildRequest& request, Versions& found, Suite& suite) {
  const auto need = [&](const char* resource, const std::string& coordinates) {
    if (!found.contains(resource)) {
      suite.class_path.push_back(fetch_jar(request, coordinates));
    }
  };
  const std::string version = found.contains(platform) ? found[platform] : platform_for_testng;
  if (version.starts_with("1.0.")) {
    throw declined("JUnit Platform {} is not supported. Move the project to JUnit 5.1 or later.",
                   version);
  }
  if (found.contains(jupiter)) {
    need(jupiter_engine, "org.junit.jupiter:junit-jupiter-engine:" + found[jupiter]);
  } else if (!found.contains(platform)) {
    need(testng_engine, testng_engine_jar);
    need(platform, "org.opentest4j:opentest4j:1.3.0");
  }
  need(platform, "org.junit.platform:junit-platform-commons:" + version);
  need(engine_api, "org.junit.platform:junit-platform-engine:" + version);
  need(launcher, "org.junit.platform:junit-platform-launcher:" + version);
  suite.drivers.emplace_back("Platform");
}

void choose_drivers(const BuildRequest& request, Versions found, Suite& suite) {
  Framework framework = suite.framework;
  if (framework == Framework::by_class_path) {  // Surefire adds Vintage only if it adds Jupiter too
    framework = found.contains(jupiter_engine) ? Framework::platform : Framework::any;
  }
  const bool older_tests_run = framework == Framework::any || framework == Framework::junit ||
                               (framework == Framework::platform && found.contains(vintage_engine));
  if (framework != Framework::junit && (found.contains(platform) || found.contains(testng))) {
    add_platform(request, found, suite);
  }
  if (older_tests_run && found.contains(junit4) && !found.contains(junit4_5)) {
    throw declined("JUnit {} is not supported. Move the project to JUnit 4.5 or later.",
                   found[junit4]);
  }
  if (older_tests_run && found.contains(junit3)) {
    suite.drivers.emplace_back("JUnit3");
  }
  if (older_tests_run && found.contains(junit4)) {
    suite.drivers.emplace_back("JUnit4");
  }
}

/// Tests run on the class path, where a service is found by a file and not by its module.
void declare_services(ToolJvm& tools, const fs::path& classes) {
  const Json reply = tools.ask({{"do", "services"}, {"file", classes / "module-info.class"}}, 0);
  for (const auto& [service, providers] : reply.items()) {
    if (const fs::path file = classes / "META-INF/services" / service; !fs::exists(file)) {
      write_file(file, join(providers, "\n"));
    }
  }
}

void note_lack_of_processors(ToolJvm& tools, Module& module) {
  Strings& options = module.javac_options;
  if (!contains(options, "-processor") && !contains(options, "-processorpath") &&
      !survey(tools, module.class_path).contains(processor)) {
    options.emplace_back("-proc:none");
  }
}

}  // namespace

void settle_libraries(const BuildRequest& request, Build& build) {
  ToolJvm tools(request.jdk, 1);
  for (Module& module : build.modules) {
    if (fs::exists(fs::path(module.classes) / "module-info.class")) {
      declare_services(tools, module.classes);
    }
    note_lack_of_processors(tools, module);
  }
  for (Module& module : build.test_modules) {
    note_lack_of_processors(tools, module);
  }
  std::erase_if(build.suites, [](const Suite& suite) { return suite.classes.empty(); });
  for (Suite& suite : build.suites) {
    choose_drivers(request, survey(tools, suite.class_path), suite);
  }
  std::erase_if(build.suites, [](const Suite& suite) { return suite.drivers.empty(); });
}

}  // namespace mutascape
