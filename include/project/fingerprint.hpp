#pragma once

#include "project/bystanders.hpp"

namespace mutascape {

struct Fingerprint {
  /// Of the files' names and bytes, not of their place or times.
  std::string hex;
  /// A line for each file, to tell later which have changed.
  std::string listing;
};

/// Of the contents without the `bystanders`, if any are given, and of the class path entries
/// outside them that the user named.
Fingerprint fingerprint_of(const Contents& contents, const ProjectOptions& options,
                           const Bystanders* bystanders);

/// The same for a folder, with its bystanders only if they `count`.
Fingerprint fingerprint_of(const fs::path& top, const ProjectOptions& options, bool count);

/// Of a jar or a folder outside the project.
Hash fingerprint_entry(const fs::path& path);

/// "src/A.java was changed", and so on for each file in which two listings differ.
Strings changes_between(const std::string& before, const std::string& after);

}  // namespace mutascape
