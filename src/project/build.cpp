#include "project/build.hpp"

#include <nlohmann/json.hpp>

namespace mutascape {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NameFilter, include, exclude)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Module, source_folders, classes, class_path, javac_options,
                                   encoding)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Suite, name, working_folder, class_folders, classes, class_path,
                                   jvm_arguments, environment, include_tags, exclude_tags, names,
                                   framework, drivers)
MUTASCAPE_JSON_FIELDS(Build, name, root, modules, suites, test_modules)
MUTASCAPE_JSON_FIELDS(ProjectOptions, folder, source_folders, test_folders, class_path, java_home,
                      release, encoding, jvm_arguments, heap, confined, needs_tests)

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
