#pragma once

#include "util/text.hpp"

namespace mutascape {

struct ListedMethod {
  int line = 0;
  /// In our spelling.
  std::string signature;
  /// As `pkg.Class#name`. Empty if the file names none.
  Strings tests;
};

/// Reads Gin's Profiler CSV, a CSV with a `method` column and perhaps `tests`, or a plain list of
/// signatures. Anything else is a UserError that names `origin`.
std::vector<ListedMethod> parse_methods_file(std::string_view bytes, std::string_view origin);

/// Takes `pkg.Class#name`, and Gin's `pkg.Class.name [module]`, with any separators.
Strings parse_tests(std::string_view field);

/// Drops white space, and the piece of a return type that Gin sometimes leaves before the name.
std::string normalise_signature(std::string_view signature);

}  // namespace mutascape
