#include "study/test_sources.hpp"

#include "store/killers.hpp"
#include "util/encoding.hpp"

namespace mutascape {
namespace {

/// By a name such as `pkg/Outer`.
std::optional<JavaFile> parse_test_class(const Project& project, const std::string& name) {
  for (const Module& module : project.build.test_modules) {
    for (const fs::path folder : module.source_folders) {
      const fs::path file = (folder / (name + ".java")).lexically_normal();
      if (!fs::is_regular_file(file)) {
        continue;
      }
      try {
        return parse_java(file.lexically_relative(project.build.root),
                          decode_as_javac(read_file(file), module.encoding));
      } catch (const UserError&) {  // it is past a limit
        return std::nullopt;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

void keep_sources_of_killers(const Project& project, const Database& database, std::int64_t run) {
  std::map<std::string, std::optional<JavaFile>> files;
  std::map<std::string, TestSource> sources;
  for (const std::string& test : killers_without_source(database, run)) {
    const std::size_t mark = test.find('#');
    const std::string class_name = replace_all(test.substr(0, mark), ".", "/");
    const std::string name = test.substr(mark + 1, test.find_first_of("([", mark) - mark - 1);
    const auto [entry, is_new] = files.try_emplace(class_name.substr(0, class_name.find('$')));
    std::optional<JavaFile>& file = entry->second;
    if (is_new) {
      file = parse_test_class(project, entry->first);
    }
    if (!file) {
      continue;
    }
    for (const Method& method : file->methods) {
      if (method.class_name == class_name && method.name == name) {
        sources[test] = {file->path, method.first_line, std::string(method.region.in(file->text))};
      }
    }
  }
  if (!sources.empty()) {
    write_test_sources(database, project.fingerprint.hex, sources);
  }
}

}  // namespace mutascape
