#pragma once

#include "util/files.hpp"
#include "util/text.hpp"

namespace mutascape {

struct Jdk {
  /// The versions that we can work with. A newer one's class files are beyond our ASM.
  static constexpr int oldest = 8;
  static constexpr int newest = 26;
  static constexpr int newest_lts = 25;

  fs::path home;
  /// `17.0.15`, `1.8.0_472`
  std::string version;
  /// 17, 8
  int feature = 0;

  [[nodiscard]] std::string tool(std::string_view name) const { return home / "bin" / name; }
  /// The files and folders that it runs from.
  [[nodiscard]] Strings parts() const;
  /// The oldest Java that it compiles for.
  [[nodiscard]] int least_level() const;
};

/// The JDK at `home` or, if that is empty, at JAVA_HOME or on PATH. If that one is too new or too
/// old, it is the newest that is installed.
Jdk find_jdk(const fs::path& home);

/// One of each version that we can work with, the oldest first, from the usual places.
std::vector<Jdk> installed_jdks();

/// Our Java code, unpacked from this binary into the cache.
const fs::path& worker_jar();

/// Holds the one class that our agent needs on the boot class path.
const fs::path& bridge_folder();

}  // namespace mutascape
