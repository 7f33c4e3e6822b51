#pragma once

#include <map>

#include "confine/enclosure.hpp"
#include "jvm/jdk.hpp"
#include "util/json.hpp"
#include "util/text.hpp"

namespace mutascape {

/// What the user says of a project. Paths are absolute, or relative to `folder`.
struct ProjectOptions {
  std::string folder;
  Strings source_folders;
  Strings test_folders;
  Strings class_path;
  std::string java_home;
  std::string release;
  std::string encoding;
  Strings jvm_arguments;
  std::string heap;
  bool confined = true;
  bool needs_tests = true;
  /// The rest is not in its JSON. The build runs only the tests that the filter accepts, and
  /// with `only_lists_tests` it says which those are and runs none.
  NameFilter test_filter;
  bool only_lists_tests = false;
  /// Those of our environment that the project names.
  Strings variables;

  /// What --jvm-arg and --heap add to a test JVM's flags.
  [[nodiscard]] Strings jvm_flags() const;
};

/// Sources that are compiled together. Paths here and in Suite are absolute.
struct Module {
  Strings source_folders;
  std::string classes;
  Strings class_path;
  Strings javac_options;
  std::string encoding;
  /// Set if the build itself runs the module's code: how it does.
  std::string part_in_build;
};

/// What the build tool counts: each case's name, and `passed`, `skipped` or `failed`.
using Cases = std::vector<std::pair<std::string, std::string>>;

/// What a test did under the build tool.
struct RanTest {
  /// `junit` for 3 and 4, `platform`, `testng`, or empty for one that only the tool knows.
  std::string framework;
  /// The class that the tool handed to the framework.
  std::string container;
  /// `pkg.Class#name`
  std::string name;
  /// Tells tests of one name apart, where the framework can.
  std::string key;
  /// Which of its suite's JVMs ran it, from 0.
  int fork = 0;
  Cases cases;
  /// `test-failure`, `out-of-memory`, `timeout` or `exit`. Empty if it did not fail.
  std::string failure;
  std::string reason;
  std::string message;
  /// Something has failed around its cases, such as its class's set-up.
  bool fails_as_a_whole = false;
  /// It failed in one run of the build, and passed in another.
  bool varies = false;
  /// With its class's set-up.
  std::int64_t cpu_ns = 0;
  std::int64_t wall_ns = 0;
  /// With only its share of that.
  std::int64_t own_wall_ns = 0;

  [[nodiscard]] bool ended_its_jvm() const { return failure == "timeout" || failure == "exit"; }
};

/// Tests that the build tool runs with one set of settings, and those settings.
struct Suite {
  std::string name;
  /// Empty if it is the project's JDK.
  std::string java_home;
  std::string working_folder;
  /// The folders on the class path that the build has made, other than the modules'.
  Strings class_folders;
  Strings class_path;
  Strings jvm_arguments;
  std::map<std::string, std::string> environment;
  /// Classes of mutascape.driver, in the order in which they are asked.
  Strings drivers;
  /// In the order in which they began.
  std::vector<RanTest> tests;
  /// Set if the build gives the tests something that we cannot: what that is.
  std::string needs_tool;
  /// Set if the tool calls the suite a failure although no test failed: what it says.
  std::string complaint;

  /// What the agent in the tool's JVMs knows a test by.
  [[nodiscard]] std::string id_of(const std::string& test, const std::string& key) const {
    return test + "|" + key + "|" + name;
  }
};

enum class BuildKind { folders, maven, gradle };

/// How to run a build's tests in any copy of it.
struct Recipe {
  BuildKind kind = BuildKind::folders;
  /// To be run in the top folder.
  Strings program;
  /// What chooses the modules that can be built, and any other setting that was needed.
  Strings arguments;
  /// Whether an order of test classes that the build leaves open is made the alphabet's.
  bool sorts_classes = true;
  /// The longest that a test JVM has spent outside any test, and what a whole run has taken.
  std::int64_t longest_gap_ns = 0;
  std::int64_t wall_ns = 0;
  /// For Gradle: its version, and the folder of its settings and downloads.
  std::string tool_version;
  std::string tool_home;
};

/// A built copy of a project.
struct Build {
  std::string name;
  /// The whole copy, and the project's folder in it. They differ for one module of a build.
  std::string top;
  std::string root;
  Recipe recipe;
  std::vector<Module> modules;
  std::vector<Suite> suites;
  /// How the suites' Java sources are compiled.
  std::vector<Module> test_modules;
  /// The folders that each of the build's own jars is made of.
  std::map<std::string, Strings> own_jars;
  /// The modules that could not be built, and the tool's account of that.
  Strings broken_modules;
  std::string breakage;
  /// Set if the build names a Java that the JDK no longer compiles for: its number.
  std::string raised_from;
  /// Set if the build compiles with a JDK of its own choice: its folder.
  std::string toolchain;
  /// Of the unedited build with its tests.
  Footprint footprint;
  /// Its tests look at files that seem to be bystanders.
  bool minds_bystanders = false;
};

/// What each kind of build is given.
struct BuildRequest {
  const ProjectOptions& options;
  const Jdk& jdk;
  /// The copy, which it may change, and the project's folder in it.
  fs::path top;
  fs::path root;
  /// Where the build tool's output is kept.
  fs::path log;
  /// No other JDK is left to try, so a source level may be raised, or a module left out, to suit
  /// it.
  bool is_last_jdk = true;
  /// Set if the copy has been patched. It is then built confined, with what this build needed.
  const Build* unedited = nullptr;

  /// Puts the user's own folder in place of the copy.
  [[nodiscard]] std::string as_the_user_sees(const std::string& text) const;
};

/// `pkg/Name` for each class file in the folders.
Strings class_files_in(const Strings& folders);

void to_json(Json& json, const ProjectOptions& options);
void from_json(const Json& json, ProjectOptions& options);
void to_json(Json& json, const Build& build);
void from_json(const Json& json, Build& build);

}  // namespace mutascape
