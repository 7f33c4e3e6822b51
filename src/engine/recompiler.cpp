#include "engine/recompiler.hpp"

#include <algorithm>

#include "engine/change.hpp"
#include "engine/onlookers.hpp"
#include "project/source_tree.hpp"
#include "util/encoding.hpp"
#include "util/log.hpp"
#include "util/scratch.hpp"

namespace mutascape {
namespace {

void add_differences(Recompiled& result, const Module& module, const CompiledFiles& before,
                     const CompiledFiles& after) {
  ClassFiles classes{module.classes};
  for (const auto& [name, bytes] : after.classes) {
    if (const auto old = before.classes.find(name);
        old == before.classes.end() || old->second != bytes) {
      classes.files.emplace(name, bytes);
    }
  }
  for (const auto& [name, bytes] : before.classes) {
    if (!after.classes.contains(name)) {
      classes.removed.push_back(name);
    }
  }
  result.same_bytecode = result.same_bytecode && before.hash == after.hash;
  result.classes.push_back(std::move(classes));
}

/// A test class may inherit its tests from a main one.
bool may_define_tests(const std::string& source) {
  return mentions_any(source, {"org.junit.", "junit.framework.", "org.testng."});
}

bool is_in_build_output(const CompiledFiles& compiled, const fs::path& folder) {
  return compiled.error.empty() && std::ranges::all_of(compiled.classes, [&](const auto& file) {
           return file.second == text_if_any(folder / (file.first + ".class"));
         });
}

bool is_build_output(const CompiledFiles& compiled, const fs::path& folder) {
  const Strings names = class_files_in({folder});
  const auto count = std::ranges::count_if(
      compiled.classes, [](auto& file) { return !file.first.ends_with("package-info"); });
  return compiled.error.empty() && count == std::ssize(names) &&
         std::ranges::all_of(names, [&](const std::string& name) {
           const auto found = compiled.classes.find(name);
           return found != compiled.classes.end() &&
                  found->second == read_file(folder / (name + ".class"));
         });
}

}  // namespace

Recompiler::Recompiler(const Project& project, Compiler& compiler)
    : project_(project), compiler_(compiler), originals_(originals_of(project)) {
  std::vector<const Module*> all;
  for (const auto* modules : {&project.build.modules, &project.build.test_modules}) {
    for (const Module& module : *modules) {
      all.push_back(&module);
    }
  }
  for (const Module* module : all) {
    add_in_order(*module, all);
  }
}

std::optional<Recompiled> Recompiler::recompile(const Change& change) {
  const std::optional<Shares> shares = share_out(change);
  if (!shares || may_break_module_rules(project_, change, originals_)) {
    return std::nullopt;
  }
  std::optional<Recompiled> alone =
      shares->size() == 1 ? compile_alone(*shares->begin()->first, change) : std::nullopt;
  return alone ? alone : compile_onwards(*shares);
}

std::optional<std::string> Recompiler::error_in_others(const SourceFile& file,
                                                       const CompiledFile& edited) {
  if (!edited.changed_members || has_foreign_classes()) {
    return std::nullopt;
  }
  const fs::path overlay = write_classes("edited", edited.classes.files);
  for (const auto& [module, sources] : onlookers_by_module(file, *edited.changed_members)) {
    Strings class_path = module->class_path;
    const auto place = std::ranges::find(class_path, edited.classes.folder);
    if (place == class_path.end()) {
      continue;
    }
    class_path.insert(place, overlay);
    const CompiledFiles after = compiler_.compile_files(*module, class_path, sources, true);
    if (!after.error.empty()) {
      const CompiledFiles before = compiler_.compile_files(*module, module->class_path, sources);
      return is_in_build_output(before, module->classes) ? std::optional(after.error)
                                                         : std::nullopt;
    }
    if (!is_in_build_output(after, module->classes)) {
      return std::nullopt;
    }
  }
  return "";
}

std::vector<std::pair<const Module*, PathsAndTexts>> Recompiler::onlookers_by_module(
    const SourceFile& file, const Strings& members) const {
  std::vector<std::pair<const Module*, std::string>> places;
  Strings texts;
  for (const Module* module : order_) {
    for (auto& [path, text] : sources_of(*module)) {
      if (path != file.java->path) {
        places.emplace_back(module, path);
        texts.push_back(std::move(text));
      }
    }
  }
  std::vector<std::pair<const Module*, PathsAndTexts>> groups;
  for (const std::size_t index : onlookers_of(members, file.java->text, texts)) {
    const auto& [module, path] = places[index];
    if (groups.empty() || groups.back().first != module) {
      groups.emplace_back(module, PathsAndTexts());
    }
    groups.back().second.emplace_back(path, texts[index]);
  }
  return groups;
}

PathsAndTexts Recompiler::sources_of(const Module& module) const {
  const Build& build = project_.build;
  PathsAndTexts sources;
  std::set<std::string> taken;
  for (const fs::path folder : module.source_folders) {
    for (const fs::path& name : files_under(folder, ".java")) {
      const fs::path file = (folder / name).lexically_normal();
      const std::string path = file.lexically_relative(build.root);
      const Module* tests = module_of(build.test_modules, file);  // which may lie among the rest
      if (name.filename() != "module-info.java" && (tests == nullptr || tests == &module) &&
          taken.insert(path).second) {
        sources.emplace_back(path, decode_as_javac(read_file(file), module.encoding));
      }
    }
  }
  return sources;
}

fs::path Recompiler::write_classes(const std::string& name,
                                   const std::map<std::string, std::string>& classes) {
  if (folder_.empty()) {
    folder_ = Scratch::new_folder();
  }
  fs::path folder = folder_ / name;
  remove_tree(folder);
  fs::create_directories(folder);
  for (const auto& [class_name, bytes] : classes) {
    write_file(folder / (class_name + ".class"), bytes);
  }
  return folder;
}

void Recompiler::add_in_order(const Module& module, const std::vector<const Module*>& all) {
  if (!visited_.insert(&module).second) {
    return;
  }
  for (const Module* other : all) {
    if (contains(module.class_path, other->classes)) {
      add_in_order(*other, all);
    }
  }
  order_.push_back(&module);
}

std::optional<Recompiler::Shares> Recompiler::share_out(const Change& change) const {
  Shares shares;
  for (const auto& [path, text] : change) {
    const fs::path file = fs::path(project_.build.root) / path;
    const Module* module = module_of(project_.build.modules, file);
    if (module == nullptr || module_of(project_.build.test_modules, file) != nullptr ||
        path.ends_with("-info.java") || !module->part_in_build.empty() ||
        may_define_tests(text.value_or("")) ||
        may_define_tests(originals_.read(path).value_or(""))) {
      return std::nullopt;
    }
    shares[module].emplace(path, text);
  }
  return shares;
}

std::optional<Recompiled> Recompiler::compile_alone(const Module& module, const Change& change) {
  PathsAndTexts before;
  PathsAndTexts after;
  for (const auto& [path, text] : change) {
    const std::optional<std::string> original = originals_.read(path);
    if (!text || !original) {
      return std::nullopt;
    }
    before.emplace_back(path, *original);
    after.emplace_back(path, *text);
  }
  const CompiledFiles edited = compiler_.compile_files(module, module.class_path, after);
  if (!edited.error.empty() || unedited(module) == nullptr) {
    return std::nullopt;
  }
  const CompiledFiles old = compiler_.compile_files(module, module.class_path, before);
  if (old.api != edited.api) {
    return std::nullopt;
  }
  Recompiled result{{.same_bytecode = true}};
  add_differences(result, module, old, edited);
  return result;
}

std::optional<Recompiled> Recompiler::compile_onwards(const Shares& shares) {
  Recompiled result{{.same_bytecode = true}};
  std::map<std::string, std::string> moved;
  for (const Module* module : order_) {
    const auto share = shares.find(module);
    if (share == shares.end() &&
        std::ranges::none_of(module->class_path, [&](auto& it) { return moved.contains(it); })) {
      continue;
    }
    const CompiledFiles* before = unedited(*module);
    if (before == nullptr) {
      return std::nullopt;
    }
    const CompiledFiles after =
        compile_module(*module, share == shares.end() ? Change() : share->second, moved);
    if (!after.error.empty()) {
      return Recompiled{{.error = after.error}};
    }
    add_differences(result, *module, *before, after);
    if (after.api != before->api) {
      const fs::path folder = write_classes(std::to_string(moved.size()), after.classes);
      moved[module->classes] = folder;
    }
  }
  return !moved.empty() && has_foreign_classes() ? std::nullopt : std::optional(std::move(result));
}

CompiledFiles Recompiler::compile_module(const Module& module, const Change& change,
                                         const std::map<std::string, std::string>& moved) {
  PathsAndTexts sources;  // the changed ones first, since javac stops at its first error
  for (const auto& [path, text] : change) {
    if (text) {
      sources.emplace_back(path, *text);
    }
  }
  for (auto& source : sources_of(module)) {
    if (!change.contains(source.first)) {
      sources.push_back(std::move(source));
    }
  }
  Strings class_path;
  for (const std::string& entry : module.class_path) {
    if (entry != module.classes) {
      class_path.push_back(moved.contains(entry) ? moved.at(entry) : entry);
    }
  }
  return compiler_.compile_files(module, class_path, sources, !moved.empty());
}

const CompiledFiles* Recompiler::unedited(const Module& module) {
  const auto [entry, added] = unedited_.try_emplace(&module);
  std::optional<CompiledFiles>& known = entry->second;
  if (added && contains(module.javac_options, "-proc:none")) {
    known = compile_module(module, {}, {});
    if (!is_build_output(*known, module.classes)) {
      log::debug("javac alone does not give " + module.classes + " " + known->error);
      known.reset();
    }
  }
  return known ? &*known : nullptr;
}

bool Recompiler::has_foreign_classes() const {
  const auto is_foreign = [this](const std::string& entry) {
    return is_within(entry, project_.build.root) && !class_files_in({entry}).empty() &&
           std::ranges::find(order_, entry, &Module::classes) == order_.end();
  };
  return std::ranges::any_of(project_.build.suites, [&](const Suite& suite) {
    return std::ranges::any_of(suite.class_path, is_foreign);
  });
}

}  // namespace mutascape
