#pragma once

#include "refactor/checker.hpp"

namespace mutascape {

/// A refactoring that a rewrite shows, and what became of it.
struct MirrorStep {
  std::string key;
  /// `Extract Method`
  std::string type;
  /// What it is applied to, in the names of the original.
  std::string entity;
  /// The name that it gives, or the class that it moves to.
  std::string name;
  /// The statements or members that it extracts.
  Strings parts;
  /// `applied` or `refused`.
  std::string status;
  /// Why it was refused, or applied only in part.
  std::string reason;
  /// It only tidies up after another.
  bool incidental = false;
  /// Those that it changed or added, and with no text those that it removed.
  SourceTexts files;

  [[nodiscard]] bool is_applied() const { return status == "applied"; }
  [[nodiscard]] std::string title() const;
};

struct MirrorOrder {
  /// Whole files, or loose members of the class `owner`.
  SourceTexts rewrite;
  /// The files of the original that the rewrite stands for. None stands for all.
  Strings paths;
  std::string owner;
  /// Take getters to only read, and a method without `@Override` to override nothing unseen.
  bool trusting = false;
  bool execute = true;
};

struct Mirrored {
  /// The original with the steps that were applied.
  SourceTexts files;
  std::vector<MirrorStep> steps;
  /// Those files that would differ with the rest of the rewrite's code.
  SourceTexts rewritten;
  /// One of javac's errors in the original, if it has any.
  std::string error;
  /// Null if nothing was run.
  std::optional<Finding> execution;
  /// Whether conventions were taken at their word. They are not if execution cannot tell.
  bool is_trusting = false;
};

/// Finds the refactorings in a rewrite, and redoes on the original those that pass the gates.
/// `original.root` must hold a project's other files, even if its sources have changed since.
Mirrored mirror_rewrite(Checker& checker, const Program& original, const MirrorOrder& order);

/// Whether the steps hold the refactoring that a request names in words. Null if it is of a type
/// that cannot be recognised.
std::optional<bool> performs(const std::vector<MirrorStep>& steps, const std::string& request);

/// Whether two programs have the same tokens, however they are laid out and split into files.
bool same_tokens(const SourceTexts& a, const SourceTexts& b);

void to_json(Json& json, const Mirrored& mirrored);
void from_json(const Json& json, Mirrored& mirrored);

}  // namespace mutascape
