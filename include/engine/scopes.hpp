#pragma once

#include <map>

#include "worker/compiler.hpp"

namespace mutascape {

/// What javac says of the names that methods' bodies use and do not declare. Most variants that
/// parse have lost a variable, and one answer for a name spares attributing each of them.
class Scopes {
 public:
  /// Notes the names that have not been asked about.
  void note(const Method& method, const Strings& names);

  /// Asks about them. Their methods must be of one file, and have been noted in its order.
  void ask(Compiler& compiler, const SourceFile& file);

  /// javac's key for the first of the names that means nothing in the method. Empty if all do.
  [[nodiscard]] std::string error_of(const Method& method, const Strings& names) const;

 private:
  std::map<const Method*, std::map<std::string, std::string>> errors_;
  std::vector<Family> unasked_;
};

}  // namespace mutascape
