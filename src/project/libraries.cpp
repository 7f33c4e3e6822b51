#include "project/libraries.hpp"

#include <algorithm>
#include <regex>

#include <nlohmann/json.hpp>

#include "jvm/tool_jvm.hpp"
#include "project/maven.hpp"

namespace mutascape {
namespace {

constexpr const char* processor = "META-INF/services/javax.annotation.processing.Processor";
constexpr const char* junit3 = "junit/framework/TestCase.class";
constexpr const char* junit4_5 = "org/junit/runners/BlockJUnit4ClassRunner.class";
constexpr const char* platform = "org/junit/platform/commons/JUnitException.class";
constexpr const char* engine_api = "org/junit/platform/engine/TestEngine.class";
constexpr const char* launcher = "org/junit/platform/launcher/Launcher.class";
constexpr const char* jupiter = "org/junit/jupiter/api/Test.class";
constexpr const char* jupiter_engine = "org/junit/jupiter/engine/JupiterTestEngine.class";
constexpr const char* testng = "org/testng/TestNG.class";
constexpr const char* testng_engine = "org/junit/support/testng/engine/TestNGTestEngine.class";

constexpr const char* testng_engine_jar = "org.junit.support:testng-engine:1.0.6";
constexpr const char* platform_for_testng = "1.10.2";

/// For each well-known resource on a class path, the version of the first entry that holds it.
using Versions = std::map<std::string, std::string>;

Versions survey(ToolJvm& tools, const Strings& class_path) {
  const Json reply = tools.ask({{"do", "survey"},
                                {"entries", class_path},
                                {"resources",
                                 {processor, junit3, junit4_5, platform, engine_api, launcher,
                                  jupiter, jupiter_engine, testng, testng_engine}}},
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

/// The parts of the JUnit Platform, and its engines, that a class path lacks.
Strings missing_platform(const BuildRequest& request, Versions found, bool with_testng) {
  Strings jars;
  const auto need = [&](const char* resource, const std::string& coordinates) {
    if (!found.contains(resource)) {
      jars.push_back(fetch_jar(request, coordinates));
    }
  };
  const std::string version = found.contains(platform) ? found[platform] : platform_for_testng;
  if (found.contains(jupiter)) {
    need(jupiter_engine, "org.junit.jupiter:junit-jupiter-engine:" + found[jupiter]);
  }
  if (with_testng) {
    need(testng_engine, testng_engine_jar);
    need(platform, "org.opentest4j:opentest4j:1.3.0");
  }
  need(platform, "org.junit.platform:junit-platform-commons:" + version);
  need(engine_api, "org.junit.platform:junit-platform-engine:" + version);
  need(launcher, "org.junit.platform:junit-platform-launcher:" + version);
  return jars;
}

/// A test for which no driver is fit is left to the build tool.
void choose_drivers(const BuildRequest& request, Versions found, Suite& suite) {
  const auto ran_under = [&](const std::string& framework) {
    return std::ranges::find(suite.tests, framework, &RanTest::framework) != suite.tests.end();
  };
  const bool is_too_old = found.contains(platform) && found[platform].starts_with("1.0.");
  if ((ran_under("platform") || ran_under("testng")) && !is_too_old) {
    append(suite.class_path, missing_platform(request, found, ran_under("testng")));
    suite.drivers.emplace_back("Platform");
  }
  if (ran_under("junit") && found.contains(junit3)) {
    suite.drivers.emplace_back("JUnit3");
  }
  if (ran_under("junit") && found.contains(junit4_5)) {
    suite.drivers.emplace_back("JUnit4");
  }
}

/// A variant's classes go into a folder, so tests that take them from a jar would not see it.
void note_packaged_classes(ToolJvm& tools, const Build& build, Suite& suite) {
  Strings jars = suite.class_path;
  std::erase_if(jars, [&](auto& it) { return !it.ends_with(".jar") || !is_within(it, build.top); });
  Strings samples;
  for (const Module& module : build.modules) {
    if (!jars.empty() && !contains(suite.class_path, module.classes)) {
      const Strings names = class_files_in({module.classes});
      samples.push_back(names.empty() ? "none" : names[0] + ".class");
    }
  }
  if (samples.empty()) {
    return;
  }
  const Json reply = tools.ask({{"do", "survey"}, {"entries", jars}, {"resources", samples}}, 0);
  for (const Json& entry : reply.at("entries")) {
    if (!entry.at("holds").empty()) {
      suite.needs_tool = "the build gives it the project's classes in a jar";
    }
  }
}

/// Makes the suite's paths those of the cached build, where its tests have not run.
void settle_paths(const BuildRequest& request, const Build& build, Suite& suite) {
  if (build.recipe.kind == BuildKind::folders) {  // what the console added is ours, not the build's
    suite.class_path = build.test_modules.at(0).class_path;
    append(suite.class_path, build.recipe.arguments);
    suite.jvm_arguments = {"-ea"};
    append(suite.jvm_arguments, request.options.jvm_flags());
  }
  suite.class_path = without_own_jars(suite.class_path, build);
  for (const std::string& entry : suite.class_path) {
    if (is_within(entry, build.top) && fs::is_directory(entry) &&
        std::ranges::find(build.modules, entry, &Module::classes) == build.modules.end()) {
      suite.class_folders.push_back(entry);
    }
  }
  if (is_within(suite.working_folder, build.top)) {
    fs::create_directories(suite.working_folder);
  }
  constexpr std::string_view temporary = "-Djava.io.tmpdir=";
  std::erase_if(suite.jvm_arguments, [&](const std::string& flag) {
    return flag.starts_with(temporary) && !fs::exists(flag.substr(temporary.size()));
  });
  const bool is_our_jdk =
      build.recipe.kind == BuildKind::folders || suite.java_home.empty() ||
      is_within(fs::weakly_canonical(suite.java_home), fs::canonical(request.jdk.home));
  if (is_our_jdk) {
    suite.java_home.clear();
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

Strings launcher_for(const BuildRequest& request, const Strings& class_path) {
  const auto may_need_one = [](const fs::path& entry) {  // a look inside would cost a JVM
    const std::string name = entry.filename();
    return name.ends_with(".jar") && !name.starts_with("hamcrest") &&
           !name.starts_with("junit-4.") && !name.starts_with("junit-3.");
  };
  if (std::ranges::none_of(class_path, may_need_one)) {
    return {};
  }
  ToolJvm tools(request.jdk, 1);
  const Versions found = survey(tools, class_path);
  if (!found.contains(platform) && !found.contains(testng)) {
    return {};
  }
  return missing_platform(request, found, found.contains(testng));
}

Strings without_own_jars(const Strings& class_path, const Build& build) {
  Strings entries;
  for (const std::string& entry : class_path) {
    const auto own = build.own_jars.find(entry);
    append(entries, own == build.own_jars.end() ? Strings{entry} : own->second);
  }
  return entries;
}

void settle_libraries(const BuildRequest& request, Build& build) {
  ToolJvm tools(request.jdk, 1);
  for (Module& module : build.modules) {
    if (fs::exists(fs::path(module.classes) / "module-info.class")) {
      declare_services(tools, module.classes);
    }
    if (fs::exists(fs::path(module.classes) / processor)) {
      module.part_in_build = "it is an annotation processor";
    }
    note_lack_of_processors(tools, module);
  }
  for (Module& module : build.test_modules) {
    note_lack_of_processors(tools, module);
  }
  std::erase_if(build.suites,
                [](const Suite& suite) { return suite.tests.empty() && suite.complaint.empty(); });
  for (Suite& suite : build.suites) {
    settle_paths(request, build, suite);
    note_packaged_classes(tools, build, suite);
    choose_drivers(request, survey(tools, suite.class_path), suite);
  }
}

}  // namespace mutascape
