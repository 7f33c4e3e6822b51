#pragma once

#include "refactor/mirroring.hpp"

namespace mutascape {

/// What is to be refactored, with all the files that may have to follow.
struct Original {
  Program program;
  /// Those that the user has named.
  Strings paths;
};

/// Keeps the program's sources that `project` compiles, without the `rewrite` if that lies among
/// them. A `given` file or folder that has none of them is a UserError.
Original choose_original(Program program, const ProjectOptions& project,
                         const std::vector<fs::path>& given, const fs::path& rewrite);

/// The code of a rewrite of the `given` file or folder, by the paths that it has in the original.
SourceTexts place_rewrite(const Program& rewrite, const Program& original, const fs::path& given);

}  // namespace mutascape
