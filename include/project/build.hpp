#pragma once

#include <map>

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
};

/// Sources that are compiled together. Paths here and in Suite are absolute.
struct Module {
  Strings source_folders;
  std::string classes;
  Strings class_path;
  Strings javac_options;
  std::string encoding;
};

/// Which tests a build tool looks for.
enum class Framework {
  /// Surefire goes by what is on the class path.
  by_class_path,
  any,
  junit,
  platform,
  testng,
};

/// Tests that the build tool runs in one JVM.
struct Suite {
  std::string name;
  std::string working_folder;
  Strings class_folders;
  /// The candidates, as binary names.
  Strings classes;
  Strings class_path;
  Strings jvm_arguments;
  std::map<std::string, std::string> environment;
  Strings include_tags;
  Strings exclude_tags;
  /// For `pkg.Class#name`.
  NameFilter names;
  Framework framework = Framework::by_class_path;
  /// Classes of mutascape.driver, in the order in which they are asked.
  Strings drivers;
};

/// A built copy of a project.
struct Build {
  std::string name;
  std::string root;
  std::vector<Module> modules;
  std::vector<Suite> suites;
  /// How the suites' Java sources are compiled.
  std::vector<Module> test_modules;
};

/// What each kind of build is given.
struct BuildRequest {
  const ProjectOptions& options;
  const Jdk& jdk;
  /// The copy, which it may change.
  fs::path root;
  /// Where the build tool's output is kept.
  fs::path log;
};

/// `pkg/Name` for each class file in the folders.
Strings class_files_in(const Strings& folders);

void to_json(Json& json, const ProjectOptions& options);
void from_json(const Json& json, ProjectOptions& options);
void to_json(Json& json, const Build& build);
void from_json(const Json& json, Build& build);

}  // namespace mutascape
