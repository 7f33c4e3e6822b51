#include "engine/findings.hpp"

#include "project/build_tool.hpp"
#include "util/log.hpp"

namespace mutascape {

Fidelity Findings::fidelity_of(const Project& project, const SourceFile& file, Compiler& compiler) {
  std::unique_lock lock(mutex_);
  if (const auto known = fidelities_.find(file.java.get()); known != fidelities_.end()) {
    return known->second;
  }
  lock.unlock();
  Fidelity fidelity = compiler.fidelity_of(file);
  std::string why = fidelity == Fidelity::rejected ? "javac alone rejects it"
                                                   : "javac alone gives other class files";
  const std::string& part_in_build = project.build.modules[file.module].part_in_build;
  if (fidelity == Fidelity::same && (file.is_compiled_twice || !part_in_build.empty())) {
    fidelity = Fidelity::other_classes;
    why = file.is_compiled_twice ? "it is compiled twice" : part_in_build;
  }
  lock.lock();
  if (fidelity != Fidelity::same && modules_told_of_.insert(file.module).second) {
    log::info(
        fmt::format("{} judges the variants of {}, and of any file like it, since {}. That is slow",
                    name_of(project.build.recipe.kind), file.java->path, why));
  }
  return fidelities_[file.java.get()] = fidelity;
}

std::optional<bool> Findings::pass_together(const std::vector<int>& tests) const {
  const std::lock_guard lock(mutex_);
  const auto known = pass_together_.find(tests);
  return known == pass_together_.end() ? std::nullopt : std::optional(known->second);
}

void Findings::note_pass_together(const std::vector<int>& tests, bool pass) {
  const std::lock_guard lock(mutex_);
  pass_together_.emplace(tests, pass);
}

std::set<std::string> Findings::failing_under_tool() const {
  const std::lock_guard lock(mutex_);
  return failing_under_tool_;
}

void Findings::note_failing_under_tool(const std::string& test) {
  const std::lock_guard lock(mutex_);
  failing_under_tool_.insert(test);
}

}  // namespace mutascape
