#pragma once

#include "cli/options.hpp"
#include "study/settings.hpp"

namespace mutascape {

/// One subject under one setting.
struct StudyEntry {
  /// "gson: sample large"
  std::string title;
  /// `sample` or `enumerate`.
  std::string command;
  Arguments arguments;
};

/// Each subject of a study file under each of its settings, all with one database. `given` are the
/// command line's options, which win. What is wrong with the file is a UserError.
std::vector<StudyEntry> read_study(const fs::path& file, const Arguments& given);

/// In the entries' order. A mistake is a UserError that names its entry.
std::vector<Settings> read_all_settings(std::vector<StudyEntry>& entries);

}  // namespace mutascape
