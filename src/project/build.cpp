#include "project/build.hpp"

#include <nlohmann/json.hpp>

namespace mutascape {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Module, source_folders, classes, class_path, javac_options,
                                   encoding, part_in_build)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RanTest, framework, container, name, key, fork, cases, failure,
                                   reason, message, fails_as_a_whole, varies, cpu_ns, wall_ns,
                                   own_wall_ns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Suite, name, java_home, working_folder, class_folders,
                                   class_path, jvm_arguments, environment, drivers, tests,
                                   needs_tool, complaint)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Recipe, kind, program, arguments, sorts_classes, longest_gap_ns,
                                   wall_ns, tool_version, tool_home)
MUTASCAPE_JSON_FIELDS(Build, name, top, root, recipe, modules, suites, test_modules, own_jars,
                      broken_modules, breakage, raised_from, toolchain, footprint, minds_bystanders)
MUTASCAPE_JSON_FIELDS(ProjectOptions, folder, source_folders, test_folders, class_path, java_home,
                      release, encoding, jvm_arguments, heap, confined, needs_tests)

Strings ProjectOptions::jvm_flags() const {
  Strings flags = jvm_arguments;
  if (!heap.empty()) {
    flags.push_back("-Xmx" + heap);
  }
  return flags;
}

std::string BuildRequest::as_the_user_sees(const std::string& text) const {
  fs::path users_top = options.folder;
  for (fs::path folder = root; folder != top; folder = folder.parent_path()) {
    users_top = users_top.parent_path();
  }
  return replace_all(text, top.native(), users_top.native());
}

Strings class_files_in(const Strings& folders) {
  Strings names;
  for (const std::string& folder : folders) {
    for (fs::path file : files_under(folder, ".class")) {
      if (!file.stem().native().ends_with("-info") && *file.begin() != "META-INF") {
        names.push_back(file.replace_extension());
      }
    }
  }
  return names;
}

}  // namespace mutascape
