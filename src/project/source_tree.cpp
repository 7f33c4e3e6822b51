#include "project/source_tree.hpp"

#include <algorithm>

#include "project/contents.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"

namespace mutascape {
namespace {

const Module* any_module_of(const Build& build, const fs::path& file) {
  const Module* module = module_of(build.test_modules, file);
  return module == nullptr ? module_of(build.modules, file) : module;
}

/// A file that no module compiles, such as a resource, has the project's.
const std::string& encoding_of(const Build& build, const fs::path& file) {
  const Module* module = any_module_of(build, file);
  return (module == nullptr ? build.modules.at(0) : *module).encoding;
}

std::optional<std::string> read_original(const Build& build, const std::string& path) {
  const fs::path file = fs::path(build.root) / path;
  std::error_code bad_name;
  if (!fs::is_regular_file(file, bad_name) || !Contents::includes(build.root, path) ||
      path.starts_with(".mutascape/")) {
    return std::nullopt;
  }
  if (fs::file_size(file) > JavaFile::max_bytes) {
    throw usage_error("{} is larger than {} MB", path, JavaFile::max_bytes >> 20);
  }
  if (any_module_of(build, file) != nullptr) {
    return decode_as_javac(read_file(file), encoding_of(build, file));
  }
  return decode(read_file(file), encoding_of(build, file), path);
}

}  // namespace

Originals originals_of(const Project& project) {
  const Build& build = project.build;
  const auto read = [&build, known = Change()](const std::string& path) mutable {
    const auto found = known.find(path);
    return found == known.end() ? known[path] = read_original(build, path) : found->second;
  };
  const auto has_folder = [&build](const std::string& path) {
    std::error_code bad_name;
    return fs::is_directory(fs::path(build.root) / path, bad_name);
  };
  using Paths = std::set<std::string>;
  const auto files = [&build, paths = Paths()]() mutable -> const Paths& {
    if (paths.empty()) {
      for (const fs::path& path : files_under(build.root)) {
        if (!path.native().starts_with(".mutascape/") && Contents::includes(build.root, path)) {
          paths.insert(path);
        }
      }
    }
    return paths;
  };
  return {project.options.folder, read, has_folder, files};
}

const Module* module_of(const std::vector<Module>& modules, const fs::path& file) {
  const auto found = std::ranges::find_if(modules, [&](const Module& module) {
    return std::ranges::any_of(module.source_folders,
                               [&](const fs::path& folder) { return is_within(file, folder); });
  });
  return found == modules.end() || file.extension() != ".java" ? nullptr : &*found;
}

void make_change(const Project& project, const Change& change, const fs::path& root) {
  const fs::path original = project.build.root;
  for (const auto& [path, text] : change) {
    try {
      if (text) {
        const bool existed = fs::exists(root / path);
        const fs::perms mode = existed ? fs::status(root / path).permissions() : fs::perms::none;
        write_file(root / path, encode(*text, encoding_of(project.build, original / path)));
        fs::permissions(root / path, mode, fs::perm_options::add);
      } else {
        fs::remove(root / path);
      }
    } catch (const std::system_error& error) {
      if (!contains(std::array{std::errc::not_a_directory, std::errc::is_a_directory,
                               std::errc::file_exists, std::errc::filename_too_long},
                    error.code())) {
        throw;
      }
      throw declined("{} cannot be made: {}", path, error.code().message());
    }
  }
}

}  // namespace mutascape
