#pragma once

#include <functional>

#include "project/project.hpp"

namespace mutascape {

/// Opens the project with a JDK. The flag is BuildRequest's `is_last_jdk`.
using OpenWith = std::function<Project(const Jdk&, bool)>;

/// Opens a project with the usual JDK or, if its build wants another, with an installed one that
/// suits it, and says so. The choice is kept in `memo`.
Project open_with_a_suitable_jdk(const Jdk& usual, const fs::path& memo, const OpenWith& open);

}  // namespace mutascape
