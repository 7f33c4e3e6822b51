#pragma once

#include "edit/change.hpp"
#include "project/project.hpp"

namespace mutascape {

/// The files of a project as it was built, whatever has become of the user's folder since. It is
/// for one thread.
Originals originals_of(const Project& project);

/// The module that compiles a file, or null.
const Module* module_of(const std::vector<Module>& modules, const fs::path& file);

/// Makes the change in a copy whose project folder is `root`. A file that cannot be made is a
/// UserError.
void make_change(const Project& project, const Change& change, const fs::path& root);

}  // namespace mutascape
