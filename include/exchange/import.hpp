#pragma once

#include "store/import_writer.hpp"

namespace mutascape {

struct ImportRequest {
  Strings files;
  /// Empty for the Profiler's project, else the start of each file's name.
  std::string subject;
  /// Where the sources are that Gin edited, or empty.
  std::string project;
  std::string encoding;
};

/// A run for each sampler's file, named by the Profiler's file that fits it, and a run for each
/// Profiler's file that fits none. What cannot be read is a UserError.
std::vector<ImportedRun> read_gin_files(const ImportRequest& request);

}  // namespace mutascape
