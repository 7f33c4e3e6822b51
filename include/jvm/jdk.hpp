#pragma once

#include "util/files.hpp"

namespace mutascape {

struct Jdk {
  fs::path home;
  /// `17.0.15`, `1.8.0_472`
  std::string version;
  /// 17, 8
  int feature = 0;

  [[nodiscard]] std::string tool(std::string_view name) const { return home / "bin" / name; }
};

/// The JDK at `home` or, if that is empty, at JAVA_HOME or on PATH.
Jdk find_jdk(const fs::path& home);

/// Our Java code, unpacked from this binary into the cache.
const fs::path& worker_jar();

}  // namespace mutascape
