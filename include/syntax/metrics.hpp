#pragma once

#include <optional>

#include "syntax/java_file.hpp"

namespace mutascape {

/// As docs/database.md defines them.
struct Metrics {
  int cyclomatic = 1;
  int ncss = 1;
  /// It grows exponentially, and can pass any integer type.
  double npath = 1;
  /// For each use of a local or parameter, the lines back to its last definition, if any.
  std::vector<double> def_use;
};

/// One for each of the file's methods, in their order.
std::vector<Metrics> measure(const JavaFile& file);

}  // namespace mutascape
