#pragma once

#include "store/import_writer.hpp"

namespace mutascape {

/// Reads a sampler's or the Profiler's CSV. A sampler's methods have no signatures yet, and the
/// Profiler's no files. Anything else is a UserError that names `origin`.
ImportedRun parse_gin_file(std::string_view bytes, const std::string& origin);

}  // namespace mutascape
