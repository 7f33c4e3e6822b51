#pragma once

#include <set>

#include "edit/change.hpp"
#include "worker/compiler.hpp"

namespace mutascape {

struct Recompiled : Compiled {
  Overlay classes;
};

/// Gives the class files that the build tool would give for a change to Java sources, without it.
///
/// If the changed files show the others what they did before, only they are compiled. Otherwise
/// their module is, and so on with each module and test folder that sees one whose API changed.
class Recompiler {
 public:
  Recompiler(const Project& project, Compiler& compiler);

  /// Null if only the build tool can tell.
  std::optional<Recompiled> recompile(const Change& change);

  /// Compiles the few other files that may notice an edited one. Gives javac's key for the first
  /// error, or "" if they all come out as they were. Null if it takes recompile() to tell.
  std::optional<std::string> error_in_others(const SourceFile& file, const CompiledFile& edited);

 private:
  /// By module: the part of a change that it compiles.
  using Shares = std::map<const Module*, Change>;

  [[nodiscard]] std::vector<std::pair<const Module*, PathsAndTexts>> onlookers_by_module(
      const SourceFile& file, const Strings& members) const;
  [[nodiscard]] PathsAndTexts sources_of(const Module& module) const;
  /// Into a folder of that name, in place of what it held.
  fs::path write_classes(const std::string& name,
                         const std::map<std::string, std::string>& classes);
  void add_in_order(const Module& module, const std::vector<const Module*>& all);
  [[nodiscard]] std::optional<Shares> share_out(const Change& change) const;
  std::optional<Recompiled> compile_alone(const Module& module, const Change& change);
  std::optional<Recompiled> compile_onwards(const Shares& shares);
  /// `moved` gives the class folders that have been compiled anew, and where they now are.
  CompiledFiles compile_module(const Module& module, const Change& change,
                               const std::map<std::string, std::string>& moved);
  /// Null unless that gives the build's own class files, byte for byte.
  const CompiledFiles* unedited(const Module& module);
  /// Whether some of the build's classes come from no module of ours, but from Kotlin, say.
  [[nodiscard]] bool has_foreign_classes() const;

  const Project& project_;
  Compiler& compiler_;
  Originals originals_;
  /// Main and test modules, each after those that it uses.
  std::vector<const Module*> order_;
  std::set<const Module*> visited_;
  std::map<const Module*, std::optional<CompiledFiles>> unedited_;
  fs::path folder_;
};

}  // namespace mutascape
