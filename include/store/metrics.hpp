#pragma once

#include "store/database.hpp"

namespace mutascape {

/// Works out the metrics of each method that has none yet, from its stored source.
void measure_methods(const Database& database);

}  // namespace mutascape
