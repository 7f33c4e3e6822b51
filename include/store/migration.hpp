#pragma once

#include "store/database.hpp"

namespace mutascape {

/// Makes a file of format 1 one of format 2, in a transaction of the caller's. If `temporary`, it
/// only looks so to this connection, and the file is not touched.
void migrate_to_format_2(const Database& database, bool temporary);

/// Works out the metrics of each method that has none yet, from its stored source.
void measure_methods(const Database& database);

}  // namespace mutascape
